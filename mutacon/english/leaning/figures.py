"""Whether the rest of a sentence fixes a number: by a sum, a share, a list or a second date."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations, permutations
from typing import TYPE_CHECKING

from mutacon.english.clauses import child
from mutacon.english.quantities import CUES, DATES, Quantity, Role
from mutacon.english.refusals import Reason

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

_TABLE = Reason("table", "is one of too many figures to check")
_RESTATED = Reason("figure_restated", "is given again elsewhere in the sentence")
_COMPUTED = Reason("figure_computed", "can be worked out from other figures in the sentence")
_LISTED = Reason("count_listed", "counts what the sentence goes on to list")
_SPANNED = Reason("span_dated", "is the time between two dates of the sentence")
_NAMED_DAY = Reason("named_day", "is the date of a day that the sentence names")

_MOST_FIGURES = 16
# What lies between a figure and its conversion: "40 miles (", "$2m (about £", "5 kg / ".
_BEFORE_CONVERSION = re.compile(r"[^()\[,;]{0,24}[(\[][^()\d]{0,14}|[^\d,]{1,10}(/|, or) ?\D?")
_DAY_NAME = re.compile(r"[A-Z][\w'’]+ (Day|Night)\b")
_SHARE_AFTER = re.compile(r"[^(),;]{0,40}\(\s?[\d.]+ ?%")
_LIST_AFTER = re.compile(r"\s?[,(—–-](?! ?(and|but|or|while|so|whereas)\b)[^;]*\b(and|or)\b")


def is_free_figure(sentence: Sentence, figure: Quantity, others: Sequence[Quantity]) -> bool:
    """Whether the figure can change, with its `conversion`, and leave the others as they are."""
    token = figure.token
    if len(others) > _MOST_FIGURES:
        return sentence.refuse(token, _TABLE)
    return (
        sentence.require(not _is_restated(sentence.text, figure, others), token, _RESTATED)
        and sentence.require(not _is_computed(sentence, figure, others), token, _COMPUTED)
        and sentence.require(not _is_listed(sentence, figure), token, _LISTED)
        and sentence.require(not _is_spanned(sentence, figure, others), token, _SPANNED)
        and sentence.require(
            figure.role is not Role.DAY or not names_a_day(sentence), token, _NAMED_DAY
        )
    )


def conversion(text: str, figure: Quantity, others: Sequence[Quantity]) -> Quantity | None:
    """The same amount in another unit, in brackets after it."""
    if figure.role not in (Role.MEASURE, Role.MONEY):
        return None
    following = next((other for other in others if other.start > figure.start), None)
    is_converted = following and _BEFORE_CONVERSION.fullmatch(text, figure.end, following.start)
    return following if is_converted else None


def _is_restated(text: str, figure: Quantity, others: Sequence[Quantity]) -> bool:
    if any(other.role is figure.role and other.amount == figure.amount for other in others):
        return True
    if figure.role in DATES:
        return False
    if re.match(r"\)|[^()]{0,12} \(\d+\)", text[figure.end :]) and any(
        other.amount == figure.amount for other in others
    ):
        return True  # thirty (30) days
    for other in others:
        is_earlier = other.start < figure.start and other.role not in DATES
        is_earlier &= figure.previous != "="
        if is_earlier and _BEFORE_CONVERSION.fullmatch(text, other.end, figure.start):
            return True
    if (converted := conversion(text, figure, others)) is not None:
        has_no_zero = figure.next == "°" or figure.next.startswith("degree")
        is_like = converted.role is figure.role and converted.next != figure.next
        return has_no_zero or not is_like or converted.after[1].isdigit()
    if figure.role is Role.PERCENT and "(" in figure.before[-1:] + figure.after[1:2]:
        has_count = any(other.role in (Role.COUNT, Role.OTHER) for other in others)
        return has_count or re.search(r"\d/\d", text) is not None  # 11/216 (5%)
    if figure.role is Role.RANK:
        return any(other.role is Role.RANK for other in others)
    if figure.role is Role.COUNT and _SHARE_AFTER.match(text, figure.end):
        return len(others) > 1  # a second count or share would give the total away
    return figure.role in (Role.COUNT, Role.DURATION, Role.CLOCK) and "(" in figure.after[:2]


def _is_near(exact: Decimal, stated: Decimal) -> bool:
    """Published figures are rounded, so their arithmetic is a little off."""
    return abs(exact - stated) <= abs(stated) * Decimal("0.03")


def _is_summable(figure: Quantity) -> bool:
    is_p_value = figure.before[-2] == "p"
    return figure.role not in (*DATES, Role.CLOCK) and bool(figure.amount) and not is_p_value


def _is_computed(sentence: Sentence, figure: Quantity, others: Sequence[Quantity]) -> bool:
    if not _is_summable(figure):
        return False
    others = list(filter(_is_summable, others))
    alike = [other.amount for other in others if other.role is figure.role]
    if alike and not CUES["relating"].isdisjoint(sentence.words):
        return True
    whole = figure.amount + sum(alike)
    if figure.role is Role.PERCENT and alike and 97 <= whole <= 102:
        return True
    for size in range(3, min(len(alike), 5) + 1):
        if any(_balances([figure.amount, *group]) for group in combinations(alike, size)):
            return True
    return any(
        _gives(*order)
        for pair in combinations(others, 2)
        for order in permutations((figure, *pair))
    )


def _balances(amounts: list[Decimal]) -> bool:
    """Whether one of them is the total of the rest, of which one may be taken away."""
    half = sum(amounts) / Decimal(2)
    sides = (*amounts, *(a + b for a, b in combinations(amounts, 2)))
    return any(abs(side - half) <= half / 200 for side in sides)


def _gives(first: Quantity, second: Quantity, result: Quantity) -> bool:
    """Whether `result` is the sum or product of the two, or a share or change between them."""
    a, b, stated = abs(first.amount), abs(second.amount), abs(result.amount)
    kinds = {one.role for one in (first, second, result)} - {Role.OTHER}
    if (len(kinds) <= 1 and _is_near(a + b, stated)) or (min(a, b) > 1 and _is_near(a * b, stated)):
        return True
    is_mixed = len({first.role, second.role} - {Role.OTHER}) > 1  # no age is a share of a count
    if result.role is not Role.PERCENT or not b or is_mixed:
        return False
    shares = (a / b, abs(a - b) / b, a / (a + b), a / abs(b - a) if a != b else a)
    return any(abs(100 * share - stated) <= max(stated / 30, Decimal("0.6")) for share in shares)


def _is_listed(sentence: Sentence, count: Quantity) -> bool:
    """Whether the sentence names the members that it counts, or counts their parts."""
    if count.role is not Role.COUNT or count.amount > 12:
        return False
    later = sentence.tokens[count.token.i + 1 :]
    if any(word.text in (":", ";") or word.lower_ in CUES["enumerating"] for word in later):
        return True
    if any(word.lower_ in ("which", "whom") and word.head.lower_ == "of" for word in later):
        return True
    if any(_list_length(word) == count.amount for word in sentence.tokens):
        return True
    noun = count.noun or count.token
    end = noun.idx + len(noun)
    return bool(child(noun, "appos") or _LIST_AFTER.match(sentence.text, end))


def _list_length(first: Token) -> int:
    is_list = first.dep_ != "conj" and first.pos_ not in ("VERB", "AUX") and child(first, "conj")
    if not is_list or any(word.like_num for word in first.lefts):
        return 0
    return 1 + len(first.conjuncts)


def _is_spanned(sentence: Sentence, figure: Quantity, others: Sequence[Quantity]) -> bool:
    """True of each figure in "for five years, from 1990 to 1995"."""
    figures = (figure, *others)
    if not any(one.role is Role.DURATION for one in figures):
        return False
    if figure.role not in (*DATES, Role.DURATION, Role.CLOCK):
        return False
    names = [word.lower_ for word in sentence.tokens if word.is_title]
    points = [sum(name in CUES[kind] for name in names) for kind in ("month", "weekday")]
    points += [sum(one.role is role for one in figures) for role in (*DATES, Role.CLOCK)]
    is_range = re.search(r"\d{4}[–-]\d\d\b", sentence.text) is not None
    return max(points) > 1 or is_range


def names_a_day(sentence: Sentence) -> bool:
    """Whether it names a day that has one date, such as Christmas Eve or Bastille Day."""
    return bool(_DAY_NAME.search(sentence.text)) or not CUES["named_day"].isdisjoint(sentence.words)
