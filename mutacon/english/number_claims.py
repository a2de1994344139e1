"""Whether a sentence claims a number, so that another value would contradict it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mutacon.english.clauses import child
from mutacon.english.norms import is_stated
from mutacon.english.numbers import MAGNITUDES, is_year, month_number, read_number
from mutacon.english.quantities import DASHES
from mutacon.english.quantity import CUES, DATES, Quantity, Role
from mutacon.english.sentence import Protection, Reason, Scope
from mutacon.english.slots import is_single_valued

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

# Bounds are read from the words themselves. A figure stays the figure of the same thing when it
# stands in an example or inside the subject.
_HARMLESS = Scope.BOUND | Scope.EXAMPLE | Scope.IDENTIFYING
_LIMITS = ("by", "before", "after", "around", "between", "as")

_CLOCK_RANGE = re.compile(
    r"\d ?([ap]\.?m\.?)? ?(to|and|until|till|or|[–-]) ?(\d|noon|midnight)", re.I
)

_PAIR = re.compile(
    r"(?:\d[\d,.]*|\b(?:one|two|three|four|five|six|seven|eight|nine|ten))"
    r"(?P<unit>%|[a-z]{1,2}| [a-z]+)?-? (?P<link>to|and) (?:about |US)?[$£€]?"
    r"(?=\d|(?:two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen|\w+ty)\b)",
    re.IGNORECASE,
)

_LABEL = Reason("not_a_quantity", "is a label, or a number that is not understood")
_BOUND = Reason("bound", "is a bound or an estimate")
_LOOSE = Reason("range", "is an end of a range, or part of a code, score or ratio")
_UNDATED = Reason("dates_nothing", "does not say when something happened")
_UNRANKED = Reason("ranks_nothing", "picks out a thing, and does not rank it")
_UNCOUNTED = Reason("counts_nothing", "is part of a set phrase, or points back at what is known")


def is_claimed(sentence: Sentence, quantity: Quantity) -> bool:
    """Whether the sentence asserts this value, and with it that no other value is right."""
    role, token = quantity.role, quantity.token
    if role is Role.OTHER:
        return sentence.refuse(token, _LABEL)
    if quantity.is_bound and role is not Role.FREQUENCY:
        return sentence.refuse(token, _BOUND)
    is_statistic = role is Role.VALUE and quantity.previous == "="
    harmless = ~Scope.QUESTION if is_statistic else _HARMLESS | _harmless_here(sentence, quantity)
    if not is_stated(sentence, token, harmless):
        return False
    if not is_plain_figure(sentence, quantity):
        return False
    if role in DATES and not sentence.require(_dates_something(quantity), token, _UNDATED):
        return False
    if role is Role.RANK:
        return sentence.require(_is_claimed_rank(sentence, quantity), token, _UNRANKED)
    if is_statistic:
        return True
    if role is Role.CLOCK:
        is_exact = quantity.previous not in _LIMITS and not quantity.is_approximate
        return sentence.require(is_exact, token, _BOUND)
    return is_single_valued(sentence, token)


def is_plain_figure(sentence: Sentence, quantity: Quantity) -> bool:
    """Whether the number stands for itself: in no name, range or set phrase."""
    role, token = quantity.role, quantity.token
    if role is Role.VALUE and quantity.previous == "=":
        return True  # whatever the parser makes of "P=0.02"
    if sentence.is_protected(
        token, allow=Protection.JOINED | Protection.COMPOUND | _named(quantity)
    ):
        return False
    if role in DATES:
        return True
    if _is_loose(sentence, quantity):
        return sentence.refuse(token, _LOOSE)
    is_amount = role not in (Role.RANK, Role.POSITION, Role.CLOCK, Role.VALUE)
    return sentence.require(not is_amount or _is_real_amount(quantity), token, _UNCOUNTED)


def _harmless_here(sentence: Sentence, quantity: Quantity) -> Scope:
    """Further reasons that leave this number the one figure of one thing."""
    token, words = quantity.token, sentence.words
    harmless = sentence.parser_slip
    if quantity.role is Role.CLOCK and words[-1] == ".":
        harmless |= Scope.FRAGMENT  # the tagger takes "The gates open" for a noun phrase
    if quantity.role is Role.VALUE and not quantity.next:
        harmless |= Scope.UNCLEAR  # the parser takes a closing "-7" for punctuation
    has_choice = "or" in words[max(token.i - 6, 0) : token.i + 6] and not quantity.has_share
    if "either" not in words and not has_choice:
        harmless |= Scope.DISJUNCTION
    return harmless


def _named(quantity: Quantity) -> Protection:
    """The parser often runs a name on into the date or figure beside it."""
    is_unmistakable = quantity.role in (Role.DAY, Role.CLOCK, Role.VALUE, Role.FREQUENCY)
    is_unmistakable |= quantity.numeral.value < 0
    return Protection.NAME if is_unmistakable else Protection.NONE


def _dates_something(date: Quantity) -> bool:
    """True of "in 1820" and "(1811–1891)"; false of "by 1820" and "The 2007 cup was ..."."""
    token = date.token
    preposition = next((word for word in token.ancestors if word.pos_ == "ADP"), None)
    if preposition and 0 < token.i - preposition.i <= 6 and preposition.lower_ in _LIMITS:
        return False
    if date.is_approximate or "as of" in " ".join(date.before[-5:]):
        return False
    if date.role is Role.DAY:
        has_year = any(map(is_year, date.after[:3]))
        is_checkable = has_year and not CUES["weekday"].isdisjoint(date.before[-4:])
        return not is_checkable and date.noun is None
    if date.role is not Role.YEAR:
        return date.next not in ("and", "to") and {"and", "since"}.isdisjoint(date.before[-3:])
    if "and" in (date.next, date.previous) and any(map(is_year, (date.after[1], date.before[-2]))):
        return False  # in 1964 and 1965
    if date.previous == "fiscal" and (token.i + 1 < len(token.doc) and token.nbor().is_title):
        return False  # the Fiscal 2017 Plan
    if date.next == "/" or (date.next in DASHES and len(date.after[1]) < 3):
        return False
    if not is_year(date.numeral.text) or date.next in CUES["era"]:
        return date.previous not in DASHES and date.next not in DASHES
    is_modifier = token.dep_ in ("nummod", "compound", "nmod", "amod") and token.head.i > token.i
    if is_modifier and date.previous not in ("in", "since") and date.next.isalpha():
        return _is_year_of(token.head, date)
    in_full_date = any(map(month_number, date.before[-3:]))
    in_brackets = date.previous == "(" and date.next in (")", *DASHES)
    closes_span = date.previous in DASHES and is_year(date.before[-2]) and date.next == ")"
    return in_full_date or in_brackets or closes_span or date.previous in CUES["before_year"]


def _is_year_of(noun: Token, year: Quantity) -> bool:
    """True of "is a 1995 film" and "in his 1949 book": a work has one year."""
    while noun.dep_ in ("compound", "nmod", "amod") and noun.head.i > noun.i:
        noun = noun.head
    if noun.dep_ == "attr":
        return year.previous in ("a", "an")
    if noun.lower_ in CUES["dated_event"]:
        # Elections come round again, so the claim must be about what happened at this one.
        return noun.dep_ == "pobj" and noun.head.lower_ in ("in", "at", "during")
    is_reported = noun.dep_ == "nsubj" and year.previous == "a"
    is_object = noun.dep_ in ("pobj", "dobj", "appos") and noun.tag_ == "NN"
    is_one_thing = year.previous in ("a", "an", "his", "her", "its", "their", "s")
    return (is_object and is_one_thing) or (
        noun.lower_ in CUES["dated_work"] and (is_object or is_reported)
    )


def _is_loose(sentence: Sentence, quantity: Quantity) -> bool:
    """An end of a range ("5 to 10", "3–4"), or part of a code, score or ratio."""
    before, after, previous = quantity.before, quantity.unit, quantity.previous
    if quantity.role is Role.CLOCK:
        return _CLOCK_RANGE.search(sentence.text) is not None
    if previous in (*DASHES, "/", "#", "no", "x", "×", "+") or after[0] in (
        "/",
        "x",
        "×",
        "–",
        "—",
    ):
        return True
    if after[0] == "%" and after[1] in DASHES:
        return True  # 30%–50%
    is_dated = after[0] != "-" and is_year(after[1])  # rose by $3 million in 2019
    if after[0] in ("-", "in", "by", ",") and after[1].isdigit() and not is_dated:
        return True
    if previous in ("by", "in") and read_number(before[-2]) and not is_year(before[-2]):
        return True  # 3 by 4, one in 100
    is_attached = sentence.text[quantity.start - 1 : quantity.start] == ":"
    return is_attached or "between" in before[-7:] or _is_end_of_range(sentence, quantity)


def _is_end_of_range(sentence: Sentence, quantity: Quantity) -> bool:
    """True in "5 to 10 km" and "from $5m to $8m", unless the sentence tells of a change."""
    is_change = any(word.lemma_ in CUES["changing"] for word in sentence.tokens)
    for match in _PAIR.finditer(sentence.text):
        is_end = match.start() <= quantity.start <= match.end()
        if is_end and (not match["unit"] or (match["link"] == "to" and not is_change)):
            return True
    return quantity.next in ("to", "and") and quantity.numeral.in_words


def _is_real_amount(amount: Quantity) -> bool:
    value, noun = amount.numeral.value, amount.noun
    is_round_the_clock = value == 24 and (amount.after[1] == "hour" or amount.after[2] == "day")
    if value == 0 or is_round_the_clock:
        return False
    if amount.next in MAGNITUDES or (amount.role is Role.MEASURE and amount.next in CUES["symbol"]):
        return True
    if abs(value) == 1 and amount.role not in (Role.PERCENT, Role.MONEY):
        return _is_plain_one(amount)
    if amount.after[amount.next == "-"] in CUES["fraction"]:
        return False
    if amount.previous in ("these", "those", "other", "remaining", "same"):
        return False
    if amount.role is not Role.COUNT or value > 12:
        return True
    is_known = noun is not None and child(noun, "det", "predet", "poss") is not None
    if is_known and value == 2:
        return False  # "the two sides" points back at what the reader knows
    return amount.previous != "between"


def _is_plain_one(one: Quantity) -> bool:
    """True of "has one school"; false of "one day", "one reason is" and "one of"."""
    noun = one.noun
    if noun is None or noun.i != one.token.i + 1 or child(noun, "det", "poss", "relcl", "acl"):
        return False
    if {"another", "other", "others"} & {word.lower_ for word in noun.doc}:
        return False
    if one.role is Role.DURATION:
        return one.previous in ("for", "after") or one.after[1] in ("later", "earlier", "ago")
    is_owned = noun.head.lemma_ in ("have", "contain", "win", "score", "own", "be", "receive")
    is_object = noun.dep_ == "dobj" or child(noun.head, "expl") is not None
    return is_owned and is_object and noun.lemma_ not in ("thing", "way", "problem")


def is_quarter(rank: Quantity) -> bool:
    """True of "in the second quarter of 2019"."""
    return rank.role is Role.RANK and rank.after[:2] == ["quarter", "of"]


def _is_claimed_rank(sentence: Sentence, rank: Quantity) -> bool:
    """True of "is the third largest" and "finished third"; false of "the third man left"."""
    token, noun = rank.token, rank.noun
    if rank.previous in ("very", "at", "and") or rank.next in ("ever", "and", ",", "few"):
        return False
    doc = token.doc
    following = doc[token.i + 1 + (rank.next == "-") :][:1]
    if any(word.like_num for word in following):
        return False
    if any(word.tag_ in ("JJS", "RBS") for word in following):
        return rank.numeral.value > 1
    if noun is None:
        is_placed = token.i > 0 and token.nbor(-1).lemma_ in CUES["ranking"]
        is_predicate = token.dep_ == "attr" and rank.previous == "the"
        return (is_placed and rank.previous != "comes") or (is_predicate and rank.next == "to")
    if noun.lemma_ in CUES["not_ranked"] or rank.next in (*CUES["not_ranked"], "-"):
        return False
    if is_quarter(rank):
        return is_single_valued(sentence, noun)
    if noun.lemma_ == "place":
        return rank.previous != "the"
    if child(noun, "det", "poss") is None or rank.previous == "a":
        return False
    is_predicate = noun.dep_ == "attr" and noun.head.lemma_ in ("be", "become")
    is_own = child(noun, "poss") is not None or noun.lemma_ in ("time", "floor")
    is_own |= noun.lemma_ == "round" and noun.dep_ == "pobj"
    return is_predicate or (
        is_own and noun.lemma_ in CUES["ranked"] and noun.dep_ in ("dobj", "pobj", "appos")
    )
