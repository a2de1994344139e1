"""What each number in a sentence stands for: a year, a day, a count, a rank, a measure."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from mutacon.english.clauses import child
from mutacon.english.numbers import (
    MAGNITUDES,
    Numeral,
    find_numbers,
    is_year,
    may_hold_number,
    read_number,
)
from mutacon.english.quantity import CUES, CURRENCY_SIGNS, DATES, SHORT_MAGNITUDES, Quantity, Role

if TYPE_CHECKING:
    from mutacon.english.sentence import Sentence

__all__ = [
    "CUES",
    "DASHES",
    "DATES",
    "Quantity",
    "Role",
    "find_quantities",
    "half_of_day",
    "is_per_period",
]

_WORD = re.compile(r"[^\W\d_]+|[0-9]+|[^\s.]")
_CLOCK = re.compile(r"(?<![\w:.])([01]?\d|2[0-3])[:.][0-5]\d(?![\d:]|[.,]\d)")
_HALF_OF_DAY = re.compile(r"([:.]\d\d)? ?([ap]\.?m|o['’]clock)\b", re.IGNORECASE)
DASHES = ("-", "–", "—", "−")


def find_quantities(sentence: Sentence) -> list[Quantity]:
    text = sentence.text
    if not may_hold_number(text, sentence.words):
        return []
    hours = {hour[0]: hour for hour in _clock_hours(text)}
    numbers = {number[0]: number for number in find_numbers(text)}
    found = []
    for _, (start, end, numeral) in sorted((numbers | hours).items()):
        span = sentence.doc.char_span(start, end, alignment_mode="expand")
        if not span:
            continue
        before = [""] * 5 + _words(text[max(start - 40, 0) : start])
        after = _words(text[end : end + 40]) + [""] * 5
        quantity = Quantity(numeral, start, end, span[-1], before, after)
        quantity.role = Role.CLOCK if start in hours else next(_roles(quantity, text), Role.OTHER)
        found.append(quantity)
    return found


def _clock_hours(text: str) -> Iterator[tuple[int, int, Numeral]]:
    """The hour of "at 14:00" and "9.30 pm"; not the verse "3:16" or the price "9.30"."""
    for match in _CLOCK.finditer(text):
        previous = _words(text[max(match.start() - 12, 0) : match.start()])[-1:]
        is_placed = ":" in match[0] and not CUES["before_clock"].isdisjoint(previous)
        hour = read_number(match[1])
        if hour and (is_placed or half_of_day(text, match.end())):
            yield match.start(), match.end(1), hour


def half_of_day(text: str, end: int) -> bool:
    """Whether "am", "p.m." or "o'clock" follows the hour that ends here, or its minutes."""
    return _HALF_OF_DAY.match(text, end) is not None


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("‑", "-").replace("‐", "-"))


def _roles(quantity: Quantity, text: str) -> Iterator[Role]:
    """The first role yielded is the one that holds."""
    numeral = quantity.numeral
    if quantity.previous in MAGNITUDES or quantity.before[-2:] == ["hundred", "and"]:
        yield Role.OTHER
    if quantity.next == "hundred" and quantity.after[1] == "and":
        yield Role.OTHER
    is_whole = not (numeral.decimals or numeral.in_words)
    if is_whole and 1 <= numeral.value <= 31 and _has_capital_month(quantity, text):
        yield Role.DAY
    if numeral.ordinal:
        yield from _ordinal_roles(quantity)
        return
    if not numeral.decimals and 1 <= numeral.value <= 12 and half_of_day(text, quantity.end):
        yield Role.CLOCK
    if _is_frequency(quantity):
        yield Role.FREQUENCY
    yield from _amount_roles(quantity)
    if is_year(numeral.text):
        if re.match(r"['’]?s\b", text[quantity.end : quantity.end + 3]):
            yield Role.OTHER if numeral.value % 10 else Role.DECADE
        noun = quantity.noun
        if noun is None or noun.tag_ == "NN" or quantity.token.ent_type_ == "DATE":
            yield Role.YEAR
    if is_whole and _is_early_year(quantity):
        yield Role.YEAR
    if is_whole and quantity.previous == "number" and quantity.before[-2] in CUES["charting"]:
        yield Role.POSITION
    if is_whole and _is_age_after_name(quantity):
        yield Role.DURATION
    if quantity.previous == "aged" or quantity.before[-2:] in (["age", "of"], ["at", "age"]):
        yield Role.DURATION
    if _is_count(quantity):
        yield Role.COUNT
    if _is_value(quantity):
        yield Role.VALUE


def is_per_period(words: Sequence[str]) -> bool:
    """Whether the words open with "a day", "per week" or "daily"."""
    first, second, *_ = *words, "", ""
    is_linked = first in ("a", "an", "per", "each", "every") and second in CUES["duration"]
    return is_linked or first in CUES["periodic"]


def _is_frequency(quantity: Quantity) -> bool:
    if quantity.next == "times":
        return is_per_period(quantity.after[1:])
    return quantity.previous == "every" and quantity.next in CUES["duration"]


def _is_value(quantity: Quantity) -> bool:
    """True of "The correlation was -0.4", "defaults to 30", "a score of 7" and "n = 82"."""
    if quantity.numeral.in_words or quantity.next not in ("", ",", *CUES["after_value"]):
        return False
    token, before = quantity.token, quantity.before
    if quantity.previous in ("is", "was"):
        subject = child(token.head, "nsubj")
        is_figure = subject is not None and subject.lemma_.lower() in CUES["valued"]
        is_measured = quantity.numeral.value < 0 or (quantity.numeral.value < 1 and subject)
        is_predicate = child(token.head, "attr", "acomp", "npadvmod") == token
        return bool(is_figure or is_measured) and (is_predicate or not quantity.next)
    if before[-2:] == ["the", "value"]:
        return True
    if quantity.previous == "=":
        return before[-2] in CUES["statistic"]
    if quantity.previous == "of":
        return before[-2] in CUES["valued"]
    return quantity.previous == "to" and before[-2] in CUES["setting"]


def _is_early_year(quantity: Quantity) -> bool:
    """True of "In 861, ..." and "in 44 BC"."""
    if quantity.next in CUES["era"] or quantity.previous == "ad":
        return quantity.numeral.text.isdecimal()
    is_bare = quantity.previous == "in" and quantity.next in (",", "", "by", "the")
    return (
        is_bare and len(quantity.numeral.text) == 3 and quantity.before[-2] in ("", *CUES["dating"])
    )


def _is_age_after_name(quantity: Quantity) -> bool:
    """True of "Ann Lee, 49, is ..."."""
    token = quantity.token
    is_between_commas = quantity.previous == quantity.next == "," and token.i >= 2
    return (
        is_between_commas and quantity.numeral.value < 100 and token.nbor(-2).ent_type_ == "PERSON"
    )


def _has_capital_month(quantity: Quantity, text: str) -> bool:
    month = quantity.month
    nearby = text[max(quantity.start - 12, 0) : quantity.end + 14]
    return month is not None and month.capitalize() in nearby


def _ordinal_roles(quantity: Quantity) -> Iterator[Role]:
    if quantity.after[quantity.next == "-"] in ("century", "centuries"):
        yield Role.CENTURY
    if "centuries" in quantity.after[:4] or "century" in quantity.after[:4]:
        yield Role.CENTURY
    is_fraction = quantity.previous in ("a", "one", "-") and quantity.noun is None
    if not is_fraction:
        yield Role.RANK


def _amount_roles(quantity: Quantity) -> Iterator[Role]:
    unit, following = quantity.unit[:2]
    if unit in ("%", "percent") or (unit, following) == ("per", "cent"):
        yield Role.PERCENT
    if quantity.previous in CURRENCY_SIGNS or unit in CUES["currency"]:
        yield Role.MONEY
    if unit == "-":
        unit = following
        if unit in CUES["counted"]:
            yield Role.COUNT
    is_date = is_year(quantity.numeral.text) and quantity.token.ent_type_ == "DATE"
    if unit in CUES["duration"] and not is_date:
        yield Role.DURATION
    if unit in CUES["unit"]:
        yield Role.MEASURE


def _is_count(quantity: Quantity) -> bool:
    token, noun = quantity.token, quantity.noun
    if quantity.previous in CUES["labelling"] or quantity.numeral.value < 0:
        return False
    if token.i and token.nbor(-1).pos_ in ("PROPN", "SYM", "X", "NUM"):
        return False
    if quantity.next == "(" and "%" in quantity.after[2:4] and not quantity.numeral.decimals:
        return True  # 148 (13%) patients
    if noun is None:
        is_total = quantity.previous == "of" and quantity.before[-2] in CUES["totalled"]
        is_total |= quantity.previous in ("was", "is") and quantity.before[-2] in CUES["totalled"]
        is_part = quantity.next == "of" and quantity.after[1] in CUES["definite"]
        if is_part and token.dep_ in ("nsubj", "nsubjpass", "dobj"):
            return quantity.numeral.value > 1
        return is_total or (quantity.next in MAGNITUDES and quantity.numeral.value > 1)
    if not token.whitespace_ and quantity.next not in SHORT_MAGNITUDES:
        return False
    if token.i and token.nbor(-1).tag_ == "NN" and noun.dep_ not in ("dobj", "nsubj", "nsubjpass"):
        return False
    if quantity.numeral.value == 1 and quantity.next not in MAGNITUDES:
        return noun.tag_ == "NN"
    article = child(noun, "det")
    return noun.tag_ != "NN" and (article is None or article.i < token.i)
