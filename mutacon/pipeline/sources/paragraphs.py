"""A paragraph of any source, and where it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mutacon.english.text.prose import Prose

FILE_COLUMN = "source_file"
PROVENANCE = (FILE_COLUMN, "source_heading", "source_page", "source_line")
UNREADABLE = "unreadable"

Carried = Sequence[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A line, a cell or a paragraph: any number of sentences."""

    prose: Prose
    file: str
    line: int | None = None
    page: int | None = None
    heading: str = ""
    cells: Mapping[str, str] | None = None  # those of its row that the user asked for
    reason: str | None = None  # why all of it is left out
    is_from_document: bool = False

    def location(self, position: int = 0) -> str:
        if self.line is None and self.page is None:
            return f"{self.file}, under '{self.heading}'" if self.heading else self.file
        unit, first = ("line", self.line) if self.page is None else ("page", self.page)
        return f"{self.file}, {unit} {self._number(first, position)}"

    def carried(self, columns: Sequence[str], position: int) -> Carried:
        """These columns, for the sentence or passage that starts at `position`."""
        if not columns:
            return []
        places = (self._number(self.page, position), self._number(self.line, position))
        values = dict(zip(PROVENANCE, (self.file, self.heading, *places), strict=True))
        values.update(self.cells or {})
        return [(column, values[column]) for column in columns]

    def _number(self, first: int | None, position: int) -> str:
        return "" if first is None else str(first + self.prose.breaks_before(position))
