"""The figures of one model. Every interval resamples source sentences."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.metrics import brier_score_loss, roc_auc_score

from mutacon.analysis.evaluate.predictions import Outcome
from mutacon.core.stats import Estimate, estimate_share
from mutacon.models.checkers.base import NO_ANSWERS
from mutacon.pipeline.release.folder import MUTANT_CONFIGS

_CALIBRATION_BINS = 10


def compute_metrics(
    outcomes: Sequence[Outcome], edit_kinds: Mapping[str, Sequence[str]], seed: int
) -> dict[str, Any]:
    kinds = {strategy: kind for kind, names in edit_kinds.items() for strategy in names}
    balanced = in_config(outcomes, "balanced")

    def figures_by(rows: Sequence[Outcome], key: Callable[[Outcome], Any]) -> dict[str, Any]:
        return {name: _figures(group, seed) for name, group in _group(rows, key).items()}

    return {
        **_figures(outcomes, seed),
        "strict_accuracy": _strict_accuracy(balanced),
        "unanswered": {
            reason: sum(row.prediction.label == reason for row in outcomes) for reason in NO_ANSWERS
        },
        "predicted_labels": dict(sorted(Counter(row.prediction.label for row in outcomes).items())),
        "by_strategy": figures_by(outcomes, lambda row: row.example.strategy),
        "by_edit_kind": figures_by(outcomes, lambda row: kinds.get(row.example.strategy, "other")),
        "by_rewrite": figures_by(balanced, lambda row: row.example.rewrite),
        "calibration": _calibration(balanced),
    }


def in_config(outcomes: Iterable[Outcome], config: str) -> list[Outcome]:
    return [row for row in outcomes if row.example.config == config]


def _group(rows: Iterable[Outcome], key: Callable[[Outcome], Any]) -> dict[str, list[Outcome]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return dict(sorted(groups.items()))


def _figures(outcomes: Sequence[Outcome], seed: int) -> dict[str, Any]:
    """Each figure as a number, None where it has no rows, and its interval apart."""
    rows = {config: in_config(outcomes, config) for config in MUTANT_CONFIGS}
    entailed = [row for row in rows["balanced"] if row.example.label == "entailment"]
    squares = _group(rows["balanced"], lambda row: row.example.group_id).values()

    def share(among: Sequence[Outcome], hit: Callable[[Outcome], Any]) -> Estimate | None:
        return estimate_share(map(hit, among), (row.example.source_id for row in among), seed)

    estimates = {
        "accuracy": share(rows["balanced"], lambda row: row.correct),
        "detection_rate": share(rows["default"], lambda row: row.flagged),
        "false_alarm_rate": share(entailed, lambda row: row.flagged),
        "square_accuracy": estimate_share(
            (all(row.correct for row in square) for square in squares),
            (square[0].example.source_id for square in squares),
            seed,
        ),
        "unverified_disputed_rate": share(rows["disputed"], lambda row: row.flagged),
    }
    return {
        **{name: estimate and estimate.value for name, estimate in estimates.items()},
        "intervals": {
            name: [estimate.low, estimate.high] for name, estimate in estimates.items() if estimate
        },
        "rows": {config: len(members) for config, members in rows.items()},
        "squares": len(squares),
    }


def _strict_accuracy(balanced: Sequence[Outcome]) -> float | None:
    """Accuracy with neutral counted as wrong on an entailed pair."""
    right = [bool(row.correct) and row.prediction.label != "neutral" for row in balanced]
    return sum(right) / len(right) if right else None


def _calibration(balanced: Sequence[Outcome]) -> dict[str, Any] | None:
    rows = [row for row in balanced if row.prediction.probability is not None]
    truth = np.array([row.example.label == "contradiction" for row in rows])
    if len(set(truth)) < 2:
        return None
    said = np.array([row.prediction.probability for row in rows], dtype=float).clip(0, 1)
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
        "brier_score": float(brier_score_loss(truth, said)),
        "auc": float(roc_auc_score(truth, said)),
        "bins": bins,
    }
