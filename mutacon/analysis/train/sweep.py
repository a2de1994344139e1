"""Sweeps and ablations of `mutacon train`: several trainings that end in one table."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mutacon.analysis.train.common import check_excluded, result_folder
from mutacon.analysis.train.intensity.run import train_student
from mutacon.analysis.train.nli.experiment import Experiment
from mutacon.analysis.train.nli.figures import TRAINED
from mutacon.analysis.train.nli.outputs import run_experiment, signed
from mutacon.analysis.train.plot import plot_estimates
from mutacon.analysis.train.settings import TrainSettings
from mutacon.core.config.sweep import Job
from mutacon.core.files import write_json
from mutacon.core.folders import OutputFolder
from mutacon.core.stats import Estimate
from mutacon.core.tables.sheets import write_sheet
from mutacon.core.terminal import print_table, say
from mutacon.errors import MutaConError

# By job, then by column.
Table = Mapping[str, Mapping[str, Estimate | float | None]]


def run_sweep(jobs: Sequence[Job[TrainSettings]]) -> None:
    """The jobs share their runs, so a control that several have in common is trained once."""
    if len({job.settings.task for job in jobs}) > 1:
        raise MutaConError("The two tasks have no figure in common. Sweep one at a time.")
    root = jobs[0].settings.output_dir / "train" / "sweep"
    summary = _summary_folder(root / "summary")
    table: dict[str, Any] = {}
    for number, job in enumerate(jobs, start=1):
        say(f"\n[{number}/{len(jobs)}] {job.label}")
        folder = result_folder(root / job.folder_name)
        if job.settings.task == "nli":
            outcomes = run_experiment(Experiment.prepare(job.settings), folder)
            table[job.label] = {outcome.trial.name: outcome.gain for outcome in outcomes}
        else:
            table[job.label] = train_student(job.settings, folder)
    is_nli = jobs[0].settings.task == "nli"
    _finish(summary, table, "job", "gain in balanced accuracy" if is_nli else "on unseen mutants")


def run_ablation(settings: TrainSettings, dropped: Sequence[Sequence[str]] | None) -> None:
    """Trains on everything, then without each of `dropped`, or else without each kind."""
    folder = result_folder(settings.output_dir / "train")
    summary = _summary_folder(folder.path / "ablation")
    experiment = Experiment.prepare(settings)
    kinds = experiment.mix.kinds
    if dropped is None:
        dropped = [[kind] for kind, _ in kinds.most_common() if kind not in settings.exclude]
    for names in dropped:
        check_excluded([*settings.exclude, *names], kinds)
    whole = run_experiment(experiment, folder)
    table: dict[str, Any] = {}
    for number, names in enumerate(dropped, start=1):
        label = " + ".join(names)
        say(f"\n[{number}/{len(dropped)}] without {label}")
        without = experiment.outcomes([*settings.exclude, *names], with_control=False)
        table[label] = {"rows": sum(kinds[name] for name in set(names))} | {
            full.trial.name: full.gain_over(lacking.hits(TRAINED))
            for full, lacking in zip(whole, without, strict=True)
        }
    _finish(summary, table, "kind", "what each kind adds to balanced accuracy")


def _summary_folder(path: Path) -> OutputFolder:
    folder = OutputFolder(
        path, re.compile(r"summary\.(json|csv|png)"), re.compile(r"summary\.(json|png)")
    )
    folder.check()
    return folder


def _finish(folder: OutputFolder, table: Table, first_column: str, title: str) -> None:
    flat = {name: _flattened(row) for name, row in table.items()}
    estimates = {
        name: {column: cell for column, cell in row.items() if isinstance(cell, Estimate)}
        for name, row in table.items()
    }
    with folder.draft() as draft:
        write_json(draft / "summary.json", flat)
        columns = [first_column, *_columns(flat)]
        rows = (dict.fromkeys(columns) | row | {first_column: name} for name, row in flat.items())
        write_sheet(draft / "summary.csv", columns, rows, bom=False)
        if any(estimates.values()):
            plot_estimates(draft / "summary.png", estimates, title, is_difference=True)
    shown = _columns(table)
    print_table(
        title.capitalize(),
        [first_column, *shown],
        ([name, *(_cell(row.get(column)) for column in shown)] for name, row in table.items()),
    )
    say(f"\nThe table is in {folder.path}.")


def _columns(table: Table) -> list[str]:
    return list(dict.fromkeys(column for row in table.values() for column in row))


def _flattened(row: Mapping[str, Estimate | float | None]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, cell in row.items():
        if isinstance(cell, Estimate):
            flat |= {name: cell.value, f"{name}_low": cell.low, f"{name}_high": cell.high}
        else:
            flat[name] = cell
    return {name: value and round(value, 4) for name, value in flat.items()}


def _cell(value: Estimate | float | None) -> object:
    return signed(value) if isinstance(value, Estimate) else value
