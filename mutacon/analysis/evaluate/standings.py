"""The models tested so far on one set of pairs, as text, Markdown and an HTML report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from mutacon.analysis.evaluate import leaderboard
from mutacon.analysis.evaluate.comparison import compare_models
from mutacon.analysis.evaluate.job import Result
from mutacon.analysis.evaluate.notes import leaderboard_notes
from mutacon.analysis.evaluate.settings import EvaluateSettings
from mutacon.analysis.report.content import Content, Evaluation
from mutacon.analysis.report.page import write_page
from mutacon.analysis.report.run import release_content
from mutacon.core.terminal import print_table, say

_STATUSES = {"default": "released", "disputed": "disputed", "balanced": "balanced"}


@dataclass(frozen=True)
class Standings:
    results: list[Result]
    comparisons: list[dict[str, Any]]
    notes: list[str]

    @classmethod
    def of(cls, results: Sequence[Result], failures: Mapping[str, str], seed: int) -> "Standings":
        ranked = leaderboard.ranked(results)
        comparisons = compare_models({result.name: result.outcomes for result in ranked}, seed)
        return cls(ranked, comparisons, leaderboard_notes(ranked, failures))

    def print(self) -> None:
        for title, (header, *rows), _ in self._tables():
            print_table(title, header, rows)
        say("\n" + "\n".join(self.notes))

    def markdown(self) -> str:
        tables = (
            f"### {title}\n\n{leaderboard.markdown_table(table, names)}"
            for title, table, names in self._tables()
        )
        return "\n\n".join([*tables, *map(leaderboard.escape_markdown, self.notes)]) + "\n"

    def write_report(self, path: Path, settings: EvaluateSettings) -> None:
        benchmark = self.results[0].benchmark
        tested = {status: self._pairs(config) for config, status in _STATUSES.items()}
        if benchmark.release:
            content = release_content(benchmark.release)
        else:
            scored = pa.concat_tables(table for table in tested.values() if len(table))
            facts = {"File": benchmark.path.name}
            content = Content("", settings.file_threshold, scored, pairs={}, facts=facts)
        evaluation = Evaluation(
            models={result.name: result.metrics for result in self.results},
            leaderboard=leaderboard.leaderboard_table(self.results),
            breakdown=leaderboard.breakdown_table(self.results),
            comparisons=leaderboard.comparison_table(self.comparisons),
            notes=self.notes,
        )
        content = replace(
            content,
            title="Evaluation report",
            pairs={**content.pairs, **tested},
            evaluation=evaluation,
        )
        write_page(path, content, settings.report, settings.seed)

    def _tables(self) -> list[tuple[str, leaderboard.Table, int]]:
        """Each table that has rows, with its title and its number of name columns."""
        tables = [
            ("Leaderboard", leaderboard.leaderboard_table(self.results), 1),
            ("Kinds of edit, and calibration", leaderboard.breakdown_table(self.results), 1),
            ("Detection rate by strategy", leaderboard.strategy_table(self.results), 1),
            ("Paired tests", leaderboard.comparison_table(self.comparisons), 3),
        ]
        return [
            (title, table, names) for title, table, names in tables if table[1:] and table[0][1:]
        ]

    def _pairs(self, config: str) -> pa.Table:
        rows = []
        for outcomes in zip(*(result.outcomes for result in self.results), strict=True):
            if (example := outcomes[0].example).config == config:
                rows.append(
                    {
                        "id": example.id,
                        "text": example.premise,
                        "mutant": example.hypothesis,
                        "strategy": example.strategy,
                        "contradiction_score": example.contradiction_score,
                        "label": example.label if config == "balanced" else "",
                        "answers": [outcome.prediction.label for outcome in outcomes],
                        "wrong": [outcome.correct is False for outcome in outcomes],
                        "missed": any(outcome.correct is False for outcome in outcomes),
                    }
                )
        return pa.Table.from_pylist(rows)
