"""Runs one evaluation or a sweep of them, and keeps the leaderboard up to date."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from mutacon.analysis.evaluate.examples import Benchmark, load_benchmark
from mutacon.analysis.evaluate.job import Result, evaluate_model
from mutacon.analysis.evaluate.leaderboard import escape_markdown
from mutacon.analysis.evaluate.predictions import write_predictions
from mutacon.analysis.evaluate.settings import EvaluateSettings
from mutacon.analysis.evaluate.standings import Standings
from mutacon.core.config.sweep import Job
from mutacon.core.files import write_json, write_text
from mutacon.core.ownership import check_report_path
from mutacon.core.terminal import say, warn
from mutacon.errors import MutaConError

_DATA_SETTINGS = {"release_dir", "splits", "file", "file_threshold", "table", "limit", "seed"}


def run_evaluation(jobs: Sequence[Job[EvaluateSettings]]) -> None:
    """In a sweep, a model that fails is reported at the end, after the others have run."""
    settings = jobs[0].settings
    folder = settings.output_dir / "evaluate"
    check_report_path(folder / "report.html")
    is_sweep = bool(jobs[0].swept)
    results: dict[str, Result] = {}
    failures: dict[str, str] = {}
    standings: list[Standings] = []
    for job, name, benchmark in zip(jobs, _names(jobs), _benchmarks(jobs), strict=True):
        own_folder = job.folder_name if is_sweep else "."
        try:
            results[own_folder] = evaluate_model(name, benchmark, job.settings, folder / own_folder)
        except Exception as error:  # a model can fail in any way: out of memory, say
            if not is_sweep:
                raise
            is_ours = isinstance(error, MutaConError)
            failures[name] = str(error) if is_ours else f"{type(error).__name__}: {error}"
            warn(f"{name} failed; going on with the others.")
        if results:
            standings = _standings(results, failures, settings.seed)
            _write_standings(folder, standings, settings)
            if is_sweep:
                _write_summary(folder, results, standings, failures)
    for group in standings:
        group.print()
    if results:
        say(
            f"\nWrote metrics.json, predictions.parquet, leaderboard.md and report.html in {folder}"
        )
    if failures:
        reasons = "".join(f"\n{name}: {error}" for name, error in failures.items())
        raise MutaConError(f"{len(failures)} of {len(jobs)} models failed.{reasons}")


def _names(jobs: Sequence[Job[EvaluateSettings]]) -> list[str]:
    names = [job.settings.model.name for job in jobs]
    if len(set(names)) == len(names):
        return names
    return [job.label.removeprefix("model=") for job in jobs]


def _benchmarks(jobs: Sequence[Job[EvaluateSettings]]) -> list[Benchmark]:
    """Each job's pairs, all read before any model loads, and once where jobs share them."""
    keys = [job.settings.model_dump_json(include=_DATA_SETTINGS) for job in jobs]
    distinct = dict(zip(keys, jobs, strict=True))
    loaded = {key: load_benchmark(job.settings) for key, job in distinct.items()}
    return [loaded[key] for key in keys]


def _standings(
    results: Mapping[str, Result], failures: Mapping[str, str], seed: int
) -> list[Standings]:
    """Models are ranked together only if they answered the same pairs."""
    groups = defaultdict(list)
    for result in results.values():
        groups[result.benchmark.fingerprint].append(result)
    return [Standings.of(group, failures, seed) for group in groups.values()]


def _write_standings(
    folder: Path, standings: Sequence[Standings], settings: EvaluateSettings
) -> None:
    pages = []
    for number, group in enumerate(standings, start=1):
        report = "report.html" if number == 1 else f"report-{number}.html"
        group.write_report(folder / report, settings)
        path = escape_markdown(str(group.results[0].benchmark.path))
        pages.append((f"## {path} ({report})\n\n" if len(standings) > 1 else "") + group.markdown())
    write_text(folder / "leaderboard.md", "\n".join(pages))


def _write_summary(
    folder: Path,
    results: Mapping[str, Result],
    standings: Sequence[Standings],
    failures: Mapping[str, str],
) -> None:
    models = {
        result.name: {"folder": own_folder, **result.metrics}
        for own_folder, result in results.items()
    }
    comparisons = [test for group in standings for test in group.comparisons]
    summary = {"models": models, "comparisons": comparisons, "failed": failures}
    write_json(folder / "metrics.json", summary)
    outcomes = {result.name: result.outcomes for result in results.values()}
    write_predictions(folder / "predictions.parquet", outcomes)
