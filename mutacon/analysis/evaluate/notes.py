"""What a reader must know to use the figures of models that answered the same pairs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mutacon.analysis.evaluate.asking import describe_unanswered
from mutacon.analysis.evaluate.figures import extent
from mutacon.analysis.evaluate.job import Result
from mutacon.models.checkers.base import NO_ANSWERS

# If all its answers together are less likely than this, a language model had other words in mind.
_UNLIKELY_ANSWER = 0.01
# How far above the balanced accuracy an AUC must be to show that the threshold is badly placed.
_MISPLACED = 0.15


def leaderboard_notes(results: Sequence[Result], failures: Mapping[str, str]) -> list[str]:
    about_rows = _about_claims if results[0].benchmark.config else _about_mutants
    return [
        *about_rows(results[0].metrics),
        *(note for result in results for note in model_notes(result)),
        *(f"{name} failed: {error}" for name, error in failures.items()),
    ]


def _about_claims(metrics: Mapping[str, Any]) -> Iterator[str]:
    yield (
        f"Percentages on {extent(metrics)}, with 95% intervals that keep a passage's rows together."
    )
    if metrics["balanced_accuracy"] is None:
        yield (
            "The rows are all supported or all unsupported, so a constant answer would be right "
            "every time: balanced accuracy and AUC are unknown."
        )


def _about_mutants(metrics: Mapping[str, Any]) -> Iterator[str]:
    rows = metrics["rows"]
    counted = [
        "Percentages, with 95% intervals over source sentences.",
        f"Detection is on {rows['default']:,} contradictions.",
    ]
    if rows["balanced"]:
        counted.append(
            f"Accuracy, false alarms and calibration are on {rows['balanced']:,} balanced rows, "
            "eight to a square."
        )
    yield " ".join(counted)
    if not rows["balanced"]:
        yield (
            "There are no balanced rows, so accuracy and false alarms are unknown: a model that "
            "always says contradiction would detect 100%."
        )
    if rows["disputed"]:
        yield (
            f"Disputed rows ({rows['disputed']:,}) are unverified. Their column is the share "
            "called a contradiction, and they count in no other figure."
        )


def model_notes(result: Result) -> Iterator[str]:
    yield from _about_model(result)
    yield from _about_answers(result)
    if result.benchmark.config:
        yield from _about_threshold(result.name, result.metrics)
    if (windows := result.metrics["windows"]) and windows["rows"]:
        yield (
            f"{result.name} read {windows['rows']:,} rows in windows of {windows['words']:,} words."
        )
    if (gate := result.metrics["gate"]) and gate["same_rows_as_baseline"] is False:
        yield f"The baseline of {result.name} was measured on other rows, which may be easier."


def _about_model(result: Result) -> Iterator[str]:
    name, model = result.name, result.metrics["model"]
    if result.metrics["filtered_the_release"]:
        yield (
            f"† {name} is the model that filtered this release. Its own scores chose the rows, "
            "so its figures are inflated and are no test of it."
        )
    labels = {*model.get("labels", ()), *result.metrics["predicted_labels"]}
    if "not_entailment" in labels and not result.benchmark.config:
        yield (
            f"{name} has no contradiction label. Its not_entailment counts as one, which is an "
            "easier test: it gets credit where the others would say neutral."
        )
    if "not_contradiction" in labels and result.benchmark.config:
        yield f"{name} only looks for contradictions, so it passes claims that lack support."
    if (mass := model.get("answer_probability")) is not None and mass < _UNLIKELY_ANSWER:
        yield (
            f"{name} gives all its answers together a probability of {mass:.2g}: it would say "
            "something else, or think first, so its figures mean little. Serve it, and test it "
            "with model=endpoint."
        )


def _about_answers(result: Result) -> Iterator[str]:
    name, metrics = result.name, result.metrics
    if unanswered := {reason: rows for reason, rows in metrics["unanswered"].items() if rows}:
        counts = ", ".join(f"{n:,} {reason.replace('_', ' ')}" for reason, n in unanswered.items())
        commonest = max(unanswered, key=unanswered.__getitem__)
        row = next(row for row in result.outcomes if row.prediction.label == commonest)
        yield (
            f"{name} left rows unanswered, which count as wrong: {counts}. "
            f"One is row {row.example.id}.{describe_unanswered(row.prediction)}"
        )
    labels = metrics["predicted_labels"].keys() - NO_ANSWERS
    verdicts = {row.supported for row in result.outcomes} - {None}
    if len(verdicts) == 1 and metrics["balanced_accuracy"] is not None:
        yield f"{name} {'passed' if any(verdicts) else 'flagged'} every claim that it answered."
    elif not verdicts and len(labels) == 1 and metrics["false_alarm_rate"] is not None:
        yield f"{name} only ever answered {min(labels)}."
    asked = len(result.all_outcomes)
    if cached := sum(row.prediction.cached for row in result.all_outcomes):
        share = f"all {asked:,}" if cached == asked else f"{cached:,} of {asked:,}"
        yield f"{name}: {share} answers came from the cache. Set model.cache=false to ask again."


def _about_threshold(name: str, metrics: Mapping[str, Any]) -> Iterator[str]:
    if metrics["auc"] is None or metrics["threshold"] is None:
        return
    if metrics["intervals"]["auc"][1] < 0.5 and not any(metrics["unanswered"].values()):
        yield f"{name} scores unsupported claims higher. A higher score must mean better supported."
    elif not metrics["threshold_fit"] and (
        metrics["auc"] - metrics["balanced_accuracy"] > _MISPLACED
        or max(metrics["missed_error_rate"], metrics["false_alarm_rate"]) > 1 - _MISPLACED
    ):
        yield f"The threshold may not suit the scores of {name}. Try threshold=fit."
