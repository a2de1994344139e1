"""Words elsewhere in the sentence that repeat, restate or bear out an edited word."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from mutacon.english.numbers import is_year
from mutacon.english.refusals import Reason
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit

PAIR = Reason("leaning_pair", "is one half of a pair, or is repeated")
RESTATED = Reason("leaning_restatement", "is restated or graded by another word")
FIGURE = Reason("leaning_figure", "is borne out by a figure")

_CUES = word_lists("leaning")
P_VALUE = re.compile(r"\b[pP]\s?[<=>≤]\s?\d*\.\d+")


def echoes(
    sentence: Sentence,
    edits: Sequence[Edit],
    edited: list[Token],
    rivals: frozenset[str] | None,
    *,
    is_detail: bool,
) -> Iterator[tuple[Reason, Token]]:
    new = {word for edit in edits for word in edit.new.lower().split()}
    replaced = [
        word for edit in edits for word in sentence.words_under(edit) if word.lower_ not in new
    ]
    places = {word.i for word in edited}
    others = [word for word in sentence.tokens if word.i not in places]
    if rivals is None:
        rivals = frozenset(word.lower_ for word in replaced if not word.is_stop and word.is_alpha)
    yield from ((PAIR, word) for word in others if word.lemma_ in rivals or word.text in rivals)
    scales = {scale for word in replaced for scale in _scales(word)}
    if is_detail:
        scales = set(filter(_is_axis, scales))
    for word in others if scales else ():
        shared = scales.intersection(_scales(word))
        if any(map(_is_axis, shared)):
            yield PAIR, word
        elif shared and not _is_spoken_of(word, places):
            yield RESTATED, word
    if replaced and _bounds_a_share(sentence, replaced[-1]):
        yield from ((FIGURE, figure) for figure in list(figures(sentence, others))[2:])
    if any(word.lemma_ in _CUES["tested"] for word in replaced):
        yield from ((FIGURE, word) for word in others if P_VALUE.match(sentence.text, word.idx))
    for word in () if is_detail else replaced:
        if word.lemma_ in _CUES["measured"] or word.lower_ in _CUES["measured"]:
            amounts = list(figures(sentence, others))
            yield from ((FIGURE, figure) for figure in amounts[_own_figures(word) :])
        elif word.lower_ in _CUES["share"] and word.dep_ != "advmod":
            yield from ((FIGURE, other) for other in others if other.ent_type_ == "PERCENT")


def _bounds_a_share(sentence: Sentence, word: Token) -> bool:
    """True of "nearly" in "nearly 60%", which two other figures of the sentence may fix."""
    return word.lower_ in _CUES["bounding"] and bool(
        {"%", "percent", "cent"}.intersection(sentence.words[word.i + 2 : word.i + 4])
    )


@cache
def _scales_by_word() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, words in _CUES.items():
        for word in words if name.startswith(("scale_", "axis_")) else ():
            found.setdefault(word, []).append(name)
    return found


def _is_axis(scale: str) -> bool:
    return scale.startswith("axis_")


def _scales(word: Token) -> list[str]:
    """The "Great" of "Great Britain" and the "million" of "$3 million" grade nothing."""
    if word.tag_ == "CD" or (word.pos_ == "PROPN" and word.is_title):
        return []
    known = _scales_by_word()
    return known.get(word.lemma_) or known.get(word.lower_, [])


def _is_spoken_of(word: Token, places: set[int]) -> bool:
    """True of "profits" in "profits rose" and "growth" in "rapid growth": they restate nothing."""
    while word.dep_ == "compound":
        word = word.head
    if word.pos_ != "NOUN":
        return False
    is_argument = word.dep_ in ("nsubj", "nsubjpass", "dobj") and word.head.i in places
    return is_argument or any(left.i in places for left in word.lefts)


def _own_figures(word: Token) -> int:
    """In "rose by 6%" and "two metres taller", one figure gives the size of either direction."""
    if word.head.like_num:
        return 2  # a bound, with its conversion or one other amount
    return int(word.pos_ in ("VERB", "NOUN") or word.tag_ in ("JJR", "RBR"))


def figures(sentence: Sentence, words: list[Token]) -> Iterator[Token]:
    """The first word of each amount. Dates and p-values say nothing of a size."""
    p_values = [match.span() for match in P_VALUE.finditer(sentence.text)]
    last = -2
    for word in words:
        is_figure = word.tag_ == "CD" or (word.text[-1].isdigit() and not word.text[0].isalpha())
        if not is_figure or word.lower_ == "one" or is_year(word.text):
            continue
        if _is_label_or_day(word) or any(start <= word.idx < end for start, end in p_values):
            continue
        if word.i != last + 1:
            yield word
        last = word.i


def _is_label_or_day(number: Token) -> bool:
    """True in "Version 2", "May 4", "4 May" and "the 1920s"."""
    previous, following = number.doc[max(number.i - 1, 0)], number.doc[number.i + 1 : number.i + 2]
    is_before_month = number.ent_type_ == "DATE" and following.text.istitle()
    is_label = previous.is_title and previous.pos_ in ("NOUN", "PROPN")
    return is_before_month or is_label or number.text.endswith("0s")
