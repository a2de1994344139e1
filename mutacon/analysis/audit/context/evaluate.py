"""Step 4: the full-input model's answers before and after each edit."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np

from mutacon.analysis.audit.context.edits import ContextEdit, EditSheet, cell_name
from mutacon.analysis.audit.context.propose import check_independent
from mutacon.analysis.audit.context.select import training_data
from mutacon.analysis.audit.figures import ShiftPanel, draw_matrix, draw_shift
from mutacon.analysis.audit.learners import describe_model, full_learner
from mutacon.analysis.audit.outputs import rounded
from mutacon.analysis.audit.prediction import TIE, Predictions, fit_calibrated
from mutacon.analysis.audit.settings import ContextCommandSettings
from mutacon.analysis.audit.splits import Fold, make_folds
from mutacon.core.tables.sheets import write_sheet
from mutacon.errors import MutaConError


def evaluate_edits(
    sheet: EditSheet, settings: ContextCommandSettings, folder: Path
) -> dict[str, Any]:
    for judge in {edit.checked_by for edit in sheet.edits} - {""}:
        check_independent(judge, settings.audit)
    edits, before, after = _predict(sheet, settings)
    labels, seed = after.labels, settings.seed
    names = np.array([cell_name(edit.cell) for edit in edits])
    matrix = {
        cell: estimate
        for cell in permutations(labels, 2)
        if (estimate := after.share(after.right, names == cell_name(cell), seed))
    }
    original_after = Predictions(before.examples, labels, after.probabilities).confidence
    new_before = Predictions(after.examples, labels, before.probabilities).confidence
    outcomes = {
        "right_before": before.right,
        "right_after": after.right,
        "right_both_times": before.right & after.right,
        "prediction_changed": before.predicted != after.predicted,
        "original_label_fell": original_after < before.confidence - TIE,
        "new_label_rose": after.confidence > new_before + TIE,
    }

    model = describe_model(settings.audit.full, settings.audit)
    machine_made = sum(edit.is_machine_made for edit in edits)
    title = f"{model}; {machine_made} of {len(edits)} edits machine-made" if machine_made else model
    draw_matrix(folder / "accuracy_matrix.png", labels, matrix, title)
    fell, rose = (outcomes[name].mean() for name in ("original_label_fell", "new_label_rose"))
    panels = [
        ShiftPanel(
            f"in the original label\nfell for {fell:.0%} of edits",
            before.confidence,
            original_after,
        ),
        ShiftPanel(f"in the new label\nrose for {rose:.0%} of edits", new_before, after.confidence),
        ShiftPanel(
            "in the correct label:\nthe original before, the new after",
            before.confidence,
            after.confidence,
        ),
    ]
    draw_shift(
        folder / "edit_shift.png", panels, "confidence before the edit", "confidence after the edit"
    )
    _write_predictions(folder / "predictions.csv", edits, before, after)
    return {
        "model": model,
        "calibrated": settings.data is not None,
        "rows": len(edits),
        "machine_made": machine_made,
        "matrix": {cell_name(cell): estimate.as_dict() for cell, estimate in matrix.items()},
        "overall": {
            name: estimate.as_dict()
            for name, hits in outcomes.items()
            if (estimate := after.share(hits, after.scored, seed))
        },
    }


def _predict(
    sheet: EditSheet, settings: ContextCommandSettings
) -> tuple[list[ContextEdit], Predictions, Predictions]:
    is_ready = settings.audit.full == "nli"
    task, folds = sheet.task, [Fold([], [], [])]
    if settings.data or not is_ready:
        data = training_data(settings)
        task, folds = data.task, make_folds(data, settings.audit, settings.seed)
        if missing := {label for edit in sheet.edits for label in edit.cell} - set(task.labels):
            raise MutaConError(
                f"The edits have the label {min(missing)}, but the data has only "
                f"{', '.join(task.labels)}. Name data of the same task."
            )
    learner = full_learner(task, settings.audit, settings)
    by_fold = {0: sheet.edits} if is_ready else _by_unseen_fold(sheet, folds)

    results = []
    for index, members in by_fold.items():
        model = fit_calibrated(learner, folds[index], task.labels)
        before = model.probabilities([edit.original for edit in members])
        after = model.probabilities([edit.edited for edit in members])
        for edit, old, new in zip(members, before, after, strict=True):
            if np.isfinite([old, new]).all():
                results.append((edit, old, new))
            else:
                sheet.flag(edit.original, "too_long")
    if not results:
        raise MutaConError(
            f"No edit is left to measure (left out: {sheet.left_out}). Edit examples that the "
            "model does not train on, such as those that step=select picks."
        )
    edits, olds, news = zip(*results, strict=True)
    return (
        list(edits),
        Predictions([edit.original for edit in edits], task.labels, np.array(olds)),
        Predictions([edit.edited for edit in edits], task.labels, np.array(news)),
    )


def _by_unseen_fold(sheet: EditSheet, folds: Sequence[Fold]) -> dict[int, list[ContextEdit]]:
    """Give each edit to a model that never saw its source sentence."""
    seen = [{example.source_sentence for example in (*fold.train, *fold.dev)} for fold in folds]
    by_fold = defaultdict(list)
    for edit in sheet.edits:
        unseen = [edit.original.source_sentence not in sentences for sentences in seen]
        if any(unseen):
            by_fold[unseen.index(True)].append(edit)
        else:
            sheet.flag(edit.original, "source_in_training")
    return by_fold


def _write_predictions(
    path: Path, edits: Sequence[ContextEdit], before: Predictions, after: Predictions
) -> None:
    columns = {
        "id": [edit.original.id for edit in edits],
        "context": [example.context for example in before.examples],
        "edited_context": [example.context for example in after.examples],
        "target": [example.target for example in after.examples],
        "made_by": [edit.made_by for edit in edits],
        "original_label": [example.label for example in before.examples],
        "target_label": [example.label for example in after.examples],
        "predicted_before": before.predicted.tolist(),
        "predicted_after": after.predicted.tolist(),
        "confidence_before": before.confidence.tolist(),
        "confidence_after": after.confidence.tolist(),
    }
    rows = (dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True))
    write_sheet(path, list(columns), rounded(rows))
