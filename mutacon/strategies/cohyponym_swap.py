"""Replaces a term with another of its kind that excludes it: Monday with Friday, red with blue."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mutacon.english.leaning.figures import names_a_day
from mutacon.english.number_claims import is_claimed
from mutacon.english.quantities import CUES, Role, find_quantities
from mutacon.english.sentence import Protection, Reason, Scope
from mutacon.english.slots import is_single_valued
from mutacon.strategies.function_words import FunctionWords
from mutacon.strategies.lexicon.entries import listed

if TYPE_CHECKING:
    from collections.abc import Mapping

    from spacy.tokens import Span

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit, LexiconRow
    from mutacon.strategies.function_words import Use

_JOINING = ("and", "or", "nor", "/", "&")
_OPEN_ENDED = ("by", "before", "after", "between", "around", "from", "to", "through", "as", "than")
_NOT_ALONE = Reason("not_alone", "is named twice, or is part of a list or a longer name")
_FIXED = Reason("fixed_elsewhere", "is fixed by another word of the sentence")


def _stands_alone(sentence: Sentence, words: Span) -> bool:
    """Whether the term is named once, and is neither one of a list nor part of a longer name."""
    if sentence.text.lower().count(words.text.lower()) > 1 or words.root.conjuncts:
        return sentence.refuse(words, _NOT_ALONE)
    doc = sentence.doc
    beside = (*doc[max(words.start - 1, 0) : words.start], *doc[words.end : words.end + 1])
    is_joined = any(
        word.lower_ in _JOINING or (word.text[0].isupper() and word.pos_ not in ("ADP", "DET"))
        for word in beside
    )
    return sentence.require(not is_joined, words, _NOT_ALONE)


def _term(sentence: Sentence, words: Span, other: str) -> list[Edit]:
    """Turns "is red" into "is blue", and "born in Peru" into "born in Chile"."""
    is_name = words.text[0].isupper() and words.start != sentence.first_word
    if is_name and other.islower():
        return []
    if not _stands_alone(sentence, words) or not sentence.is_asserted(words.root):
        return []
    return [sentence.replace(words, other)]


def _place(sentence: Sentence, words: Span, other: str) -> list[Edit]:
    """A country or nationality, if no other name shows which one is meant."""
    for word in sentence.tokens:
        if word.ent_type_ in ("GPE", "LOC", "NORP", "LANGUAGE") and word not in words:
            return sentence.no_edits(words, _FIXED)
    if words.root.dep_ == "pobj" and words.root.head.head.lemma_ not in CUES["placed"]:
        return []  # "sells in Peru" leaves room for Chile
    return _term(sentence, words, other)


def _date(sentence: Sentence, words: Span, other: str) -> list[Edit]:
    """A month or weekday, if nothing else in the sentence fixes it."""
    word = words[0]
    if not word.is_title or word.ent_type_ not in ("DATE", "TIME", ""):
        return []
    rest = [token.lower_ for token in sentence.tokens if token != word and token.is_title]
    is_fixed = (
        not (CUES["month"] | CUES["weekday"]).isdisjoint(rest)
        or names_a_day(sentence)
        or not CUES["calendar"].isdisjoint(sentence.words)
        or any(q.role is Role.DAY and q.numeral.value > 28 for q in find_quantities(sentence))
    )
    if is_fixed:
        return sentence.no_edits(word, _FIXED)
    reach = 4 if sentence.words[word.i - 1] == "of" else 2  # by the end of May
    if any(earlier in _OPEN_ENDED for earlier in sentence.words[max(word.i - reach, 0) : word.i]):
        return []
    if not _stands_alone(sentence, words) or not sentence.is_asserted(word, Scope.IDENTIFYING):
        return []
    return [sentence.replace(words, other)] if is_single_valued(sentence, word) else []


def _unit(sentence: Sentence, words: Span, other: str) -> list[Edit]:
    """Turns "12 miles" into "12 kilometres", if it is the only measure in the sentence."""
    roles = (Role.MEASURE, Role.DURATION, Role.MONEY)
    amounts = [amount for amount in find_quantities(sentence) if amount.role in roles]
    if len(amounts) != 1 or amounts[0].unit[0] != words.text or not words.text.islower():
        return []
    if {"old", "of", "a", "per", "(", "and"} & set(amounts[0].unit[1:2]):
        return []
    if amounts[0].previous in ("aged", "of") or not is_claimed(sentence, amounts[0]):
        return []
    return [sentence.replace(words, other)]


class CohyponymSwap(FunctionWords):
    USES: ClassVar[Mapping[str, Use]] = {
        "term": _term,
        "place": _place,
        "date": _date,
        "unit": _unit,
    }
    USUAL_USES = ("term",)
    EDITABLE = Protection.NAME | Protection.COMPOUND

    def opposites(self, row: LexiconRow) -> list[str]:
        """With no opposite given, the words of a line replace each other."""
        words = listed(row.cells.get("word", ""))
        return super().opposites(row) or (words if len(words) > 1 else [])
