"""Finds the function that `model.target` names."""

import importlib
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from mutacon.core.files import expand_home
from mutacon.errors import MutaConError, valid_names

_OWN_CODE = (str(Path(__file__).parent), str(Path(importlib.__file__).parent), "<frozen")


def import_target(target: str) -> Callable[..., Any]:
    place, _, name = target.rpartition(":")
    if not place or not all(part.isidentifier() for part in name.split(".")):
        raise MutaConError(
            f"model.target={target} names no function. Write module:function, as in "
            "my_checker:check for `def check` in my_checker.py."
        )
    found: Any = _import(place)
    for part in name.split("."):
        if not hasattr(found, part):
            names = [it for it, value in vars(found).items() if callable(value) and it[0] != "_"]
            choices = valid_names(part, names) if names else "It defines no function."
            raise MutaConError(f"{place} has no '{part}'. {choices}")
        found = getattr(found, part)
    if not callable(found):
        raise MutaConError(f"{target} is a {type(found).__name__}. Name a function.")
    return found


def describe_exception(error: BaseException) -> str:
    """Its type and text, and the innermost line that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_OWN_CODE)]
    where = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
    return f"{type(error).__name__}: {error}".removesuffix(": ") + where


def _import(place: str) -> ModuleType:
    is_path = place.endswith(".py") or "/" in place
    path = expand_home(Path(place.removesuffix(".py") + ".py")).absolute()
    if is_path and not path.is_file():
        raise MutaConError(f"Cannot import the checker: {path} does not exist. Check model.target.")
    try:
        with _searched_first(path.parent), _searched_first(Path.cwd()):
            if path.is_file():
                return _run_file(path, path.read_bytes())
            return importlib.import_module(place)
    except (Exception, SystemExit) as error:
        advice = "Mend it, or install what it needs beside MutaCon."
        if isinstance(error, ModuleNotFoundError) and f"{place}.".startswith(f"{error.name}."):
            advice = f"It was looked for in {Path.cwd()} and among the installed packages."
        raise MutaConError(
            f"Cannot import the checker {place}: {describe_exception(error)}. {advice}"
        ) from error


@cache
def _run_file(path: Path, source: bytes) -> ModuleType:
    """Once for each content, so that a sweep loads a checker's model once and an edit is seen."""
    name = path.stem if path.stem not in sys.modules else f"{path.stem}_checker"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = str(path)
    exec(compile(source, path, "exec"), vars(module))
    return module


@contextmanager
def _searched_first(folder: Path) -> Iterator[None]:
    """Afterwards it is searched last: the checker may import more, but must hide no library."""
    sys.path.insert(0, str(folder))
    importlib.invalidate_caches()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
