"""Turns a file's bytes into lines, in the encoding that it really has."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from mutacon.core.config.table import TableOptions
from mutacon.core.tables.paths import open_bytes
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_CHUNK = 1 << 18
_UNDECODED = re.compile("[\udc80-\udcff]")
_DECODED = re.compile("[^\x00-\x7f\udc80-\udcff]")
# What Mac Roman, DOS, Cyrillic and East Asian text looks like when it is read as Windows-1252.
_NOT_WESTERN = re.compile(
    r"[a-z][.,!?]?[À-ÖØ-ÞŠŒŽŸ]|[a-z][‚„ƒˆ‰‹›˜¤¦¨¯¸]|\s[ÐÑ]\s|\b[A-Z][À-ÖØ-ÞŠŒŽŸ][a-z]"
    r"|[A-Za-z][†‡¡¢£¥§±³¹¼¾¿][a-z]|[À-ÿ]{4}|[\udc80-\udcff]"
)


class TextFile:
    """A text file that can be read many times, in bounded memory."""

    def __init__(self, path: Path, options: TableOptions, *, has_lines: bool = True) -> None:
        self.path = path
        self.options = options
        self._has_lines = has_lines
        self.encoding = self._detect() if options.encoding == "auto" else options.encoding

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        """The text with its own line endings."""
        with open_bytes(self.path) as stream:
            try:
                yield io.TextIOWrapper(stream, self.encoding, newline="")
            except UnicodeError as error:
                raise self._encoding_error(f"is not valid {self.encoding}") from error

    def lines(self) -> Iterator[str]:
        limit = self.options.max_line_chars
        with self.open() as text:
            for number, line in enumerate(iter(lambda: text.readline(limit + 3), ""), start=1):
                # Files that were joined have a byte order mark in the middle too.
                if len(line) > limit and len(line.removeprefix("\ufeff").rstrip("\r\n")) > limit:
                    raise self.options.too_long(self.path, number)
                yield line.lstrip("\ufeff")

    def _detect(self) -> str:
        with open_bytes(self.path) as stream:
            start = stream.read(4096)
        marked = next((name for bom, name in _BOMS.items() if start.startswith(bom)), None)
        if marked not in (None, "utf-8"):
            return str(marked)
        even, odd = start[::2].count(0), start[1::2].count(0)
        if max(even, odd) > len(start) / 4 and min(even, odd) < len(start) / 20:
            return "utf-16-be" if even > odd else "utf-16-le"
        if even + odd > 2 + len(start) / 1000:
            raise self._encoding_error("is not a text file, or not in a known encoding")
        # The one accent that settles the matter may be on the last line.
        if (invalid := self._search("utf-8", _UNDECODED)) is None:
            return "utf-8"
        if marked or self._search("utf-8", _DECODED):
            raise self._encoding_error(f"is partly UTF-8, but not on {invalid}")
        if odd_place := self._search("cp1252", _NOT_WESTERN):
            raise self._encoding_error(f"is not UTF-8, and {odd_place} is unlike Windows-1252")
        warn(f"{self.path} is not UTF-8, so it is read as Windows-1252.")
        return "cp1252"

    def _search(self, encoding: str, pattern: re.Pattern[str]) -> str | None:
        """Where the pattern first matches, for an error message."""
        line, unbroken, overlap = 1, 0, ""
        with open_bytes(self.path) as stream:
            text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
            while fresh := text.read(_CHUNK):
                chunk = overlap + fresh
                if not chunk.isascii() and (match := pattern.search(chunk)):
                    line += chunk.count("\n", len(overlap), match.end())
                    near = chunk[max(0, match.start() - 15) : match.end() + 15]
                    return f"line {line} ({_UNDECODED.sub('?', near)!r})"
                unbroken = 0 if "\n" in fresh else unbroken + len(fresh)
                if self._has_lines and unbroken > self.options.max_line_chars + 1:
                    raise self.options.too_long(self.path, line)
                line += fresh.count("\n")
                overlap = fresh[-4:]
        return None

    def _encoding_error(self, problem: str) -> MutaConError:
        setting = self.options.or_set("encoding (to cp1252 or mac_roman, say)")
        return MutaConError(f"{self.path} {problem}. Save it as UTF-8{setting}.")
