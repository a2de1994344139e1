"""Runs a command in a process of its own, and measures its time and memory."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

_POLL_SECONDS = 0.05


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # of the process and its workers together
    megabytes: float  # their peak


def measure(*arguments: str | Path, checkout: Path | None = None, status: int = 0) -> Cost:
    """Run Python with these arguments. `-m mutacon` is the one in `checkout`, if that is given."""
    command = [sys.executable, *arguments]
    with tempfile.TemporaryFile("w+") as log:
        started, used = time.perf_counter(), _children_cpu_seconds()
        process = subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT, cwd=checkout)
        sizes: list[int] = [0]
        threading.Thread(target=_watch_memory, args=(process.pid, sizes), daemon=True).start()
        if process.wait() != status:
            log.seek(0)
            raise SystemExit(f"Exit status {process.returncode}, not {status}:\n{log.read()}")
        return Cost(time.perf_counter() - started, _children_cpu_seconds() - used, max(sizes) / 1e6)


def measure_run(
    sentences: Path,
    output_dir: Path,
    *overrides: str,
    checkout: Path | None = None,
    status: int = 0,
) -> Cost:
    run = ["run", "source=file", f"source.path={sentences.resolve()}", f"output_dir={output_dir}"]
    return measure("-m", "mutacon", *run, *overrides, checkout=checkout, status=status)


def _watch_memory(pid: int, sizes: list[int]) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        while process.is_running():
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                sizes.append(sum(member.memory_info().rss for member in family))
            time.sleep(_POLL_SECONDS)


def _children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system
