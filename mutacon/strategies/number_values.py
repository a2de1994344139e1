"""The values that may take a number's place: the configured change, moved on to a natural one."""

from __future__ import annotations

import math
from dataclasses import dataclass
from decimal import Decimal

from mutacon.english.quantity import DATES, Quantity, Role
from mutacon.english.wordlists import word_lists

_COUNTED_OFF = (*DATES, Role.RANK, Role.POSITION, Role.CLOCK)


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


def new_values(quantity: Quantity, change: Change, *, natural: bool) -> list[Decimal]:
    """One further from zero and one nearer to it, where there is such a value."""
    size = abs(quantity.numeral.value)
    if natural and (series := _series(quantity)):
        up, down = change.values(size, Decimal(1))
        sizes = [*[n for n in series if n >= up][:1], *[n for n in series if n <= down][-1:]]
    elif natural and quantity.role not in _COUNTED_OFF:
        sizes = _round_values(quantity, change)
    else:
        sizes = list(change.values(size, _least_unit(quantity, change)))
    lowest = 0 if quantity.role is Role.CLOCK else Decimal("1e-9")
    return [new.copy_sign(quantity.numeral.value) for new in sizes if new >= lowest]


def _series(quantity: Quantity) -> list[Decimal]:
    """The customary values of its unit, if it is one of them: 12 months, 24 hours, 128 GB."""
    unit = quantity.after[quantity.next == "-"].removesuffix("s")
    if quantity.role is Role.FREQUENCY:
        unit = f"every_{unit}"
    for name, values in word_lists("customary").items():
        if unit in name.partition(" (")[0].split():
            series = sorted(map(Decimal, values))
            if quantity.numeral.value in series[1:]:
                return series
    return []


def _round_values(quantity: Quantity, change: Change) -> list[Decimal]:
    """Values as round as the number itself: 250 gives 200 and 300, and 1,000 gives 500."""
    numeral = quantity.numeral
    size, place = abs(numeral.value), numeral.precision
    digits = int(size / place)
    is_small_count = quantity.role is Role.COUNT and size < 20
    if numeral.decimals and size >= 10 and size % 5 == 0:
        return list(change.values(size, Decimal(5)))  # $30.0 million
    if numeral.decimals or is_small_count:
        return list(change.values(size, _least_unit(quantity, change)))
    if digits == 1 and size > 1:
        place /= 2
    elif quantity.role is Role.PERCENT:
        place = Decimal(5 if size % 5 == 0 and size > 5 else 1)
    elif digits % 5 == 0 and 5 < digits < 100 and (place > 1 or quantity.role is not Role.COUNT):
        place *= 5
    if change.scale is not None:
        return list(change.values(size, place))
    up, down = change.values(size, min(place, numeral.precision))
    return [math.ceil(up / place) * place, math.floor(down / place) * place]


def _least_unit(quantity: Quantity, change: Change) -> Decimal:
    """The least change that shows. A round number may be rounded: 1,200 is as good as 1,201."""
    numeral, size = quantity.numeral, abs(quantity.numeral.value)
    if quantity.role is Role.DECADE:
        return Decimal(100 if size % 100 == 0 and size < 2000 else 10)
    if quantity.role in _COUNTED_OFF or (size < 20 and not numeral.decimals):
        return Decimal(1)
    if quantity.role is Role.PERCENT:
        return min(numeral.precision, Decimal(5))
    if change.scale is None or numeral.decimals or numeral.in_words or quantity.is_approximate:
        return numeral.precision
    return min(numeral.precision, Decimal(10) ** (size.adjusted() - 1))
