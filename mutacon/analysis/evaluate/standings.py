"""The models tested so far on one set of pairs, as text and as Markdown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mutacon.analysis.evaluate import leaderboard
from mutacon.analysis.evaluate.comparison import compare_models
from mutacon.analysis.evaluate.job import Result
from mutacon.analysis.evaluate.notes import leaderboard_notes
from mutacon.analysis.evaluate.verdict import print_verdict, verdict_of
from mutacon.analysis.report.content import Titled, Verdict
from mutacon.core.terminal import print_table, say

_SLICES = {
    "by_kind": "Kind",
    "by_label": "Label",
    "by_length": "Passage length",
    "by_document": "Document",
}


@dataclass(frozen=True)
class Standings:
    results: list[Result]
    comparisons: list[dict[str, Any]]
    notes: list[str]

    @classmethod
    def of(cls, results: Sequence[Result], failures: Mapping[str, str]) -> "Standings":
        ranked, trial = leaderboard.ranked(results), results[0].trial
        outcomes = {result.name: result.outcomes for result in ranked}
        comparisons = compare_models(outcomes, trial.benchmark.config, trial.settings.seed)
        return cls(ranked, comparisons, leaderboard_notes(ranked, failures))

    @cached_property
    def verdict(self) -> Verdict | None:
        """Of the best model."""
        return verdict_of(self.results[0]) if self.results[0].benchmark.config else None

    def print(self, brief: bool = False) -> None:
        """The report and leaderboard.md have the tables that this leaves out."""
        shown = {"leaderboard", "breakdown", "by_strategy", "by_kind", "comparisons"}
        if brief:
            shown = {"leaderboard"}
        elif self.verdict and len(self.results) == 1:
            print_verdict(self.verdict)
            shown = set()
        for key, title, (header, *rows), _ in self.tables():
            if key in shown:
                print_table(title, header, rows)
        say("\n" + "\n".join(self.notes))

    def markdown(self) -> str:
        tables = map(leaderboard.markdown_section, self.tables())
        return "\n\n".join([*tables, *map(leaderboard.escape_markdown, self.notes)]) + "\n"

    def tables(self) -> list[Titled]:
        """Those that have rows."""
        results = self.results
        tables = [Titled("leaderboard", "Leaderboard", leaderboard.leaderboard_table(results))]
        if results[0].benchmark.config:
            tables += [self._slices(key, name) for key, name in _SLICES.items()]
        else:
            breakdown = leaderboard.breakdown_table(results)
            strategies = leaderboard.strategy_table(results)
            tables += [
                Titled("breakdown", "Kinds of edit, and calibration", breakdown),
                Titled("by_strategy", "Detection rate by strategy", strategies),
            ]
        comparisons = leaderboard.comparison_table(self.comparisons)
        tables.append(Titled("comparisons", "Paired tests", comparisons, names=3))
        return [each for each in tables if each.table[1:] and each.table[0][1:]]

    def _slices(self, key: str, name: str) -> Titled:
        table = leaderboard.slice_table(self.results, key, name)
        figure = "Share right" if key == "by_label" else "Balanced accuracy"
        title = f"{f'{figure} by' if len(self.results) > 1 else 'By'} {name.lower()}"
        if len(table) - 1 < (total := len(self.results[0].metrics[key])):
            title += f": the weakest {len(table) - 1} of {total:,}"
        return Titled(key, title, table)
