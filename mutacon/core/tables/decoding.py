"""Turns a file's bytes into lines, in the encoding that it really has."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from mutacon.core.config.table import TableOptions
from mutacon.core.tables.paths import open_bytes
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError

_CHUNK = 1 << 16
_SAMPLE_CHUNKS = 8


def decode(data: bytes, name: str) -> str:
    """The text of bytes that are no file. `name` is for a message."""
    return data.decode(_encoding(data, name, "")).lstrip("\ufeff")


def _encoding(data: bytes, name: object, or_set: str) -> str:
    from charset_normalizer import from_bytes

    # Left to itself, the library takes short or accented text for a rarer encoding.
    is_wide = data.count(0) > len(data) / 8
    likely = ["utf_16_le", "utf_16_be"] if is_wide else ["utf_8", "cp1252"]
    fitting = from_bytes(data, cp_isolation=["utf_16", "utf_32", *likely], threshold=1000)
    best = max(
        fitting,
        key=lambda match: (match.bom, match.encoding == "utf_8", str(match).count(" ")),
        default=None,
    )
    if best is None:
        problem = "is not a text file, or not in a known encoding"
    elif best.encoding != "cp1252":
        return best.encoding.replace("_", "-")
    elif data.decode(errors="ignore").isascii():
        warn(f"{name} is not UTF-8, so it is read as Windows-1252. Save it as UTF-8{or_set}.")
        return "cp1252"
    else:
        problem = "is partly UTF-8 and partly something else"
    raise MutaConError(f"{name} {problem}. Save it as UTF-8{or_set}.")


class TextFile:
    """A text file that can be read many times, in bounded memory."""

    def __init__(self, path: Path, options: TableOptions) -> None:
        self.path = path
        self.options = options
        self._or_set = options.or_set("encoding (to cp1252 or mac_roman, say)")
        self.encoding = options.encoding
        if self.encoding == "auto":
            self.encoding = _encoding(self._sample(), path, self._or_set)

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        """The text with its own line endings."""
        with open_bytes(self.path) as stream:
            try:
                yield io.TextIOWrapper(stream, self.encoding, newline="")
            except UnicodeError as error:
                raise MutaConError(
                    f"{self.path} is not valid {self.encoding}. Save it as UTF-8{self._or_set}."
                ) from error

    def lines(self) -> Iterator[str]:
        limit = self.options.max_line_chars
        with self.open() as text:
            for number, line in enumerate(iter(lambda: text.readline(limit + 3), ""), start=1):
                # Files that were joined have a byte order mark in the middle too.
                if len(line) > limit and len(line.removeprefix("\ufeff").rstrip("\r\n")) > limit:
                    raise self.options.too_long(self.path, number)
                yield line.lstrip("\ufeff")

    def _sample(self) -> bytes:
        """The file's start and its first parts with accents, which may come on the last line."""
        chunks: list[bytes] = []
        unbroken = 0
        with open_bytes(self.path) as stream:
            while len(chunks) < _SAMPLE_CHUNKS and unbroken <= self.options.max_line_chars:
                chunk = bytearray(stream.read(_CHUNK))
                while (
                    not chunk[-2:].isascii()
                    and len(chunk) < 8 * _CHUNK
                    and (more := stream.read(4))
                ):
                    chunk += more  # to the end of a character
                if not chunk:
                    break
                if not (chunks and chunk.isascii()):
                    chunks.append(bytes(chunk))
                unbroken = 0 if b"\n" in chunk or b"\r" in chunk else unbroken + len(chunk)
        return b"".join(chunks)
