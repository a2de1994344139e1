"""Sweeps and ablations: several runs that share their stages, and one summary."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from mutacon.core.config.run import RunSettings
from mutacon.core.config.sweep import Job
from mutacon.core.terminal import say, warn
from mutacon.errors import MutaConError
from mutacon.pipeline import summary
from mutacon.pipeline.run import exclusive_use, prepare, run_pipeline, stages_of
from mutacon.pipeline.runner import has_run_rules
from mutacon.pipeline.stages.fingerprints import fingerprint

_WHOLE = "all"


def run_sweep(jobs: Sequence[Job[RunSettings]]) -> None:
    root = jobs[0].settings.output_dir
    runs = {job.label: job.settings_under(root / "sweep") for job in jobs}
    _run_all(runs, root, root / "sweep", summary.sweep_summary)


def run_ablation(settings: RunSettings) -> None:
    if "release" not in stages_of(settings):
        raise MutaConError("An ablation compares releases. Leave stop_after out.")
    folder = settings.output_dir / "ablation"
    whole = settings.model_copy(update={"output_dir": folder / _WHOLE, "ablation": False})
    jobs = _without_each_strategy(whole) if settings.make.mutants else _without_each_kind(whole)
    runs = {_WHOLE: whole}
    for name, job in jobs.items():
        runs[f"without {name}"] = job.model_copy(update={"output_dir": folder / f"without_{name}"})
    summarize = summary.ablation_summary if settings.make.mutants else summary.kinds_summary
    _run_all(runs, settings.output_dir, folder, summarize)
    if settings.make.mutants and settings.make.claims:
        say("For the kinds of claims, run with experiment=claims ablation=true.")


def _without_each_strategy(whole: RunSettings) -> dict[str, RunSettings]:
    """These jobs make no claims, so that they can re-cut the whole's mutants without parsing."""
    if len(whole.enabled_strategies) < 2:
        raise MutaConError("An ablation needs two strategies or more. Shorten exclude.")
    return {
        name: whole.without_claims.model_copy(update={"exclude": [*whole.exclude, name]})
        for name in whole.enabled_strategies
    }


def _without_each_kind(whole: RunSettings) -> dict[str, RunSettings]:
    claims = whole.claims
    if len(claims.enabled_kinds) < 2:
        raise MutaConError("An ablation needs two kinds or more. Shorten claims.exclude.")
    return {
        name: whole.model_copy(
            update={"claims": claims.model_copy(update={"exclude": [*claims.exclude, name]})}
        )
        for name in claims.enabled_kinds
    }


def _check_all(runs: Iterable[RunSettings], root: Path) -> None:
    """A bad job fails before any runs. Rules that load with claims also load without them."""
    checked: set[str] = set()
    for settings in runs:
        rules = set()
        if "mutate" in stages_of(settings):
            rules = {fingerprint("mutate", each) for each in (settings, settings.without_claims)}
        prepare(settings, rules if rules and has_run_rules(root, settings) else checked)
        checked |= rules


def _run_all(
    runs: dict[str, RunSettings],
    root: Path,
    folder: Path,
    summarize: Callable[[list[summary.JobResult]], summary.Summary],
) -> None:
    """The table is rewritten as each job ends, so a job that fails loses none of the others."""
    _check_all(runs.values(), root)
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
