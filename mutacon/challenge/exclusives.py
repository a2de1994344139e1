"""Claims with "only": open where the passage names one case and rules out no other."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mutacon.challenge.kind import Offer
from mutacon.english.clauses import child, is_finite, is_passive, marker
from mutacon.english.denial import WORDS, has_given_subject, is_of_every_case, is_one_predicate
from mutacon.english.participants import kinds_of
from mutacon.english.polarity import CUES as POLARITY
from mutacon.english.restating import is_said_once
from mutacon.english.scope import CUES
from mutacon.english.verb_group import VerbGroup
from mutacon.records import NEUTRAL

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim

_CLASHING = CUES["negative"] | CUES["existential"] | POLARITY["needs_positive"] | WORDS["focusing"]
_CLASHING |= {"all", "every", "each", "any", "than", "but", "exclusively", "solely", "such"}


def exclusives(claim: Claim) -> Iterator[Offer]:
    group = VerbGroup.of(claim)
    if group is None or claim.words & _CLASHING or not is_one_predicate(claim):
        return
    if not has_given_subject(claim) or not is_of_every_case(claim) or child(claim.head, "ccomp"):
        return
    # Where the sentence goes on, it may name a second case.
    is_whole = not any(
        word.lower_ in ("also", "and", "or", "too", "well", "like") and not claim.has(word)
        for word in claim.sentence.tokens
    )
    if group.is_past or not is_whole or not is_said_once(claim):
        return
    for first in filter(None, (_kind(group), _case(group))):
        text = claim.render([claim.sentence.insert_before(first, "only")])
        yield Offer(claim, text, NEUTRAL, "The passage names this case, but rules out no other.")


def _kind(group: VerbGroup) -> Token | None:
    """The start of a subject that names one kind among others: "annual plans"."""
    claim = group.claim
    noun, first = claim.subject, claim.subject.left_edge
    is_kind = noun.tag_ == "NNS" and first.pos_ in ("NOUN", "ADJ") and claim.parts[0] == first.i
    is_narrowed = noun.n_lefts + noun.n_rights > 0 or "person" in kinds_of(noun)
    is_rule = group.lemma in ("can", "may", "will") or (
        group.lemma == "be" and is_passive(claim.head) and "person" in kinds_of(noun)
    )
    is_bound = bool(claim.words & {"their", "they", "them"})
    if not (is_kind and is_narrowed and is_rule) or is_bound or noun.lemma_ in WORDS["relational"]:
        return None
    return first if claim.has(noun) and child(noun, "conj") is None else None


def _case(group: VerbGroup) -> Token | None:
    """The start of a closing phrase that says when, how or what for."""
    claim, head = group.claim, group.claim.head
    for word in head.rights:
        first = word.left_edge
        if not claim.has(first) or word.right_edge.i < max(claim.indexes):
            continue
        if first.nbor(-1).pos_ in ("ADV", "PUNCT", "CCONJ") or not claim.has(first.nbor(-1)):
            continue
        if any(is_finite(verb) for verb in head.doc[head.i + 1 : first.i] if verb.pos_ == "VERB"):
            continue
        is_condition = word.dep_ == "advcl" and marker(word) in ("if", "when")
        is_way = word.lower_ == "by" and child(word, "pcomp") and group.lemma == "can"
        is_use = head.lemma_ in WORDS["using"] and (child(head, "dobj") or is_passive(head))
        is_purpose = is_use and (first.tag_ == "TO" or word.lower_ == "for") and not group.is_modal
        if (
            (is_condition and head.lemma_ not in ("be", "begin", "start", "end"))
            or is_way
            or is_purpose
        ):
            return first
    return None
