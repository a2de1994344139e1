"""Walks a folder or a pattern, through links, and says what it could not enter."""

import glob
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fnmatch import fnmatch
from itertools import takewhile
from pathlib import Path

_ANY_DEPTH = "**"
# What is left of a pattern, one name a level.
_Rest = tuple[str, ...]


@dataclass
class Walk:
    """Hidden files are never found, nor is what `is_barred` holds for."""

    is_barred: Callable[[Path], bool] = lambda _path: False
    files: list[Path] = field(default_factory=list)
    barred: list[Path] = field(default_factory=list)
    problems: dict[Path, str] = field(default_factory=dict)  # each ends the sentence "<path> ..."
    _entered: set[object] = field(default_factory=set)

    def through_folder(self, folder: Path) -> None:
        self._enter(folder, _widened([(_ANY_DEPTH,)]))

    def through_pattern(self, pattern: Path) -> None:
        folder = fixed_start(pattern)
        if folder != pattern and folder.is_dir():
            self._enter(folder, _widened([pattern.parts[len(folder.parts) :]]))
        self.files.sort(key=str)

    def _enter(self, folder: Path, patterns: frozenset[_Rest]) -> None:
        try:
            status = folder.stat()
            names = sorted(entry.name for entry in folder.iterdir())
        except OSError as error:
            self.problems[folder] = f"cannot be opened ({error.strerror}). Check its permissions."
            return
        visit = (status.st_dev, status.st_ino, patterns - {()})
        if visit in self._entered:
            self.problems[folder] = "leads to a folder that is read already. Remove the link."
            return
        self._entered.add(visit)
        for name in names:
            fitting = (rest for rest in patterns if rest and _fits(name, rest[0]))
            if left := _widened(rest if rest[0] == _ANY_DEPTH else rest[1:] for rest in fitting):
                self._visit(folder / name, left)

    def _visit(self, path: Path, left: frozenset[_Rest]) -> None:
        is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises if access is denied)
        is_wanted = any(left) if is_folder else () in left and not _is_hidden(path.name)
        if is_wanted and self.is_barred(path):
            self.barred.append(path)
        elif is_wanted and is_folder:
            self._enter(path, left)
        elif os.path.islink(path) and not os.path.exists(path):  # noqa: PTH110, PTH114
            self.problems[path] = "is a broken link. Mend or remove it."
        elif is_wanted and not os.access(path, os.R_OK):
            self.problems[path] = "cannot be opened (Permission denied). Check its permissions."
        elif is_wanted and path.is_file():
            self.files.append(path)


def fixed_start(pattern: Path) -> Path:
    """The part of a pattern before its first wildcard."""
    return Path(*takewhile(lambda name: not glob.has_magic(name), pattern.parts))


def _widened(patterns: Iterable[_Rest]) -> frozenset[_Rest]:
    """With what is left of each where `**` stands for no folder at all."""
    found = set(patterns)
    for rest in list(found):
        while rest[:1] == (_ANY_DEPTH,):
            found.add(rest := rest[1:])
    return frozenset(found)


def _fits(name: str, pattern: str) -> bool:
    return fnmatch(name, pattern) and (not _is_hidden(name) or pattern[0] == name[0])


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX"))
