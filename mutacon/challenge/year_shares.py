"""A part of a year holds anything up to the year's total: one wording fits every label."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import CUES, amount_slots, amounts_of
from mutacon.challenge.kind import Offer
from mutacon.challenge.other_years import is_one_deed
from mutacon.challenge.slot import Phrase, vary
from mutacon.challenge.values import ANYTHING, span
from mutacon.english.clauses import is_past
from mutacon.english.numbers import YEAR_PATTERN
from mutacon.english.quantities import Role
from mutacon.records import Edit

if TYPE_CHECKING:
    from mutacon.english.claim import Claim

_WHOLE_YEAR = re.compile(
    r"\b(?i:in|for|during) "
    rf"(?=(?:fiscal (?:year )?|the (?:fiscal )?year ended \w+ \d+,? )?{YEAR_PATTERN}\b)"
)
_PARTS = ("the first half of ", "the second half of ")


def shares_of_year(claim: Claim, rng: Random) -> Iterator[Offer]:
    amounts, sentence = amounts_of(claim), claim.sentence
    if len(amounts) != 1 or amounts[0].side or amounts[0].role is not Role.MONEY:
        return
    lemmas = {word.lemma_.lower() for word in claim.tokens}
    if lemmas.isdisjoint(CUES["adding_up"]) or not lemmas.isdisjoint(CUES["not_adding_up"]):
        return
    if not is_past(claim.head) or not CUES["part_of_a_year"].isdisjoint(claim.passage.lemmas):
        return
    part = rng.choice(_PARTS)
    places = (Edit(m.end(), m.end(), "", part) for m in _WHOLE_YEAR.finditer(sentence.text))
    edits = [edit for edit in places if claim.covers([edit])]
    if len(edits) != 1 or len(re.findall(YEAR_PATTERN, claim.text)) != 1:
        return
    if is_one_deed(claim) or not amount_slots(claim):
        return
    ((amount, slot),) = amount_slots(claim)
    limits = [*amount.marks(1)[:1], *amount.marks(-1, amount.number * 2 / 3)[:1]]
    claimed = [amount.phrase(side, n) for n in limits for side in ("more than", "less than")]
    some = replace(slot, told=Phrase(amount.text, (span(0, amount.number),)), room=ANYTHING)
    yield from vary(some, claimed, write=lambda words: claim.render([slot.edit(words), *edits]))
