"""Tests one model, and writes its folder."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mutacon.analysis.evaluate.examples import Benchmark
from mutacon.analysis.evaluate.harness import export_tasks
from mutacon.analysis.evaluate.metrics import compute_metrics
from mutacon.analysis.evaluate.predictions import Outcome, write_predictions
from mutacon.analysis.evaluate.settings import EvaluateSettings
from mutacon.core.files import write_json
from mutacon.core.terminal import progress_bar
from mutacon.errors import MutaConError
from mutacon.models.checkers.base import Predictor
from mutacon.models.checkers.predictors import build_predictor


@dataclass(frozen=True)
class Result:
    name: str
    benchmark: Benchmark
    outcomes: list[Outcome]
    metrics: dict[str, Any]


def evaluate_model(
    name: str, benchmark: Benchmark, settings: EvaluateSettings, folder: Path
) -> Result:
    predictor = build_predictor(settings.model, settings.prompt, settings)
    model = {"name": name, "kind": settings.model.kind, **predictor.describe()}
    outcomes = _predict(name, predictor, benchmark, folder / "unfinished_predictions.parquet")
    metrics = {
        **compute_metrics(outcomes, settings.edit_kinds, settings.seed),
        "filtered_the_release": _is_scorer(model, benchmark),
        "model": model,
        "data": {
            "path": str(benchmark.path),
            "fingerprint": benchmark.fingerprint,
            **settings.model_dump(include={"splits", "limit", "seed"}),
        },
        "mutacon_version": version("mutacon"),
    }
    write_predictions(folder / "predictions.parquet", {name: outcomes})
    write_json(folder / "metrics.json", metrics)
    export_tasks(folder / "lm_eval", benchmark.examples, settings.prompt)
    return Result(name, benchmark, outcomes, metrics)


def _predict(
    name: str, predictor: Predictor, benchmark: Benchmark, unfinished: Path
) -> list[Outcome]:
    pairs = [(row.premise, row.hypothesis) for row in benchmark.examples]
    outcomes = []
    try:
        with progress_bar(name, len(pairs), "pairs") as bar:
            predictions = predictor.predict(pairs, bar.update)
            for example, prediction in zip(benchmark.examples, predictions, strict=True):
                outcomes.append(Outcome(example, prediction))
    except MutaConError as error:
        if not outcomes:
            raise
        write_predictions(unfinished, {name: outcomes})
        raise MutaConError(
            f"{error} The first {len(outcomes):,} of {len(pairs):,} predictions are in "
            f"{unfinished}, and the same command goes on from there."
        ) from error
    unfinished.unlink(missing_ok=True)
    return outcomes


def _is_scorer(model: dict[str, Any], benchmark: Benchmark) -> bool | None:
    """Whether this model's own scores chose the rows. None for a file, which does not say."""
    if benchmark.release is None:
        return None
    scorer = benchmark.release.manifest["models"].get("nli", {})
    # The revision finds the same weights under another name or path.
    return any(
        model.get(key) and model[key] == scorer.get(key) for key in ("checkpoint", "revision")
    )
