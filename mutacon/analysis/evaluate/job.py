"""Tests one checker on one set of rows, and writes its folder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mutacon.analysis.evaluate.asking import ask_all
from mutacon.analysis.evaluate.contradiction import contradiction_metrics
from mutacon.analysis.evaluate.examples import Benchmark, fingerprint
from mutacon.analysis.evaluate.exports import write_exports
from mutacon.analysis.evaluate.plan import Trial
from mutacon.analysis.evaluate.predictions import (
    Outcome,
    judge_contradiction,
    judge_support,
    write_predictions,
)
from mutacon.analysis.evaluate.support import support_metrics
from mutacon.analysis.evaluate.threshold import fit_threshold
from mutacon.core.files import write_json
from mutacon.models.checkers.base import Prediction, Predictor
from mutacon.models.checkers.predictors import build_predictor
from mutacon.models.checkers.scores import ScoresPredictor

Check = Callable[..., Any]
# Unfinished rows are labelled by it while the threshold is still to be fitted.
_PROVISIONAL_THRESHOLD = 0.5


@dataclass(frozen=True)
class Result:
    """`outcomes` gave the figures. `all_outcomes` has those that chose the threshold too."""

    trial: Trial
    outcomes: list[Outcome]
    all_outcomes: list[Outcome]
    metrics: dict[str, Any]

    @property
    def name(self) -> str:
        return self.trial.name

    @property
    def benchmark(self) -> Benchmark:
        return self.trial.benchmark


def run_trial(trial: Trial, check: Check | None = None) -> Result:
    settings, benchmark = trial.settings, trial.benchmark
    predictor, windows = _predictor(trial, check), trial.windows()
    threshold = _PROVISIONAL_THRESHOLD if settings.threshold == "fit" else settings.threshold
    unfinished = trial.folder / "unfinished_predictions.parquet"

    def keep(finished: Mapping[int, Prediction]) -> Path:
        write_predictions(unfinished, {trial.key: _judge(trial, finished, threshold)})
        return unfinished

    predictions = dict(enumerate(ask_all(trial.name, predictor, windows, keep)))
    everything = _judge(trial, predictions, threshold)
    fit = _fit([row for row in everything if row.fitted_on], settings.fit.false_alarm_rate)
    if fit:
        threshold = fit.pop("threshold")
        everything = _judge(trial, predictions, threshold)
    outcomes = [row for row in everything if not row.fitted_on]
    model = {"name": trial.key, "kind": settings.model.kind, **predictor.describe()}
    metrics = {
        **_figures(trial, outcomes),
        "threshold": threshold if _uses_threshold(trial, predictions) else None,
        "threshold_fit": fit,
        "windows": settings.window
        and {"words": settings.window, "rows": sum(len(row) > 1 for row in windows)},
        "filtered_the_release": _is_scorer(model, benchmark),
        "model": model,
        "data": {
            "path": str(benchmark.path),
            "config": benchmark.config,
            "fingerprint": fingerprint(row.example for row in outcomes),
            **settings.model_dump(include={"splits", "limit", "seed"}),
        },
        "mutacon_version": version("mutacon"),
    }
    metrics["gate"] = trial.gate.check(metrics)
    write_predictions(trial.folder / "predictions.parquet", {trial.key: everything})
    write_json(trial.folder / "metrics.json", metrics)
    unfinished.unlink(missing_ok=True)
    write_exports(trial.folder, benchmark.examples, trial.prompt, settings.exports)
    return Result(trial, outcomes, everything, metrics)


def _predictor(trial: Trial, check: Check | None) -> Predictor:
    settings = trial.settings
    if settings.model.kind == "scores" and settings.model.file:
        return ScoresPredictor(settings.model.file, settings.table, trial.benchmark.all_ids)
    return build_predictor(settings.model, trial.prompt, settings, check)


def _judge(trial: Trial, predictions: Mapping[int, Prediction], threshold: float) -> list[Outcome]:
    rows = trial.benchmark.examples
    if not trial.benchmark.config:
        return [judge_contradiction(rows[at], said, threshold) for at, said in predictions.items()]
    return [
        judge_support(rows[at], said, threshold, trial.fitted_on[at])
        for at, said in predictions.items()
    ]


def _fit(rows: Sequence[Outcome], false_alarm_rate: float | None) -> dict[str, Any] | None:
    if all(row.prediction.score is None for row in rows):
        return None
    scores, truths = [row.rank for row in rows], [row.is_entailed for row in rows]
    threshold = fit_threshold(scores, truths, false_alarm_rate)
    return {"threshold": threshold, "rows": len(rows), "false_alarm_rate": false_alarm_rate}


def _figures(trial: Trial, outcomes: Sequence[Outcome]) -> dict[str, Any]:
    settings = trial.settings
    if trial.benchmark.config:
        return support_metrics(outcomes, settings.seed)
    return contradiction_metrics(outcomes, settings.edit_kinds, settings.seed)


def _uses_threshold(trial: Trial, predictions: Mapping[int, Prediction]) -> bool:
    """A model with probabilities answers "contradiction or not" by its likeliest label."""
    return any(
        said.score is not None and (trial.benchmark.config or said.probability is None)
        for said in predictions.values()
    )


def _is_scorer(model: dict[str, Any], benchmark: Benchmark) -> bool | None:
    """Whether this model's own scores chose the rows. None for a file, which does not say."""
    if benchmark.release is None:
        return None
    if benchmark.config not in (None, "balanced"):
        return False
    scorer = benchmark.release.manifest["models"].get("nli") or {}
    # The revision finds the same weights under another name or path.
    return any(
        model.get(key) and model[key] == scorer.get(key) for key in ("checkpoint", "revision")
    )
