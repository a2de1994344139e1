"""Figures with their intervals, as a dot plot."""

from collections.abc import Mapping
from itertools import cycle
from pathlib import Path

from mutacon.core.plots import GREY, png_figure
from mutacon.core.stats import Estimate

_MARKERS = "osD^v<>"
_ROW_SPAN = 0.7


def plot_estimates(
    path: Path, rows: Mapping[str, Mapping[str, Estimate]], axis: str, is_difference: bool = False
) -> None:
    """A line for each row, and on it a dot for each of its series."""
    series = list(dict.fromkeys(name for row in rows.values() for name in row))
    with png_figure(path, 7, 1.4 + len(rows) * (0.15 + 0.13 * len(series))) as figure:
        axes = figure.subplots()
        dots = []
        for position, (name, marker) in enumerate(zip(series, cycle(_MARKERS))):
            shift = _ROW_SPAN * ((position + 0.5) / len(series) - 0.5)
            found = {i + shift: row[name] for i, row in enumerate(rows.values()) if name in row}
            values = [each.value for each in found.values()]
            reach = [(each.value - each.low, each.high - each.value) for each in found.values()]
            below_and_above = list(zip(*reach, strict=True))
            dots.append(axes.errorbar(values, list(found), xerr=below_and_above, fmt=marker, ms=4))
        if is_difference:
            axes.axvline(0, color=GREY, linewidth=0.8)
        axes.set_yticks(range(len(rows)), list(rows))
        axes.set(xlabel=f"{axis}, with 95% intervals", ylim=(len(rows) - 0.5, -0.5))
        figure.legend(dots, series, loc="outside upper center", ncols=min(len(series), 4))
