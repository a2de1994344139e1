"""The figures for "contradiction or not". Every interval resamples source sentences."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from mutacon.analysis.evaluate.predictions import Outcome, grouped
from mutacon.analysis.evaluate.support import (
    as_figures,
    contradiction_nearer,
    count_answers,
    share_of,
)
from mutacon.core.stats import estimate_auc, estimate_share
from mutacon.pipeline.release.folder import MUTANT_CONFIGS
from mutacon.records import NEUTRAL

_CALIBRATION_BINS = 10


def contradiction_metrics(
    outcomes: Sequence[Outcome], edit_kinds: Mapping[str, Sequence[str]], seed: int
) -> dict[str, Any]:
    kinds = {strategy: kind for kind, names in edit_kinds.items() for strategy in names}
    balanced = in_config(outcomes, "balanced")

    def figures_by(rows: Sequence[Outcome], key: Callable[[Outcome], Any]) -> dict[str, Any]:
        return {name: _figures(group, seed) for name, group in grouped(rows, key).items()}

    return {
        **_figures(outcomes, seed),
        "strict_accuracy": _strict_accuracy(balanced),
        **count_answers(outcomes),
        "by_strategy": figures_by(outcomes, lambda row: row.example.kind),
        "by_edit_kind": figures_by(outcomes, lambda row: kinds.get(row.example.kind, "other")),
        "by_rewrite": figures_by(balanced, lambda row: row.example.rewrite),
        "calibration": _calibration(balanced),
    }


def in_config(outcomes: Iterable[Outcome], config: str) -> list[Outcome]:
    return [row for row in outcomes if row.example.config == config]


def _figures(outcomes: Sequence[Outcome], seed: int) -> dict[str, Any]:
    rows = {config: in_config(outcomes, config) for config in MUTANT_CONFIGS}
    entailed = [row for row in rows["balanced"] if row.is_entailed]
    squares = grouped(rows["balanced"], lambda row: row.example.group_id).values()
    estimates = {
        "accuracy": share_of(rows["balanced"], lambda row: row.correct, seed),
        "detection_rate": share_of(rows["default"], lambda row: row.flagged, seed),
        "false_alarm_rate": share_of(entailed, lambda row: not row.correct, seed),
        "square_accuracy": estimate_share(
            (all(row.correct for row in square) for square in squares),
            (square[0].example.source_id for square in squares),
            seed,
        ),
        "contradiction_nearer_rate": contradiction_nearer(rows["balanced"], seed),
        "unverified_disputed_rate": share_of(rows["disputed"], lambda row: row.flagged, seed),
    }
    return {
        **as_figures(estimates),
        "rows": {config: len(members) for config, members in rows.items()},
        "squares": len(squares),
    }


def _strict_accuracy(balanced: Sequence[Outcome]) -> float | None:
    """Accuracy with neutral counted as wrong on an entailed pair."""
    right = [bool(row.correct) and row.prediction.label != NEUTRAL for row in balanced]
    return sum(right) / len(right) if right else None


def _calibration(rows: Sequence[Outcome]) -> dict[str, Any] | None:
    given = [row.prediction.probability for row in rows]
    if all(probability is None for probability in given):
        return None
    truth = np.array([not row.is_entailed for row in rows])
    # A row without an answer counts as sure and wrong.
    said = np.array([not true if p is None else p for p, true in zip(given, truth, strict=True)])
    said = said.astype(float).clip(0, 1)
    if not (auc := estimate_auc(said.tolist(), truth.tolist(), range(len(rows)))):
        return None
    cells = np.minimum((said * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    bins = [
        {
            "probability": float(said[cells == cell].mean()),
            "contradiction_share": float(truth[cells == cell].mean()),
            "rows": int((cells == cell).sum()),
        }
        for cell in np.unique(cells)
    ]
    gaps = [abs(cell["probability"] - cell["contradiction_share"]) * cell["rows"] for cell in bins]
    return {
        "expected_error": sum(gaps) / len(rows),
        "brier_score": float(((said - truth) ** 2).mean()),
        "auc": auc.value,
        "bins": bins,
    }
