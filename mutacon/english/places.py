"""What may be done at a place in a claim: widen it, narrow it, or change it in the passage."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import Enum
from typing import TYPE_CHECKING

from mutacon.english.claim import Claim
from mutacon.english.clauses import child
from mutacon.english.cutting.stretches import WORDS
from mutacon.english.passage import touches_code
from mutacon.english.polarity import has_definite_subject
from mutacon.english.scope import Scope

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


class Direction(Enum):
    UP = "up"  # a wider value follows: "opened in 1824", so "in the 1820s"
    DOWN = "down"  # a narrower value follows: "did not open in the 1820s", so not "in 1824"
    NEITHER = "neither"


def direction(claim: Claim, word: Token, ignoring: Iterable[Token] = ()) -> Direction:
    """Which way inferences run at this word, if the words in `ignoring` are left aside.

    Only the claim's own words count: an "if" in another clause of the sentence does not.
    """
    aside = {word.i, *(token.i for token in ignoring)}
    found = [
        trigger
        for trigger in claim.sentence.triggers(word)
        if trigger.source not in aside and (trigger.source < 0 or trigger.source in claim.indexes)
    ]
    if any(_is_restricted(above, aside) for above in (word, *word.ancestors) if claim.has(above)):
        return Direction.NEITHER
    if not found:
        return Direction.UP
    negative = child(claim.head, "neg")
    is_denied = negative is not None and found == [(Scope.NEGATED, negative.i)]
    is_plain = word.i > claim.head.i and has_definite_subject(claim.head)
    is_plain &= claim.words.isdisjoint(("until", "till", "all", "every", "because", "only"))
    return Direction.DOWN if is_denied and is_plain else Direction.NEITHER


def _is_restricted(head: Token, aside: set[int]) -> bool:
    """Whether "all", "only", "the first" or a superlative reaches what hangs on this word."""
    limits = WORDS["universal"] - {"always"} | {"only", "first", "last", "sole", "few", "solely"}
    return any(
        word.i not in aside and (word.lower_ in limits or word.tag_ in ("JJS", "RBS"))
        for word in head.lefts
    )


def is_stated_once(claim: Claim, part: Token | Span) -> bool:
    """Whether these words stand nowhere else in the passage."""
    pattern = re.compile(rf"(?<!\w){re.escape(part.text)}(?!\w)", re.IGNORECASE)
    return sum(len(pattern.findall(other.text)) for other in claim.passage.sentences) == 1


def can_edit(claim: Claim, part: Token | Span) -> bool:
    """Whether the passage states this once, as plain text that an edit can replace."""
    return is_stated_once(claim, part) and is_plain_text(claim, part)


def is_plain_text(claim: Claim, part: Token | Span) -> bool:
    """False of code, and of words with a footnote mark or markup among them."""
    sentence = claim.sentence
    edits = [sentence.replace(part, "")]
    return not touches_code(sentence, edits) and sentence.typed.restore(edits) is not None
