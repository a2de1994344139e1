"""Chooses between one training, a sweep and an ablation."""

from collections.abc import Sequence

from mutacon.analysis.train.common import result_folder
from mutacon.analysis.train.intensity.run import train_student
from mutacon.analysis.train.nli.experiment import Experiment
from mutacon.analysis.train.nli.outputs import run_experiment
from mutacon.analysis.train.runs import say_what_is_kept
from mutacon.analysis.train.settings import TrainSettings
from mutacon.analysis.train.sweep import run_ablation, run_sweep
from mutacon.core.config.sweep import Job
from mutacon.errors import MutaConError


def run_training(jobs: Sequence[Job[TrainSettings]]) -> None:
    settings, swept = jobs[0].settings, jobs[0].swept
    if swept and any(job.settings.ablation for job in jobs):
        raise MutaConError("A sweep cannot be an ablation too. Leave out -m or ablation=true.")
    if settings.ablation:
        run_ablation(settings, None)
    elif settings.task == "nli" and set(swept) == {"exclude"}:
        dropped = [job.settings.exclude for job in jobs if job.settings.exclude]
        run_ablation(settings.model_copy(update={"exclude": []}), dropped)
    elif swept:
        run_sweep(jobs)
    elif settings.task == "nli":
        folder = result_folder(settings.output_dir / "train")
        run_experiment(Experiment.prepare(settings), folder)
    else:
        train_student(settings, result_folder(settings.output_dir / "train"))
    say_what_is_kept(settings.output_dir)
