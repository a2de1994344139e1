"""A claim about something else, worded like the claims of the other two labels."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import amount_slots, amounts_of
from mutacon.challenge.swaps import called_untrue
from mutacon.english.denial import denial
from mutacon.english.verb_group import VerbGroup

if TYPE_CHECKING:
    from mutacon.english.claim import Claim
    from mutacon.records import Edit


def variants(claim: Claim, change: Edit, rng: Random) -> Iterator[str]:
    """The changed claim and its denial, or the changed claim with a bound for its one amount.

    With the passage's own figure, it would read as a misquotation, and so as false.
    """
    amounts = amounts_of(claim)
    if not amounts:
        yield claim.render([change])
        group = VerbGroup.of(claim)
        # Denied, a list would deny the passage's own members too.
        is_list = not claim.words.isdisjoint(("and", "or", "well"))
        if group is not None and not is_list and (negation := denial(group)) is not None:
            yield claim.render([change, negation])
        if not is_list and (untrue := called_untrue(claim, claim.render([change]), rng)):
            yield untrue
    for amount, slot in amount_slots(claim) if len(amounts) == 1 else ():
        for mark in amount.marks(rng.choice((-1, 1)))[:1]:
            bound = amount.phrase(rng.choice(("more than", "less than")), mark)
            yield claim.render([change, slot.edit(bound.text)])
