"""Replaces an output folder in one step, without losing what a user keeps in it."""

import ctypes
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mutacon.errors import MutaConError

_AT_FDCWD = -100
_RENAME_EXCHANGE = 2  # macOS calls the same value RENAME_SWAP


@dataclass(frozen=True)
class OutputFolder:
    """A folder whose files matching `ours` are MutaCon's, once a `signature` file shows it is."""

    path: Path
    ours: re.Pattern[str]
    signature: re.Pattern[str]

    def check(self) -> None:
        """Refuse a folder where writing would overwrite a file of the user's."""
        if not self.path.exists() and self._set_aside.exists():
            self._set_aside.rename(self.path.resolve())
        if self.path.exists() and not self.path.is_dir():
            raise self._in_the_way(self.path)
        names = list(self._file_names())
        if not any(map(self.signature.fullmatch, names)):
            for name in filter(self.ours.fullmatch, names):
                raise self._in_the_way(self.path / name)

    @contextmanager
    def draft(self, beside: Path | None = None) -> Iterator[Path]:
        """An empty folder, made in `beside`, that takes this one's place if the block ends well."""
        self.check()
        staged = (beside or self.path.parent) / f".{self.path.name}.mutacon-draft"
        shutil.rmtree(staged, ignore_errors=True)
        staged.mkdir(parents=True)
        try:
            yield staged
            self.replace_with(staged)
        finally:
            shutil.rmtree(staged, ignore_errors=True)

    def replace_with(self, staged: Path) -> None:
        """Put `staged` in this folder's place. A reader sees the old folder or the new one."""
        self.check()
        target = self.path.resolve()
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(staged, target)
            return
        if staged.stat().st_dev != target.parent.stat().st_dev:
            beside = target.with_name(f".{target.name}.mutacon-new")
            shutil.rmtree(beside, ignore_errors=True)
            staged = Path(shutil.move(staged, beside))
        for name in self._file_names():
            if not self.ours.fullmatch(name):
                link_or_copy(target / name, staged / name)
        if _exchange(staged, target):
            shutil.rmtree(staged)
            return
        # Two renames are the best this file system offers; `check` mends a stop between them.
        shutil.rmtree(self._set_aside, ignore_errors=True)
        target.rename(self._set_aside)
        staged.rename(target)
        shutil.rmtree(self._set_aside)

    @property
    def _set_aside(self) -> Path:
        return self.path.resolve().with_name(f".{self.path.name}.mutacon-old")

    def _file_names(self) -> Iterator[str]:
        for path in self.path.rglob("*"):
            if path.is_symlink() or not path.is_dir():
                yield path.relative_to(self.path).as_posix()

    @staticmethod
    def _in_the_way(path: Path) -> MutaConError:
        return MutaConError(
            f"{path} was not written by MutaCon, and this run would overwrite it. "
            "Move it, or choose another output_dir."
        )


def link_or_copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.unlink(missing_ok=True)
    try:
        os.link(source, target, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(source, target, follow_symlinks=False)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders atomically, where the system can."""
    paths = os.fsencode(first), os.fsencode(second)
    try:
        if sys.platform == "darwin":
            return bool(ctypes.CDLL(None).renamex_np(*paths, _RENAME_EXCHANGE) == 0)
        rename = ctypes.CDLL(None).renameat2
        return bool(rename(_AT_FDCWD, paths[0], _AT_FDCWD, paths[1], _RENAME_EXCHANGE) == 0)
    except (AttributeError, OSError, TypeError):
        return False
