"""Puts every row to a checker, and keeps what it has answered whatever happens next."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from mutacon.analysis.evaluate.windows import best_supported
from mutacon.core.terminal import progress_bar
from mutacon.errors import MutaConError
from mutacon.models.checkers.base import (
    TOO_LONG,
    UNPARSEABLE,
    Prediction,
    Predictor,
    describe_row,
    quote,
)
from mutacon.records import Pair

TOO_LONG_ADVICE = "Set window=200 to read long passages in overlapping windows of 200 words."
# A model whose first replies are all unreadable is not paid for the rest.
_PATIENCE = 100


def ask_all(
    name: str,
    predictor: Predictor,
    windows: Sequence[Sequence[Pair]],
    keep: Callable[[Mapping[int, Prediction]], Path],
) -> list[Prediction]:
    """A prediction for each row's windows. After a failure, `keep` gets the finished rows."""
    asked = [window for row in windows for window in row]
    answers: dict[int, Prediction] = {}
    unreadable = 0
    try:
        with progress_bar(name, len(asked), "pairs") as bar:
            for position, prediction in predictor.predict(asked, bar.update):
                answers[position] = prediction
                unreadable += prediction.label == UNPARSEABLE
                if unreadable == len(answers) == _PATIENCE:
                    break
        if not any(prediction.answered for prediction in answers.values()):
            raise _no_answer(name, asked[min(answers)], answers[min(answers)], len(answers))
    except BaseException as error:
        finished = dict(_by_row(windows, answers))
        path = keep(finished) if finished else None
        if path and isinstance(error, MutaConError):
            kept = f"The {len(finished):,} of {len(windows):,} predictions so far are in {path}."
            raise MutaConError(f"{error}\n{kept}") from error
        raise
    return [prediction for _, prediction in _by_row(windows, answers)]


def describe_unanswered(prediction: Prediction) -> str:
    """Its reply, and what to do about it."""
    reply = "" if prediction.reply is None else f" The reply was {quote(prediction.reply)}."
    advice = TOO_LONG_ADVICE if prediction.label == TOO_LONG else prediction.advice
    return f"{reply} {advice or ''}".rstrip()


def _no_answer(name: str, row: Pair, prediction: Prediction, asked: int) -> MutaConError:
    return MutaConError(
        f"{name} gave no readable answer to any of {asked:,} rows. The first was "
        f"{prediction.label.replace('_', ' ')}.{describe_unanswered(prediction)}{describe_row(row)}"
    )


def _by_row(
    windows: Sequence[Sequence[Pair]], answers: Mapping[int, Prediction]
) -> Iterator[tuple[int, Prediction]]:
    end = 0
    for position, row in enumerate(windows):
        start, end = end, end + len(row)
        found = [answers[index] for index in range(start, end) if index in answers]
        if len(found) == len(row):
            yield position, best_supported(found)
