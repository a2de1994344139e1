"""A weaker claim follows from the passage, so to deny it contradicts the passage."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mutacon.challenge.kind import Offer
from mutacon.challenge.swaps import implies, rules_out
from mutacon.english.cores import core, listed
from mutacon.english.denial import denial
from mutacon.english.verb_group import VerbGroup
from mutacon.records import CONTRADICTION, ENTAILMENT

if TYPE_CHECKING:
    from mutacon.english.claim import Claim


def weakenings(claim: Claim) -> Iterator[Offer]:
    if (short := core(claim)) is not None:
        yield from _weaker(claim, short)
    for one, first in listed(claim):
        yield from _weaker(claim, one)
        if first.nbor(-1) == claim.head:
            only = one.render([claim.sentence.insert_before(first, "only")])
            yield Offer(claim, only, CONTRADICTION, rules_out(claim.text, "only"))


def _weaker(claim: Claim, weak: Claim) -> Iterator[Offer]:
    yield Offer(claim, weak.text, ENTAILMENT, implies(claim.text, weak.text))
    group = VerbGroup.of(weak)
    if group is not None and (edit := denial(group)) is not None:
        denied = weak.render([edit])
        yield Offer(claim, denied, CONTRADICTION, rules_out(claim.text, denied))
