"""Turns round the two figures of "$5 million in 2019, compared with $3 million in 2018"."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mutacon.english.leaning.echoes import FIGURE, RESTATED, figures
from mutacon.english.wordlists import word_lists
from mutacon.records import Edit

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

OPENERS = ("compared", "versus", "vs", "vs.")
_AMOUNT = re.compile(
    r"(?<![\w.,$£€(/-])(?P<sign>(?:US)?[$£€] ?)?\d[\d,.]*(?<![,.])"
    r"(?P<unit>%| (?:percent|per cent|million|billion|thousand)\b|[mk]\b|bn\b)?(?![\w/-])"
)
_LINK = re.compile(r"(?:compared (?:with|to)|versus|vs\.?) ")
_TRENDS = word_lists("leaning")["scale_trend"] - {"loss", "profit", "contract", "record", "gain"}
_GRADING = ("only", "just", "respectively", "similar", "same", "significantly", "due")


def swap_figures(sentence: Sentence, opener: Token) -> list[Edit]:
    """The edits, if the sentence has these two amounts alone and does not say which is larger."""
    link = _LINK.match(sentence.text, opener.idx)
    second = link and _AMOUNT.match(sentence.text, link.end())
    if not second:
        return []
    amounts = list(figures(sentence, sentence.tokens))
    if len(amounts) != 2 or not amounts[0].i < opener.i < amounts[1].i:
        return sentence.no_edits(opener, FIGURE)
    firsts = _AMOUNT.finditer(sentence.text, 0, opener.idx)
    first = next((one for one in firsts if one.start() <= amounts[0].idx < one.end()), None)
    if first is None or first.groups() != second.groups() or first[0] == second[0]:
        return []
    if any(map(_says_which_is_larger, sentence.tokens)):
        return sentence.no_edits(opener, RESTATED)
    if not sentence.is_asserted(amounts[0]) or "1" in (first[0], second[0]):
        return []
    return [Edit(*old.span(), old[0], new[0]) for old, new in ((first, second), (second, first))]


def _says_which_is_larger(word: Token) -> bool:
    return word.lemma_ in _TRENDS or word.tag_ in ("JJR", "RBR") or word.lower_ in _GRADING
