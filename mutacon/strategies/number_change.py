"""Gives a number that the sentence claims another value, which the rest of it can live with."""

from __future__ import annotations

import calendar
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from random import Random
from typing import TYPE_CHECKING, Any

from mutacon.english.number_claims import DATES, is_claimed
from mutacon.english.numbers import MAGNITUDES, month_number
from mutacon.english.quantities import Quantity, Role, find_quantities
from mutacon.english.sentence import Scope
from mutacon.errors import valid_names
from mutacon.records import Edit

if TYPE_CHECKING:
    from mutacon.english.sentence import Sentence

_ENTITY_TYPES = {
    Role.COUNT: "CARDINAL",
    Role.RANK: "ORDINAL",
    Role.POSITION: "ORDINAL",
    Role.MEASURE: "QUANTITY",
    Role.MONEY: "MONEY",
    Role.PERCENT: "PERCENT",
    **dict.fromkeys((*DATES, Role.DURATION), "DATE"),
}
# What lies between a figure and its conversion: "40 miles (", "$2m (about £", "5 kg / ".
_BEFORE_CONVERSION = re.compile(r"[^()\[,;]{0,24}[(\[][^()\d]{0,14}|[^\d,]{1,10}(/|, or) ?\D?")


@dataclass(frozen=True, slots=True)
class Change:
    """Add or take away `step`, or multiply or divide by `scale`. With neither, change nothing."""

    step: int | None = None
    scale: float | None = None

    def __post_init__(self) -> None:
        if self.step is not None and self.scale is not None:
            raise ValueError("a change has both a step and a scale; set one of them to null")
        if self.step is not None and (type(self.step) is not int or self.step < 1):
            raise ValueError(f"step must be a whole number from 1 up, not {self.step!r}")
        if self.scale is not None and not (
            isinstance(self.scale, int | float) and 1 < self.scale <= 1000
        ):
            raise ValueError(f"scale must be above 1 and at most 1000, not {self.scale!r}")

    def __bool__(self) -> bool:
        return self.step is not None or self.scale is not None

    def values(self, value: Decimal, unit: Decimal) -> tuple[Decimal, Decimal]:
        """A higher and a lower value, each a whole number of `unit`s away."""
        if self.scale is None:
            distance = unit * (self.step or 0)
            return value + distance, value - distance
        scale = Decimal(str(self.scale))
        up = max(round((value * scale - value) / unit), 1)
        down = max(round((value - value / scale) / unit), 1)
        return value + up * unit, value - down * unit


class NumberChange:
    def __init__(
        self, *, changes: Mapping[str, Mapping[str, Any]], approximate_scale: float | None
    ) -> None:
        known = sorted(set(_ENTITY_TYPES.values()))
        for name in changes:
            if name not in known:
                raise ValueError(f"unknown entity type '{name}'. {valid_names(name, known)}")
        self._changes = {name: Change(**(changes.get(name) or {})) for name in known}
        self._approximate = Change(scale=approximate_scale)

    def propose(self, sentence: Sentence, rng: Random) -> Iterator[list[Edit]]:
        quantities = find_quantities(sentence)
        claimed = [quantity for quantity in quantities if is_claimed(sentence, quantity)]
        rng.shuffle(claimed)
        claimed.sort(key=lambda quantity: _doubt(sentence, quantity))
        for quantity in claimed:
            others = [other for other in quantities if other is not quantity]
            if _is_tied(sentence.text, quantity, others):
                continue
            values = [new for new in self._values(quantity) if _fits(quantity, new, others)]
            if _is_lower_implied(quantity):
                values = [new for new in values if new > quantity.numeral.value]
            if values:
                yield _edits(sentence.text, quantity, rng.choice(values), others)

    def _values(self, quantity: Quantity) -> tuple[Decimal, ...]:
        change = self._changes[_ENTITY_TYPES[quantity.role]]
        if change and quantity.is_approximate:
            change = self._approximate
        if not change:
            return ()
        return change.values(quantity.numeral.value, _unit(quantity, change))


def _is_lower_implied(quantity: Quantity) -> bool:
    """Whoever won three titles also won two, and whoever waited for an hour waited for less."""
    if quantity.role is Role.DURATION:
        return quantity.previous in ("for", "spent")
    return quantity.role is Role.COUNT and quantity.numeral.value <= 12


def _unit(quantity: Quantity, change: Change) -> Decimal:
    """The least change that shows. A round number may be rounded: 1,200 is as good as 1,201."""
    numeral = quantity.numeral
    if quantity.role is Role.DECADE:
        return Decimal(100 if numeral.value % 100 == 0 and numeral.value < 2000 else 10)
    if quantity.role in (*DATES, Role.RANK, Role.POSITION) or (
        numeral.value < 20 and not numeral.decimals
    ):
        return Decimal(1)
    if quantity.role is Role.PERCENT:
        return min(numeral.precision, Decimal(5))
    if change.scale is None or numeral.decimals or numeral.in_words or quantity.is_approximate:
        return numeral.precision
    return min(numeral.precision, Decimal(10) ** (int(math.log10(numeral.value)) - 1))


def _doubt(sentence: Sentence, quantity: Quantity) -> int:
    """How far the number is from being an exact figure that the main clause states."""
    is_aside = bool(sentence.scope(quantity.token) & ~Scope.BOUND)
    is_vague = quantity.is_approximate or quantity.role in (Role.DECADE, Role.CENTURY, Role.RANK)
    return 2 * is_aside + is_vague


def _conversion(text: str, figure: Quantity, others: list[Quantity]) -> Quantity | None:
    """The same amount in another unit, in brackets after it."""
    if figure.role not in (Role.MEASURE, Role.MONEY):
        return None
    following = next((other for other in others if other.start > figure.start), None)
    is_converted = following and _BEFORE_CONVERSION.fullmatch(text, figure.end, following.start)
    return following if is_converted else None


def _is_tied(text: str, quantity: Quantity, others: list[Quantity]) -> bool:
    """Whether another number repeats, converts or adds up to this one."""
    value = quantity.numeral.value
    if len(others) > 20:
        return True  # a table, not a sentence
    if any(other.role is quantity.role and other.numeral.value == value for other in others):
        return True
    for other in others:
        if other.start < quantity.start and quantity.role is not Role.YEAR:
            between = text[other.end : quantity.start]
            is_amount = other.role not in DATES and quantity.role not in DATES
            if is_amount and _BEFORE_CONVERSION.fullmatch(between):
                return True
    if (converted := _conversion(text, quantity, others)) is not None:
        has_no_zero = "°" in quantity.after[:1] or quantity.next.startswith("degree")
        return has_no_zero or converted.role is not quantity.role or converted.after[1].isdigit()
    if quantity.role in (Role.DAY, Role.RANK):
        return quantity.role is Role.RANK and any(other.role is Role.RANK for other in others)
    if quantity.role is Role.COUNT and quantity.after[1:2] == ["("]:
        return True
    parts = [other.numeral.value for other in others if other.role is not Role.DAY]
    if any(value in (a + b, abs(a - b)) for a, b in combinations(parts, 2)):
        return True
    alike = [other.numeral.value for other in others if other.role is quantity.role]
    whole = value + sum(alike)
    is_sum = len(alike) > 1 and 2 * max(value, *alike) == whole
    return is_sum or (quantity.role is Role.PERCENT and bool(alike) and 97 <= whole <= 102)


def _fits(quantity: Quantity, new: Decimal, others: list[Quantity]) -> bool:
    """Whether the value is possible, and leaves the sentence's numbers in their order."""
    old, role = quantity.numeral.value, quantity.role
    if new <= 0 or (quantity.numeral.in_words and new >= 100):
        return False
    if (
        new == 1
        and role not in (Role.DAY, Role.PERCENT, Role.POSITION)
        and quantity.next not in MAGNITUDES
    ):
        return False  # "one" and "first" bring other grammar with them
    if new > _ceiling(quantity, others):
        return False
    if role in (Role.YEAR, Role.DECADE, Role.CENTURY):
        return _keeps_chronology(quantity, new, others)
    if role is Role.DAY:
        others = [other for other in others if other.month == quantity.month]
    rivals = (other.numeral.value for other in others if other.role in (role, Role.OTHER))
    return not any(min(old, new) <= rival <= max(old, new) for rival in rivals)


def _ceiling(quantity: Quantity, others: list[Quantity]) -> Decimal | float:
    value = quantity.numeral.value
    if quantity.role is Role.DAY:
        month = month_number(quantity.month or "") or 1
        return calendar.monthrange(2001, month)[1]  # no leap year, so the day is in every year
    if quantity.role is Role.PERCENT and value <= 100:
        shares = sum(other.numeral.value for other in others if other.role is Role.PERCENT)
        return 99 - (shares if shares + value <= 100 else 0)
    if quantity.role is Role.CENTURY:
        return max(value, Decimal(20))
    if quantity.role is Role.DECADE:
        return max(value, Decimal(2010))
    if quantity.role is Role.DURATION and quantity.after[:3] == ["hours", "a", "day"]:
        return 24
    return 7 if quantity.after[:3] == ["days", "a", "week"] else math.inf


def _years(role: Role, value: Decimal) -> tuple[Decimal, Decimal]:
    if role is Role.CENTURY:
        return 100 * value - 100, 100 * value - 1
    return value, value + (9 if role is Role.DECADE else 0)


def _keeps_chronology(date: Quantity, new: Decimal, others: list[Quantity]) -> bool:
    if date.role is not Role.CENTURY and len(str(new)) != len(date.numeral.text):
        return False
    if any((other.month or "")[:3] == "feb" and other.numeral.value == 29 for other in others):
        return False
    swept = (*_years(date.role, date.numeral.value), *_years(date.role, new))
    for other in others:
        if other.role in (Role.YEAR, Role.DECADE, Role.CENTURY):
            first, last = _years(other.role, other.numeral.value)
            if first <= max(swept) and min(swept) <= last:
                return False
    return True


def _edits(text: str, quantity: Quantity, new: Decimal, others: list[Quantity]) -> list[Edit]:
    changed = [(quantity, new)]
    if (converted := _conversion(text, quantity, others)) is not None:
        figure = converted.numeral
        unit = min(figure.precision, Decimal(10) ** max(figure.value.adjusted() - 2, 0))
        changed.append(
            (converted, round(figure.value * new / quantity.numeral.value / unit) * unit)
        )
    return [Edit(q.start, q.end, q.numeral.text, q.numeral.write(value)) for q, value in changed]
