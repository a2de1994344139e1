"""Finds the dates that claims give to events. Their scale counts days, 31 to every month."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from mutacon.challenge.amounts import amounts_in
from mutacon.challenge.slot import Phrase, Slot
from mutacon.challenge.values import ANYTHING, INFINITY, Range, span
from mutacon.english.clauses import is_past
from mutacon.english.frames import governing_verb
from mutacon.english.numbers import MONTHS, YEAR_PATTERN, ordinal_suffix, read_number
from mutacon.english.places import Direction, direction
from mutacon.english.slots import is_single_valued
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.claim import Claim
    from mutacon.english.passage import Passage

CUES = word_lists("figures")
YEAR = 12 * 31
# No edit moves a past event beyond this year.
LAST_YEAR = 2024
_MONTH = "|".join(month.capitalize() for month in MONTHS)
_DATE = re.compile(
    r"(?P<word>(?i:in|on|during|before|after)) (?:"
    r"the (?P<decade>(?:1\d|20)[1-9]0)s|the (?P<century>\w+)[ -]century"
    r"|(?P<bc>[1-9]\d{1,3}) (?P<era>BCE?)"
    rf"|(?:(?P<day>\d\d?) )?(?:(?P<month>{_MONTH}) (?:(?P<late_day>\d\d?), )?)?"
    rf"(?P<year>{YEAR_PATTERN})"
    r")(?![\w'’/–—-]|[.,]\d| BC| AD| CE"
    r"|,? (?:and|or|to|through|until|[–-]) (?:in |on |the )?\d|, \d)"
)
_ANY_DATE = re.compile(
    rf"(?<![\d.,$£€])(?P<year>{YEAR_PATTERN})(?!\d|,\d)(?P<decade>['’]?s\b)?"
    r"|(?P<bc>\d+) BC|(?P<century>\w+)[ -]centur"
)
_GOES_ON = re.compile(r"(, )?(and )?(during|before|after|following)\b")
_ELAPSED = re.compile(
    r"(?i)\b(?:(?:years?|decades?|months?)[ -](?:later|earlier|after|before|old|ago)|aged?"
    r"|anniversary|(?:same|next|following|previous|prior|that) year)\b"
)


@dataclass(frozen=True, eq=False)
class Date:
    """`year` is negative for BC. For a decade or a century it is the first of its `length`."""

    slot: Slot
    words: Span
    verb: Token
    year: int
    length: int
    month: int | None
    day: int | None
    is_bound: bool
    era: str = ""
    is_day_first: bool = True

    @property
    def is_exact(self) -> bool:
        return self.length == 1 and not self.is_bound

    @property
    def is_fronted(self) -> bool:
        return self.words.start < self.slot.claim.head.i

    def can_name(self, year: int) -> bool:
        return year < 0 if self.era else 1000 <= year <= max(LAST_YEAR, self.year)

    def has_room_for(self, year: int) -> bool:
        room = self.slot.room
        return self.can_name(year) and (room is None or room.holds(year * YEAR))

    def phrase(self, word: str, year: int, month: int = 0, day: int = 0) -> Phrase:
        """`word` is "in", "before" or "after"."""
        text = f"{-year} {self.era}" if self.era else str(year)
        if month:
            name = MONTHS[month - 1].capitalize()
            with_day = f"{day} {name}" if self.is_day_first else f"{name} {day},"
            text = f"{with_day if day else name} {text}"
        found = dated(word, text, days(year, month, day), is_day=bool(day))
        # "After 1820, the mill opened" reads as if it went on opening.
        is_vague = word != "in" and self.is_fronted
        return found._replace(text=f"sometime {found.text}") if is_vague else found


def days(year: int, month: int | None = 0, day: int | None = 0, *, years: int = 1) -> Range:
    first = year * YEAR + ((month or 1) - 1) * 31 + (day or 1) - 1
    return span(first, first + (1 if day else 31 if month else years * YEAR) - 1)


def before(time: Range) -> Range:
    return span(-INFINITY, time.low[0] - 1)


def after(time: Range) -> Range:
    return span(time.high[0] + 1, INFINITY)


def dated(word: str, text: str, *readings: Range, is_day: bool = False) -> Phrase:
    if word == "before":
        return Phrase(f"before {text}", tuple(before(each) for each in readings))
    if word == "after":
        return Phrase(f"after {text}", tuple(after(each) for each in readings))
    return Phrase(f"{'on' if is_day else 'in'} {text}", readings)


def decade(year: int) -> Phrase:
    first = year - year % 10
    return dated("in", f"the {first}s", days(first, years=10))


def century(year: int, word: str = "in") -> Phrase:
    first, number = year - year % 100, year // 100 + 1
    readings = (days(start, years=100) for start in (first, first + 1))
    return dated(word, f"the {number}{ordinal_suffix(number)} century", *readings)


@lru_cache(maxsize=64)
def dates_of(claim: Claim) -> tuple[Date, ...]:
    """The dates of the claim's events. A state ("was mayor in 1824") has none."""
    return tuple(_dates(claim))


def _dates(claim: Claim) -> Iterator[Date]:
    sentence = claim.sentence
    for match in _DATE.finditer(sentence.text):
        words = sentence.doc.char_span(*match.span())
        if words is None or not claim.has(words) or not _is_whole_phrase(words):
            continue
        verb = governing_verb(words[0])
        parts = _parts(match)
        if verb is None or parts is None or not claim.has(verb):
            continue
        is_single = is_single_valued(sentence, words[-1])
        way = direction(claim, words[0])
        if way is not Direction.UP or not _is_event(claim, verb, words, is_single=is_single):
            continue
        year, length, month, day = parts
        word = match["word"].lower()
        whole = days(year, month, day, years=length)
        readings = century(year).value if match["century"] else (whole,)
        told = dated(word, "", *readings)._replace(text=word + match[0][len(word) :])
        room = _room(claim.passage, claim.passage.extent(words), whole)
        slot = Slot(claim, match.start(), match.end(), told, way, is_single, room)
        date = Date(slot, words, verb, year, length, month, day, word in ("before", "after"))
        yield replace(date, era=match["era"] or "", is_day_first=not match["late_day"])


def _parts(match: re.Match[str]) -> tuple[int, int, int | None, int | None] | None:
    """The year, the length in years, the month and the day."""
    if match["century"]:
        first = _century_start(match["century"])
        return None if first is None or first < 1000 else (first, 100, None, None)
    if match["decade"]:
        return int(match["decade"]), 10, None, None
    if match["bc"]:
        return -int(match["bc"]), 1, None, None
    month = MONTHS.index(match["month"].lower()) + 1 if match["month"] else None
    day = int(match["day"] or match["late_day"] or 0)
    is_date = day <= 31 and (bool(month) if day else match["word"].lower() != "on")
    return (int(match["year"]), 1, month, day or None) if is_date else None


def _century_start(word: str) -> int | None:
    number = read_number(word)
    return (int(number.value) - 1) * 100 if number and number.ordinal else None


def _is_whole_phrase(words: Span) -> bool:
    """False of "in 1820 dollars", "early in 1820", "back in 1820" and "as in 1820"."""
    if any(word.head.i >= words.end for word in words[1:]):
        return False
    if _GOES_ON.match(words.doc[words.end : words.end + 3].text):
        return False
    lead = words.doc[max(words.start - 1, 0) : words.start]
    return not any(word.head == words[0] or word.lower_ in CUES["shifting_a_date"] for word in lead)


def _is_event(claim: Claim, verb: Token, words: Span, *, is_single: bool) -> bool:
    """Whether the date tells when something happened, and no other words of the claim do."""
    others = (word for word in claim.tokens if not words.start <= word.i < words.end)
    if any(
        word.lower_ in CUES["time"] or word.text == "May" or _ANY_DATE.match(word.text)
        for word in others
    ):
        return False
    if words[0].head != verb and words[0].head.lemma_ in CUES["change"]:
        return False
    if is_single:
        return True
    # "Sales rose by 5% in 2019" speaks of the whole year.
    is_measured = any(claim.has(amount.token) for amount in amounts_in(claim.sentence))
    is_lasting = verb.lemma_ in CUES["state"] or verb.lemma_ in CUES["change"]
    return is_past(verb) and words[0].head == verb and not (is_measured or is_lasting)


@lru_cache(maxsize=4)
def times_in(passage: Passage) -> tuple[tuple[int, Range], ...]:
    """Each year, decade and century that the passage names, and where."""
    found = []
    for match in _ANY_DATE.finditer(passage.text):
        if match["year"]:
            years = days(int(match["year"]), years=10 if match["decade"] else 1)
        elif match["bc"]:
            years = days(-int(match["bc"]))
        elif (first := _century_start(match["century"])) is not None:
            years = days(first, years=100)
        else:
            continue
        found.append((match.start(), years))
    return tuple(found)


def tells_time_of_year(passage: Passage) -> bool:
    return "May" in passage.text or not CUES["calendar"].isdisjoint(passage.words)


def _room(passage: Passage, own: tuple[int, int], value: Range) -> Range | None:
    """The time between the passage's other dates, whose order with this one must stand."""
    others = [years for place, years in times_in(passage) if not own[0] <= place < own[1]]
    if others and _ELAPSED.search(passage.text):
        return None
    room = ANYTHING
    for other in others:
        shared = other.shared(value)
        if shared is None:
            side = after(other) if other.low < value.low else before(other)
        elif shared == value and other.high[0] - other.low[0] > max(YEAR, _length(value)):
            side = other
        else:
            return None
        room = room.shared(side) or room
    return room


def _length(value: Range) -> int:
    return int(value.high[0] - value.low[0])
