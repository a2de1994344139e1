"""Runs every baseline on one set of examples."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mutacon.analysis.audit.giveaways import Giveaway, find_giveaways
from mutacon.analysis.audit.learners import FULL_INPUT, describe_model, learners_for
from mutacon.analysis.audit.prediction import TIE, Predictions, predict_held_out
from mutacon.analysis.audit.splits import AuditSet, make_folds, shortage
from mutacon.core.config.audit import AuditSettings
from mutacon.core.config.common import CommonSettings
from mutacon.core.stats import Estimate

TOO_FEW_ROWS = "too few rows"


@dataclass(frozen=True)
class Shift:
    """Confidence in the correct label without and with the context, for one group of rows."""

    partial: np.ndarray
    full: np.ndarray
    above_diagonal: Estimate | None


@dataclass(frozen=True)
class Findings:
    """`metrics` goes into metrics.json. The rest is empty when the set has too few rows."""

    data: AuditSet
    metrics: dict[str, Any]
    predictions: dict[str, Predictions] = field(default_factory=dict)
    accuracies: dict[str, Estimate] = field(default_factory=dict)
    by_strategy: dict[str, Estimate] = field(default_factory=dict)
    shifts: dict[str, Shift] = field(default_factory=dict)
    giveaways: list[Giveaway] = field(default_factory=list)


def measure(data: AuditSet, settings: AuditSettings, common: CommonSettings) -> Findings:
    if message := shortage(data, settings):
        return Findings(data, {"status": TOO_FEW_ROWS, "message": message, **_sizes(data)})
    task, seed = data.task, common.seed
    folds = make_folds(data, settings, seed)
    predictions = {
        name: predict_held_out(learner, folds, task.labels)
        for name, learner in learners_for(task, settings, common).items()
    }
    partial = predictions[task.partial_name]
    accuracies = {
        name: found for name, each in predictions.items() if (found := each.accuracy(seed))
    }
    by_strategy = _accuracy_by_strategy(partial, settings.min_sources, seed)
    giveaways = find_giveaways([*(data.train or ()), *data.test], task, settings.giveaways)
    shifts = _shifts(partial, predictions[FULL_INPUT], seed) if task.has_context else {}

    metrics = {
        "status": "ok",
        **_sizes(data),
        "folds": len(folds),
        "train_rows": sum(len(fold.train) for fold in folds) // len(folds),
        "dev_rows": sum(len(fold.dev) for fold in folds) // len(folds),
        "partial_model": describe_model(settings.partial, settings),
        "partial_input": task.partial_name,
        "artifact_found": _beats_any_constant(partial, seed),
        "accuracy": _as_dicts(accuracies),
        "too_long": {
            name: int((~each.scored).sum())
            for name, each in predictions.items()
            if not each.scored.all()
        },
        "by_strategy": _as_dicts(by_strategy),
        **_giveaway_lists(giveaways),
    }
    if shifts:
        metrics["full_model"] = describe_model(settings.full, settings)
        metrics["confidence_shift"] = _as_dicts(
            {name: shift.above_diagonal for name, shift in shifts.items() if shift.above_diagonal}
        )
    return Findings(data, metrics, predictions, accuracies, by_strategy, shifts, giveaways)


def _sizes(data: AuditSet) -> dict[str, Any]:
    return {
        "rows": len(data.test),
        "total_rows": data.total_rows,
        "sampled": len(data.test) < data.total_rows,
        "sources": len({example.source for example in data.test}),
        "left_out": data.left_out,
    }


def _beats_any_constant(partial: Predictions, seed: int) -> bool:
    """Whether the whole interval lies above the share of the commonest label."""
    accuracy = partial.accuracy(seed)
    if accuracy is None:
        return False
    gold = np.array([example.label for example in partial.examples])[partial.scored]
    return bool(accuracy.low > np.unique(gold, return_counts=True)[1].max() / len(gold))


def _accuracy_by_strategy(partial: Predictions, min_sources: int, seed: int) -> dict[str, Estimate]:
    strategies = np.array([example.strategy for example in partial.examples])
    right, found = partial.right, {}
    for strategy in sorted(set(strategies.tolist()) - {""}):
        among = partial.scored & (strategies == strategy)
        sources = {partial.examples[row].source for row in np.flatnonzero(among)}
        if len(sources) >= min_sources and (estimate := partial.share(right, among, seed)):
            found[strategy] = estimate
    return found


def _shifts(partial: Predictions, full: Predictions, seed: int) -> dict[str, Shift]:
    x, y = partial.confidence, full.confidence
    groups = {"all": partial.scored, "partial_right": partial.right_on_evidence}
    return {
        name: Shift(x[among], y[among], partial.share(y > x + TIE, among, seed))
        for name, rows in groups.items()
        for among in [rows & full.scored]
    }


def _giveaway_lists(giveaways: list[Giveaway]) -> dict[str, Any]:
    lists: dict[str, dict[str, list[str]]] = {}
    for giveaway in giveaways:
        lists.setdefault(giveaway.strategy, {}).setdefault(giveaway.label, []).append(giveaway.word)
    return {"giveaways": lists.pop("", {}), "giveaways_by_strategy": lists}


def _as_dicts(estimates: dict[str, Estimate]) -> dict[str, dict[str, float]]:
    return {name: estimate.as_dict() for name, estimate in estimates.items()}
