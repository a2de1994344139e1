"""Turns a command's jobs into trials, with every file read before any checker is asked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mutacon.analysis.evaluate.examples import DATA_SETTINGS, Benchmark, load_benchmark
from mutacon.analysis.evaluate.gate import Gate
from mutacon.analysis.evaluate.settings import EvaluateSettings
from mutacon.analysis.evaluate.threshold import fitting_part
from mutacon.analysis.evaluate.windows import windows_of
from mutacon.core.config.checkers import PromptSettings
from mutacon.core.config.sweep import Job
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import SPLITS
from mutacon.records import Pair

# The swept settings that a file in `tests` takes the place of.
_RELEASE_SETTINGS = ("release_dir", "splits", "config", "file")


@dataclass(frozen=True)
class Trial:
    """One checker on one set of rows.

    `key` is unique, `name` is so among the trials on these rows, and `checker` is the same on all.
    """

    key: str
    name: str
    checker: str
    folder: Path
    settings: EvaluateSettings
    benchmark: Benchmark
    gate: Gate
    fitted_on: list[bool]

    @property
    def prompt(self) -> PromptSettings:
        return self.settings.support_prompt if self.benchmark.config else self.settings.prompt

    def windows(self) -> list[list[Pair]]:
        size, overlap = self.settings.window, self.settings.window_overlap
        return [windows_of(row, size, overlap) for row in self.benchmark.examples]


def plan_trials(own_jobs: Sequence[Job[EvaluateSettings]], folder: Path) -> list[Trial]:
    extra = list({job.label: job for own in own_jobs for job in _test_jobs(own)}.values())
    jobs = [*own_jobs, *extra]
    if extra and not jobs[0].swept:
        jobs[0] = Job({"tests": "none"}, jobs[0].settings)
    benchmarks = _benchmarks(jobs)
    keys, checkers = _names(jobs), _names([_without_data(job) for job in jobs])
    repeats = Counter(zip(checkers, (each.fingerprint for each in benchmarks), strict=True))
    trials: list[Trial] = []
    for job, benchmark, key, checker in zip(jobs, benchmarks, keys, checkers, strict=True):
        is_plain = benchmark.config and repeats[checker, benchmark.fingerprint] == 1
        is_gated = len(trials) < len(own_jobs)
        fitted_on = _fitted_on(job.settings, benchmark)
        reported = _without_rows(benchmark, fitted_on)
        trial = Trial(
            key,
            checker if is_plain else key,
            checker,
            folder / job.folder_name,
            job.settings,
            benchmark,
            Gate.of(job.settings.gate, reported, key, folder) if is_gated else Gate([]),
            fitted_on,
        )
        trials.append(trial)
    return trials


def _test_jobs(job: Job[EvaluateSettings]) -> Iterator[Job[EvaluateSettings]]:
    swept = {key: value for key, value in job.swept.items() if key not in _RELEASE_SETTINGS}
    for path in job.settings.tests:
        update = {"file": path, "config": None, "splits": list(SPLITS)}
        yield Job(swept | {"tests": str(path)}, job.settings.model_copy(update=update))


def _without_data(job: Job[EvaluateSettings]) -> Job[EvaluateSettings]:
    data = {*DATA_SETTINGS, "tests"}
    swept = {key: value for key, value in job.swept.items() if key.split(".")[0] not in data}
    return Job(swept, job.settings)


def _names(jobs: Sequence[Job[EvaluateSettings]]) -> list[str]:
    """The models' own names if those tell the jobs apart, or else the swept settings."""
    names = [job.settings.model.name for job in jobs]
    if len(set(names)) == len({job.label for job in jobs}):
        return names
    return [job.label.removeprefix("model=") for job in jobs]


def _benchmarks(jobs: Sequence[Job[EvaluateSettings]]) -> list[Benchmark]:
    """Each is read once, however many jobs share it."""
    keys = [job.settings.model_dump_json(include=DATA_SETTINGS) for job in jobs]
    distinct = dict(zip(keys, jobs, strict=True))
    loaded = {key: load_benchmark(job.settings) for key, job in distinct.items()}
    return [loaded[key] for key in keys]


def _fitted_on(settings: EvaluateSettings, benchmark: Benchmark) -> list[bool]:
    if settings.threshold != "fit":
        return [False] * len(benchmark.examples)
    if not benchmark.config:
        raise MutaConError(
            "threshold=fit needs rows that are supported or not. Add config=claims or "
            "config=balanced, or give a file with labels."
        )
    return fitting_part(benchmark.examples, settings.fit.share, settings.seed)


def _without_rows(benchmark: Benchmark, left_out: Sequence[bool]) -> Benchmark:
    rows = zip(benchmark.examples, left_out, strict=True)
    return replace(benchmark, examples=[row for row, is_left_out in rows if not is_left_out])
