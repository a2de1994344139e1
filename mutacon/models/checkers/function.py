"""A user's Python function: for one pair or a batch, plain or async."""

import asyncio
import inspect
import re
import threading
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence, Set
from functools import cache
from pathlib import Path
from typing import Any

from mutacon.core.config.checkers import FunctionSettings
from mutacon.core.hashing import file_hash
from mutacon.errors import MutaConError
from mutacon.models.cache import Progress
from mutacon.models.checkers.base import Answers, Prediction, describe_row, quote, unreadable
from mutacon.models.checkers.calls import Overdue, run_calls
from mutacon.models.checkers.targets import describe_exception
from mutacon.records import Pair

_LIST_TYPE = re.compile(r"([\w.]*\.|<class ')?(list|List|Sequence|Iterable)\b")


class FunctionPredictor:
    def __init__(self, settings: FunctionSettings, check: Callable[..., Any]) -> None:
        self._settings, self._check = settings, check
        parameters = _parameters(check)
        self._takes_pairs = _takes(check, 1) and (
            not _takes(check, 2) or [it.name for it in parameters[:1]] == ["pairs"]
        )
        self._is_batch = settings.batch is True or (
            settings.batch == "auto" and (self._takes_pairs or any(map(_is_list, parameters[:1])))
        )
        if not (_takes(check, 2) or (self._is_batch and self._takes_pairs)):
            raise MutaConError(
                f"{settings.target} cannot be called with a pair. Define it as "
                "check(premise, hypothesis) or, for batches, as check(pairs)."
            )

    def describe(self) -> dict[str, Any]:
        return {"target": self._settings.target}

    def identity(self) -> tuple[object, ...]:
        """What cached answers depend on, as far as that can be seen from outside."""
        function = inspect.unwrap(self._check)
        code = getattr(function, "__code__", None)
        file = code.co_filename if code else getattr(inspect.getmodule(function), "__file__", None)
        source = file_hash(Path(file)) if file and Path(file).is_file() else code and code.co_code
        return self._settings.target, self._settings.name, source, code and code.co_firstlineno

    def predict(self, rows: Sequence[Pair], progress: Progress) -> Answers:
        settings = self._settings
        size = settings.batch_size if self._is_batch else 1

        def ask(start: int) -> list[Prediction]:
            return self._ask(rows[start : start + size])

        starts = range(0, len(rows), size)
        try:
            for start, batch in run_calls(ask, starts, settings.concurrency, settings.timeout):
                progress(len(batch))
                yield from enumerate(batch, start)
        except Overdue as late:
            raise MutaConError(
                f"{settings.target} gave no answer within {settings.timeout:g} s. If it needs "
                f"longer, raise model.timeout.{self._about(rows[late.item : late.item + size])}"
            ) from None

    def _ask(self, rows: Sequence[Pair]) -> list[Prediction]:
        target = self._settings.target
        try:
            reply = self._call(rows)
        except (Exception, SystemExit, asyncio.CancelledError) as error:
            raise MutaConError(
                f"{target} raised {describe_exception(error)}.{self._about(rows)}"
            ) from error
        answers = reply if self._is_batch else [reply]
        if not isinstance(answers, list) or len(answers) != len(rows):
            raise MutaConError(
                f"{target} answered {quote(reply)} to {len(rows)} pairs. Return a list with one "
                f"answer a pair, or set model.batch=false.{self._about(rows)}"
            )
        predictions = []
        for row, answer in zip(rows, answers, strict=True):
            if (prediction := Prediction.from_answer(answer)) is None:
                raise unreadable(target, answer, row)
            predictions.append(prediction)
        return predictions

    def _call(self, rows: Sequence[Pair]) -> Any:
        if not self._is_batch:
            return _awaited(self._check(rows[0].premise, rows[0].hypothesis))
        pairs = [(row.premise, row.hypothesis) for row in rows]
        arguments = [pairs] if self._takes_pairs else map(list, zip(*pairs, strict=True))
        reply = _awaited(self._check(*arguments))
        is_ordered = isinstance(reply, Iterable) and not isinstance(reply, str | Mapping | Set)
        return list(reply) if is_ordered else reply

    def _about(self, rows: Sequence[Pair]) -> str:
        opening = f" The batch of {len(rows)} starts with:" if len(rows) > 1 else ""
        return opening + describe_row(rows[0])


def _parameters(check: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(check).parameters.values())
    except ValueError:  # a compiled function need not say
        return []


def _takes(check: Callable[..., Any], arguments: int) -> bool:
    try:
        inspect.signature(check).bind(*range(arguments))
    except (TypeError, ValueError) as error:
        return isinstance(error, ValueError)
    return True


def _is_list(parameter: inspect.Parameter) -> bool:
    return parameter.name == "premises" or bool(_LIST_TYPE.match(str(parameter.annotation)))


def _awaited(reply: Any) -> Any:
    if not inspect.isawaitable(reply):
        return reply
    future = asyncio.run_coroutine_threadsafe(_without_exit(reply), _event_loop())
    try:
        return future.result()
    finally:
        future.cancel()


async def _without_exit(reply: Awaitable[Any]) -> Any:
    try:
        return await reply
    except SystemExit as error:  # it would end the loop, and nobody would hear of it
        raise RuntimeError(f"it called sys.exit({error.code!r})") from error


@cache
def _start_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


_STARTING = threading.Lock()


def _event_loop() -> asyncio.AbstractEventLoop:
    """One for good, as async clients bind to their first, and apart from a notebook's own."""
    with _STARTING:
        return _start_loop()
