"""The table and the plot that end a sweep or an ablation."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mutacon.core.config.run import RunSettings
from mutacon.core.files import write_json
from mutacon.core.tables.sheets import write_sheet
from mutacon.core.terminal import print_table
from mutacon.pipeline.release.folder import CLAIM_CONFIGS
from mutacon.pipeline.release.funnel import funnel_table, kinds_table

_CLAIM_ROWS = tuple(f"{config}_rows" for config in CLAIM_CONFIGS)
# A sweep plots the first of these that its jobs have reached.
_PLOTTED = (("released", "disputed"), ("scored",), ("grammatical",), ("candidates",), _CLAIM_ROWS)


@dataclass(frozen=True)
class JobResult:
    label: str
    settings: RunSettings
    metrics: dict[str, Any]
    error: str | None


@dataclass(frozen=True)
class Summary:
    """One row a job. `folder` and `error` are saved, but too long to print."""

    title: str
    rows: list[dict[str, Any]]
    plotted: Sequence[str]

    @property
    def columns(self) -> list[str]:
        names = dict.fromkeys(name for row in self.rows for name in row)
        return [name for name in names if name not in ("folder", "error")]

    def show(self) -> None:
        cells = ([row.get(name) for name in self.columns] for row in self.rows)
        print_table(self.title, self.columns, cells)

    def write_table(self, folder: Path) -> None:
        write_json(folder / "summary.json", self.rows)
        columns = [*self.columns, "folder", "error"]
        rows = ({name: row.get(name) for name in columns} for row in self.rows)
        write_sheet(folder / "summary.csv", columns, rows, bom=False)

    def write_plot(self, folder: Path) -> None:
        from mutacon.core.plots import BLUE, ORANGE, png_figure

        labels = [str(row[self.columns[0]]) for row in self.rows]
        with png_figure(folder / "summary.png", 8, 1.5 + 0.35 * len(labels)) as figure:
            axes = figure.subplots()
            starts = [0] * len(labels)
            for name, colour in zip(self.plotted, (BLUE, ORANGE), strict=False):
                widths = [row.get(name) or 0 for row in self.rows]
                bars = axes.barh(labels, widths, left=starts, color=colour, label=name)
                axes.bar_label(bars, [width or "" for width in widths], label_type="center")
                starts = [start + width for start, width in zip(starts, widths, strict=True)]
            axes.invert_yaxis()
            axes.set(title=self.title, xlabel="rows")
            figure.legend(loc="outside lower center", ncols=len(self.plotted))


def sweep_summary(results: list[JobResult]) -> Summary:
    rows = []
    for result in results:
        row: dict[str, Any] = {"job": result.label}
        if metrics := result.metrics:
            row["sentences"] = metrics["sentences"]
            if metrics["by_strategy"]:
                header, table = funnel_table(metrics)
                row |= dict(zip(header[1:], table[-1][1:], strict=True))
                extras = ("balanced_rows", "sentence_coverage", "largest_share")
                row |= {name: metrics[name] for name in extras if name in metrics}
            if "by_kind" in metrics:
                row |= dict(zip(_CLAIM_ROWS, kinds_table(metrics)[1][-1][1:], strict=True))
        rows.append(row | _whereabouts(result))
    reached = (names for names in _PLOTTED if any(names[0] in row for row in rows))
    return Summary("Sweep", rows, next(reached, ("sentences",)))


def ablation_summary(results: list[JobResult]) -> Summary:
    """The first result is the whole release; each later one lacks its last excluded strategy."""
    whole = results[0].metrics
    rows = []
    for result in results[1:]:
        row: dict[str, Any] = {"strategy": result.settings.exclude[-1]}
        if whole and (without := result.metrics):
            contributed = whole["rows"] - without["rows"]
            row |= {
                "contributed": contributed,
                "share": contributed / whole["rows"],
                "only_it_covers": whole["sentences_released"] - without["sentences_released"],
                "squares": whole["squares"] - without["squares"],
                "rows_without": without["rows"],
            }
        rows.append(row | _whereabouts(result))
    return Summary("What each strategy contributes", rows, ["contributed"])


def kinds_summary(results: list[JobResult]) -> Summary:
    """Likewise for kinds. Another kind's row may fill a gap, so a group need not be lost."""
    whole = results[0].metrics
    rows = []
    for result in results[1:]:
        kind = result.settings.claims.exclude[-1]
        row: dict[str, Any] = {"kind": kind}
        if whole and (without := result.metrics):
            for config, name in zip(CLAIM_CONFIGS, _CLAIM_ROWS, strict=True):
                before, after = whole["groups"][config], without["groups"][config]
                row[name] = whole["by_kind"][kind][config]
                row[f"{config}_groups_lost"] = before["released"] - after["released"]
                row[f"{config}_passages_lost"] = before["passages"] - after["passages"]
        rows.append(row | _whereabouts(result))
    return Summary("What each kind contributes", rows, _CLAIM_ROWS)


def _whereabouts(result: JobResult) -> dict[str, Any]:
    return {"folder": result.settings.output_dir.name, "error": result.error}
