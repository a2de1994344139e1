"""Writes a number in words instead of digits, or in digits instead of words."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from mutacon.english.numbers import MAGNITUDES, is_year, read_number
from mutacon.english.sentence import Protection, Sentence
from mutacon.rewrites.rewording import WORDS, Kept, Rewording

if TYPE_CHECKING:
    from spacy.tokens import Token

_LINKS = ("and", "or", "to", "of", "by")


class NumberForm:
    def propose(self, sentence: Sentence, rng: Random) -> Iterator[Rewording]:
        tokens = sentence.tokens
        for number in tokens[1:-1]:
            noun = number.head
            if number.dep_ not in ("nummod", "amod") or not number.like_num or noun.i < number.i:
                continue
            if noun.pos_ != "NOUN" or not noun.is_lower or not _stands_alone(number):
                continue
            if sentence.is_protected(number, allow=Protection.COMPOUND):
                continue
            kept = Kept(number.idx, number.idx + len(number), partial(_other_form, noun))
            yield Rewording(sentence, number, [kept])


def _stands_alone(number: Token) -> bool:
    """Not part of a range, a date, a price, a label such as "Route 9" or a longer number."""
    before, after = number.nbor(-1), number.nbor()
    if not (before.whitespace_ and number.whitespace_ and after.is_lower and after.is_alpha):
        return False
    if (
        before.like_num
        or len(before) == 1
        or before.pos_ in ("PROPN", "SYM", "NOUN")
        or after.lower_ in MAGNITUDES
    ):
        return False
    nearby = number.doc[max(number.i - 4, 0) : number.head.i + 5]
    is_paired = any(word.like_num and word != number and not is_year(word.text) for word in nearby)
    return not is_paired and after.lower_ not in _LINKS


def _other_form(noun: Token, text: str) -> str | None:
    number = read_number(text)
    if number is None or number.value < 2:
        return None
    if number.ordinal:
        is_numbered = noun.lower_ in WORDS["numbered"] and number.value > 2
        fits = is_numbered or number.value >= 10 or not number.in_words
    elif number.in_words:
        # Small counts are spelt out in edited prose, unless they measure something.
        fits = noun.tag_ == "NNS" and (number.value >= 10 or noun.lemma_ in WORDS["measure"])
    else:
        fits = noun.tag_ == "NNS" and len(noun) > 3
    return number.in_other_form() if fits else None
