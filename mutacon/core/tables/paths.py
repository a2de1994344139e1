"""Finds the files that a path names, and opens them through any compression."""

import bz2
import glob
import gzip
import lzma
import os
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from mutacon.core.hashing import content_hash, file_hash
from mutacon.errors import MutaConError

FORMATS = {
    **dict.fromkeys((".txt", ".text", ".md"), "text"),
    **dict.fromkeys((".tsv", ".tab"), "tsv"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".xlsx", ".xlsm"), "xlsx"),
    ".csv": "csv",
    ".json": "json",
}
_COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
_OPENERS: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_ABOUT_THE_FOLDER = ("readme", "license", "licence")


def format_by_suffix(path: Path) -> str | None:
    plain = Path(path.stem) if path.suffix.lower() in _COMPRESSED_SUFFIXES else path
    return FORMATS.get(plain.suffix.lower())


def find_files(path: Path) -> tuple[list[Path], list[Path]]:
    """The files to read, in a fixed order, and those of a folder that are passed over."""
    if path.is_file():
        return [path], []
    if path.is_dir():
        files = [
            file
            for file in sorted(path.rglob("*"))
            if file.is_file() and not any(map(_is_hidden, file.relative_to(path).parts))
        ]
        if not any(map(_holds_data, files)):
            raise MutaConError(
                f"The folder {path} has no file that ends in {', '.join(FORMATS)}. "
                f"Name other files with a pattern such as '{path}/*'."
            )
        return list(filter(_holds_data, files)), [file for file in files if not _holds_data(file)]
    if path.exists():
        raise MutaConError(f"{path} is a pipe or a device. Save its content to a file first.")
    matches = map(Path, sorted(glob.glob(str(path), recursive=True)))  # noqa: PTH207
    if files := [file for file in matches if file.is_file() and not _is_hidden(file.name)]:
        return files, []
    problem = "matches no file" if glob.has_magic(str(path)) else "does not exist"
    raise MutaConError(f"{path} {problem}. Check the path; a relative one starts at {Path.cwd()}.")


def relative_names(files: Sequence[Path]) -> list[tuple[str, Path]]:
    """Names that stay the same when the files move together."""
    root = os.path.commonpath([file.absolute().parent for file in files])
    return [(file.absolute().relative_to(root).as_posix(), file) for file in files]


def path_hash(path: Path) -> str:
    """A hash of the file, or of the files that a folder or a glob stands for."""
    files, _ = find_files(path)
    if len(files) == 1:
        return file_hash(files[0])
    return content_hash([(name, file_hash(file)) for name, file in relative_names(files)])


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX"))


def _holds_data(path: Path) -> bool:
    return format_by_suffix(path) is not None and path.stem.lower() not in _ABOUT_THE_FOLDER


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """The file's content, decompressed if need be."""
    with path.open("rb") as raw:
        start = raw.read(10)
        raw.seek(0)
        opener = next((way for magic, way in _OPENERS.items() if re.match(magic, start)), None)
        if opener is None:
            yield raw
            return
        try:
            with opener(raw) as stream:
                yield stream
        except (EOFError, zlib.error, lzma.LZMAError, OSError) as error:
            if getattr(error, "errno", None):
                raise
            raise MutaConError(
                f"{path} is cut short or damaged ({error}). Compress or fetch it again."
            ) from error
