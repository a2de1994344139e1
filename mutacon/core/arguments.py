"""Checks what a program hands to the Python API."""

import os
import reprlib
from collections.abc import Iterable, Mapping, Set
from typing import Any

from mutacon.errors import MutaConError

_PAIRS = "Pass a list of (premise, hypothesis) strings"


def given_texts(texts: Any, name: str = "texts") -> list[str]:
    """A lone string is one text, not a sequence of letters."""
    fix = "Pass a list of strings"
    listed = [texts] if isinstance(texts, str) else _items(texts, name, fix)
    for index, text in enumerate(listed):
        if not isinstance(text, str):
            raise MutaConError(f"{name}[{index}] is not text, but {reprlib.repr(text)}. {fix}.")
    return listed


def given_pairs(pairs: Any) -> list[tuple[str, str]]:
    listed = []
    for index, pair in enumerate(_items(pairs, "pairs", _PAIRS)):
        is_ordered = isinstance(pair, Iterable) and not isinstance(pair, str | Mapping | Set)
        texts = list(pair) if is_ordered else []
        if len(texts) != 2 or not all(isinstance(text, str) for text in texts):
            example = ", such as [(m.text, m.mutant) for m in mutants]" * hasattr(pair, "mutant")
            raise MutaConError(
                f"pairs[{index}] is not a pair, but {reprlib.repr(pair)}. {_PAIRS}{example}."
            )
        listed.append((texts[0], texts[1]))
    return listed


def _items(given: Any, name: str, fix: str) -> list[Any]:
    """Going through a table would give the names of its columns, so it is refused."""
    if isinstance(given, os.PathLike):
        fix += ", or read the file with `mutacon run source=file`"
    elif isinstance(given, Mapping) or hasattr(given, "columns"):
        fix += ", taken from its values or columns"
    elif isinstance(given, Iterable) and not isinstance(given, str | bytes):
        return list(given)
    raise MutaConError(f"`{name}` must be a list, not {type(given).__name__}. {fix}.")
