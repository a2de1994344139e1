"""Turns "There was no difference" into "There was a difference", and back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english.clauses import child
from mutacon.english.denial import WORDS, is_of_every_case, is_one_predicate
from mutacon.english.polarity import CUES as POLARITY
from mutacon.english.scope import CUES

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim
    from mutacon.records import Edit

_CLASHING = CUES["negative"] | CUES["conditional"] | CUES["possibility"] | CUES["existential"]
_CLASHING |= POLARITY["needs_negative"] | POLARITY["needs_positive"] | WORDS["focusing"] | {"or"}


def existence_flip(claim: Claim) -> Edit | None:
    noun = _what_exists(claim)
    if noun is None or not is_one_predicate(claim) or not is_of_every_case(claim):
        return None
    first, sentence = noun.left_edge, claim.sentence
    if any(word.lower_ in _CLASHING or word.like_num for word in claim.tokens if word != first):
        return None
    if not claim.has(first) or not claim.has(noun) or child(noun, "conj") is not None:
        return None
    is_counted = noun.lemma_ in WORDS["countable"]
    if first.lower_ == "no" and first.head == noun:
        if noun.tag_ == "NNS":
            return sentence.delete(first)
        return sentence.replace(first, "a") if is_counted else None
    is_bare = all(word == first or word.lower_ in WORDS["measurable"] for word in noun.lefts)
    if first.lower_ in ("a", "an") and is_counted and is_bare and not child(noun, "relcl", "acl"):
        return sentence.replace(first, "no")
    return None


def _what_exists(claim: Claim) -> Token | None:
    """The noun of "there is X" and "X was found", or the object of "found X" and "had X"."""
    head = claim.head
    if claim.subject.dep_ == "expl":
        return child(head, "attr")
    if head.lemma_ not in WORDS["finding"]:
        return None
    return claim.subject if claim.subject.dep_ == "nsubjpass" else child(head, "dobj")
