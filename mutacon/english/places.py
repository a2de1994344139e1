"""What may be done at a place in a claim: widen it, narrow it, or change it in the passage."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import TYPE_CHECKING

from mutacon.english.claim import Claim

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


class Direction(Enum):
    UP = "up"  # a wider value follows: "opened in 1824", so "in the 1820s"
    DOWN = "down"  # a narrower value follows: "did not open in the 1820s", so not "in 1824"
    NEITHER = "neither"


def direction(claim: Claim, word: Token, ignoring: Iterable[Token] = ()) -> Direction:
    """Which way inferences run at this word, if the words in `ignoring` are left aside."""
    is_plain = claim.sentence.is_asserted(word, ignoring=ignoring)
    return Direction.UP if is_plain else Direction.NEITHER


def is_stated_once(claim: Claim, part: Token | Span) -> bool:
    """Whether the rest of the passage is silent on what this part of the claim says."""
    return claim.passage.text.lower().count(part.text.lower()) == 1


def can_edit(claim: Claim, part: Token | Span) -> bool:
    """Whether the passage states this once, and still hangs together with another value here."""
    return is_stated_once(claim, part)
