"""Runs one evaluation or a sweep of them, and keeps the leaderboard up to date."""

from collections.abc import Sequence
from typing import Any

from mutacon.analysis.evaluate.correlation import (
    FEWEST_CHECKERS,
    correlation_table,
    rank_correlations,
)
from mutacon.analysis.evaluate.exports import write_rows_to_score
from mutacon.analysis.evaluate.gate import shortfalls
from mutacon.analysis.evaluate.job import Check, Result, run_trial
from mutacon.analysis.evaluate.leaderboard import escape_markdown, markdown_section
from mutacon.analysis.evaluate.page import write_report
from mutacon.analysis.evaluate.plan import Trial, plan_trials
from mutacon.analysis.evaluate.predictions import write_predictions
from mutacon.analysis.evaluate.settings import EvaluateSettings
from mutacon.analysis.evaluate.standings import Standings
from mutacon.analysis.report.content import Titled
from mutacon.core.config.sweep import Job
from mutacon.core.files import write_json, write_text
from mutacon.core.ownership import check_report_path
from mutacon.core.terminal import print_table, say, warn
from mutacon.errors import GateError, MutaConError

_CORRELATIONS = "Rank correlation (Spearman) between the checkers' scores here and on each file"


class Evaluation:
    """In a sweep, a model that fails is reported at the end, after the others have run."""

    def __init__(self, jobs: Sequence[Job[EvaluateSettings]], check: Check | None = None) -> None:
        self._folder = jobs[0].settings.output_dir / "evaluate"
        check_report_path(self._folder / "report.html")
        self._check = check
        self._trials = plan_trials(jobs, self._folder)
        self._is_sweep = self._trials[0].folder != self._folder
        self._results: list[Result] = []
        self._failures: dict[str, str] = {}
        # Models are ranked together only if they answered the same question on the same pairs.
        self._standings: dict[tuple[bool, str], Standings] = {}

    def run(self) -> bool:
        """False if there was nothing to test yet: only rows to export, for scores to come."""
        unscored = [trial for trial in self._trials if _awaits_scores(trial)]
        for trial in unscored:
            _export_rows(trial)
        try:
            for trial in self._trials:
                if not _awaits_scores(trial):
                    self._run_trial(trial)
        finally:
            if self._is_sweep and self._results:
                outcomes = {result.trial.key: result.all_outcomes for result in self._results}
                write_predictions(self._folder / "predictions.parquet", outcomes)
        return len(unscored) < len(self._trials)

    @property
    def metrics(self) -> dict[str, Any]:
        """What the top `metrics.json` holds."""
        if not self._is_sweep:
            return self._results[0].metrics
        groups = self._titled()
        return {
            "models": {
                result.trial.key: {"folder": result.trial.folder.name, **result.metrics}
                for result in self._results
            },
            "comparisons": [
                test | {"data": title} for title in groups for test in groups[title].comparisons
            ],
            "correlations": self._correlations(),
            "failed": self._failures,
        }

    def print(self) -> None:
        groups, correlations = self._titled(), self._correlations()
        for title, group in groups.items():
            if len(groups) > 1:
                say(f"\n== {title} ==")
            group.print(brief=len(groups) > 1 and bool(group.verdict))
        if self._results:
            outputs = "metrics.json, predictions.parquet, leaderboard.md and report.html"
            say(f"\nWrote {outputs} in {self._folder}")
        if correlations:
            header, *rows = correlation_table(correlations)
            print_table(_CORRELATIONS, header, rows)
        elif self._trials[0].settings.tests:
            say(f"A rank correlation needs a release and {FEWEST_CHECKERS} checkers or more.")
        gates = [result.metrics["gate"] for result in self._results if result.metrics["gate"]]
        if gates and all(gate["passed"] for gate in gates) and not self._failures:
            say("The gate is met.")

    def check(self) -> None:
        """Raise if a model failed or, failing that, if one fell short of the gate."""
        if self._failures:
            reasons = "".join(f"\n{name}: {error}" for name, error in self._failures.items())
            count = f"{len(self._failures)} of {len(self._trials)}"
            raise MutaConError(f"{count} models failed.{reasons}")
        if lines := [
            f"\n  {result.trial.key}: {line}."
            for result in self._results
            for line in shortfalls(result.metrics)
        ]:
            raise GateError(f"The gate is not met.{''.join(lines)}")

    def _run_trial(self, trial: Trial) -> None:
        try:
            result = run_trial(trial, self._check)
        except Exception as error:  # a model can fail in any way: out of memory, say
            if not self._is_sweep:
                raise
            kind = "" if isinstance(error, MutaConError) else f"{type(error).__name__}: "
            self._failures[trial.key] = f"{kind}{error}"
            warn(f"{trial.key} failed; going on with the others.")
            changed = list(self._standings)
        else:
            self._results.append(result)
            changed = [_rows_of(result)]
        for rows in changed:
            rivals = [each for each in self._results if _rows_of(each) == rows]
            self._standings[rows] = Standings.of(rivals, self._failures)
            report = _report_name(list(self._standings).index(rows))
            write_report(self._folder / report, self._standings[rows])
        if self._results:
            self._write_summary()

    def _write_summary(self) -> None:
        groups, pages = self._titled(), []
        for position, (title, group) in enumerate(groups.items()):
            heading = f"## {escape_markdown(title)} ({_report_name(position)})\n\n"
            pages.append(heading * (len(groups) > 1) + group.markdown())
        if correlations := self._correlations():
            table = Titled("correlations", _CORRELATIONS, correlation_table(correlations))
            pages.append(f"{markdown_section(table)}\n")
        write_text(self._folder / "leaderboard.md", "\n".join(pages))
        if self._is_sweep:
            write_json(self._folder / "metrics.json", self.metrics)

    def _titled(self) -> dict[str, Standings]:
        titled: dict[str, Standings] = {}
        for group in self._standings.values():
            title = group.results[0].benchmark.title
            titled[f"{title} {len(titled) + 1}" if title in titled else title] = group
        return titled

    def _correlations(self) -> list[dict[str, Any]]:
        return rank_correlations({title: group.results for title, group in self._titled().items()})


def _rows_of(result: Result) -> tuple[bool, str]:
    return bool(result.benchmark.config), result.metrics["data"]["fingerprint"]


def _report_name(position: int) -> str:
    return f"report-{position + 1}.html" if position else "report.html"


def _awaits_scores(trial: Trial) -> bool:
    model = trial.settings.model
    return model.kind == "scores" and model.file is None


def _export_rows(trial: Trial) -> None:
    count = write_rows_to_score(trial.folder, (each for row in trial.windows() for each in row))
    advice = (
        f"Wrote {count:,} rows to score in {trial.folder}, as rows.jsonl and rows.csv. Save a "
        "table with the columns id and score, and run this again with model.file=THAT_TABLE."
    )
    if trial.gate.limits:
        raise MutaConError(f"There are no scores for the gate to judge. {advice}")
    say(advice)
