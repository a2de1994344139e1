"""A table that streams its rows as text, whatever it is stored as."""

import datetime
import json
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from mutacon.errors import MutaConError, valid_names

# A line number and the cells that start on that line.
Record = tuple[int, list[str]]


def name_key(name: str) -> str:
    """A column's name or a label, without its case, spacing and invisible characters."""
    visible = re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFKC", name))
    return re.sub(r"[\s_-]+", "_", visible.strip().casefold())


def as_text(value: object) -> str:
    """A typed value as a person would have written it in a cell."""
    if isinstance(value, str):
        return value
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, datetime.datetime) and value.timetz() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)


class Row(dict[str, str]):
    """Cells by column name, and where they stand."""

    __slots__ = ("file", "line")
    file: str
    line: int

    @property
    def location(self) -> str:
        return f"{self.file}, line {self.line}"

    def error(self, problem: str) -> MutaConError:
        return MutaConError(f"{self.location}: {problem}")


@dataclass(frozen=True)
class Wanted:
    """What the caller knows about the table. It settles where the header is."""

    required: Sequence[str] = ()
    likely: Sequence[str] = ()
    comments: bool = False

    def has_required(self, cells: Iterable[str]) -> bool:
        return set(map(name_key, self.required)) <= set(map(name_key, cells))

    def recognises(self, cells: Sequence[str]) -> bool:
        if self.required and self.has_required(cells):
            return True
        known = set(map(name_key, [*self.required, *self.likely]))
        return not known.isdisjoint(map(name_key, cells))


@dataclass(frozen=True)
class Part:
    """One file of a table. `records` starts a fresh pass over the rows below the header."""

    name: str
    columns: Sequence[str]
    records: Callable[[], Iterator[Record]]
    is_plain_text: bool = False

    def position(self, column: str) -> int:
        found = [i for i, name in enumerate(self.columns) if name_key(name) == name_key(column)]
        if len(found) > 1:
            found = [i for i in found if self.columns[i] == column] or found
        if len(found) > 1:
            raise MutaConError(
                f"{self.name} has {len(found)} columns named '{column}'. Rename one."
            )
        if not found and not self.columns:
            raise MutaConError(f"{self.name} is empty, so it has no column '{column}'.")
        if not found:
            raise MutaConError(
                f"{self.name} has no column '{column}'. {valid_names(column, self.columns)}"
            )
        return found[0]


class Table:
    """Rows as text. Each iteration reads the files again, and skips empty rows.

    The columns are those of the first file; a required one is spelled as the caller spelled it.
    """

    def __init__(self, name: str, parts: Sequence[Part], required: Sequence[str] = ()) -> None:
        self.name = name
        self._parts = [part for part in parts if part.columns] or parts[:1]
        self.is_plain_text = all(part.is_plain_text for part in self._parts)
        self._spellings = list(self._parts[0].columns)
        for column in required:
            self._spellings[self._locate(column)] = column
        self.columns = tuple(dict.fromkeys(self._spellings))

    def column(self, name: str) -> str:
        """The key of that column in each row. Letter case and spacing do not matter."""
        return self._spellings[self._locate(name)]

    def find_column(self, *names: str) -> str | None:
        """The key of the first of these columns that exists."""
        present = set(map(name_key, self.columns))
        return next((self.column(name) for name in names if name_key(name) in present), None)

    def _locate(self, name: str) -> int:
        return [part.position(name) for part in self._parts][0]  # noqa: RUF015 (checks every file)

    def __iter__(self) -> Iterator[Row]:
        for part in self._parts:
            keys = self._keys(part)
            blank = dict.fromkeys(self.columns, "")
            for line, cells in part.records():
                if any(map(str.strip, cells)):
                    row = Row(blank)
                    row.update(zip(keys, cells, strict=False))
                    row.file, row.line = part.name, line
                    yield row

    def _keys(self, part: Part) -> Sequence[str]:
        if part.columns == self._parts[0].columns:
            return self._spellings
        spelling = {name_key(column): column for column in self.columns}
        return [spelling.get(name_key(column), column) for column in part.columns]
