"""Finds the files that a path names, and opens them through any compression."""

import bz2
import glob
import gzip
import lzma
import os
import re
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from mutacon.core.hashing import content_hash, file_hash
from mutacon.core.tables.walking import Walk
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


def plain_suffix(path: Path) -> str:
    """The suffix in lower case, or the one before a compression's."""
    plain = Path(path.stem) if path.suffix.lower() in _COMPRESSED_SUFFIXES else path
    return plain.suffix.lower()


def format_by_suffix(path: Path) -> str | None:
    return FORMATS.get(plain_suffix(path))


class Found(NamedTuple):
    files: list[Path]  # to read, in a fixed order
    passed_over: list[Path]  # a folder's other files
    problems: dict[Path, str]  # what could not be opened or followed, and why


def find_files(path: Path, suffixes: Collection[str] = FORMATS, walk: Walk | None = None) -> Found:
    """The file, the files that a pattern matches, or a folder's files with one of `suffixes`."""
    if path.is_file():
        return Found([path], [], {})
    walk = walk or Walk()
    if path.is_dir():
        walk.through_folder(path)
        files = [file for file in walk.files if _holds_data(file, suffixes)]
        problem = (
            f"The folder {path} has no file that ends in {', '.join(suffixes)}, READMEs and "
            f"licences aside. Name other files with a pattern such as '{path}/*'."
        )
    elif path.exists():
        raise MutaConError(f"{path} is a pipe or a device. Save its content to a file first.")
    else:
        walk.through_pattern(path)
        files = walk.files
        cause = "matches no file" if glob.has_magic(str(path)) else "does not exist"
        problem = f"{path} {cause}. Check the path; a relative one starts at {Path.cwd()}."
    if not files:
        causes = [f"{place} {why}" for place, why in walk.problems.items()]
        raise MutaConError(" ".join([problem, *causes[:3]]))
    return Found(files, sorted({*walk.files} - {*files}), walk.problems)


def relative_names(files: Sequence[Path]) -> list[tuple[str, Path]]:
    """Names that stay the same when the files move together."""
    root = os.path.commonpath([file.absolute().parent for file in files])
    return [(file.absolute().relative_to(root).as_posix(), file) for file in files]


def path_hash(path: Path) -> str:
    """A hash of the file, or of the files that a folder or a glob stands for."""
    files = find_files(path).files
    if len(files) == 1:
        return file_hash(files[0])
    return content_hash([(name, file_hash(file)) for name, file in relative_names(files)])


def _holds_data(path: Path, suffixes: Collection[str]) -> bool:
    return plain_suffix(path) in suffixes and path.stem.lower() not in _ABOUT_THE_FOLDER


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
