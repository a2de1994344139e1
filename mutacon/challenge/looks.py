"""What a reader who sees only the surface of a row could go by."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

_WORD = re.compile(r"\w+(?:[.,]\d+)*")
_NEGATIVE = re.compile(
    r"(?i)\b(?:not|no(?! (?:more|less|fewer) than)|never|cannot|none)\b|n['’]t\b"
)


@lru_cache(maxsize=256)
def words_in(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def new_words(claim: str, passage: str) -> int:
    return len(words_in(claim) - words_in(passage))


class Look(NamedTuple):
    """`new` counts the claim's words that the passage lacks. The rest describe the varying side."""

    new: int
    length: int
    is_negative: bool
    has_figure: bool

    @classmethod
    def of(cls, claim: str, passage: str, varying: str) -> Look:
        is_negative = _NEGATIVE.search(varying) is not None
        has_figure = any(map(str.isdigit, varying))
        return cls(new_words(claim, passage), len(varying.split()), is_negative, has_figure)

    def distance(self, other: Look) -> float:
        """0 for rows that look alike; about 1 for each thing that would tell them apart."""
        return (
            min(abs(self.new - other.new), 3) / 2
            + min(abs(self.length - other.length), 10) / 10
            + (self.is_negative != other.is_negative)
            + (self.has_figure != other.has_figure) / 2
        )
