"""What holds now need not always have held: "has always", "has not always", "no longer"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mutacon.challenge.kind import Offer
from mutacon.challenge.swaps import says
from mutacon.english.clauses import auxiliaries, child
from mutacon.english.denial import WORDS, denial
from mutacon.english.inflection import inflect
from mutacon.english.places import is_plain_text
from mutacon.english.restating import restated
from mutacon.english.scope import CUES
from mutacon.english.topics import is_of_an_example, topic_of
from mutacon.english.verb_group import VerbGroup
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL

if TYPE_CHECKING:
    from mutacon.english.claim import Claim
    from mutacon.records import Edit

_ONLY_NOW = "The passage says how things stand, and not how they stood before."
_STILL = "The passage says that this holds now."
_MAX_WORDS = 20
_TIMED = WORDS["timed"] | CUES["conditional"] | CUES["occasional"] | WORDS["universal"]


def durations(claim: Claim) -> Iterator[Offer]:
    group = VerbGroup.of(claim)
    if group is None or not _is_standing(group):
        return
    always, not_always = _perfect(group, "always"), _perfect(group, "not always")
    if group.is_negated:
        # "Is not" rules out "has always been", and leaves "has never been" open.
        why = "The passage says that this does not hold now."
        yield Offer(claim, claim.render([always]), CONTRADICTION, why)
        yield Offer(claim, claim.render([_perfect(group, "never")]), NEUTRAL, _ONLY_NOW)
        return
    ended = group.edit(group.with_adverb("no longer"))
    yield Offer(claim, claim.render([ended]), CONTRADICTION, _STILL)
    if group.has_actor:
        yield Offer(claim, claim.render([_perfect(group, "never")]), CONTRADICTION, _STILL)
    if not claim.passage.words.keys().isdisjoint(WORDS["changed"]):
        return
    for claimed, other in ((always, not_always), (not_always, always)):
        text = claim.render([claimed])
        yield Offer(claim, text, NEUTRAL, _ONLY_NOW)
        if _is_whole_sentence(group):
            yield Offer(claim, text, ENTAILMENT, says(claimed.new), restated(claim, [claimed]))
            yield Offer(claim, text, CONTRADICTION, says(other.new), restated(claim, [other]))


def _perfect(group: VerbGroup, adverb: str) -> Edit:
    return group.edit(f"{group.tensed('have')} {adverb} {inflect(group.lemma, 'VBN')}")


def _is_standing(group: VerbGroup) -> bool:
    """A state or a practice in the simple present, which the claim ties to no time or case."""
    claim, head = group.claim, group.claim.head
    if group.is_past or group.is_modal or head.lemma_ not in WORDS["lasting"]:
        return False
    is_simple = all(word.lemma_ == "do" or word.dep_ == "auxpass" for word in auxiliaries(head))
    if not is_simple or len(claim.tokens) > _MAX_WORDS or claim.words & _TIMED:
        return False
    if any(w.like_num or w.lemma_.lower() in WORDS["in_view"] for w in claim.tokens):
        return False
    if child(head, "advcl", "ccomp") in claim.tokens or claim.parts[0] != claim.subject.left_edge.i:
        return False
    if is_of_an_example(claim) or any(word.tag_ in ("JJS", "RBS") for word in claim.tokens):
        return False
    if any(word.dep_ == "relcl" for word in claim.tokens) or child(head, "attr") in claim.tokens:
        return False  # what a thing is, it has no history of being
    is_place = claim.subject.ent_type_ == "GPE" and len(claim.subject) > 2
    if topic_of(claim.passage) not in ("money", "terms", "code") and not is_place:
        return False  # it may be a law of nature
    is_anyone = claim.subject.lower_ in ("you", "it") or claim.subject.left_edge.lower_ in (
        "a",
        "an",
    )
    return not is_anyone and denial(group) is not None


def _is_whole_sentence(group: VerbGroup) -> bool:
    """Whether the sentence has no other tensed verb that the perfect would leave behind."""
    claim = group.claim
    is_alone = claim.shape == "main" and child(claim.head, "conj", "advcl") is None
    is_alone &= {"which", ":"}.isdisjoint(claim.sentence.words)
    return is_alone and is_plain_text(claim, group.span)
