"""Plain claims, their denials, and what the strategies make of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.kind import Offer, Reading
from mutacon.challenge.swaps import difference, implies, mutations, opposites
from mutacon.english.clauses import child
from mutacon.english.denial import denial, has_given_subject, is_of_every_case, is_one_predicate
from mutacon.english.inflection import lemmas
from mutacon.english.scope import CUES
from mutacon.english.verb_group import VerbGroup
from mutacon.records import ENTAILMENT, Edit

if TYPE_CHECKING:
    from mutacon.english.claim import Claim


class Lexical:
    """`strategies` names those whose contradictions hold with no model to check them."""

    def __init__(self, *, strategies: Sequence[str]) -> None:
        self._strategies = list(strategies)

    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        for claim in reading.claims:
            yield Offer(claim, claim.text, ENTAILMENT, "The passage states this.")
            group = VerbGroup.of(claim)
            if group is None or (edit := denial(group)) is None:
                reading.refusals["cannot_be_denied"] += 1
            else:
                yield from opposites(claim, [edit], *difference(claim, [edit]))
        for claim, _, edits in mutations(reading, self._strategies, rng):
            if not _is_the_point(claim, edits):
                reading.refusals["not_the_point"] += 1
                continue
            yield from opposites(claim, edits, *difference(claim, edits))
            yield from _opposite_denied(claim, edits)


def _is_the_point(claim: Claim, edits: Sequence[Edit]) -> bool:
    """Whether the edit changes what is said of the subject, and nothing in the claim resists it."""
    words = [word for edit in edits for word in claim.sentence.words_under(edit)]
    near = (claim.head, *claim.head.children)
    is_near = all(word in near or word.head in near for word in words)
    # "Failed to record" takes an effort for granted; dates and bounds have kinds of their own.
    is_flip = all(len(edit.new.split()) <= len(edit.old.split()) for edit in edits)
    # "the same as for cars" would become "different from for cars".
    is_flip &= len(words) < 2 or words[-1].nbor().pos_ != "ADP"
    if not is_near or not is_flip or claim.head.lemma_ in CUES["reporting"]:
        return False
    return is_one_predicate(claim) and has_given_subject(claim) and is_of_every_case(claim)


def _opposite_denied(claim: Claim, edits: Sequence[Edit]) -> Iterator[Offer]:
    """ "Sales rose", so they "did not fall"."""
    group = VerbGroup.of(claim)
    if group is None or group.is_negated or len(edits) != 1 or (edit := denial(group)) is None:
        return
    flip, words = edits[0], claim.sentence.words_under(edits[0])
    if words not in ([claim.head], [child(claim.head, "acomp")]) or not flip.new.isalpha():
        return
    if words[0] in group.span:
        bases = lemmas(flip.new.lower(), "VERB")
        if not bases or group.tensed(bases[0]) != flip.new:
            return
        both = [group.edit(group.tensed(bases[0], negated=True))]
    else:
        both = [edit, flip]
    yield Offer(claim, claim.render(both), ENTAILMENT, implies(*difference(claim, both)))
