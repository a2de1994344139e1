"""The pictures of an audit and of context editing."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from scipy.ndimage import gaussian_filter

from mutacon.core.plots import BLUE, GREY, RED, png_figure
from mutacon.core.stats import Estimate

_BINS = 100
_BLUR_BINS = 3.5
_LEVELS = 9
_MOST_DOTS = 600
_PANELS_A_ROW = 3


@dataclass(frozen=True)
class ShiftPanel:
    """Two confidences for each example."""

    title: str
    x: np.ndarray
    y: np.ndarray


def draw_message(path: Path, message: str) -> None:
    with png_figure(path, 6, 1) as figure:
        figure.text(0.5, 0.5, textwrap.fill(message, 80), ha="center", va="center", color=GREY)


def draw_accuracies(path: Path, accuracies: Mapping[str, Estimate]) -> None:
    with png_figure(path, 6.5, 1 + 0.32 * len(accuracies)) as figure:
        axes = figure.subplots()
        for position, estimate in enumerate(accuracies.values()):
            errors = [[estimate.value - estimate.low], [estimate.high - estimate.value]]
            axes.barh(position, estimate.value, xerr=errors, color=BLUE, height=0.6, capsize=3)
            axes.text(estimate.high + 0.015, position, f"{estimate.value:.3f}", va="center")
        axes.set_yticks(range(len(accuracies)), list(accuracies))
        axes.invert_yaxis()
        axes.set(xlim=(0, 1.1), xlabel="accuracy on held-out rows, with its 95% interval")


def draw_shift(path: Path, panels: Sequence[ShiftPanel], x_label: str, y_label: str) -> None:
    columns = min(len(panels), _PANELS_A_ROW)
    rows = -(-len(panels) // columns)
    with png_figure(path, max(3.4 * columns, 5), 3.4 * rows + 0.4) as figure:
        for position, panel in enumerate(panels, start=1):
            _draw_density(figure.add_subplot(rows, columns, position), panel)
        figure.supxlabel(x_label, fontsize=10)
        figure.supylabel(y_label, fontsize=10)


def draw_matrix(
    path: Path, labels: Sequence[str], cells: Mapping[tuple[str, str], Estimate], title: str
) -> None:
    values = np.full((len(labels), len(labels)), np.nan)
    with png_figure(path, 5.2, 4.2) as figure:
        axes = figure.subplots()
        for (original, edited), cell in cells.items():
            row, column = labels.index(original), labels.index(edited)
            values[row, column] = cell.value
            text = f"{cell.value:.2f}\n[{cell.low:.2f}, {cell.high:.2f}]\nn = {cell.rows}"
            colour = "white" if cell.value > 0.6 else "black"
            axes.text(column, row, text, ha="center", va="center", color=colour)
        figure.colorbar(axes.imshow(values, cmap="Blues", vmin=0, vmax=1), label="accuracy")
        axes.set_xticks(range(len(labels)), labels)
        axes.set_yticks(range(len(labels)), labels)
        axes.set(xlabel="label after the edit", ylabel="original label")
        axes.set_title(textwrap.fill(title, 44))


def _draw_density(axes: Axes, panel: ShiftPanel) -> None:
    if len(panel.x):
        # A blurred histogram, unlike a kernel estimate, copes with points that all share one x.
        counts, _, _ = np.histogram2d(panel.y, panel.x, _BINS, [(0, 1), (0, 1)])
        # The square root keeps thin regions visible beside a crowded corner.
        height = np.sqrt(gaussian_filter(counts, _BLUR_BINS, mode="reflect"))
        grid = np.linspace(0, 1, _BINS)
        levels = np.linspace(0, height.max(), _LEVELS + 1)[1:]
        axes.contourf(grid, grid, height, levels=levels, cmap="Blues")
        step = -(-len(panel.x) // _MOST_DOTS)
        axes.scatter(panel.x[::step], panel.y[::step], s=3, color="black", alpha=0.3, linewidths=0)
    axes.plot([0, 1], [0, 1], color=RED, linestyle="--", linewidth=1)
    axes.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    axes.set_title(panel.title, fontsize=9)
