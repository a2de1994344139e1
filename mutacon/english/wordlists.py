"""Reads the word lists in `data/`.

A line is `name: word word`, or `name: a phrase, another phrase` if it holds a comma. A list may
take several lines, and `@name` stands for another list of the same file.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("data")


@cache
def word_lists(name: str) -> Mapping[str, frozenset[str]]:
    """The lists of `data/<name>.txt`. Lines that start with `#` are comments."""
    lists: dict[str, list[str]] = {}
    section = ""
    for line in (DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[] ")
        elif line.strip() and not line.startswith("#"):
            title, _, words = (
                f"{section}:{line},".partition(":") if section else line.partition(":")
            )
            entries = words.split("," if "," in words else None)
            lists.setdefault(title, []).extend(filter(None, map(str.strip, entries)))

    def members(title: str) -> frozenset[str]:
        parts = (members(word[1:]) if word[0] == "@" else {word} for word in lists[title])
        return frozenset().union(*parts)

    return {title: members(title) for title in lists}
