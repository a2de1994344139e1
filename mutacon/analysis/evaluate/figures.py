"""The figures' names for people, and their values as text."""

from collections.abc import Mapping
from typing import Any

TITLES = {
    "balanced_accuracy": "Balanced accuracy",
    "auc": "AUC",
    "missed_error_rate": "Missed errors",
    "false_alarm_rate": "False alarms",
    "accuracy": "Accuracy",
    "group_accuracy": "Whole groups",
    "detection_rate": "Detection",
    "square_accuracy": "Whole squares",
    "contradiction_nearer_rate": "Contradiction nearer",
}


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"


def with_interval(metrics: Mapping[str, Any], figure: str) -> str:
    if metrics[figure] is None:
        return "-"
    low, high = metrics["intervals"][figure]
    return f"{percent(metrics[figure])} ({percent(low)}–{percent(high)})"


def extent(metrics: Mapping[str, Any]) -> str:
    """As in "36 rows of 12 passages"."""
    counts = {"row": metrics["rows"], "passage": metrics["passages"]}
    return " of ".join(f"{count:,} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
