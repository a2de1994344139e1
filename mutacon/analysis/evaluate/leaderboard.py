"""The tables that rank and compare models, as text cells, header first."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from mutacon.analysis.evaluate.figures import TITLES, percent, with_interval
from mutacon.analysis.evaluate.job import Result
from mutacon.analysis.report.content import Titled

Table = list[list[str]]

_CONTRADICTION_FIGURES = ("accuracy", "detection_rate", "false_alarm_rate", "square_accuracy")
_SLICE_FIGURES = ("balanced_accuracy", "missed_error_rate", "false_alarm_rate", "accuracy")
_SUPPORT_TITLES = TITLES | {"accuracy": "Three-way"}
_MOST_SLICES = 40
_MARKDOWN = re.compile(r"[\\`*<>|&\[\]~$]|(?<![^\W_])_|_(?![^\W_])")


def ranked(results: Sequence[Result]) -> list[Result]:
    asks_support = results[0].benchmark.config
    figures = ("balanced_accuracy", "auc") if asks_support else ("accuracy", "detection_rate")
    return sorted(results, key=lambda r: [r.metrics[name] or 0 for name in figures], reverse=True)


def leaderboard_table(results: Sequence[Result]) -> Table:
    models = [result.metrics for result in results]
    has_embedder = any(m["model"]["kind"] == "embedder" for m in models)
    if results[0].benchmark.config:
        columns = {
            title: [
                with_interval(m, name) if name == "balanced_accuracy" else percent(m[name])
                for m in models
            ]
            for name, title in _SUPPORT_TITLES.items()
            if name in models[0] and (has_embedder or name != "contradiction_nearer_rate")
        }
        thresholds = [m["threshold"] for m in models]
        columns["Threshold"] = ["-" if it is None else f"{it:.4g}" for it in thresholds]
        return _by_model(results, columns)
    shown = list(_CONTRADICTION_FIGURES)
    if has_embedder:
        shown.append("contradiction_nearer_rate")
    return _by_model(results, {TITLES[it]: [with_interval(m, it) for m in models] for it in shown})


def breakdown_table(results: Sequence[Result]) -> Table:
    """Detection by kind of edit, calibration, and the share of disputed rows flagged."""
    models = [result.metrics for result in results]
    columns = {
        f"Detection, {kind}": [
            with_interval(m["by_edit_kind"][kind], "detection_rate") for m in models
        ]
        for kind in models[0]["by_edit_kind"]
    }
    for key, title in {"auc": "AUC", "expected_error": "Calibration error"}.items():
        columns[title] = [
            f"{m['calibration'][key]:.2f}" if m["calibration"] else "-" for m in models
        ]
    columns["Disputed, unverified"] = [percent(m["unverified_disputed_rate"]) for m in models]
    return _by_model(results, columns)


def _by_model(results: Sequence[Result], columns: Mapping[str, Sequence[str]]) -> Table:
    """A row a model, without the columns that no model has a figure for."""
    names = [f"{r.name} †" if r.metrics["filtered_the_release"] else r.name for r in results]
    return _filled("Model", names, columns)


def _filled(title: str, names: Sequence[str], columns: Mapping[str, Sequence[str]]) -> Table:
    filled = {title: cells for title, cells in columns.items() if set(cells) != {"-"}}
    return [[title, *filled], *map(list, zip(names, *filled.values(), strict=True))]


def strategy_table(results: Sequence[Result]) -> Table:
    """Detection rate by strategy, for models that answered the same pairs."""
    table = [["Strategy", "Pairs", *(result.name for result in results)]]
    for strategy, figures in results[0].metrics["by_strategy"].items():
        if pairs := figures["rows"]["default"]:
            rates = [
                result.metrics["by_strategy"][strategy]["detection_rate"] for result in results
            ]
            table.append([strategy, f"{pairs:,}", *map(percent, rates)])
    return table


def slice_table(results: Sequence[Result], key: str, title: str) -> Table:
    """For one model its figures in each slice; for several, their balanced accuracies."""
    slices = [result.metrics[key] for result in results]
    names = list(slices[0])
    if key in ("by_kind", "by_document"):
        names.sort(key=lambda name: sum(each[name]["balanced_accuracy"] for each in slices))
    if len(results) > 1:
        columns = {
            result.name: [percent(each[name]["balanced_accuracy"]) for name in names]
            for result, each in zip(results, slices, strict=True)
        }
    else:
        columns = {
            _SUPPORT_TITLES[figure]: [with_interval(slices[0][name], figure) for name in names]
            for figure in _SLICE_FIGURES
            if (key, figure) != ("by_label", "balanced_accuracy")  # one label has no balance
        }
    rows = [f"{slices[0][name]['rows']:,}" for name in names]
    return _filled(title, names, {"Rows": rows, **columns})[: _MOST_SLICES + 1]


def comparison_table(comparisons: Sequence[Mapping[str, Any]]) -> Table:
    return [
        ["Figure", "A", "B", "A minus B, in points", "p (Holm)"],
        *(
            [
                TITLES[test["figure"]],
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


def markdown_section(titled: Titled) -> str:
    _, title, table, names = titled
    header, *rows = [[escape_markdown(cell) for cell in row] for row in table]
    rule = ["---" if column < names else "---:" for column in range(len(header))]
    lines = (f"| {' | '.join(row)} |" for row in [header, rule, *rows])
    return "\n".join([f"### {title}", "", *lines])


def escape_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
