"""One run of the pipeline into one output folder."""

import shutil
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from mutacon.core.config.engine import LocalEngineSettings
from mutacon.core.config.run import RunSettings
from mutacon.core.hashing import content_hash, file_hash
from mutacon.core.ownership import check_report_path
from mutacon.core.terminal import say, warn
from mutacon.errors import MutaConError
from mutacon.pipeline.checks import check_output_is_no_source
from mutacon.pipeline.engine.base import Engine
from mutacon.pipeline.engine.local import LocalEngine
from mutacon.pipeline.engine.receipt import Receipt
from mutacon.pipeline.engine.store import WORK_FOLDER, FinishedStage, stage_folder
from mutacon.pipeline.release.build import build_release, read_metrics
from mutacon.pipeline.release.folder import CLAIM_CONFIGS, MANIFEST, MUTANT_CONFIGS, Release
from mutacon.pipeline.release.funnel import claims_funnel, print_funnel, stage_funnel
from mutacon.pipeline.release.replacing import release_folder
from mutacon.pipeline.release.shortfalls import shortfalls
from mutacon.pipeline.release.verdicts import read_verdicts
from mutacon.pipeline.runner import SHARDED_STAGES, StageRunner, checked_mutate_task
from mutacon.pipeline.sources.overview import print_overview
from mutacon.pipeline.stages.fingerprints import STAGES, fingerprint


def stages_of(settings: RunSettings) -> tuple[str, ...]:
    return STAGES[: STAGES.index(settings.stop_after or STAGES[-1]) + 1]


def prepare(settings: RunSettings, checked: Container[str | None] = ()) -> dict[str, str]:
    """Check all that can be checked without a model, and give each stage's fingerprint.

    Rules take seconds to build, so not those of a mutate fingerprint that is in `checked`.
    """
    fingerprints = _plan(settings)
    if "mutate" in fingerprints and fingerprints["mutate"] not in checked:
        checked_mutate_task(settings)
    return fingerprints


def _plan(settings: RunSettings) -> dict[str, str]:
    """`prepare` without building the rules, which a run leaves until it has work for them."""
    stages = stages_of(settings)
    check_output_is_no_source(settings)
    if "release" in stages:
        read_verdicts(settings.release.reviews)
    if "audit" in stages:
        check_report_path(settings.output_dir / "report.html")
    return {stage: fingerprint(stage, settings) for stage in stages}


def run_pipeline(
    settings: RunSettings,
    *,
    donors: Sequence[Path] = (),
    force: str | None = None,
    say: Callable[[str], None] = say,
) -> dict[str, Any]:
    """Build what is missing or stale, up to the release, and return the funnel's metrics.

    The caller holds `exclusive_use` of the folder. The stage named by `force` is built anyway.
    """
    fingerprints = _plan(settings)
    sharded = [stage for stage in SHARDED_STAGES if stage in fingerprints]
    for stage in sharded:
        stage_folder(settings.output_dir, stage).check()
    if "release" in fingerprints:
        release_folder(settings.output_dir).check()
    with closing(_engine(settings)) as engine:
        runner = StageRunner(settings, engine, donors, say)
        for stage in sharded:
            runner.bring_up_to_date(stage, fingerprints[stage], force=stage == force)
    stages = runner.finished
    if "release" not in fingerprints:
        return stage_funnel(stages, settings) | claims_funnel(stages, settings, {})
    # The manifest records the stages' inputs, so it goes stale even if no row has changed.
    inputs = [(stage.key, stage.content_hash()) for stage in stages.values()]
    key = content_hash(fingerprints["release"], inputs)
    receipt = Receipt(settings.output_dir, "release", key, ["release"])
    if force != "release" and receipt.holds():
        say("release: up to date")
        return read_metrics(settings.output_dir / "release")
    metrics = build_release(stages, settings, read_verdicts(settings.release.reviews))
    receipt.write()
    return metrics


def audit_receipt(settings: RunSettings) -> Receipt:
    """For the audit and the report of the release that `run_pipeline` has left."""
    release = file_hash(settings.output_dir / "release" / MANIFEST)
    key = content_hash(fingerprint("audit", settings), release)
    return Receipt(settings.output_dir, "audit", key, ["audit", "report.html"])


def print_outcome(metrics: dict[str, Any], settings: RunSettings) -> None:
    source = settings.output_dir / "source"
    if settings.stop_after == "source" and (finished := FinishedStage.find(source, "")):
        print_overview(finished)
    print_funnel(metrics)
    if "rows" not in metrics:
        return
    release = Release.open(settings.output_dir / "release")
    for shortfall in shortfalls(release, metrics, settings):
        warn(shortfall)
    configs = [*MUTANT_CONFIGS] if settings.make.mutants else []
    configs += CLAIM_CONFIGS if settings.make.claims else ()
    *sizes, last = (f"{release.count(config):,} {config}" for config in configs)
    say(f"\nRelease: {release.path} ({', '.join(sizes)} and {last} rows)")


@contextmanager
def exclusive_use(output_dir: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, so even `kill -9` leaves none behind."""
    if output_dir.exists() and not output_dir.is_dir():
        raise MutaConError(f"output_dir={output_dir} is a file. Choose a folder.")
    work = output_dir / WORK_FOLDER
    work.mkdir(parents=True, exist_ok=True)
    (work / ".gitignore").write_text("*\n")
    lock = FileLock(work / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout as error:
        raise MutaConError(
            f"Another run is writing to {output_dir}. Wait for it, or choose another output_dir."
        ) from error
    try:
        for scratch in work.glob("scratch-*"):
            shutil.rmtree(scratch)
        yield
    finally:
        lock.release()


def _engine(settings: RunSettings) -> Engine:
    if isinstance(settings.engine, LocalEngineSettings):
        return LocalEngine(settings.engine.workers)
    from mutacon.pipeline.engine.cluster import RayEngine

    return RayEngine(settings.engine, settings.output_dir)
