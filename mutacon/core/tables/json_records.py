"""JSON and JSON Lines, one record at a time."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, TextIO

from mutacon.core.tables.decoding import TextFile
from mutacon.core.tables.table import Part, Record, as_text, name_key
from mutacon.errors import MutaConError

# A file that is one object, such as {"data": [...]}, has to be read whole.
MAX_OBJECT_CHARS = 50_000_000
_KEY_SAMPLE = 1000
_MAX_DEPTH = 200
_DEPTH_CHANGE = {"start_array": 1, "start_map": 1, "end_array": -1, "end_map": -1}
_CHUNK = 1 << 16
_VALUE_START = re.compile("[^\\s\ufeff]")
# Numbers stay as they were written: 1.10 is not 1.1.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, strict=False)


def open_json(file: TextFile, *, has_lines: bool) -> Part:
    """The columns are the keys of the first thousand records."""
    spellings: dict[str, str] = {}
    columns: dict[str, None] = {}
    for _, record in islice(_objects(file, has_lines), _KEY_SAMPLE):
        for key in record:
            first = spellings.setdefault(name_key(key), key)
            columns[key if first in record else first] = None

    def records() -> Iterator[Record]:
        for line, record in _objects(file, has_lines):
            if not record.keys() <= columns.keys():
                record = {spellings.get(name_key(k), k): v for k, v in record.items()} | record
            yield line, [as_text(record.get(column)) for column in columns]

    return Part(str(file.path), [column.strip() for column in columns], records)


def _objects(file: TextFile, has_lines: bool) -> Iterator[tuple[int, dict[str, Any]]]:
    values = _values(file, has_lines)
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


def _values(file: TextFile, has_lines: bool) -> Iterator[tuple[int, Any]]:
    """Each with its line. The items of an array, or of one long text, are numbered instead."""
    with file.open() as text:
        start = text.read(_CHUNK).lstrip("\ufeff \t\r\n")
    first, *more = re.split("[\r\n]", start, maxsplit=1)
    if first.startswith("["):
        return _items(file)
    # A value that is laid out over several lines has none that ends as a record does.
    is_laid_out = bool(more) and not first.rstrip().endswith(("}", '"'))
    has_lines = not is_laid_out and (has_lines or bool("".join(more).strip()))
    return _lines(file) if has_lines else _whole(file)


def _lines(file: TextFile) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(file.lines(), start=1):
        yield from _parsed(file, line.rstrip(), number)


def _whole(file: TextFile) -> Iterator[tuple[int, Any]]:
    with file.open() as text:
        content = "".join(
            islice(iter(lambda: text.read(_CHUNK), ""), MAX_OBJECT_CHARS // _CHUNK + 1)
        )
    if len(content) <= MAX_OBJECT_CHARS:
        return _parsed(file, re.sub("\r\n?", "\n", content), 1)
    if re.match(r"[^\n]+}\s*\n\s*{", content):
        return _lines(file)  # its first record is long
    raise MutaConError(
        f"{file.path} has over {MAX_OBJECT_CHARS:,} characters, and cannot be read a record at a "
        "time. Save it as JSON Lines, or as an array of records in strict JSON."
    )


def _parsed(file: TextFile, text: str, line: int) -> Iterator[tuple[int, Any]]:
    """The values that follow each other in a text that starts on this line."""
    start = 0
    while value_start := _VALUE_START.search(text, start):
        line += text.count("\n", start, value_start.start())
        try:
            value, start = _DECODER.raw_decode(text, value_start.start())
        except (json.JSONDecodeError, RecursionError) as error:
            problem = getattr(error, "msg", "it is nested too deeply").removesuffix(" at")
            line += text.count("\n", value_start.start(), getattr(error, "pos", 0))
            raise MutaConError(
                f"{file.path}, line {line} is not valid JSON ({problem}). "
                f"Repair it{file.options.or_set('format')}."
            ) from None
        yield line, value
        line += text.count("\n", value_start.start(), start)


def _items(file: TextFile) -> Iterator[tuple[int, Any]]:
    import ijson

    with file.open() as text:
        feed = _Feed(file, text)
        try:
            # Not `ijson.items`, whose memory grows with the square of the depth.
            builder, depth = ijson.ObjectBuilder(), 0
            for event, value in ijson.basic_parse(feed, buf_size=4096):
                builder.event(event, value)
                depth += _DEPTH_CHANGE.get(event, 0)
                if depth > _MAX_DEPTH:
                    raise MutaConError(
                        f"{file.path}, record {feed.items + 1} is nested too deeply (over "
                        f"{_MAX_DEPTH} levels). Save only the text and the columns that you need."
                    )
                if depth == 1 and builder.value:
                    feed.items, feed.pending = feed.items + 1, 0
                    yield feed.items, builder.value.pop()
            return
        except (ijson.JSONError, UnicodeDecodeError, ArithmeticError):
            pass  # ijson names no line, and refuses the NaN that Python writes
    (_, array), *others = _whole(file)
    if others:
        raise MutaConError(
            f"{file.path}, line {others[0][0]}: more follows the array. "
            "Give each line as an object."
        )
    yield from islice(enumerate(array, start=1), feed.items, None)


@dataclass
class _Feed:
    """The text as UTF-8, for ijson. It stops a record that never ends."""

    file: TextFile
    text: TextIO
    items: int = 0
    pending: int = 0  # characters since the last item

    def read(self, size: int) -> bytes:
        if self.pending > self.file.options.max_line_chars:
            raise self.file.options.too_long(self.file.path, self.items + 1)
        more = self.text.read(size)
        self.pending += len(more)
        return more.removeprefix("\ufeff").encode()
