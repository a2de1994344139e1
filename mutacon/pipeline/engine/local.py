"""Runs shards on this machine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from itertools import islice
from multiprocessing.connection import Connection

from mutacon.errors import MutaConError
from mutacon.pipeline.engine.base import ShardInputs, ShardResults
from mutacon.pipeline.engine.encoding import EncodedShard, ParquetBytes, process
from mutacon.pipeline.stages.shard import Progress, ShardTask, no_progress

_worker_task: ShardTask


class LocalEngine:
    """Parsing gets a process for each core. Models stay in this one, where torch uses them all."""

    def __init__(self, workers: int | None) -> None:
        self._workers = workers or usable_cores()

    def run(
        self, task: ShardTask, shards: ShardInputs, count: int, progress: Progress
    ) -> ShardResults:
        workers = min(self._workers, count)
        if workers > 1 and task.name == "mutate":
            yield from _run_in_pool(task, iter(shards), workers)
        else:
            for name, tables in shards:
                yield name, process(task, tables, progress)

    def close(self) -> None:
        """Nothing outlives `run`."""


def usable_cores() -> int:
    """OMP_NUM_THREADS binds the models' threads by itself, and our processes through this."""
    pinned = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if pinned else os.cpu_count() or 1
    limit = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(cores, int(limit) or cores) if limit.isdecimal() else cores


def _run_in_pool(
    task: ShardTask, shards: Iterator[tuple[str, ParquetBytes]], workers: int
) -> ShardResults:
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (task, lifeline))
    running: dict[Future[EncodedShard], str] = {}
    try:
        while True:
            for name, tables in islice(shards, 2 * workers - len(running)):
                running[pool.submit(_process_in_worker, tables)] = name
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    except BrokenProcessPool as error:
        raise MutaConError(
            "A worker process died, most likely for lack of memory. Lower engine.workers, "
            "then run the same command to go on."
        ) from error
    finally:
        if running:
            our_end.close()
        pool.shutdown()


def _start_worker(task: ShardTask, lifeline: Connection) -> None:
    global _worker_task
    _worker_task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_when_closed, args=(lifeline,), daemon=True).start()


def _exit_when_closed(lifeline: Connection) -> None:
    """The pipe closes when the parent gives up or is killed, so no worker is left behind."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)


def _process_in_worker(tables: ParquetBytes) -> EncodedShard:
    return process(_worker_task, tables, no_progress)
