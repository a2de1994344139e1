"""Turns round two figures that a sentence sets side by side.

They are those of "$5 million in 2019, compared with $3 million in 2018", or of "$5 million and
$3 million in 2019 and 2018, respectively".
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from mutacon.english.leaning import Change
from mutacon.english.leaning.echoes import FIGURE, RESTATED, figures
from mutacon.english.word_classes import word_class
from mutacon.english.wordlists import word_lists
from mutacon.records import Edit

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

OPENERS = ("compared", "versus", "vs", "vs.")
_AMOUNT = re.compile(
    r"(?<![\w.,$£€/-])(?P<sign>(?:US)?[$£€] ?)?\d[\d,.]*(?<![,.])"
    r"(?P<unit>%| (?:percent|per cent|million|billion|thousand)\b|[mk]\b|bn\b)?(?![\w/-])"
)
_LINK = re.compile(r"(?:compared (?:with|to)|versus|vs\.?) ")
# The size of a change holds for either direction, unless it is a share.
_DIFFERENCE = re.compile(r"\w+ (by )?[$£€][\d,.]+( [mb]illion)? to [$£€]")
_TURNED = dict(map(str.split, word_lists("leaning")["turned"]))
_JOINT = re.compile(r", |,? and ")
# Figures under these names have an order of their own.
_ORDERED = (
    "minimum",
    "maximum",
    "total",
    "gross",
    "range",
    "survival",
    "cumulative",
    "lowest",
    "highest",
)
_TRENDS = word_lists("leaning")["scale_trend"] - {"loss", "profit", "contract", "record", "gain"}
_BORNE_OUT = ("superior", "inferior", "predominant", "outnumber", "exceed", "elevate", "favor")
_GRADING = ("only", "just", "respectively", "similar", "due")


def swap_figures(sentence: Sentence, opener: Token) -> list[Edit]:
    """The edits, if the sentence has these two amounts alone. "Higher" turns round with them."""
    link = _LINK.match(sentence.text, opener.idx)
    second = link and _AMOUNT.match(sentence.text, link.end())
    if not second:
        return []
    amounts = list(figures(sentence, sentence.tokens))
    grading = list(filter(_says_which_is_larger, sentence.tokens))
    if len(amounts) == 3 and len(grading) == 1 and _DIFFERENCE.match(sentence.text, grading[0].idx):
        del amounts[0]
    if len(amounts) != 2 or not amounts[0].i < opener.i < amounts[1].i:
        return sentence.no_edits(opener, FIGURE)
    firsts = _AMOUNT.finditer(sentence.text, 0, opener.idx)
    first = next((one for one in firsts if one.start() <= amounts[0].idx < one.end()), None)
    if first is None or first.groups() != second.groups() or first[0] == second[0]:
        return []
    if "1" in (first[0], second[0]):
        return []
    if not grading:
        return _exchanged(first, second) if sentence.is_asserted(amounts[0]) else []
    word = grading[0]
    is_amount = word.lower_ in ("more", "less") and word.dep_ != "advmod"
    if len(grading) > 1 or word.lower_ not in _TURNED or is_amount or word.i > amounts[0].i:
        return sentence.no_edits(opener, RESTATED)
    if not sentence.is_asserted(word) or sentence.is_protected(word):
        return []
    return [sentence.replace_word(word, _TURNED[word.lower_]), *_exchanged(first, second)]


def swap_listed(sentence: Sentence, respectively: Token) -> list[Edit]:
    """The edits for the first two amounts of the one list that "respectively" hands out."""
    amounts = list(figures(sentence, sentence.tokens))
    listed = [
        match
        for match in _AMOUNT.finditer(sentence.text)
        if any(match.start() <= amount.idx < match.end() for amount in amounts)
    ]
    if not 2 <= len(listed) == len(amounts) <= 4:
        return sentence.no_edits(respectively, FIGURE)
    first, second = listed[:2]
    is_list = all(_JOINT.fullmatch(sentence.text, a.end(), b.start()) for a, b in pairwise(listed))
    if not is_list or first.groups() != second.groups() or first[0] == second[0]:
        return sentence.no_edits(respectively, FIGURE)
    others = (word for word in sentence.tokens if word != respectively)
    if any(_says_which_is_larger(word) or word.lemma_ in _ORDERED for word in others):
        return sentence.no_edits(respectively, RESTATED)
    if not (any(first.groups()) or "." in first[0] or "," in first[0]):
        return sentence.no_edits(respectively, FIGURE)  # "groups 1 and 2" are names
    return _exchanged(first, second) if sentence.is_asserted(amounts[0]) else []


def _exchanged(first: re.Match[str], second: re.Match[str]) -> list[Edit]:
    edits = (Edit(*old.span(), old[0], new[0]) for old, new in ((first, second), (second, first)))
    return Change(edits, is_detail=True, rivals=frozenset())


def _says_which_is_larger(word: Token) -> bool:
    if word.lower_ == "same":
        return word.head.lemma_ not in word_class("period") | {"quarter"}
    is_graded = word.tag_ in ("JJR", "RBR", "JJS") or word.lower_ in _GRADING
    return is_graded or word.lemma_ in _TRENDS or word.lemma_ in _BORNE_OUT
