"""A date or an amount against a bound: "in 1824" is "before 1830"."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from mutacon.challenge.amount_slots import amount_slots
from mutacon.challenge.amounts import Amount
from mutacon.challenge.dates import Date, dates_of
from mutacon.challenge.kind import Offer, Reading
from mutacon.challenge.slot import Phrase, Slot, vary
from mutacon.english.places import Direction

_TIME_SIDES = ("before", "after")
_AMOUNT_SIDES = (
    ("more than", "less than"),
    ("more than", "less than"),
    ("at least", "no more than"),
)


class Bound:
    def __init__(self, *, max_years: int) -> None:
        if type(max_years) is not int or max_years < 2:
            raise ValueError(f"max_years must be a whole number from 2 up, not {max_years!r}")
        self._max_years = max_years

    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        for claim in reading.claims:
            for date in dates_of(claim):
                reading.refusals.update(date.slot.limits)
                yield from self._dated(date, rng)
            for amount, slot in amount_slots(claim):
                reading.refusals.update(slot.limits)
                if slot.direction is Direction.UP and amount.takes_a_bound:
                    yield from _measured(amount, slot, rng)

    def _dated(self, date: Date, rng: Random) -> Iterator[Offer]:
        if date.length > 10:
            return
        # A neutral bound on a year needs a month, so some bounds of the other labels take one too.
        with_month = 0 if date.era else rng.choice((-1, 0, 1))
        for way in (-1, 1):
            edge = date.year + (date.length - 1) * (way > 0)
            step = rng.randint(2, self._max_years)
            while step > 2 and not date.has_room_for(edge + 2 * way * step):
                step -= 1
            limit, beyond = edge + way * step, edge + way * (step + rng.randint(2, step))
            if not date.can_name(limit):
                continue
            month = rng.randint(1, 12) if way == with_month else 0
            retold: list[Phrase] = []
            if date.can_name(beyond):
                retold.append(date.phrase("in", beyond, date.month or 0, min(date.day or 0, 28)))
                retold += [date.phrase(side, y) for side in _TIME_SIDES for y in (edge, beyond)]
            claimed = [date.phrase(side, limit, month) for side in _TIME_SIDES]
            yield from vary(date.slot, claimed, retold)


def _measured(amount: Amount, slot: Slot, rng: Random) -> Iterator[Offer]:
    for way in (-1, 1):
        marks, behind = amount.marks(way), amount.marks(-way)[:1]
        if not marks:
            continue
        claimed = [amount.phrase(side, marks[0]) for side in rng.choice(_AMOUNT_SIDES)]
        retold = [amount.phrase("", mark) for mark in marks[1:2]]
        for mark in (*behind, *marks[1:2]):
            retold += [amount.phrase(side, mark) for side in ("more than", "less than")]
        if amount.side:
            claimed.append(amount.claimed(marks[0]))
        yield from vary(slot, claimed, retold)
