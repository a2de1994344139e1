"""Runs shards as Ray tasks. They travel through storage that every node can reach."""

import logging
import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from itertools import islice
from pathlib import Path
from typing import Any

import fsspec

from mutacon.core.config.engine import RayEngineSettings
from mutacon.core.quiet import silence_libraries
from mutacon.errors import MutaConError
from mutacon.pipeline.engine.base import ShardInputs, ShardResults
from mutacon.pipeline.engine.encoding import EncodedShard, output_tables, process
from mutacon.pipeline.engine.store import WORK_FOLDER
from mutacon.pipeline.stages.fingerprints import fingerprint
from mutacon.pipeline.stages.shard import Counts, Progress, ShardTask, no_progress

# Despite its name, this is what keeps Ray from trading 127.0.0.1 for a public address on Linux.
LOOPBACK_ONLY = {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
# In a worker: the task of the stage under way, so that its rules are built once.
_current_task: dict[str, ShardTask] = {}


class RayEngine:
    """Ray reuses its worker processes, and each keeps the model that it has loaded."""

    def __init__(self, settings: RayEngineSettings, output_dir: Path) -> None:
        if settings.address == "local":
            os.environ.update(LOOPBACK_ONLY)
        try:
            import ray
        except ImportError as error:
            raise MutaConError(
                "engine=ray needs Ray. In the checkout, run: pip install '.[ray]'"
            ) from error
        self._ray = ray
        self._settings = settings
        self._storage = settings.storage or str((output_dir / WORK_FOLDER / "exchange").absolute())
        self._connected_here = False
        try:
            self._files, _ = fsspec.core.url_to_fs(self._storage)
        except (ImportError, ValueError) as error:
            raise MutaConError(f"engine.storage={self._storage} cannot be used: {error}") from error

    def run(
        self, task: ShardTask, shards: ShardInputs, count: int, progress: Progress
    ) -> ShardResults:
        self._connect()
        task = placed(task, self._settings)
        remote, slots = self._remote_function(task)
        folder = f"{self._storage.rstrip('/')}/{task.name}-{uuid.uuid4().hex}"
        self._files.makedirs(folder, exist_ok=True)
        job = (task, fingerprint(task.name, task.settings), Path.cwd(), folder)
        pending = iter(shards)
        running: dict[Any, str] = {}
        try:
            while True:
                for name, tables in islice(pending, 2 * slots - len(running)):
                    for table, data in tables.items():
                        self._files.pipe_file(f"{folder}/{name}.{table}.in", data)
                    running[remote.remote(*job, name, list(tables))] = name
                if not running:
                    return
                (done,), _ = self._ray.wait(list(running))
                name = running.pop(done)
                yield name, self._collect(done, f"{folder}/{name}", output_tables(task))
        finally:
            for reference in running:
                self._ray.cancel(reference, force=True)
            with suppress(OSError):
                self._files.rm(folder, recursive=True)

    def close(self) -> None:
        if self._connected_here:
            self._ray.shutdown()

    def _connect(self) -> None:
        if self._ray.is_initialized():
            return
        options: dict[str, Any] = {"log_to_driver": False, "logging_level": logging.ERROR}
        if self._settings.address == "local":
            options["include_dashboard"] = False
        try:
            with without_dashboard():
                self._ray.init(self._settings.address, **options)
        except (ConnectionError, RuntimeError, ValueError) as error:
            raise MutaConError(
                f"Cannot join the Ray cluster at engine.address={self._settings.address}: {error} "
                "Start one with `ray start --head`, or use engine.address=local."
            ) from error
        self._connected_here = True

    def _remote_function(self, task: ShardTask) -> tuple[Any, int]:
        """The Ray function for a stage, and how many of its calls the cluster can run at once."""
        cpus = self._settings.cpus_per_worker
        gpus = 0 if task.name == "mutate" else self._settings.gpus_per_worker
        slots = sum(
            int(min(has.get("CPU", 0) / cpus, has.get("GPU", 0) / gpus if gpus else float("inf")))
            for has in (node["Resources"] for node in self._ray.nodes() if node["Alive"])
        )
        if not slots:
            raise MutaConError(
                f"No Ray node has {cpus} CPUs and {gpus} GPUs. Add one, or lower "
                "engine.cpus_per_worker or engine.gpus_per_worker."
            )
        # Without max_calls=0, Ray ends a GPU worker after each task and its model with it.
        options = {"num_cpus": cpus, "num_gpus": gpus, "max_calls": 0}
        return self._ray.remote(max_retries=self._settings.max_retries, **options)(_work), slots

    def _collect(self, reference: Any, stem: str, tables: Iterable[str]) -> EncodedShard:
        try:
            counts = self._ray.get(reference)
        except self._ray.exceptions.RayError as error:
            cause = getattr(error, "cause", None) or error
            raise MutaConError(
                f"A Ray worker failed: {cause}\nFinished shards are kept: run the same command "
                "to go on."
            ) from error
        data = {table: self._files.cat_file(f"{stem}.{table}.out") for table in tables}
        return EncodedShard(data, counts)


def placed(task: ShardTask, settings: RayEngineSettings) -> ShardTask:
    """Ray hides no GPU from a task that asked for none, so all workers would crowd onto one."""
    if settings.gpus_per_worker or task.settings.device != "auto":
        return task
    on_cpu = copy(task)
    on_cpu.settings = task.settings.model_copy(update={"device": "cpu"})
    return on_cpu


@contextmanager
def without_dashboard() -> Iterator[None]:
    """A head node started in this block has no dashboard process.

    Ray starts one even with the dashboard and usage statistics off, and it then asks the cloud
    providers' metadata services where it runs.
    """
    from ray._private.node import Node

    if not hasattr(Node, "start_api_server"):
        raise MutaConError(
            "This version of Ray cannot be kept from starting its dashboard process. Install the "
            "one that MutaCon names: pip install '.[ray]'"
        )
    original, Node.start_api_server = Node.start_api_server, lambda *_, **__: None
    try:
        yield
    finally:
        Node.start_api_server = original


def _work(
    task: ShardTask, expected: str, project: Path, folder: str, shard: str, tables: list[str]
) -> Counts:
    if folder not in _current_task:
        silence_libraries()
        if project.is_dir():
            os.chdir(project)
        if fingerprint(task.name, task.settings) != expected:
            raise MutaConError(
                "its node has other code, lexicons, checkpoints or library versions than this "
                f"machine. Install the same environment there, and the project in {project}."
            )
        _current_task.clear()
        _current_task[folder] = task
    files, _ = fsspec.core.url_to_fs(folder)
    try:
        inputs = {table: files.cat_file(f"{folder}/{shard}.{table}.in") for table in tables}
    except FileNotFoundError as error:
        raise MutaConError(
            f"its node cannot read {folder}. Set engine.storage to a place that all nodes share."
        ) from error
    result = process(_current_task[folder], inputs, no_progress)
    for table, data in result.tables.items():
        files.pipe_file(f"{folder}/{shard}.{table}.out", data)
    return result.counts
