"""Two parts of a claim that are built alike, and say something else in each other's places."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from mutacon.english.agreement import number_of
from mutacon.english.clauses import child
from mutacon.english.denial import WORDS
from mutacon.english.numbers import is_year
from mutacon.english.scope import CUES

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.claim import Claim
    from mutacon.records import Edit

_FIGURE = re.compile(r"\d[\d,]*(\.\d+)?")
_SCALES = ("thousand", "million", "billion")
_BETWEEN_FIGURES = {"and", "compared", "versus", "vs", "vs.", "while", "whereas", "against"}
_COMPARED = [("compared", "with"), ("compared", "to")]
_THAN = [("than",), *_COMPARED, *((word, *it) for word in ("as", "when") for it in _COMPARED)]
_DOUBTS = CUES["negative"] | CUES["possibility"] | CUES["conditional"] | CUES["occasional"]
_MAX_SIDE = 9


def swapped_figures(claim: Claim) -> list[Edit]:
    """ "5% in Kent and 7% in Fife" becomes "7% in Kent and 5% in Fife"."""
    figures = [_figure(word) for word in claim.tokens if _is_amount(word)]
    if len(figures) != 2 or not _is_firm(claim) or claim.words & WORDS["ordering"]:
        return []
    first, second = figures
    if first.text == second.text or not _unit(first) or _unit(first) != _unit(second):
        return []
    if any(
        word.tag_ in ("JJR", "RBR") or word.lemma_ in WORDS["ordering"] for word in claim.tokens
    ):
        return []
    between = [word for word in claim.tokens if first.end <= word.i < second.start]
    if _BETWEEN_FIGURES.isdisjoint(word.lower_ for word in between):
        return []
    is_list = len(between) <= 3 and any(word.lower_ == "and" for word in between)
    if is_list and "respectively" not in claim.words:
        return []
    return _exchanged(claim, first, second)


def _is_amount(word: Token) -> bool:
    is_dated = is_year(word.text) or (word.i and word.nbor(-1).is_title and word.nbor(-1).i)
    return _FIGURE.fullmatch(word.text) is not None and not is_dated


def _figure(word: Token) -> Span:
    return word.doc[word.i : word.i + 1 + (word.nbor().lower_ in _SCALES)]


def _unit(figure: Span) -> str:
    doc = figure.doc
    if figure.start and doc[figure.start - 1].is_currency:
        return doc[figure.start - 1].text
    noun = doc[figure.end]
    is_counted = noun.tag_ == "NNS" and figure.text != "1"
    is_symbol = noun.pos_ == "NOUN" and (len(noun) <= 3 or noun.lower_ == "percent")
    return noun.lower_ if is_counted or is_symbol else ""


def _is_firm(claim: Claim) -> bool:
    is_reported = claim.head.lemma_ in CUES["reporting"] and child(claim.head, "ccomp")
    return not (claim.words & _DOUBTS or is_reported)


def swapped_sides(claim: Claim) -> list[Edit]:
    """The two sides of "higher in A than in B" or "A had more X compared with B", exchanged."""
    words = claim.tokens
    degrees = [word for word in words if word.tag_ in ("JJR", "RBR") and word.i > claim.head.i]
    opening = next(filter(None, (_than(words, at) for at in range(len(words)))), None)
    if opening is None or not degrees or degrees[0].i > words[opening.start].i:
        return []
    if not _is_firm(claim) or claim.words & (CUES["existential"] | WORDS["unswappable"]):
        return []
    before, second = words[: opening.start], words[opening.stop :]
    before = before[:-1] if before[-1].text == "," else before
    if not second or any(word.like_num for word in before[before.index(claim.head) :]):
        return []
    preposition = second[0].lower_ if second[0].pos_ == "ADP" else None
    second = second[preposition is not None :]
    places = [at for at, word in enumerate(before) if word.lower_ in (preposition or "in", "among")]
    places = [at for at in places if before[at].i > degrees[0].i]
    if len(places) == 1 and _are_alike(before[places[0] + 1 :], second):
        first = before[places[0] + 1 :]
    elif preposition is None and claim.has(claim.subject):
        first = [word for word in words if word == claim.subject or claim.subject.is_ancestor(word)]
        is_same_number = second and number_of(claim.subject) is number_of(_head(second))
        if not _are_alike(first, second) or not (is_same_number or claim.head.tag_ == "VBD"):
            return []
        if claim.head.lemma_ == "be" and not is_same_number:
            return []
    else:
        return []
    doc = claim.sentence.doc
    return _exchanged(claim, *(doc[side[0].i : side[-1].i + 1] for side in (first, second)))


def _than(words: list[Token], at: int) -> range | None:
    for phrase in _THAN:
        if tuple(word.lower_ for word in words[at : at + len(phrase)]) == phrase:
            return range(at, at + len(phrase))
    return None


def _head(side: list[Token]) -> Token:
    """The last word before any "of" or "with"."""
    return next((a for a, b in pairwise(side) if b.pos_ == "ADP"), side[-1])


def _are_alike(first: list[Token], second: list[Token]) -> bool:
    """Two short noun phrases with the same noun, or two names, or two kinds of people."""
    for side in (first, second):
        if not 0 < len(side) <= _MAX_SIDE or side[-1].pos_ not in ("NOUN", "PROPN", "NUM"):
            return False
        if any(word.pos_ in ("CCONJ", "AUX", "PRON", "SCONJ") or word.text == "," for word in side):
            return False
        if any(
            word.pos_ == "ADP" and word.lower_ not in ("of", "with", "without") for word in side
        ):
            return False
    if first[0].like_num or second[0].like_num:
        return False
    one, other = _head(first), _head(second)
    if [word.lower_ for word in first] == [word.lower_ for word in second]:
        return False
    is_cohort = {one.lemma_.lower(), other.lemma_.lower()} <= WORDS["cohort"]
    is_name = one.pos_ == other.pos_ == "PROPN" and len(first) <= 2 and len(second) <= 2
    return is_cohort or is_name or one.lower_ == other.lower_


def _exchanged(claim: Claim, first: Span, second: Span) -> list[Edit]:
    sentence = claim.sentence
    edits = [
        sentence.replace(old, sentence.moved_text(new))
        for old, new in ((first, second), (second, first))
    ]
    return edits if claim.covers(edits) else []
