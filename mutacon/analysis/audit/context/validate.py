"""Step 3: a second labeller sees the edited examples, and nothing of what they were meant to be."""

from collections import defaultdict
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

from mutacon.analysis.audit.agreement import agreement_metrics
from mutacon.analysis.audit.context.edits import ContextEdit, EditSheet
from mutacon.analysis.audit.labels import task_label
from mutacon.analysis.audit.settings import ContextCommandSettings
from mutacon.core.hashing import content_id, unit_hash
from mutacon.core.tables.sheets import read_sheet, write_sheet
from mutacon.errors import MutaConError


def write_blind_sheet(
    edits: EditSheet, settings: ContextCommandSettings, sheet: Path
) -> dict[str, Any]:
    """Equally many edits from each cell, as far as they go, in an order that hides the cells."""
    items = _by_item(edits)
    cells = defaultdict(list)
    for item in sorted(items, key=lambda item: unit_hash(settings.seed, "choice", item)):
        cells[items[item].cell].append(item)
    in_turns = [item for item in chain.from_iterable(zip_longest(*cells.values())) if item]
    chosen = sorted(
        in_turns[: settings.blind_rows], key=lambda item: unit_hash(settings.seed, item)
    )
    fields = edits.task.fields
    rows = (
        {"item": item, **dict(zip(fields, items[item].edited.texts, strict=True))}
        for item in chosen
    )
    write_sheet(sheet, ("item", *fields, "label"), rows, overwrite=False)
    return {"rows": len(chosen), "labels": list(edits.task.labels)}


def compare_blind_sheet(
    edits: EditSheet, settings: ContextCommandSettings, sheet: Path, folder: Path
) -> dict[str, Any]:
    items = _by_item(edits)
    rows: dict[str, dict[str, str]] = {}
    unlabelled = 0
    for row in read_sheet(sheet, settings.table, required=("item", "label")):
        item = row["item"].strip()
        if item not in items:
            raise row.error(
                f"the item '{item}' is not among the edits. Pass the edits= that this sheet was "
                "made from, as they were then."
            )
        if item in rows:
            raise row.error(f"the item '{item}' is labelled twice. Remove one of its rows.")
        if not row["label"].strip():
            unlabelled += 1
            continue
        edited = items[item].edited
        rows[item] = {
            "id": edited.id,
            **dict(zip(edits.task.fields, edited.texts, strict=True)),
            "target_label": edited.label,
            "second_label": task_label(row, "label", edits.task),
        }
    if not rows:
        raise MutaConError(
            f"{sheet} has no labels yet. Fill its label column with {', '.join(edits.task.labels)}."
        )
    columns = ("id", *edits.task.fields, "target_label", "second_label")
    write_sheet(folder / "validation.csv", columns, rows.values())
    first, second = ([row[column] for row in rows.values()] for column in columns[-2:])
    return agreement_metrics(first, second, unlabelled, settings.seed)


def _by_item(edits: EditSheet) -> dict[str, ContextEdit]:
    """Datasets' own ids can give a label away: SNLI's end in its first letter."""
    return {f"item-{content_id(*edit.edited.texts)[:10]}": edit for edit in edits.edits}
