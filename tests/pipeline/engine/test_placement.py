import json
import os

import pytest

from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.models.devices import Placement
from mutacon.pipeline.engine.cluster import placed
from mutacon.pipeline.engine.local import usable_cores
from mutacon.pipeline.stages import score


@pytest.mark.parametrize(("limit", "cores"), [("1", 1), ("3,2", 3), ("99", 8), ("0", 8), ("", 8)])
def test_omp_num_threads_limits_the_workers(limit, cores, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setenv("OMP_NUM_THREADS", limit)
    assert usable_cores() == cores


def test_a_ray_worker_that_was_given_no_gpu_takes_none():
    settings = load_settings(RunSettings, CONFIG_NAME, ["engine=ray"])
    task = score.ScoreTask(settings)
    assert placed(task, settings.engine).settings.device == "cpu"
    with_gpu = settings.engine.model_copy(update={"gpus_per_worker": 0.5})
    assert placed(task, with_gpu).settings.device == "auto"


def test_the_manifest_names_the_device_that_the_workers_report(empty, monkeypatch):
    monkeypatch.setattr(score, "placement", lambda _: Placement("cuda", "float16", 1))
    empty.run()
    monkeypatch.undo()
    empty.run("release.threshold=0.6")
    runtime = json.loads((empty.release / "manifest.json").read_text())["runtime"]
    assert (runtime["device"], runtime["precision"]) == ("cuda", "float16")
    assert "float16 on cuda" in (empty.release / "README.md").read_text()
