"""Runs calls that may fail or hang, and gives up none of those that finished."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")

_WATCH_SECONDS = 0.05


class Overdue(BaseException):
    """A call ran out of time. It is no Exception, so that a checker's own retries let it pass."""

    def __init__(self, item: Any) -> None:
        self.item = item


def run_calls(
    work: Callable[[ItemT], ResultT], items: Sequence[ItemT], concurrency: int, timeout: float
) -> Iterator[tuple[ItemT, ResultT]]:
    """Each item with its result, as they finish. After one failure, no further call starts."""
    is_main = threading.current_thread() is threading.main_thread()
    # Much that a checker holds, such as a database connection, works only in the caller's thread.
    if concurrency == 1 and is_main and hasattr(signal, "setitimer"):
        return _in_this_thread(work, items, timeout)
    return _in_threads(work, items, concurrency, timeout)


def _in_this_thread(
    work: Callable[[ItemT], ResultT], items: Sequence[ItemT], timeout: float
) -> Iterator[tuple[ItemT, ResultT]]:
    def interrupt(*_: object) -> None:
        raise Overdue(item)

    callers_handler = signal.signal(signal.SIGALRM, interrupt)
    callers_timer = signal.setitimer(signal.ITIMER_REAL, 0)
    try:
        for item in items:
            try:
                signal.setitimer(signal.ITIMER_REAL, timeout, timeout)
                result = work(item)
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
            yield item, result
    finally:
        signal.signal(signal.SIGALRM, callers_handler or signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_REAL, *callers_timer)


def _in_threads(
    work: Callable[[ItemT], ResultT], items: Sequence[ItemT], concurrency: int, timeout: float
) -> Iterator[tuple[ItemT, ResultT]]:
    waiting = iter(items)
    lock, stop = threading.Lock(), threading.Event()
    running: dict[int, tuple[float, ItemT]] = {}
    finished: SimpleQueue[tuple[ItemT, ResultT] | None] = SimpleQueue()
    errors: list[BaseException] = []

    def serve(worker: int) -> None:
        try:
            while not stop.is_set():
                with lock:
                    if (item := next(waiting, None)) is None:
                        break
                    running[worker] = time.monotonic(), item
                finished.put((item, work(item)))
        except BaseException as error:
            errors.append(error)
            stop.set()
        running.pop(worker, None)
        finished.put(None)

    workers = min(concurrency, len(items))
    for worker in range(workers):
        # A pool would wait for a call that hangs, and so would Python at its exit.
        threading.Thread(target=serve, args=(worker,), daemon=True).start()
    try:
        while workers:
            try:
                if result := finished.get(timeout=_WATCH_SECONDS):
                    yield result
                else:
                    workers -= 1
            except Empty:
                pass
            late = [
                it for since, it in running.copy().values() if time.monotonic() - since > timeout
            ]
            if late and not stop.is_set():
                errors.append(Overdue(late[0]))
                stop.set()
            if len(late) >= workers and finished.empty():
                break
    finally:
        stop.set()
    if errors:
        raise errors[0]
