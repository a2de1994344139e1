"""The report's own plots, as PNG bytes."""

import io
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from mutacon.analysis.report.scores import ScoreCounts
from mutacon.core.plots import BLUE, GREY, ORANGE, png_figure

_WIDTH = 11
_PANELS_ACROSS = 5
_MOST_PANELS = 30
_BARS = 20
_DPI = 150  # sharp on a dense screen

Models = Mapping[str, Mapping[str, Any]]


def score_histograms(scores: ScoreCounts, threshold: float) -> bytes:
    """One panel for all rows, then one a strategy, the largest first."""
    largest = sorted(scores.kept.items(), key=lambda item: -item[1][0])[: _MOST_PANELS - 1]
    panels = [("all strategies", np.sum(list(scores.kept.values()), axis=0)), *largest]
    starts = sorted({threshold, *(bar / _BARS for bar in range(_BARS))} - {1})
    widths = [end - start for start, end in pairwise([*starts, 1])]
    colours = [BLUE if start >= threshold else ORANGE for start in starts]
    down = math.ceil(len(panels) / _PANELS_ACROSS)
    image = io.BytesIO()
    with _figure(image, _WIDTH, 1.4 * down + 0.3) as figure:
        for position, (name, kept) in enumerate(panels, start=1):
            at_least = [kept[scores.thresholds.index(start)] for start in starts]
            axes = figure.add_subplot(down, _PANELS_ACROSS, position)
            heights = -np.diff([*at_least, 0])
            # Most pairs score near 1, and would flatten every other bar on a linear scale.
            axes.bar(starts, heights, widths, align="edge", color=colours, log=True)
            ticks = [10**power for power in range(math.ceil(math.log10(heights.max() + 1)) + 1)]
            axes.set_yticks(ticks, [f"{tick:,}" for tick in ticks])
            axes.minorticks_off()
            axes.axvline(threshold, color=GREY, linewidth=0.8, linestyle=":")
            axes.set_title(name, fontsize=9, loc="left")
            axes.set(xlim=(0, 1), xticks=[0, 0.5, 1], ylim=(0.5, ticks[-1]))
        figure.supxlabel("contradiction score", fontsize=9)
    return image.getvalue()


def heat_map(models: Models) -> bytes | None:
    """Detection rate by model and strategy."""
    rows = {
        strategy: figures["rows"]["default"]
        for metrics in models.values()
        for strategy, figures in metrics["by_strategy"].items()
        if figures["detection_rate"] is not None
    }
    if not rows:
        return None
    rates = np.array(
        [[m["by_strategy"][name]["detection_rate"] for name in rows] for m in models.values()]
    )
    image = io.BytesIO()
    with _figure(image, _WIDTH, 0.42 * len(models) + 1.5) as figure:
        axes = figure.subplots()
        axes.imshow(rates, cmap="Blues", vmin=0, vmax=1, aspect="auto")
        labels = [f"{name} ({count:,})" for name, count in rows.items()]
        axes.set_xticks(range(len(rows)), labels, rotation=30, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(models)), list(models))
        axes.spines[:].set_visible(False)
        for (y, x), rate in np.ndenumerate(rates):
            colour = "white" if rate > 0.6 else "black"
            axes.text(x, y, f"{rate:.0%}", ha="center", va="center", color=colour)
    return image.getvalue()


def reliability(models: Models) -> bytes | None:
    """How often a pair is a contradiction, against the probability that each model gave."""
    calibrated = {name: m["calibration"] for name, m in models.items() if m["calibration"]}
    if not calibrated:
        return None
    image = io.BytesIO()
    with _figure(image, 7.5, 3.6) as figure:
        axes = figure.subplots()
        axes.plot([0, 1], [0, 1], color=GREY, linewidth=0.8, linestyle=":")
        for name, calibration in calibrated.items():
            said, found, rows = (
                np.array([cell[key] for cell in calibration["bins"]])
                for key in ("probability", "contradiction_share", "rows")
            )
            label = f"{name} (error {calibration['expected_error']:.2f})"
            axes.plot(said, found, linewidth=1, label=label)
            axes.scatter(said, found, s=8 + 240 * rows / rows.sum())
        axes.set(xlabel="P(contradiction) given", ylabel="share that are contradictions")
        figure.legend(loc="outside right upper")
    return image.getvalue()


@contextmanager
def _figure(image: io.BytesIO, width: float, height: float) -> Iterator[Figure]:
    with png_figure(image, width, height) as figure:
        matplotlib.rcParams["savefig.dpi"] = _DPI  # `png_figure` restores it
        yield figure
