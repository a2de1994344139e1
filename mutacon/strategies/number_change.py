"""Gives a number that the sentence claims another value, which the rest of it can live with."""

from __future__ import annotations

import calendar
import math
from collections.abc import Iterator, Mapping
from decimal import Decimal
from random import Random
from typing import TYPE_CHECKING, Any

from mutacon.english.clauses import auxiliaries
from mutacon.english.frames import governing_verb
from mutacon.english.leaning.figures import conversion, is_free_figure
from mutacon.english.limits import Direction, safe_direction
from mutacon.english.norms import is_stated
from mutacon.english.number_claims import is_claimed, is_quarter
from mutacon.english.numbers import MAGNITUDES, month_number
from mutacon.english.quantities import find_quantities, half_of_day, is_per_period
from mutacon.english.quantity import DATES, Quantity, Role
from mutacon.english.sentence import Reason, Scope
from mutacon.errors import valid_names
from mutacon.records import Edit
from mutacon.strategies.number_values import Change, new_values

if TYPE_CHECKING:
    from mutacon.english.sentence import Sentence

_ENTITY_TYPES = {
    Role.COUNT: "CARDINAL",
    Role.VALUE: "CARDINAL",
    Role.RANK: "ORDINAL",
    Role.POSITION: "ORDINAL",
    Role.MEASURE: "QUANTITY",
    Role.MONEY: "MONEY",
    Role.PERCENT: "PERCENT",
    **dict.fromkeys((*DATES, Role.DURATION, Role.CLOCK, Role.FREQUENCY), "DATE"),
}
_MAY_BE_ONE = (Role.DAY, Role.PERCENT, Role.POSITION, Role.VALUE, Role.CLOCK)
_ONE_MORE_TIME = {"once": "twice", "twice": "three times", "thrice": "four times"}
_SIGNIFICANCE = Decimal("0.05")
_NO_VALUE = Reason("no_other_value", "has no other value that fits the rest of the sentence")
_FORECAST = Reason("forecast", "limits when something will happen, which leaves sooner open")


class NumberChange:
    def __init__(
        self,
        *,
        changes: Mapping[str, Mapping[str, Any]],
        approximate_scale: float | None,
        natural: bool = False,  # absent from the files of 0.1.0, which keep their numbers
    ) -> None:
        known = sorted(set(_ENTITY_TYPES.values()))
        for name in changes:
            if name not in known:
                raise ValueError(f"unknown entity type '{name}'. {valid_names(name, known)}")
        if not isinstance(natural, bool):
            raise ValueError(f"natural must be true or false, not {natural!r}")
        self._changes = {name: Change(**(changes.get(name) or {})) for name in known}
        self._approximate = Change(scale=approximate_scale)
        self._natural = natural

    def propose(self, sentence: Sentence, rng: Random) -> Iterator[list[Edit]]:
        quantities = find_quantities(sentence)
        shuffled = rng.sample(quantities, len(quantities))
        for quantity in sorted(shuffled, key=lambda quantity: _doubt(sentence, quantity)):
            direction = safe_direction(sentence, quantity)
            if direction is None and is_claimed(sentence, quantity):
                direction = Direction.UP if _is_lower_implied(quantity) else Direction.EITHER
            others = [other for other in quantities if other is not quantity]
            if direction is None or not is_free_figure(sentence, quantity, others):
                continue
            if not sentence.require(not _is_forecast(quantity), quantity.token, _FORECAST):
                continue
            values = [
                new
                for new in self._values(sentence.text, quantity)
                if direction.leads(quantity.numeral.value, new)
                and _fits(sentence.text, quantity, new, others)
            ]
            if sentence.require(values, quantity.token, _NO_VALUE):
                yield _edits(sentence.text, quantity, rng.choice(values), others)
        if self._changes[_ENTITY_TYPES[Role.FREQUENCY]]:
            yield from _repetitions(sentence)

    def _values(self, text: str, quantity: Quantity) -> list[Decimal]:
        change = self._changes[_ENTITY_TYPES[quantity.role]]
        if change and quantity.role is Role.CLOCK and quantity.numeral.value == 12:
            is_half = half_of_day(text, quantity.end)
            return [Decimal(1 if is_half else 13)]  # 11 pm is far from 12 pm
        if change and quantity.is_approximate:
            change = self._approximate
        return new_values(quantity, change, natural=self._natural) if change else []


def _repetitions(sentence: Sentence) -> Iterator[list[Edit]]:
    """Turns "once a day" into "twice a day"."""
    words = sentence.words
    for index, word in enumerate(words):
        if word not in _ONE_MORE_TIME or not is_per_period(words[index + 1 : index + 3]):
            continue
        token = sentence.tokens[index]
        is_exact = {"least", "than", "or", "to", "most", "about"}.isdisjoint(words[:index][-1:])
        is_alone = sum(other in (*_ONE_MORE_TIME, "times") for other in words) == 1
        if is_exact and is_alone and is_stated(sentence, token, Scope.OBLIGATION):
            yield [sentence.replace_word(token, _ONE_MORE_TIME[word])]


def _is_lower_implied(quantity: Quantity) -> bool:
    """Whoever won three titles also won two, and whoever waited for an hour waited for less."""
    if quantity.role is Role.DURATION:
        return quantity.previous in ("for", "spent", "lasts", "lasted")
    if quantity.role is Role.FREQUENCY:
        return quantity.next == "times"
    return quantity.role is Role.COUNT and quantity.numeral.value <= 12


def _is_deadline(quantity: Quantity) -> bool:
    """True of "within two weeks", whose unit can lose its plural with no other change."""
    is_plain = quantity.previous == "within" and quantity.next.endswith("s")
    return quantity.role is Role.DURATION and is_plain


def _is_forecast(quantity: Quantity) -> bool:
    """What will happen within 60 days may happen within 30, whereas a rule has one deadline."""
    verb = governing_verb(quantity.token) if _is_deadline(quantity) else None
    return verb is not None and any(word.norm_ == "will" for word in auxiliaries(verb))


def _doubt(sentence: Sentence, quantity: Quantity) -> int:
    """How far the number is from being an exact figure that the main clause states."""
    is_aside = bool(sentence.scope(quantity.token) & ~Scope.BOUND)
    is_aside |= quantity.previous == "="
    is_vague = quantity.is_approximate or quantity.role in (Role.DECADE, Role.CENTURY, Role.RANK)
    return 2 * is_aside + is_vague


def _fits(text: str, quantity: Quantity, new: Decimal, others: list[Quantity]) -> bool:
    """Whether the value is possible, and leaves the sentence's numbers in their order."""
    old, role = quantity.numeral.value, quantity.role
    if quantity.numeral.in_words and new >= 100:
        return False
    if role is Role.CLOCK and half_of_day(text, quantity.end) and not 1 <= new <= 11:
        return False  # 12 would change the half of the day
    may_be_one = role in _MAY_BE_ONE or quantity.next in MAGNITUDES or _is_deadline(quantity)
    if abs(new) == 1 and not (may_be_one or is_quarter(quantity)):
        return False  # "one" and "first" bring other grammar with them
    if abs(new) > _ceiling(quantity, others):
        return False
    if any(edit.old == edit.new for edit in _edits(text, quantity, new, others)):
        return False  # its conversion is too coarse to follow
    if role in (Role.YEAR, Role.DECADE, Role.CENTURY):
        return _keeps_chronology(quantity, new, others)
    if quantity.before[-2:] == ["p", "="] and min(old, new) <= _SIGNIFICANCE <= max(old, new):
        return False
    if role is Role.DAY:
        others = [other for other in others if other.month in (quantity.month, None)]
    low, high = sorted(value * quantity.amount / old if old else value for value in (old, new))
    rivals = [other for other in others if other.role in (role, Role.OTHER)]
    return not any(
        low <= rival.amount <= high or min(old, new) <= rival.numeral.value <= max(old, new)
        for rival in rivals
    )


def _ceiling(quantity: Quantity, others: list[Quantity]) -> Decimal | float:
    value = abs(quantity.numeral.value)
    if quantity.role is Role.DAY:
        month = month_number(quantity.month or "") or 1
        return calendar.monthrange(2001, month)[1]  # no leap year, so the day is in every year
    if quantity.role is Role.PERCENT and value <= 100:
        shares = sum(other.numeral.value for other in others if other.role is Role.PERCENT)
        return 99 - (shares if shares + value <= 100 else 0)
    if quantity.role is Role.VALUE:  # a correlation, or a mark out of 5, 10 or 100
        return next((top for top in (Decimal("0.999"), 5, 10, 100) if value <= top), math.inf)
    if quantity.role is Role.CENTURY:
        return max(value, Decimal(20))
    if quantity.role is Role.DECADE:
        return max(value, Decimal(2010))
    if quantity.role is Role.CLOCK:
        return 23
    if is_quarter(quantity):
        return 4
    if abs(quantity.amount) >= 1000 * value and 0 < value < 1000:
        return 999  # beyond that, a writer turns to the next magnitude
    if quantity.after[1] in ("a", "per"):
        return {("hours", "day"): 24, ("days", "week"): 7}.get(
            (quantity.next, quantity.after[2]), math.inf
        )
    return math.inf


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
    if (converted := conversion(text, quantity, others)) is not None:
        figure = converted.numeral
        unit = min(figure.precision, Decimal(10) ** max(figure.value.adjusted() - 2, 0))
        changed.append(
            (converted, round(figure.value * new / quantity.numeral.value / unit) * unit)
        )
    edits = [Edit(q.start, q.end, q.numeral.text, q.numeral.write(value)) for q, value in changed]
    if new == 1 and _is_deadline(quantity):
        end = quantity.end + 1 + len(quantity.next)
        unit_of_time = text[quantity.end + 1 : end]
        edits.append(Edit(quantity.end + 1, end, unit_of_time, unit_of_time[:-1]))
    return edits
