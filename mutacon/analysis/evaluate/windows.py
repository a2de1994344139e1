"""Reads a long passage in overlapping windows, of which the best-supported one counts."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from mutacon.models.checkers.base import APPROVALS, Prediction
from mutacon.records import CONTRADICTION, Pair

_WORD = re.compile(r"(\S+)(\s*)")
_SENTENCE_END = re.compile(r"""[.!?]["”’')\]]*\Z""")


def cut_windows(text: str, size: int, overlap: float) -> list[str]:
    """Runs of at most `size` words that hold every word, parted between sentences if possible."""
    words = list(_WORD.finditer(text))
    if len(words) <= size:
        return [text]
    breaks = [
        position
        for position, word in enumerate(words, start=1)
        if "\n" in word[2] or _SENTENCE_END.search(word[1])
    ]
    return [
        text[words[start].start() : words[end - 1].end(1)]
        for start, end in _extents(breaks, len(words), size, int(size * overlap))
    ]


def _extents(breaks: list[int], total: int, size: int, repeated: int) -> Iterator[tuple[int, int]]:
    start = covered = 0
    while start + size < total:
        fitting = breaks[bisect_right(breaks, covered) : bisect_right(breaks, start + size)]
        if not fitting and start < covered and covered in breaks:
            start = covered  # the next sentence needs the room that the overlap takes
            continue
        covered = fitting[-1] if fitting else start + size
        yield start, covered
        earliest = max(start + 1, covered - repeated)
        start = breaks[bisect_left(breaks, earliest)] if fitting else earliest
    yield start, total


def windows_of(row: Pair, size: int | None, overlap: float) -> list[Pair]:
    texts = cut_windows(row.premise, size, overlap) if size else [row.premise]
    if len(texts) == 1:
        return [row]
    return [replace(row, premise=text, id=f"{row.id}#{n}") for n, text in enumerate(texts, start=1)]


def best_supported(predictions: Sequence[Prediction]) -> Prediction:
    """A window without an answer leaves the row without one: it might have been the best."""
    if len(predictions) == 1:
        return predictions[0]
    best = max(predictions, key=lambda window: (not window.answered, window.support))
    # Most windows of a contradicted claim are merely beside the point.
    is_contradicted = any(window.label == CONTRADICTION for window in predictions)
    if best.answered and best.label not in APPROVALS and is_contradicted:
        best = replace(best, label=CONTRADICTION)
    return replace(best, cached=all(window.cached for window in predictions))
