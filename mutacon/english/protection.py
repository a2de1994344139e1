"""Words that no strategy should edit on their own: names, quotations and fixed phrases."""

from __future__ import annotations

import re
from enum import IntFlag, auto
from functools import cache
from typing import TYPE_CHECKING

from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


class Protection(IntFlag):
    """The reasons; combine them with `|`."""

    NONE = 0
    NAME = auto()  # a name or title, or any other capitalised word inside the sentence
    QUOTATION = auto()
    JOINED = auto()  # by a hyphen, slash or the like: well-known, and/or, COVID-19
    COMPOUND = auto()  # high school; also the first noun of any noun-noun compound
    IDIOM = auto()
    CODE = auto()  # in backticks, or an identifier: max_size, getName, open()


NAME_TYPES = frozenset(
    {"PERSON", "ORG", "GPE", "LOC", "FAC", "EVENT", "WORK_OF_ART", "LAW", "PRODUCT"}
)
_JOINERS = frozenset("-‐‑–/_@#=+&\\")
_IDENTIFIER = re.compile(r"\w*[^\W_]_\w+|_+\w+|[a-z]{2,}[A-Z]\w+|--\w.*|\w+::.+|[\w.]+\(.*")
_CLOSERS = {'"': '"”', "“": '”"', "‘": "’'", "'": "'’", "«": "»", "„": "“”", "``": "\"''"}
_MARKS = frozenset({*_CLOSERS, "”", "’", "»", "''"})


def word_protection(token: Token, text: str, first_word: int) -> Protection:
    """The reasons that lie in the word itself."""
    found = Protection.NAME if _is_name(token, first_word) else Protection.NONE
    if _is_joined(token, text):
        found |= Protection.JOINED
    if token.dep_ == "compound" and not token.like_num:
        found |= Protection.COMPOUND
    return found


def is_identifier(token: Token, text: str) -> bool:
    word = token.text
    if word.isalpha() and word.islower():
        return text.startswith("()", token.idx + len(word))
    return _IDENTIFIER.fullmatch(word) is not None and not word.endswith(("(s", "(s)"))


def _is_name(token: Token, first_word: int) -> bool:
    text = token.text
    if text.islower() or not token.is_alpha:
        return token.ent_type_ in NAME_TYPES and _is_inside_name(token)
    if text in ("True", "False") and token.i and token.nbor(-1).lower_ in ("to", "is", "returns"):
        return any(word.is_title for word in token.doc[token.i + 1 : token.i + 2])
    if token.i != first_word:
        return text != "I"
    if token.pos_ == "PROPN" or not text.istitle():
        return True
    if token.pos_ not in ("ADJ", "NOUN", "VERB") or token.lower_ in ("many", "most", "few"):
        return token.ent_type_ in ("WORK_OF_ART", "ORG", "EVENT") and token.lower_ != "the"
    is_before_capital = token.i + 1 < len(token.doc) and token.nbor().is_title
    return token.ent_type_ in NAME_TYPES or is_before_capital


def _is_inside_name(token: Token) -> bool:
    """Entities often swallow an ordinary word at either end, such as "the" or "government"."""
    if not token.is_alpha:
        return True
    is_last = token.i + 1 == len(token.doc) or token.nbor().ent_iob_ != "I"
    return token.ent_iob_ == "I" and not is_last


def _is_joined(token: Token, text: str) -> bool:
    start, end = token.idx, token.idx + len(token)
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    return (len(before) == 2 and before[1] in _JOINERS and not before[0].isspace()) or (
        after[:1] in _JOINERS
    )


def quotations(doc: Doc, words: list[str]) -> list[tuple[int, int]]:
    """Token ranges in quotation marks. A lone mark quotes all that lies on its inner side."""
    found = []
    opened: Token | None = None
    for index, mark in enumerate(words):
        if mark not in _MARKS:
            continue
        token = doc[index]
        after_space = token.i == 0 or token.nbor(-1).whitespace_ or token.nbor(-1).text in "([—:"
        if opened is not None:
            if mark in _CLOSERS[opened.text] and not _is_possessive(token, words):
                found.append((opened.i, token.i + 1))
                opened = None
        elif mark in _CLOSERS and (after_space or mark in "“«„"):
            opened = token
        elif mark in ('"', "”", "»"):
            found.append((0, token.i + 1))
    if opened is not None:
        found.append((opened.i, len(doc)))
    return found


def _is_possessive(mark: Token, words: list[str]) -> bool:
    """In ‘the players’ union’ the first ’ closes nothing, because another follows."""
    is_after_plural = mark.text in "’'" and words[mark.i - 1].endswith("s")
    return is_after_plural and mark.tag_ == "POS" and mark.text in words[mark.i + 1 :]


@cache
def _phrases_by_first_word() -> dict[str, list[tuple[list[str], Protection]]]:
    index: dict[str, list[tuple[list[str], Protection]]] = {}
    for section, phrases in word_lists("fixed_phrases").items():
        for first, *rest in map(str.split, sorted(phrases)):
            index.setdefault(first, []).append((rest, Protection[section.upper()]))
    return index


def fixed_phrases(doc: Doc, words: list[str]) -> dict[int, Protection]:
    """The reason for each token that stands in a listed compound or idiom."""
    index = _phrases_by_first_word()
    found: dict[int, Protection] = {}
    for start, word in enumerate(words):
        for rest, reason in index.get(word, ()):
            last = start + len(rest)
            if (
                last < len(words)
                and words[start + 1][0] == rest[0][0]
                and words[start + 1 : last] == rest[:-1]
                and rest[-1] in (words[last], doc[last].lemma_)
            ):
                for inside in range(start, last + 1):
                    found[inside] = found.get(inside, Protection.NONE) | reason
    return found
