"""JSON and JSON Lines, one record at a time."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, TextIO

from mutacon.core.tables.decoding import TextFile
from mutacon.core.tables.table import Part, Record, as_text, name_key
from mutacon.errors import MutaConError

# A file that is one object, such as {"data": [...]}, has to be read whole.
MAX_OBJECT_CHARS = 50_000_000
_KEY_SAMPLE = 1000
_CHUNK = 1 << 16
_SPACE = re.compile("[\\s\ufeff]*")
# Numbers stay as they were written: 1.10 is not 1.1.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)


def open_json(file: TextFile) -> Part:
    """The columns are the keys of the first thousand records."""
    spellings: dict[str, str] = {}
    columns: dict[str, None] = {}
    for _, record in islice(_objects(file), _KEY_SAMPLE):
        for key in record:
            first = spellings.setdefault(name_key(key), key)
            columns[key if first in record else first] = None

    def records() -> Iterator[Record]:
        for line, record in _objects(file):
            if not record.keys() <= columns.keys():
                record = {spellings.get(name_key(k), k): v for k, v in record.items()} | record
            yield line, [as_text(record.get(column)) for column in columns]

    return Part(str(file.path), [column.strip() for column in columns], records)


def _objects(file: TextFile) -> Iterator[tuple[int, dict[str, Any]]]:
    with file.open() as text:
        values = _Scanner(file, text).values()
        first = list(islice(values, 2))
        if len(first) == 1 and isinstance(first[0][1], dict):
            first = _unwrap(*first[0])
        for line, value in chain(first, values):
            if isinstance(value, dict):
                yield line, value
            elif isinstance(value, list):
                yield line, {str(position): cell for position, cell in enumerate(value, start=1)}
            else:
                yield line, {"text": value}


def _unwrap(line: int, whole: dict[str, Any]) -> list[tuple[int, Any]]:
    """The rows of a file that is a single object. They are numbered in place of lines."""
    values = list(whole.values())
    lists = [value for value in values if isinstance(value, list) and value]
    has_prose = any(isinstance(value, str) and value.endswith(".") for value in values)
    rows: list[Any]
    if {"columns", "data"} <= whole.keys() and len(lists) > 1 and isinstance(lists[-1][0], list):
        rows = [dict(zip(whole["columns"], row, strict=False)) for row in whole["data"]]
    elif len(of_objects := [value for value in lists if isinstance(value[0], dict)]) == 1:
        rows = of_objects[0]
    elif lists and not has_prose and len(set(map(len, lists))) == 1:
        names = [name for name, value in whole.items() if isinstance(value, list) and value]
        rows = [dict(zip(names, row, strict=True)) for row in zip(*lists, strict=True)]
    elif values and all(isinstance(value, dict) for value in values):
        rows = values
        if all(key.isdigit() for key in values[0]):  # pandas: {column: {row number: cell}}
            rows = [{name: cells.get(key) for name, cells in whole.items()} for key in values[0]]
    else:
        return [(line, whole)]
    return list(enumerate(rows, start=1))


class _Scanner:
    """The values of a file, one after another, or the items of its outer array."""

    def __init__(self, file: TextFile, text: TextIO) -> None:
        self._file = file
        self._text = text
        self._buffer = ""
        self._at = 0
        self._line = 1

    def values(self) -> Iterator[tuple[int, Any]]:
        if self._peek() != "[":
            limit = self._file.options.max_line_chars
            if self._peek() == "{":
                yield self._value(max(limit, MAX_OBJECT_CHARS))
            while self._peek():
                yield self._value(limit)
            return
        self._at += 1
        while self._peek() != "]":
            yield self._value(self._file.options.max_line_chars)
            if self._peek() not in (",", "]"):
                raise self._error("expected a comma or ]")
            self._at += self._peek() == ","
        self._at += 1
        if self._peek():
            raise self._error("more follows the array; give each line as an object")

    def _peek(self) -> str:
        while True:
            self._advance(_SPACE.match(self._buffer, self._at).end())  # type: ignore[union-attr]
            if self._at < len(self._buffer) or not self._read(_CHUNK):
                return self._buffer[self._at : self._at + 1]

    def _value(self, limit: int) -> tuple[int, Any]:
        while True:
            pending = len(self._buffer) - self._at
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
            except RecursionError:
                raise self._error("it is nested too deeply") from None
            except json.JSONDecodeError as error:
                is_cut = error.msg.startswith("Unterminated") or error.pos > len(self._buffer) - 12
                if is_cut and pending > limit:
                    raise self._too_long(limit) from None
                if not (is_cut and self._read(max(_CHUNK, pending))):
                    raise self._error(error.msg.removesuffix(" at")) from error
                continue
            if end - self._at > limit:
                raise self._too_long(limit)
            if end < len(self._buffer) or not self._read(_CHUNK):
                line = self._line
                self._advance(end)
                return line, value

    def _read(self, size: int) -> bool:
        if more := self._text.read(size):
            more += self._text.read(1) if more.endswith("\r") else ""
            more = more.replace("\r\n", "\n").replace("\r", "\n")
            self._buffer, self._at = self._buffer[self._at :] + more, 0
        return bool(more)

    def _advance(self, position: int) -> None:
        self._line += self._buffer.count("\n", self._at, position)
        self._at = position

    def _too_long(self, limit: int) -> MutaConError:
        if limit == self._file.options.max_line_chars:
            return self._file.options.too_long(self._file.path, self._line)
        return MutaConError(
            f"{self._file.path} is one JSON object of over {limit:,} characters. "
            "Save it as an array of records, or as JSON Lines."
        )

    def _error(self, problem: str) -> MutaConError:
        return MutaConError(
            f"{self._file.path}, line {self._line} is not valid JSON ({problem}). "
            f"Repair it{self._file.options.or_set('format')}."
        )
