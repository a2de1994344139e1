"""Sweeps and ablations: several runs that share their stages, and one summary."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from mutacon.core.config.run import RunSettings
from mutacon.core.config.sweep import Job
from mutacon.core.terminal import say, warn
from mutacon.errors import MutaConError
from mutacon.pipeline import summary
from mutacon.pipeline.run import exclusive_use, prepare, run_pipeline, stages_of

_WHOLE = "all"


def run_sweep(jobs: Sequence[Job[RunSettings]]) -> None:
    root = jobs[0].settings.output_dir
    runs = {job.label: job.settings_under(root / "sweep") for job in jobs}
    _run_all(runs, root, root / "sweep", summary.sweep_summary)


def run_ablation(settings: RunSettings) -> None:
    if "release" not in stages_of(settings):
        raise MutaConError("An ablation compares releases. Leave stop_after out.")
    if len(settings.enabled_strategies) < 2:
        raise MutaConError("An ablation needs two strategies or more. Shorten exclude.")
    folder = settings.output_dir / "ablation"
    runs = {_WHOLE: settings.model_copy(update={"output_dir": folder / _WHOLE, "ablation": False})}
    for name in settings.enabled_strategies:
        changes = {"output_dir": folder / f"without_{name}", "exclude": [*settings.exclude, name]}
        runs[f"without {name}"] = runs[_WHOLE].model_copy(update=changes)
    _run_all(runs, settings.output_dir, folder, summary.ablation_summary)


def _run_all(
    runs: dict[str, RunSettings],
    root: Path,
    folder: Path,
    summarize: Callable[[list[summary.JobResult]], summary.Summary],
) -> None:
    """The table is rewritten as each job ends, so a job that fails loses none of the others."""
    for settings in runs.values():
        prepare(settings)
    results: list[summary.JobResult] = []
    donors = [root]
    for number, (label, settings) in enumerate(runs.items(), start=1):
        say(f"[{number}/{len(runs)}] {label}")
        metrics: dict[str, Any] = {}
        failure = None
        try:
            with exclusive_use(settings.output_dir):
                metrics = run_pipeline(settings, donors=donors, say=lambda _line: None)
        except MutaConError as error:
            failure = str(error)
            warn(f"{label} failed: {failure}")
        donors.append(settings.output_dir)
        results.append(summary.JobResult(label, settings, metrics, failure))
        summarize(results).write_table(folder)
    final = summarize(results)
    final.write_plot(folder)
    final.show()
    say(f"\nTable, plot and each job's folder: {folder}")
    if failed := [result.label for result in results if result.error]:
        raise MutaConError(f"{len(failed)} of {len(runs)} jobs failed: {'; '.join(failed)}.")
