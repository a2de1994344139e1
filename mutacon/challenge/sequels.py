"""A sentence that is added after a claim's own, and says more of it: "This took six weeks"."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from mutacon.challenge.dates import CUES
from mutacon.challenge.kind import Offer
from mutacon.challenge.slot import Phrase, verdict
from mutacon.challenge.values import label
from mutacon.english.clauses import child, children, is_finite
from mutacon.english.cutting.stretches import without_brackets
from mutacon.english.denial import WORDS
from mutacon.english.places import Direction
from mutacon.records import Edit, Label

if TYPE_CHECKING:
    from mutacon.english.claim import Claim

_POINTERS = WORDS["leaning"] | {"it", "they", "its", "their", "them", "that", "for"}
_POINTERS -= {"also", "there", "however", "additionally", "additional", "another", "further"}
_LONGEST = 32
_OPENING = 4  # words of the next sentence, among which a pointer would take up the added one


def takes_a_sequel(claim: Claim) -> bool:
    """Whether "this" after its sentence can only mean the claim, and parts no two sentences."""
    sentence, passage = claim.sentence, claim.passage
    is_own = claim.shape in ("main", "conjunct") or claim.head.dep_ == "ROOT"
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


def with_sequel(claim: Claim, sequel: str, hypothesis: str, found: Label, why: str) -> Offer:
    extent = claim.passage.extent(claim.sentence)
    edit = Edit(extent.end, extent.end, "", f" {sequel}")
    return Offer(claim, hypothesis, found, why, (edit,), (extent,))


def can_be_continued(claim: Claim) -> bool:
    """Whether ", and this ..." can also follow the claim."""
    if len(claim.parts) > _LONGEST or claim.text[-2] in '"”' or child(claim.head, "ccomp"):
        return False
    if any(map(claim.has, children(claim.head, "conj", "dep", "parataxis"))):
        return False
    return claim.words.isdisjoint(CUES["not_of_a_whole_act"]) and takes_a_sequel(claim)


def continued(
    claim: Claim, in_claim: str, claimed: Phrase, in_passage: str, told: Iterable[Phrase]
) -> Iterator[Offer]:
    """One value in the `{}` of `in_claim`, against each of the others in that of `in_passage`."""
    hypothesis = f"{claim.text.removesuffix('.')}, {in_claim.format(claimed.text)}."
    for phrase in told:
        found = label(phrase.value, claimed.value, Direction.UP, is_single=True)
        if found is not None:
            why = f"The passage says “{phrase.text}”, {verdict(found, claimed.text)}."
            yield with_sequel(claim, in_passage.format(phrase.text), hypothesis, found, why)


def adds_a_sentence(edits: Iterable[Edit]) -> bool:
    return any(not edit.old and edit.new.endswith(".") for edit in edits)
