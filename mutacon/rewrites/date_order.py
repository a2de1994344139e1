"""Turns "9 November 1989" into "November 9, 1989", and back."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from mutacon.english.numbers import MONTHS, YEAR_PATTERN
from mutacon.english.sentence import Protection, Sentence
from mutacon.rewrites.rewording import Kept, Part, Rewording

_MONTH = f"(?P<month>{'|'.join(map(str.title, MONTHS))})"
_DAY, _YEAR = r"(?P<day>[1-9][0-9]?)\b", rf"(?P<year>{YEAR_PATTERN})\b"
_DAY_FIRST = re.compile(rf"(?<![^ (]){_DAY} {_MONTH}\b(?: {_YEAR})?")
_MONTH_FIRST = re.compile(rf"\b{_MONTH} {_DAY}(?:, {_YEAR})?")
_RANGE = re.compile(r"[0-9] ?([-–—,/]|and|to|or|until) ?$")
_GOES_ON = re.compile(r",? ?(and|to|or|until|through|of)? ?[0-9]")
_AFTER_DATE = ("ADP", "SCONJ", "CCONJ", "PRON", "DET", "PART")


class DateOrder:
    def propose(self, sentence: Sentence, rng: Random) -> Iterator[Rewording]:
        if set(MONTHS).isdisjoint(sentence.words):
            return
        text = sentence.text
        dates = [*_DAY_FIRST.finditer(text), *_MONTH_FIRST.finditer(text)]
        if len(dates) != 1:  # turning one of two would mix the styles
            return
        date = dates[0]
        words = sentence.doc.char_span(*date.span())
        if words is None or _RANGE.search(text, 0, date.start()):
            return
        if words.end == len(sentence.doc) or sentence.protection(words[0]) & Protection.QUOTATION:
            return
        after = sentence.doc[words.end]
        is_closed = after.text in (",", ".", ";", ")")
        if not (is_closed or after.pos_ in _AFTER_DATE) or _GOES_ON.match(text, date.end()):
            return
        if not date["year"] and sentence.words[words.start - 1] != "on":
            return  # "In March 20 of them died"
        day, month = Kept(*date.span("day")), Kept(*date.span("month"))
        is_day_first = day.start < month.start
        parts: list[Part] = [month, " ", day] if is_day_first else [day, " ", month]
        if date["year"]:
            parts += [", " if is_day_first else " ", Kept(*date.span("year"))]
            parts += [","] if is_day_first and not is_closed else []
        yield Rewording(sentence, words, parts)
