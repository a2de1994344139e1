"""The paragraphs of a table, or of plain text."""

from collections.abc import Iterator, Sequence
from itertools import islice

from mutacon.core.config.source import SourceSettings
from mutacon.core.tables.table import Table, name_key
from mutacon.english.text.markup import without_marks, without_typed_markup
from mutacon.english.text.prose import Prose
from mutacon.english.text.splitting import trim
from mutacon.english.text.unwrapping import unwrap
from mutacon.errors import MutaConError
from mutacon.pipeline.sources.paragraphs import PROVENANCE, Paragraph

TEXT_COLUMNS = ("text", "sentence", "sentences")


def table_paragraphs(
    table: Table, name: str, settings: SourceSettings, carry: Sequence[str]
) -> Iterator[Paragraph]:
    """A missing column is an error at once, before any row is read."""
    if not table.columns:
        return iter(())
    chosen = getattr(settings, "column", None)
    column = table.column(chosen) if chosen else _text_column(table)
    # A table's own column of such a name, as in an export, comes before where its row stands.
    keys = {wanted: key for wanted in PROVENANCE if (key := table.find_column(wanted))}
    keys |= {wanted: table.column(wanted) for wanted in carry if wanted not in PROVENANCE}
    if table.is_plain_text and column not in keys.values():
        lines = ((row.line, text) for row in table if (text := trim(row[column])))
        return (
            _paragraph(text, settings, name, number, None)
            for number, text in unwrap(lines, settings.wrapped)
        )
    return (
        _paragraph(text, settings, name, row.line, {n: row[key].strip() for n, key in keys.items()})
        for row in table
        for text in _cell_paragraphs(row[column], wrapped=settings.wrapped is not False)
    )


def _paragraph(
    text: str, settings: SourceSettings, name: str, line: int, cells: dict[str, str] | None
) -> Paragraph:
    prose = Prose(text)
    if "markup" not in settings.keep:
        prose = without_marks(without_typed_markup(prose))
    return Paragraph(prose, name, line, cells=cells)


def _cell_paragraphs(cell: str, *, wrapped: bool) -> list[str]:
    lines = [(number, line) for number, line in enumerate(map(trim, cell.splitlines())) if line]
    if len(lines) > 1:
        lines = list(unwrap(lines, wrapped))
    return [line for _, line in lines] or [""]


def _text_column(table: Table) -> str:
    """The column with the usual name, else the only one that holds prose."""
    if len(table.columns) == 1:
        return table.columns[0]
    named = [column for column in table.columns if name_key(column) in TEXT_COLUMNS]
    rows = list(islice(table, 200))
    prose = [column for column in table.columns if _is_prose([row[column] for row in rows])]
    fitting = [column for column in named if column in prose] or prose or named
    if len(fitting) == 1:
        return table.column(fitting[0])
    raise MutaConError(
        f"Cannot tell which column of {table.name} holds the text. "
        f"Set source.column to one of: {', '.join(table.columns)}."
    )


def _is_prose(cells: Sequence[str]) -> bool:
    texts = [cell for cell in cells if cell.strip()]
    wordy = sum(sum(any(map(str.isalpha, word)) for word in text.split()[:9]) > 2 for text in texts)
    return wordy > len(texts) / 3
