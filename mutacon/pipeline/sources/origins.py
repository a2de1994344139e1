"""Reads the paragraphs of the samples, of files and of hub datasets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from mutacon.core.config.source import FileSource, HubSource, SourceSettings, as_file_source
from mutacon.core.tables.hub import read_hub_table, resolve_dataset_revision
from mutacon.core.tables.paths import plain_suffix, relative_names
from mutacon.core.tables.reader import read_table
from mutacon.core.tables.sheets import is_export, unguarded
from mutacon.core.tables.table import Part, Table, name_key
from mutacon.core.terminal import warn
from mutacon.english.text.markup import without_marks, without_section_number
from mutacon.english.text.prose import Prose
from mutacon.errors import MutaConError, valid_names
from mutacon.pipeline.sources.documents.blocks import Block
from mutacon.pipeline.sources.documents.formats import (
    FORMATS,
    UNSUPPORTED,
    document_format,
    read_document,
    tables_of,
)
from mutacon.pipeline.sources.files import source_files, source_path
from mutacon.pipeline.sources.paragraphs import PROVENANCE, UNREADABLE, Paragraph
from mutacon.pipeline.sources.tabular import TEXT_COLUMNS, table_paragraphs


def read_paragraphs(settings: SourceSettings, carry: Sequence[str]) -> Iterator[Paragraph]:
    if not isinstance(settings, HubSource):
        return _read_files(settings, carry)
    revision = resolve_dataset_revision(settings.dataset, settings.revision)
    table = read_hub_table(
        settings.dataset, split=settings.split, config=settings.config, revision=revision
    )
    return table_paragraphs(table, table.name, settings, carry)


def _read_files(source: SourceSettings, carry: Sequence[str]) -> Iterator[Paragraph]:
    files, passed_over, problems = source_files(source)
    settings = as_file_source(source, source_path(source))
    if passed_over:
        names = ", ".join(file.name for file in passed_over[:3])
        warn(
            f"{settings.path}: passed over {len(passed_over)} file(s), such as {names}. Only a "
            "pattern or its own path reads a README, a licence or a file of another kind."
        )
    for place, why in problems.items():
        yield _unreadable(str(place), f"{place} {why}")
    # Among tables alone, a file that cannot be read is most often a wrong setting.
    has_documents = any(plain_suffix(file) in FORMATS | UNSUPPORTED for file in files)
    for name, file in relative_names(files):
        try:
            paragraphs = _open(file, name, settings, carry)
        except MutaConError as error:
            if len(files) == 1 or not has_documents or isinstance(error, _NoSuchColumnError):
                raise
            yield _unreadable(name, str(error))
        else:
            yield from paragraphs


class _NoSuchColumnError(MutaConError):
    """A fault of the settings, not of one file."""


def _open(path: Path, name: str, settings: FileSource, carry: Sequence[str]) -> Iterator[Paragraph]:
    kind = document_format(path, settings)
    if kind is None:
        likely = [settings.column, *carry] if settings.column else [*TEXT_COLUMNS, *carry]
        table = read_table(path, settings, likely=likely)
        table = unguarded(table) if is_export(table) else table
        return table_paragraphs(table, name, settings, carry)
    blocks = read_document(path, kind, settings) or [Block(Prose(""), "no_text")]
    if tables := _chosen_tables(path, kind, blocks, settings):
        rows = [table_paragraphs(Table(str(path), [it]), name, settings, carry) for it in tables]
        around = (block for block in blocks if block.reason != "table")
        rest = (_paragraph(replace(it, reason=it.reason or "outside_table"), name) for it in around)
        return chain(*rows, rest)
    if missing := [column for column in carry if column not in PROVENANCE]:
        raise _NoSuchColumnError(
            f"{path} is a document, so it has no column '{missing[0]}'. "
            + valid_names(missing[0], PROVENANCE)
        )
    return (_paragraph(block, name) for block in blocks)


def _chosen_tables(
    path: Path, kind: str, blocks: Sequence[Block], settings: FileSource
) -> list[Part]:
    """Those with the column that the user named, or with a text column where there is no prose."""
    reasons = {block.reason for block in blocks}
    if "table" not in reasons or (None in reasons and not settings.column):
        return []
    wanted = [name_key(settings.column)] if settings.column else TEXT_COLUMNS
    tables = tables_of(path, kind, settings)
    chosen = [it for it in tables if any(name_key(name) in wanted for name in it.columns)]
    if tables and not chosen and path == settings.path and wanted[0] not in TEXT_COLUMNS:
        columns = {name for table in tables for name in table.columns}
        raise _NoSuchColumnError(
            f"{path} has no table with a column '{settings.column}'. "
            f"{valid_names(wanted[0], columns)} Without source.column, its prose is read."
        )
    return chosen


def _paragraph(block: Block, name: str) -> Paragraph:
    prose = block.prose if block.reason else without_marks(without_section_number(block.prose))
    place = (name, block.line, block.page, block.heading)
    return Paragraph(prose, *place, reason=block.reason, is_from_document=True)


def _unreadable(name: str, message: str) -> Paragraph:
    warn(f"{message} It is left out.")
    return Paragraph(Prose(message), name, reason=UNREADABLE)
