"""Step 1: the examples most likely to hold artifacts, as a sheet for people to edit."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from typing import Any

from mutacon.analysis.audit.context.edits import ContextEdit, cell_name, write_edits
from mutacon.analysis.audit.data import load_data
from mutacon.analysis.audit.examples import AuditRow
from mutacon.analysis.audit.learners import partial_learner
from mutacon.analysis.audit.prediction import predict_held_out
from mutacon.analysis.audit.settings import ContextCommandSettings
from mutacon.analysis.audit.splits import AuditSet, make_folds, shortage
from mutacon.core.terminal import warn
from mutacon.errors import MutaConError


def select_examples(settings: ContextCommandSettings, sheet: Path) -> dict[str, Any]:
    data = training_data(settings)
    suspects = find_suspects(data, settings)
    scarcest = min(suspects, key=lambda label: len(suspects[label]))
    others = len(suspects) - 1
    per_cell = min(settings.per_cell, len(suspects[scarcest]) // others)
    if per_cell < settings.per_cell:
        problem = (
            f"only {len(suspects[scarcest])} {scarcest} examples have an artifact score of "
            f"{settings.min_confidence} or more"
        )
        if not per_cell:
            raise MutaConError(f"Nothing to edit: {problem}. Lower min_confidence, or add data.")
        warn(f"{problem}, so each cell has {per_cell} rows, not {settings.per_cell}.")
    # Target labels take turns, so that each gets equally strong artifacts.
    edits = [
        ContextEdit(example, "", target)
        for label, examples in suspects.items()
        for example, target in zip(
            examples[: per_cell * others], cycle(name for name in suspects if name != label)
        )
    ]
    write_edits(sheet, data.task, edits)
    return {"left_out": data.left_out, **count_cells(edits)}


def training_data(settings: ContextCommandSettings) -> AuditSet:
    if settings.data is None:
        ready = ", or test a ready checkpoint with audit.full=nli" * (settings.step == "evaluate")
        raise MutaConError(
            f"step={settings.step} trains a model, so it needs data, as in `data=nli "
            f"data.path=FILE`{ready}."
        )
    data = load_data(settings.data, settings.table, settings.audit, settings.seed)
    if message := shortage(data, settings.audit):
        raise MutaConError(f"The data has {message}. Add rows, or lower audit.min_rows.")
    return data


def find_suspects(data: AuditSet, settings: ContextCommandSettings) -> dict[str, list[AuditRow]]:
    """By label, held-out examples that the partial-input model gets right, the surest first."""
    folds = make_folds(data, settings.audit, settings.seed)
    learner = partial_learner(data.task, settings.audit, settings)
    partial = predict_held_out(learner, folds, data.task.labels)
    scores, right = partial.confidence, partial.right_on_evidence
    suspects: dict[str, dict[tuple[str, ...], AuditRow]] = {label: {} for label in data.task.labels}
    for row in (-scores).argsort(kind="stable"):
        if right[row] and scores[row] >= settings.min_confidence:
            example = partial.examples[row]
            suspects[example.label].setdefault(example.texts, example)
    return {label: list(examples.values()) for label, examples in suspects.items()}


def count_cells(edits: Sequence[ContextEdit]) -> dict[str, Any]:
    cells = Counter(cell_name(edit.cell) for edit in edits)
    return {"rows": len(edits), "cells": dict(sorted(cells.items()))}
