"""The sheet of edited examples: writing it, and reading it back with its faults flagged."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from mutacon.analysis.audit.examples import DEFEASIBLE, NLI, AuditRow, Task, source_sentence
from mutacon.analysis.audit.labels import label_key, task_label
from mutacon.core.config.table import TableOptions
from mutacon.core.hashing import content_id
from mutacon.core.tables.sheets import read_sheet, write_sheet
from mutacon.core.tables.table import Row, Table
from mutacon.errors import MutaConError

MACHINE = "machine"
# The last two are what the files of Srikanth and Rudinger call it.
_ORIGINAL_LABEL = ("original_label", "gold_label", "update_type")


@dataclass(frozen=True)
class ContextEdit:
    """`text` takes the place of the original's editable sentence, to bring about `label`."""

    original: AuditRow
    text: str
    label: str
    made_by: str = ""
    checked_by: str = ""

    @property
    def edited(self) -> AuditRow:
        texts = (*self.original.texts[:-2], self.text, self.original.target)
        return replace(self.original, texts=texts, label=self.label)

    @property
    def cell(self) -> tuple[str, str]:
        return self.original.label, self.label

    @property
    def is_machine_made(self) -> bool:
        return self.made_by.startswith(MACHINE)


@dataclass
class EditSheet:
    task: Task
    edits: list[ContextEdit] = field(default_factory=list)
    flagged: list[dict[str, str]] = field(default_factory=list)

    def flag(self, example: AuditRow, reason: str, location: str = "") -> None:
        self.flagged.append({"id": example.id, "reason": reason, "location": location})

    @property
    def left_out(self) -> dict[str, int]:
        return dict(sorted(Counter(row["reason"] for row in self.flagged).items()))


def cell_name(cell: tuple[str, str]) -> str:
    return ">".join(cell)


def write_edits(path: Path, task: Task, edits: Iterable[ContextEdit]) -> None:
    columns = [
        *("id", *task.fields, "original_label", "target_label", task.edited_column),
        *("made_by", "checked_by", "fingerprint"),
    ]
    cells = (
        (
            *(edit.original.id, *edit.original.texts, *edit.cell, edit.text),
            *(edit.made_by, edit.checked_by, _fingerprint(edit.original)),
        )
        for edit in edits
    )
    rows = (dict(zip(columns, row, strict=True)) for row in cells)
    write_sheet(path, columns, rows, overwrite=False)


def read_edits(path: Path, options: TableOptions, keep_unchanged: bool) -> EditSheet:
    if not path.exists():
        raise MutaConError(
            f"{path} does not exist. Name the edited examples with edits=FILE, or make a sheet "
            "with step=select or step=propose."
        )
    table = read_sheet(path, options, required=("hypothesis",))
    sheet = EditSheet(DEFEASIBLE if table.find_column("update") else NLI)
    fingerprint = table.find_column("fingerprint")
    seen: set[tuple[str, ...]] = set()
    for row, edit in _parse(table, sheet.task):
        faults = {
            "empty_edit": not edit.text,
            "unchanged": not keep_unchanged and _same(edit.text, edit.original.editable),
            "same_label": edit.label == edit.original.label,
            "empty_text": not (edit.original.editable and edit.original.target),
            "fixed_text_changed": fingerprint is not None
            and row[fingerprint].strip() not in ("", _fingerprint(edit.original)),
            "duplicate": (*edit.original.texts, edit.text) in seen,
        }
        if reason := next((name for name, holds in faults.items() if holds), None):
            sheet.flag(edit.original, reason, row.location)
        else:
            seen.add((*edit.original.texts, edit.text))
            sheet.edits.append(edit)
    if not sheet.edits:
        raise MutaConError(
            f"{path} has no usable edit (left out: {sheet.left_out}). Write each edited sentence "
            f"in the column {sheet.task.edited_column}, and leave the other cells as they are."
        )
    return sheet


def _parse(table: Table, task: Task) -> Iterable[tuple[Row, ContextEdit]]:
    text_columns = [table.column(name) for name in (*task.fields, task.edited_column)]
    original_column = table.find_column(*_ORIGINAL_LABEL) or table.column(_ORIGINAL_LABEL[0])
    # With two labels, an edit can only lead to the other one.
    find = table.find_column if len(task.labels) == 2 else table.column
    target_column = find("target_label")
    optional = [
        table.find_column("id", "pairID"),
        *map(table.find_column, ("made_by", "checked_by")),
    ]
    for row in table:
        *texts, edited = (row[column].strip() for column in text_columns)
        row_id, made_by, checked_by = (row[column].strip() if column else "" for column in optional)
        label = task_label(row, original_column, task)
        other = next(name for name in task.labels if name != label)
        target = task_label(row, target_column, task) if target_column else other
        example = AuditRow(source_sentence(texts), row_id or str(row.line), tuple(texts), label)
        yield row, ContextEdit(example, edited, target, made_by, checked_by)


def _same(a: str, b: str) -> bool:
    return label_key(a).rstrip(". ") == label_key(b).rstrip(". ")


def _fingerprint(example: AuditRow) -> str:
    """Shows whether the cells that must stay fixed did. The letter keeps it from being a number."""
    return f"f{content_id(*map(label_key, example.texts), example.label)[:10]}"
