"""A date against a century, a decade or a part of a year: 1824 lies "in the 1820s"."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from mutacon.challenge.dates import Date, century, dated, dates_of, days, decade, tells_time_of_year
from mutacon.challenge.kind import Offer, Reading
from mutacon.challenge.other_years import other_years
from mutacon.challenge.parts_of_year import parts_of_year
from mutacon.challenge.slot import Phrase, vary
from mutacon.challenge.values import span
from mutacon.challenge.year_shares import shares_of_year

_ORDINALS = ("first", "second")
# Nobody dates a later event by its century.
_MODERN = 1950


class Period:
    """Seasons are left out, as they depend on the hemisphere."""

    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        for claim in reading.claims:
            yield from other_years(claim, rng)
            yield from shares_of_year(claim, rng)
            yield from parts_of_year(claim, rng)
            for date in dates_of(claim):
                if date.era or date.is_bound:
                    continue
                if date.year < _MODERN:
                    yield from _centuries(date, rng)
                yield from _decades(date, rng)
                if date.is_exact and (date.month or not tells_time_of_year(reading.passage)):
                    yield from _halves_of_year(date, rng)


def _centuries(date: Date, rng: Random) -> Iterator[Offer]:
    # Readers slip by taking the 1800s for the 18th century, so that is the wrong one on offer.
    claimed = [century(year) for year in (date.year, date.year - 100) if date.length < 100]
    yield from vary(date.slot, claimed)
    first = date.year - date.year % 100
    if date.can_name(first + 99):
        other = first + (date.year + rng.randint(40, 60)) % 100
        retold = [century(first), date.phrase("in", other)]
        yield from vary(date.slot, [_half_century(first, half) for half in (0, 1)], retold)


def _half_century(first: int, half: int) -> Phrase:
    name = century(first).text.removeprefix("in ")
    readings = (days(first + 50 * half + slip, years=50) for slip in (0, 1))
    return dated("in", f"the {_ORDINALS[half]} half of {name}", *readings)


def _decades(date: Date, rng: Random) -> Iterator[Offer]:
    """ "The 1800s" may be a century, so no decade that opens one is named."""
    year = date.year + rng.randrange(date.length)
    way = 1 if year % 10 >= 5 else -1
    edge = year - year % 10 + 9 * (way > 0)
    other = edge + way * rng.randint(1, 4)
    claimed = [decade(y) for y in (year, other) if y % 100 >= 10 and date.can_name(y - y % 10 + 9)]
    retold = [century(year)] if year < _MODERN else []
    if date.can_name(other):
        retold.append(date.phrase("in", other, date.month or 0, min(date.day or 0, 28)))
        retold.append(date.phrase("after" if way > 0 else "before", edge - way * rng.randint(3, 6)))
    yield from vary(date.slot, claimed, retold)
    if date.length == 10:
        yield from vary(date.slot, [date.phrase("in", y) for y in (year, other)], retold)


def _halves_of_year(date: Date, rng: Random) -> Iterator[Offer]:
    claimed = [
        dated(
            "in",
            f"the {_ORDINALS[half]} half of {date.year}",
            span(days(date.year, 6 * half + 1).low[0], days(date.year, 6 * half + 6).high[0]),
        )
        for half in (0, 1)
    ]
    months = (rng.randint(1, 6), rng.randint(7, 12))
    retold = [date.phrase("in", date.year, month) for month in months]
    yield from vary(date.slot, claimed, [*retold, date.phrase("in", date.year)])
