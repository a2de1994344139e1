"""A sentence that is added after a claim's own, and says more of it: "This took six weeks"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.challenge.kind import Offer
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
    if claim.shape != "main" or not sentence.typed.text.rstrip().endswith("."):
        return False
    left_out = (w for w in without_brackets(sentence) if not (claim.has(w) or w.is_punct))
    if any(word.pos_ not in ("ADV", "DET", "PRON") for word in left_out):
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
