"""A sentence that is added after a claim's own, and says more of it: "This took six weeks"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.challenge.kind import Offer
from mutacon.english.clauses import is_finite
from mutacon.english.cutting.stretches import without_brackets
from mutacon.english.denial import WORDS
from mutacon.records import Edit, Label

if TYPE_CHECKING:
    from mutacon.english.claim import Claim

_POINTERS = WORDS["leaning"] | {"it", "they", "its", "their", "them", "that", "for", "but"}
_POINTERS -= {"also", "there"}
_OPENING = 4  # words of the next sentence, among which a pointer would take up the added one


def takes_a_sequel(claim: Claim) -> bool:
    """Whether "this" after its sentence can only mean the claim, and parts no two sentences."""
    sentence, passage = claim.sentence, claim.passage
    is_own = claim.shape == "main" or claim.head.dep_ == "ROOT"
    if not is_own or not sentence.typed.text.rstrip().endswith("."):
        return False
    later = (w for w in without_brackets(sentence) if w.i > claim.head.i and not claim.has(w))
    if any(is_finite(word) or word.text in ":;" for word in later):
        return False
    following = passage.sentences[passage.index(sentence) + 1 :][:1]
    return all(
        _POINTERS.isdisjoint(each.words[:_OPENING]) and not each.text[0].islower()
        for each in following
    )


def with_sequel(claim: Claim, sequel: str, hypothesis: str, label: Label, why: str) -> Offer:
    extent = claim.passage.extent(claim.sentence)
    edit = Edit(extent.end, extent.end, "", f" {sequel}")
    return Offer(claim, hypothesis, label, why, (edit,), (extent,))
