"""Reads amounts with their signs, units and bounds, and writes others like them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from mutacon.challenge.slot import Phrase
from mutacon.challenge.values import INFINITY, Value, above, below, exactly, span
from mutacon.english.numbers import MAGNITUDES, Numeral, spell
from mutacon.english.quantities import CUES, Quantity, Role, find_quantities

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

_ROLES = (Role.COUNT, Role.DURATION, Role.MEASURE, Role.MONEY, Role.PERCENT)
_SIDES = {
    **dict.fromkeys(("no more than", "at most"), "at most"),
    **dict.fromkeys(("no less than", "no fewer than", "at least"), "at least"),
    **dict.fromkeys(("more than", "over"), "more than"),
    **dict.fromkeys(("less than", "fewer than"), "less than"),
    **dict.fromkeys(("about", "around", "approximately", "roughly", "nearly", "almost"), "about"),
}
_LEAD = re.compile(rf"(?:\b(?P<side>(?i:{'|'.join(_SIDES)})) )?(?P<sign>[A-Z]{{0,3}}[$£€¥] ?)?$")
_TAIL = re.compile(
    r"(?P<size> (?:hundred|thousand|million|billion|trillion)\b)?"
    r"(?:(?P<percent> ?%| percent\b| per cent\b)| (?P<unit>[A-Za-z]+)\b)?"
)
# How far off an amount after "about" may be.
_LEEWAY = Decimal("0.15")
_FEW = 3


@dataclass(frozen=True, eq=False)
class Amount:
    """It reads `side`, `sign`, the numeral, `size`, `unit`: "about $3 million", "over 5 km"."""

    quantity: Quantity
    start: int
    end: int
    text: str
    side: str
    sign: str
    size: str
    unit: str

    @property
    def token(self) -> Token:
        return self.quantity.token

    @property
    def numeral(self) -> Numeral:
        return self.quantity.numeral

    @property
    def role(self) -> Role:
        return self.quantity.role

    @property
    def factor(self) -> int:
        return MAGNITUDES.get(self.size.strip(), 1)

    @property
    def number(self) -> Decimal:
        return self.numeral.value * self.factor

    @property
    def scale(self) -> tuple[Role, str]:
        """Amounts of one scale can be compared."""
        unit = "" if self.role is Role.PERCENT else self.unit.strip().removesuffix("s")
        return self.role, self.sign.strip() + unit

    @property
    def told(self) -> Phrase:
        return Phrase(self.text, meaning(self.side, self.number))

    @property
    def takes_a_bound(self) -> bool:
        """Nobody says "fewer than three" of two things."""
        is_few = self.role is Role.COUNT and not self.side and self.number <= _FEW
        return self.numeral.value != 1 and not is_few

    def figure(self, number: Decimal, *, most_in_words: int = 99) -> str:
        """The number as this amount would have it, but for its sign and unit."""
        scaled = (number / self.factor).normalize()
        if self.numeral.in_words and scaled % 1 == 0 and scaled <= most_in_words:
            return spell(int(scaled)) + self.size
        is_grouped = "," in self.numeral.text or scaled >= 10_000 or self.numeral.value < 1000
        has_cents = self.sign and not self.size and scaled % 1 and not scaled * 100 % 1
        return format(scaled, "," * is_grouped + (".2f" if has_cents else "f")) + self.size

    def phrase(self, side: str, number: Decimal) -> Phrase:
        """`side` is empty, or words such as "more than"."""
        unit = self.unit
        if self.role is Role.DURATION:
            unit = unit.removesuffix("s") + "s" * (number != 1)
        words = side.replace("less", "fewer") if self.role is Role.COUNT else side
        figure = self.figure(number, most_in_words=12 if side else 99)
        text = f"{words} {self.sign}{figure}{unit}".lstrip()
        return Phrase(text, meaning(_SIDES.get(side, ""), number))

    def claimed(self, number: Decimal) -> Phrase:
        """An exact amount in a claim. Who won three prizes won two, and 300 may stand for 310."""
        text, value = self.phrase("", number)
        if number == self.number:
            return Phrase(text, value)
        value += (span(number * Decimal("0.96"), number * Decimal("1.04")),)
        is_floor = self.role is Role.DURATION or (self.role is Role.COUNT and number <= 12)
        return Phrase(text, (*value, span(number, INFINITY)) if is_floor else value)

    def marks(self, way: int, around: Decimal | None = None) -> list[Decimal]:
        """Up to three round numbers above (1) or below (-1) it, the nearest first."""
        number = self.number if around is None else around
        is_whole = self.role is Role.COUNT or self.numeral.in_words or number % 1 == 0
        step = max(_round_step(number / 5), Decimal(is_whole))
        clear = number * (1 + way * (_LEEWAY * 4 / 3 if self.side == "about" else Decimal("0.03")))
        first = (clear / step).to_integral_value(ROUND_CEILING if way > 0 else ROUND_FLOOR) * step
        top = 100 if self.role is Role.PERCENT and number <= 100 else INFINITY
        least = 1 if is_whole or self.unit[1:].isalpha() else 0
        marks = (first + way * n * step for n in range(3))
        return [mark for mark in marks if least < mark < top and self.can_say(mark)]

    def can_say(self, number: Decimal) -> bool:
        """False of "0.08 million" and "7,000 million"."""
        scaled = number / self.factor
        return self.factor == 1 or (scaled < 1000 and (scaled >= 1 or not scaled * 10 % 1))


def _round_step(size: Decimal) -> Decimal:
    power = Decimal(1).scaleb(size.adjusted())
    return next(digit * power for digit in (5, 2, 1) if digit * power <= size)


def meaning(side: str, number: Decimal) -> Value:
    if side == "about":
        return exactly(number), span(number * (1 - _LEEWAY), number * (1 + _LEEWAY))
    if side in ("more than", "less than"):
        is_more = side == "more than"
        # Of whole things, "more than 3" is "at least 4".
        whole = span(number + 1, INFINITY) if is_more else span(-INFINITY, number - 1)
        plain = above(number) if is_more else below(number)
        return (plain, whole) if number % 1 == 0 and number > 1 else (plain,)
    low = -INFINITY if side == "at most" else number
    return (span(low, INFINITY if side == "at least" else number),)


@lru_cache(maxsize=64)
def quantities_in(sentence: Sentence) -> list[Quantity]:
    return find_quantities(sentence)


@lru_cache(maxsize=64)
def amounts_in(sentence: Sentence) -> tuple[Amount, ...]:
    return tuple(_amounts(sentence))


def _amounts(sentence: Sentence) -> Iterator[Amount]:
    text = sentence.text
    for quantity in quantities_in(sentence):
        if quantity.role not in _ROLES or quantity.numeral.value <= 0:
            continue
        lead = _LEAD.search(text, max(quantity.start - 20, 0), quantity.start)
        tail = _TAIL.match(text, quantity.end)
        if lead is None or tail is None:
            continue
        size, unit = tail["size"] or "", tail["percent"] or ""
        word = (tail["unit"] or "").lower()
        if any(word in CUES[units] for units in ("duration", "unit", "currency")):
            unit = f" {tail['unit']}"
        start, end = lead.start(), quantity.end + len(size + unit)
        if (
            not (unit or lead["sign"] or quantity.role is Role.COUNT)
            or text[end : end + 1].isalnum()
        ):
            continue
        words = text[start:end]
        if lead["side"] or quantity.numeral.in_words:
            words = words[0].lower() + words[1:]
        side = _SIDES.get((lead["side"] or "").lower(), "")
        yield Amount(quantity, start, end, words, side, lead["sign"] or "", size, unit)
