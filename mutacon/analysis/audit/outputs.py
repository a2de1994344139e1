"""Writes an audit's files. They are the same ones whatever was found, as DVC expects."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

from mutacon.analysis.audit.figures import ShiftPanel, draw_accuracies, draw_message, draw_shift
from mutacon.analysis.audit.giveaways import Giveaway
from mutacon.analysis.audit.learners import FULL_INPUT
from mutacon.analysis.audit.measure import Findings, Shift
from mutacon.core.files import write_json
from mutacon.core.folders import OutputFolder
from mutacon.core.stats import Estimate
from mutacon.core.tables.sheets import write_sheet

_SHIFT_TITLES = {"all": "all examples", "partial_right": "partial-input model right"}
_MOST_PLOT_POINTS = 1000
_SCORES = "artifact_scores.csv"
_OURS = re.compile(
    r"metrics\.json|(accuracy|confidence_shift)\.png|(giveaway_words|artifact_scores)\.csv"
    r"|plots/(accuracy|strategies|confidence_shift)\.csv"
)
_SCORE_COLUMNS = (
    *("set", "id", "strategy", "context", "target", "label"),
    *("partial_prediction", "artifact_score", "full_confidence"),
)


def audit_folder(path: Path) -> OutputFolder:
    """Refuses a folder of the user's before any model runs."""
    folder = OutputFolder(path, _OURS, signature=re.compile(re.escape(_SCORES)))
    folder.check()
    return folder


def write_outputs(folder: OutputFolder, findings: Mapping[str, Findings]) -> dict[str, Any]:
    """Returns the metrics. On any error the previous audit stays as it is."""
    metrics = {name: found.metrics for name, found in findings.items()}
    with folder.draft() as draft:
        _write_plots(draft, findings)
        _write_sheets(draft, findings)
        write_json(draft / "metrics.json", metrics)
    return metrics


def _write_plots(folder: Path, findings: Mapping[str, Findings]) -> None:
    """The confidence shift is that of the first set which has one."""
    accuracies = {
        f"{name}: {model}": estimate
        for name, found in findings.items()
        for model, estimate in found.accuracies.items()
    }
    strategies = {
        f"{name}: {strategy}": estimate
        for name, found in findings.items()
        for strategy, estimate in found.by_strategy.items()
    }
    _write_bars(folder / "plots" / "accuracy.csv", "model", accuracies)
    _write_bars(folder / "plots" / "strategies.csv", "strategy", strategies)
    first_name, first = min(findings.items(), key=lambda item: not item[1].shifts)
    _write_points(folder / "plots" / "confidence_shift.csv", first.shifts.get("all"))

    too_few = f"{first_name}: {first.metrics.get('message')}"
    if accuracies:
        draw_accuracies(folder / "accuracy.png", accuracies)
    else:
        draw_message(folder / "accuracy.png", too_few)
    if first.shifts:
        _draw_shifts(folder / "confidence_shift.png", first.shifts)
    else:
        draw_message(folder / "confidence_shift.png", too_few)


def _write_sheets(folder: Path, findings: Mapping[str, Findings]) -> None:
    words = (
        {"set": name, **asdict(giveaway)}
        for name, found in findings.items()
        for giveaway in found.giveaways
    )
    columns = ["set", *(field.name for field in fields(Giveaway))]
    write_sheet(folder / "giveaway_words.csv", columns, rounded(words))
    scores = (row for name, found in findings.items() for row in _scores(name, found))
    write_sheet(folder / _SCORES, _SCORE_COLUMNS, rounded(scores))


def rounded(rows: Iterable[Mapping[str, object]]) -> Iterator[dict[str, object]]:
    """Rows with floats to four places, beyond which CPUs differ, and NaN as an empty cell."""

    def tidy(value: object) -> object:
        if not isinstance(value, float):
            return value
        return round(float(value), 4) if value == value else None

    return ({column: tidy(value) for column, value in row.items()} for row in rows)


def _write_plot_data(path: Path, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    named = (dict(zip(columns, row, strict=True)) for row in rows)
    write_sheet(path, columns, rounded(named), bom=False)


def _write_bars(path: Path, key: str, estimates: Mapping[str, Estimate]) -> None:
    rows = ((name, each.value, each.low, each.high) for name, each in estimates.items())
    _write_plot_data(path, (key, "accuracy", "low", "high"), rows)


def _write_points(path: Path, shift: Shift | None) -> None:
    points = list(zip(shift.partial, shift.full, strict=True)) if shift else []
    step = len(points) // _MOST_PLOT_POINTS + 1
    _write_plot_data(path, ("partial_input", FULL_INPUT), points[::step])


def _draw_shifts(path: Path, shifts: Mapping[str, Shift]) -> None:
    panels = [
        ShiftPanel(
            f"{_SHIFT_TITLES[name]}\n{share.value:.0%} of {share.rows:,} above the diagonal",
            shift.partial,
            shift.full,
        )
        for name, shift in shifts.items()
        if (share := shift.above_diagonal)
    ]
    if not panels:
        draw_message(path, "Every row was too long for one of the models.")
        return
    draw_shift(
        path,
        panels,
        "partial input: confidence in the correct label",
        "full input: confidence in the correct label",
    )


def _scores(name: str, found: Findings) -> Iterator[dict[str, object]]:
    if not found.predictions:
        return
    partial = found.predictions[found.data.task.partial_name]
    full = found.predictions.get(FULL_INPUT)
    scores, predicted, scored = partial.confidence, partial.predicted, partial.scored
    full_confidence = full.confidence if full else [None] * len(scores)
    for row in (-scores.round(4)).argsort(kind="stable"):
        example = partial.examples[row]
        cells = (
            *(name, example.id, example.strategy, example.context, example.target, example.label),
            *(str(predicted[row]) if scored[row] else None, scores[row], full_confidence[row]),
        )
        yield dict(zip(_SCORE_COLUMNS, cells, strict=True))
