"""Turns a trend round together with its causes.

"Income increased due to higher rates" becomes "Income decreased due to lower rates". Either word
alone would clash with the other.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mutacon.english.clauses import subject_of
from mutacon.english.leaning import Change
from mutacon.english.leaning.links import CAUSE
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit

_CUES = word_lists("leaning")
_MIRROR = dict(map(str.split, _CUES["mirrored"]))
_CAUSE = re.compile(
    r"\b((due|attributable|owing)( \w+ly)? to|(driven|offset)( \w+ly| in part)? by|because of"
    r"|result of|result(ed|ing)( \w+ly)? from|reflect(ing|ed|s)) "
)
# "To $5 million" is a level, which says by itself which way things went.
_LEVEL = re.compile(r"\b(to|from|with) (US)?[$£€]? ?\d(?!\d{3}\b)")
_VERDICTS = _CUES["scale_trend"] | _CUES["scale_worth"]
_MOST_TOKENS = 50


def mirror_trend(sentence: Sentence) -> list[Edit]:
    """The edits, if the main claim is a rise or a fall and so is each of its causes."""
    if _MIRROR.keys().isdisjoint(sentence.words) or not _CAUSE.search(sentence.text):
        return []
    root = sentence.tokens[sentence.roles.index("ROOT")]
    trend = root if root.lower_ in _MIRROR else subject_of(root)
    if root.lemma_ == "offset":
        return []  # a rise that was offset leaves room for a fall that was, too
    if trend is None or trend.lemma_ not in _CUES["moving"] or trend.lower_ not in _MIRROR:
        return []
    turned = [word for word in sentence.tokens if word.lower_ in _MIRROR]
    is_whole = all(
        cause is not None and all(map(_turns, (cause, *cause.conjuncts)))
        for cause in (_noun_after(sentence, link.end()) for link in _CAUSE.finditer(sentence.text))
    )
    is_pinned = _LEVEL.search(sentence.text) or any(map(_keeps_direction, sentence.tokens))
    if is_pinned or not is_whole or len(sentence.tokens) > _MOST_TOKENS:
        return sentence.no_edits(trend, CAUSE)
    if not sentence.is_asserted(root) or any(map(sentence.is_protected, turned)):
        return []
    edits = (sentence.replace_word(word, _MIRROR[word.lower_]) for word in turned)
    return Change(edits, is_detail=True, rivals=frozenset())


def _noun_after(sentence: Sentence, start: int) -> Token | None:
    later = (word for word in sentence.tokens if word.idx >= start)
    return next((word for word in later if word.dep_ in ("pobj", "dobj")), None)


def _turns(cause: Token) -> bool:
    words = (cause, *(word for left in cause.lefts for word in left.subtree))
    return any(word.lower_ in _MIRROR for word in words)


def _keeps_direction(word: Token) -> bool:
    """True of a word that says which way, and has no mirror image."""
    if word.lower_ in _MIRROR or word.lemma_ in _CUES["moved"]:
        return False
    is_graded = word.tag_ in ("JJR", "JJS", "RBR") or word.lemma_ in _VERDICTS
    return is_graded or word.lemma_ in _CUES["one_way"] or word.dep_ == "relcl"
