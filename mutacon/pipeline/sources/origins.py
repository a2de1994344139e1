"""Reads the passages of the sample, of files and of hub datasets."""

import glob
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from mutacon.core.config.source import FileSource, HubSource, SourceSettings
from mutacon.core.tables.hub import read_hub_table, resolve_dataset_revision
from mutacon.core.tables.paths import path_hash, relative_names
from mutacon.core.tables.reader import files_to_read, read_table
from mutacon.core.tables.table import Table, name_key
from mutacon.english.text.splitting import trim
from mutacon.english.text.unwrapping import unwrap
from mutacon.errors import MutaConError

SAMPLE_PATH = Path(__file__).with_name("sample.txt")
FILE_COLUMN = "source_file"
_TEXT_COLUMNS = ("text", "sentence", "sentences")


@dataclass(frozen=True, slots=True)
class Passage:
    """A line, a cell or a paragraph: any number of sentences."""

    text: str
    location: str
    carried: Sequence[tuple[str, str]]


def source_fingerprint(settings: SourceSettings) -> str:
    """A hash of the source's content, or its commit on the hub. It does not cover the settings."""
    if not isinstance(settings, HubSource):
        return path_hash(_path(settings))
    commit = resolve_dataset_revision(settings.dataset, settings.revision)
    # The card chooses a dataset folder's files, so every file counts.
    return commit or path_hash(Path(glob.escape(settings.dataset)) / "**")


def _path(settings: SourceSettings) -> Path:
    return settings.path if isinstance(settings, FileSource) else SAMPLE_PATH


def read_passages(settings: SourceSettings, carry: Sequence[str]) -> Iterator[Passage]:
    column = getattr(settings, "column", None)
    if isinstance(settings, HubSource):
        revision = resolve_dataset_revision(settings.dataset, settings.revision)
        table = read_hub_table(
            settings.dataset, split=settings.split, config=settings.config, revision=revision
        )
        yield from _passages(table, table.name, settings, carry)
        return
    options = settings if isinstance(settings, FileSource) else None
    likely = [column, *carry] if column else [*_TEXT_COLUMNS, *carry]
    for name, file in relative_names(files_to_read(_path(settings))):
        yield from _passages(read_table(file, options, likely=likely), name, settings, carry)


def _passages(
    table: Table, name: str, settings: SourceSettings, carry: Sequence[str]
) -> Iterator[Passage]:
    if not table.columns:
        return
    chosen = getattr(settings, "column", None)
    column = table.column(chosen) if chosen else _text_column(table)
    keys = {
        wanted: table.find_column(wanted) if wanted == FILE_COLUMN else table.column(wanted)
        for wanted in carry
    }
    if table.is_plain_text and column not in keys.values():
        carried = [(wanted, name) for wanted in keys]
        lines = ((row.line, text) for row in table if (text := trim(row[column])))
        for number, paragraph in unwrap(lines, settings.wrapped):
            yield Passage(paragraph, f"{name}, line {number}", carried)
        return
    for row in table:
        carried = [(wanted, row[key].strip() if key else name) for wanted, key in keys.items()]
        for paragraph in _paragraphs(row[column], wrapped=settings.wrapped is not False):
            yield Passage(paragraph, f"{name}, line {row.line}", carried)


def _paragraphs(cell: str, *, wrapped: bool) -> list[str]:
    lines = [(number, line) for number, line in enumerate(map(trim, cell.splitlines())) if line]
    if len(lines) > 1:
        lines = list(unwrap(lines, wrapped))
    return [line for _, line in lines] or [""]


def _text_column(table: Table) -> str:
    """The column with the usual name, else the only one that holds prose."""
    if len(table.columns) == 1:
        return table.columns[0]
    named = [column for column in table.columns if name_key(column) in _TEXT_COLUMNS]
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
