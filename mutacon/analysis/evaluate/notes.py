"""What a reader must know to use the figures of models that answered the same pairs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mutacon.analysis.evaluate.job import Result
from mutacon.models.checkers.base import NO_ANSWERS


def leaderboard_notes(results: Sequence[Result], failures: Mapping[str, str]) -> list[str]:
    return [
        *_about_rows(results[0].metrics),
        *(note for result in results for note in _about_model(result.name, result.metrics)),
        *(f"{name} failed: {error}" for name, error in failures.items()),
    ]


def _about_rows(metrics: Mapping[str, Any]) -> Iterator[str]:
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


def _about_model(name: str, metrics: Mapping[str, Any]) -> Iterator[str]:
    if metrics["filtered_the_release"]:
        yield (
            f"† {name} is the model that filtered this release. Its own scores chose the rows, "
            "so its figures are inflated and are no test of it."
        )
    if "not_entailment" in metrics["model"].get("labels", ()):
        yield (
            f"{name} has no contradiction label. Its not_entailment counts as one, which is an "
            "easier test: it gets credit where the others would say neutral."
        )
    if unanswered := {reason: rows for reason, rows in metrics["unanswered"].items() if rows}:
        counts = ", ".join(f"{n:,} {reason.replace('_', ' ')}" for reason, n in unanswered.items())
        yield f"{name} left rows unanswered, which count as wrong: {counts}."
    labels = metrics["predicted_labels"].keys() - NO_ANSWERS
    if len(labels) == 1 and metrics["rows"]["balanced"]:
        yield f"{name} only ever answered {min(labels)}."
