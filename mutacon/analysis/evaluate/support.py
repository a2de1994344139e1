"""The figures for "supported or not". Every interval keeps a passage's rows together."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from mutacon.analysis.evaluate.predictions import Outcome, grouped
from mutacon.analysis.evaluate.triplets import find_triplets
from mutacon.core.stats import Estimate, balanced_share, estimate_auc, estimate_share
from mutacon.models.checkers.base import NO_ANSWERS
from mutacon.records import NOT_ENTAILMENT

# Each band of passage lengths, by the number of words at which it starts.
_LENGTHS = {
    0: "under 30 words",
    30: "30 to 59 words",
    60: "60 to 119 words",
    120: "120 to 399 words",
    400: "400 words or more",
}
_STARTS = list(_LENGTHS)


def support_metrics(outcomes: Sequence[Outcome], seed: int) -> dict[str, Any]:
    three_way = _is_three_way(outcomes)
    groups = grouped(outcomes, lambda row: row.example.group_id).values()

    def figures_by(key: Callable[[Outcome], Any]) -> dict[Any, Any]:
        return {
            name: as_figures(_estimates(rows, three_way, seed)) | {"rows": len(rows)}
            for name, rows in grouped(outcomes, key).items()
        }

    estimates = _estimates(outcomes, three_way, seed)
    if estimates["auc"] is None:  # with one class, a constant answer would be perfect
        estimates["balanced_accuracy"] = None
    estimates["group_accuracy"] = estimate_share(
        (all(map(_has_right_label, group)) for group in groups if three_way),
        (group[0].example.source_id for group in groups if three_way),
        seed,
    )
    estimates["contradiction_nearer_rate"] = contradiction_nearer(outcomes, seed)
    by_length = figures_by(lambda row: bisect_right(_STARTS, len(row.example.premise.split())))
    return {
        **as_figures(estimates),
        "rows": len(outcomes),
        "groups": len(groups),
        "passages": len({row.example.source_id for row in outcomes}),
        **count_answers(outcomes),
        "by_kind": figures_by(lambda row: row.example.kind),
        "by_label": figures_by(lambda row: row.example.label),
        "by_document": figures_by(lambda row: row.example.document),
        "by_length": {_LENGTHS[_STARTS[band - 1]]: each for band, each in by_length.items()},
    }


def as_figures(estimates: Mapping[str, Estimate | None]) -> dict[str, Any]:
    """Each figure as a number, None where it has no rows, and its interval apart."""
    return {
        **{name: estimate and estimate.value for name, estimate in estimates.items()},
        "intervals": {name: [each.low, each.high] for name, each in estimates.items() if each},
    }


def count_answers(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    labels = Counter(row.prediction.label for row in outcomes)
    return {
        "unanswered": {reason: labels[reason] for reason in NO_ANSWERS},
        "predicted_labels": dict(sorted(labels.items())),
    }


def share_of(rows: Sequence[Outcome], hit: Callable[[Outcome], Any], seed: int) -> Estimate | None:
    return estimate_share(map(hit, rows), (row.example.source_id for row in rows), seed)


def contradiction_nearer(outcomes: Sequence[Outcome], seed: int) -> Estimate | None:
    """How often a contradiction scores no lower than its supported twin. It needs scores."""
    if all(row.prediction.score is None for row in outcomes):
        return None
    twins = [
        (outcomes[supported], outcomes[contradicted])
        for supported, contradicted in find_triplets([row.example for row in outcomes])
    ]
    nearer = (contradicted.rank >= supported.rank for supported, contradicted in twins)
    return estimate_share(nearer, (row.example.source_id for row, _ in twins), seed)


def _estimates(rows: Sequence[Outcome], three_way: bool, seed: int) -> dict[str, Estimate | None]:
    truths = [row.is_entailed for row in rows]
    sources = [row.example.source_id for row in rows]

    def mistakes(among: bool) -> Estimate | None:
        chosen = [row for row, truth in zip(rows, truths, strict=True) if truth == among]
        return share_of(chosen, lambda row: not row.correct, seed)

    hits = [bool(row.correct) for row in rows]
    return {
        "balanced_accuracy": balanced_share(hits, truths, sources, seed),
        "auc": estimate_auc([row.rank for row in rows], truths, sources),
        "missed_error_rate": mistakes(among=False),
        "false_alarm_rate": mistakes(among=True),
        "accuracy": share_of(rows, _has_right_label, seed) if three_way else None,
    }


def _is_three_way(outcomes: Sequence[Outcome]) -> bool:
    said = [row.prediction for row in outcomes]
    return any(it.three_way for it in said) and all(it.label != NOT_ENTAILMENT for it in said)


def _has_right_label(row: Outcome) -> bool:
    if row.example.label == NOT_ENTAILMENT:
        return row.prediction.answered and row.prediction.label != "entailment"
    return row.prediction.label == row.example.label
