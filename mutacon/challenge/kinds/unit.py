"""The same amount in another unit: "two weeks" is "14 days"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from random import Random

from mutacon.challenge.amount_slots import amount_slots, amounts_of
from mutacon.challenge.amounts import Amount, meaning
from mutacon.challenge.kind import Offer, Reading
from mutacon.challenge.slot import Phrase, Slot, vary
from mutacon.challenge.timespans import timespans
from mutacon.english.inflection import inflect
from mutacon.english.places import Direction
from mutacon.english.quantities import Role
from mutacon.records import LexiconRow

# Made-up spans of time fit so many claims that they would crowd out the passages' own amounts.
_SHARE_OF_TIMESPANS = 0.4
_FRACTIONS = {
    "a tenth": Decimal(10),
    "a fifth": Decimal(20),
    "a quarter": Decimal(25),
    "a third": Decimal("33.3"),
    "half": Decimal(50),
    "two thirds": Decimal("66.7"),
    "three quarters": Decimal(75),
}


@dataclass(frozen=True, slots=True)
class Conversion:
    """One `unit` is `size` of `into`. People convert no more than `most` of the larger one."""

    unit: str
    into: str
    size: Decimal
    most: Decimal
    is_larger: bool

    def words(self, number: Decimal) -> str | None:
        """`number` of the unit in the other one, if that comes out whole."""
        new = number * self.size if self.is_larger else number / self.size
        if new % 1 or (number if self.is_larger else new) > self.most:
            return None
        is_symbol = len(self.into) <= 2
        return f"{int(new):,} {self.into if new == 1 or is_symbol else inflect(self.into, 'NNS')}"


class Unit:
    def __init__(self, *, lexicons: Sequence[LexiconRow]) -> None:
        self._conversions: dict[str, list[Conversion]] = {}
        for row in lexicons:
            try:
                large, small = row.cells["large"], row.cells["small"]
                size, most = Decimal(row.cells["size"]), Decimal(row.cells["most"])
            except (KeyError, InvalidOperation):
                raise row.error(
                    "a row needs `large`, `small`, and numbers in `size` and `most`"
                ) from None
            if not (size.is_finite() and most.is_finite() and size > 1):
                raise row.error("`size` must be above 1, and `most` a number")
            for unit, into in ((large, small), (small, large)):
                conversion = Conversion(unit, into, size, most, is_larger=unit == large)
                self._conversions.setdefault(unit, []).append(conversion)

    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        for claim in reading.claims:
            if rng.random() < _SHARE_OF_TIMESPANS:
                yield from timespans(claim, rng, converted=True)
            for amount, slot in amount_slots(claim):
                is_alone = sum(each.role is amount.role for each in amounts_of(claim)) == 1
                if not is_alone or not claim.words.isdisjoint(("age", "aged", "old")):
                    continue
                if amount.factor >= 10**6:
                    yield from _written_out(amount, slot, rng)
                elif amount.role is Role.PERCENT:
                    yield from _as_fraction(amount, slot)
                elif not amount.size and claim.subject.lemma_ != amount.scale[1]:
                    for conversion in self._conversions.get(amount.scale[1], ()):
                        yield from _converted(amount, slot, conversion, rng)


def _in_kind(amount: Amount, words: str, number: Decimal) -> Phrase:
    """With the amount's own "about" or "more than"."""
    lead = amount.text[: amount.quantity.start - amount.start].removesuffix(amount.sign)
    return Phrase(lead + words, meaning(amount.side, number))


def _retold(amount: Amount, other: Decimal) -> list[Phrase]:
    """The other amount, and bounds that hold both."""
    low, high = sorted((amount.number, other))
    bounds = [amount.phrase("more than", mark) for mark in amount.marks(-1, low)[:1]]
    bounds += [amount.phrase("less than", mark) for mark in amount.marks(1, high)[:1]]
    return [amount.phrase("", other), *bounds]


def _pairs(amount: Amount, slot: Slot, claimed: dict[Decimal, str]) -> Iterator[Offer]:
    """`claimed` holds the amount's own number and at most one more, each in the other unit."""
    if amount.side or slot.direction is not Direction.UP:
        # Only the same value is safe, so the readings of "about" need not agree.
        same = _in_kind(amount, claimed[amount.number], amount.number)
        own = Phrase(amount.text, same.value[:1])
        yield from vary(replace(slot, told=own), [same._replace(value=own.value)])
        return
    phrases = [Phrase(words, amount.claimed(number).value) for number, words in claimed.items()]
    others = [number for number in claimed if number != amount.number]
    yield from vary(slot, phrases, _retold(amount, others[0]) if others else ())


def _converted(amount: Amount, slot: Slot, conversion: Conversion, rng: Random) -> Iterator[Offer]:
    words = conversion.words(amount.number)
    if words is None:
        return
    step = 1 if conversion.is_larger else conversion.size
    other = amount.number + step * rng.randint(1, 2)
    claimed = {amount.number: words}
    if other_words := conversion.words(other):
        claimed[other] = other_words
    yield from _pairs(amount, slot, claimed)


def _written_out(amount: Amount, slot: Slot, rng: Random) -> Iterator[Offer]:
    """The wrong figure is a slip of one place, or a neighbour."""
    if amount.number % 1 or amount.number >= 10**9:
        return
    slips = filter(amount.can_say, (amount.number * 10, amount.number / 10))
    others = [*slips, *amount.marks(1)[1:2]]
    numbers = (amount.number, *rng.sample(others, min(len(others), 1)))
    claimed = {n: f"{amount.sign}{int(n):,}{amount.unit}" for n in numbers}
    yield from _pairs(amount, slot, claimed)


def _as_fraction(amount: Amount, slot: Slot) -> Iterator[Offer]:
    """ "68% of patients" is "more than half of patients"."""
    is_share = slot.claim.sentence.text.startswith(" of ", amount.end) and amount.number < 100
    if not is_share or slot.direction is not Direction.UP:
        return
    clear = {name: size for name, size in _FRACTIONS.items() if abs(size - amount.number) >= 3}
    name = min(clear, key=lambda name: abs(clear[name] - amount.number))
    size = clear[name]
    claimed = [Phrase(f"{side} {name}", meaning(side, size)) for side in ("more than", "less than")]
    other = (size + (6 if size > amount.number else -6)).to_integral_value()
    yield from vary(slot, claimed, _retold(amount, other))
