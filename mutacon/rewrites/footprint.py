"""Measures a change as word overlap sees it."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

_WORD = re.compile(r"\w+|\S")


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


class Footprint(NamedTuple):
    """What a change looks like to a model that only compares the words of two sentences."""

    added: int
    removed: int
    growth: int
    new_bigrams: int

    @classmethod
    def of(cls, words: list[str], changed_text: str) -> Footprint:
        changed = words_in(changed_text)
        old, new = set(words), set(changed)
        new_bigrams = set(pairwise(changed)).difference(pairwise(words))
        return cls(len(new - old), len(old - new), len(changed) - len(words), len(new_bigrams))

    def distance(self, other: Footprint) -> int:
        """A square holds each pair in both directions, so adding a word looks like removing one."""
        words = min(
            abs(self.added - added) + abs(self.removed - removed) + abs(self.growth - growth)
            for added, removed, growth in (other[:3], (other.removed, other.added, -other.growth))
        )
        # One bigram more or less only says that the change is at an end of the sentence.
        return words + max(abs(self.new_bigrams - other.new_bigrams) - 1, 0)
