"""The tables that rank and compare models, as text cells, header first."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from mutacon.analysis.evaluate.job import Result

Table = list[list[str]]

_FIGURES = {
    "accuracy": "Accuracy",
    "detection_rate": "Detection",
    "false_alarm_rate": "False alarms",
    "square_accuracy": "Whole squares",
}
_MARKDOWN = re.compile(r"[\\`*<>|&\[\]~$]|(?<![^\W_])_|_(?![^\W_])")


def ranked(results: Sequence[Result]) -> list[Result]:
    def merit(result: Result) -> tuple[float, float]:
        return result.metrics["accuracy"] or 0, result.metrics["detection_rate"] or 0

    return sorted(results, key=merit, reverse=True)


def leaderboard_table(results: Sequence[Result]) -> Table:
    columns = {
        title: [_estimate(result.metrics, figure) for result in results]
        for figure, title in _FIGURES.items()
    }
    return _by_model(results, columns)


def breakdown_table(results: Sequence[Result]) -> Table:
    """Detection by kind of edit, calibration, and the share of disputed rows flagged."""
    models = [result.metrics for result in results]
    columns = {
        f"Detection, {kind}": [_estimate(m["by_edit_kind"][kind], "detection_rate") for m in models]
        for kind in models[0]["by_edit_kind"]
    }
    for key, title in {"auc": "AUC", "expected_error": "Calibration error"}.items():
        columns[title] = [
            f"{m['calibration'][key]:.2f}" if m["calibration"] else "-" for m in models
        ]
    columns["Disputed, unverified"] = [_percent(m["unverified_disputed_rate"]) for m in models]
    return _by_model(results, columns)


def _by_model(results: Sequence[Result], columns: Mapping[str, Sequence[str]]) -> Table:
    """A row a model, without the columns that no model has a figure for."""
    names = [f"{r.name} †" if r.metrics["filtered_the_release"] else r.name for r in results]
    filled = {title: cells for title, cells in columns.items() if set(cells) != {"-"}}
    return [["Model", *filled], *map(list, zip(names, *filled.values(), strict=True))]


def strategy_table(results: Sequence[Result]) -> Table:
    """Detection rate by strategy, for models that answered the same pairs."""
    table = [["Strategy", "Pairs", *(result.name for result in results)]]
    for strategy, figures in results[0].metrics["by_strategy"].items():
        if pairs := figures["rows"]["default"]:
            rates = [
                result.metrics["by_strategy"][strategy]["detection_rate"] for result in results
            ]
            table.append([strategy, f"{pairs:,}", *map(_percent, rates)])
    return table


def comparison_table(comparisons: Sequence[Mapping[str, Any]]) -> Table:
    return [
        ["Figure", "A", "B", "A minus B, in points", "p (Holm)"],
        *(
            [
                _FIGURES[test["figure"]],
                test["a"],
                test["b"],
                "{:+.1f} ({:+.1f} to {:+.1f})".format(
                    *(100 * value for value in (test["difference"], *test["interval"]))
                ),
                f"{test['adjusted_p_value']:.3f}"
                if test["adjusted_p_value"] >= 0.001
                else "< 0.001",
            ]
            for test in comparisons
        ),
    ]


def markdown_table(table: Table, names: int = 1) -> str:
    """The first `names` columns are on the left, and the numbers on the right."""
    header, *rows = [[escape_markdown(cell) for cell in row] for row in table]
    rule = ["---" if column < names else "---:" for column in range(len(header))]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def escape_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))


def _estimate(metrics: Mapping[str, Any], figure: str) -> str:
    if metrics[figure] is None:
        return "-"
    low, high = metrics["intervals"][figure]
    return f"{_percent(metrics[figure])} ({_percent(low)}–{_percent(high)})"


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}"
