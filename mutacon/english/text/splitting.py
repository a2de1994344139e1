"""Finds where sentences end. Rules do it, as a parser would be a hundred times slower."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from mutacon.english.text.abbreviations import (
    ANYWHERE,
    BEFORE_NUMBERS,
    CAPITALISED,
    LEADING,
    NAMES_WITH_MARKS,
)
from mutacon.english.text.verbs import is_whole_clause, may_have_verb, opens_clause
from mutacon.english.text.words import SUBJECTS, dictionary, word_set

_STARTERS = word_set(
    "the a an it its he she they we i you his her their our my this that these those there here "
    "in on at by for from with after before during since when while if although though because "
    "but however yet so then later today now also as some many most all both each every no one "
    "what why how who despite meanwhile thus therefore such other another nobody everyone"
)
_STOP = re.compile(
    # The mark, closing quotes, then footnote marks and emoji.
    r"""([.!?…。]+)["”’')\]»*_]*(?:\[[\w ]{1,24}\]|[¹²³⁰⁴-⁹†]|(?<=[a-z]{3}\.)\d{1,2}(?= [A-Z])"""
    r"""| ?[\u2600-\u27bf\ufe0f\u200d\U0001f300-\U0001faff]){0,9}"""
    # The gap, which a typo may have left out, and the next word.
    r"""(\s+|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]*\s))"""
    r"""(?=(?:[—–•*-] (?=[A-Z]))?["“‘'(\[«$£€@#=+*_¿¡-]{0,5}(\w[\w-]*)(\.?))"""
)
_CONTEXT = 300  # the characters that are looked at on each side of a doubtful mark
_LAST_WORD = re.compile(r"[\w.&'’]*\Z")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]{1,2}|[^\W\d_]")
_CLOSED_TERM = re.compile(
    r"(\d ?°?[a-z]{1,3}|°[CF]|\b(am|did|do|was|than) I|\b(a|the|this|that) (Ph\.D|feat|temp)"
    r"|\b(War|(?i:vitamin|hepatitis|plan|type|group|class|grade|phase|option|appendix)) [A-Z])$"
)
_ENCLOSED = re.compile(
    r"""“[^“”]{1,400}”|(?<![\w.!?,])"[^"]{1,400}"(?!\w)|\([^()]{1,400}\)|\[[^\[\]]{1,400}\]"""
)
# A list within a line: "There are two steps: 1. Open it. 2. Close it."
_LIST_OPENING = re.compile(r": (?=\(?(?:1|a|i)[.)] [A-Z].{1,500}?[.!?] \(?(?:2|b|ii)[.)] [A-Z])")
_NAME_WITH_MARK = re.compile("|".join(map(re.escape, NAMES_WITH_MARKS)))
_PADDING = re.compile("^[\\s\u200b\ufeff]+|(?<![\\s\u200b\ufeff])[\\s\u200b\ufeff]+$")


def trim(text: str) -> str:
    text = text.strip()
    return _PADDING.sub("", text) if "\u200b" in text or "\ufeff" in text else text


def split_sentences(text: str) -> list[str]:
    """The sentences of a paragraph, each exactly as written. A blank text has none.

    A quotation or a bracket within a sentence stays in it, however many sentences it holds.
    """
    text = trim(text)
    ends = sorted({*_sentence_ends(text), *(it.end() for it in _LIST_OPENING.finditer(text))})
    if not ends:
        return [text] if text else []
    inner = [m.span() for m in _ENCLOSED.finditer(text) if not _stands_alone(m, ends)]
    cuts = [0, *(end for end in ends if not _is_inside(end, inner)), len(text)]
    return [text[start:end].strip() for start, end in pairwise(cuts)]


def _is_inside(position: int, spans: list[tuple[int, int]]) -> bool:
    before = bisect_right(spans, (position, 0))
    return before > 0 and position < spans[before - 1][1]


def _stands_alone(enclosed: re.Match[str], ends: list[int]) -> bool:
    """Whether a quotation or bracket is whole sentences, with none around it."""
    start, end = enclosed.span()
    edges = (0, len(enclosed.string))
    return all(
        any(p in edges or ends[bisect_right(ends, p) - 1] == p for p in positions)
        for positions in ([start], [end, end + 1, end + 2])
    )


def _sentence_ends(text: str) -> Iterator[int]:
    """Where each sentence but the first starts."""
    if not re.search(r"[.!?…。].", text, re.DOTALL):
        return
    # Long rows of dots would make the search quadratic.
    text = re.sub(r"[.!?…。]{9,}", lambda dots: "~" * len(dots[0]), text)
    text = _NAME_WITH_MARK.sub(lambda name: re.sub("[!?]", "~", name[0]), text)
    start = 0
    for stop in _STOP.finditer(text):
        last = _LAST_WORD.search(text, max(0, stop.start() - 30), stop.start())
        word = last[0] if last else ""
        before = text[max(start, stop.start() - _CONTEXT) : stop.start()]
        if _ends_sentence(word, stop, before) or _parts_two_clauses(word, stop, before):
            start = stop.end()
            yield start


def _parts_two_clauses(word: str, stop: re.Match[str], before: str) -> bool:
    """A doubtful mark ends a sentence if each side has its own verb: "in the U.S. Prices are"."""
    after = stop.string[stop.end() : stop.end() + _CONTEXT]
    if word.lower() in LEADING and word != "V":
        return False
    if not stop[3][0].isupper() or stop[0].strip() != stop[1]:
        return False
    return opens_clause(after) and is_whole_clause(before)


def _ends_sentence(word: str, stop: re.Match[str], before: str) -> bool:
    mark, space, following, dot = stop.groups()
    is_starter = following.lower() in _STARTERS and not (dot and len(following) == 1)
    starts_anew = is_starter and following[0].isupper()
    key = word.lower()
    if not space:
        return starts_anew
    if mark in ("...", "…") or stop.string[stop.start() - 2 : stop.start()] == ". ":
        return following != "I" and (starts_anew or _has_verbs_around(stop, before))
    if mark != ".":
        if starts_anew:
            return True
        if stop[0].strip()[len(mark) :].startswith(tuple("\"”’')]»")):
            return False  # "Why?" Tom asked.
        return not word[:1].isupper() or _has_verbs_around(stop, before)  # but Yahoo! Mail
    if key in LEADING:
        return starts_anew and (word.isupper() or word == "ms")
    if key in BEFORE_NUMBERS and (following[0].isdigit() or following.isupper()):
        return False
    if key in ANYWHERE or word in CAPITALISED or _DOTTED.fullmatch(word):
        return starts_anew or (following[:2].istitle() and _cannot_run_on(word, following, before))
    if following.islower() and not any(map(str.isdigit, following)):
        is_word = len(word) > 2 and key in dictionary().words
        return stop[0].strip() == mark and is_word and (word.islower() or following in SUBJECTS)
    return True


def _has_verbs_around(stop: re.Match[str], before: str) -> bool:
    after = re.split("[.!?]", stop.string[stop.end() : stop.end() + _CONTEXT])[0]
    sides = (may_have_verb(side, is_finished=False) for side in (before, after))
    return stop[3].istitle() and all(sides)


def _cannot_run_on(abbreviation: str, following: str, before: str) -> bool:
    """Whether no name can follow the abbreviation, as after "5 m." or "World War I."."""
    if abbreviation in ("etc", "a.m", "p.m"):
        return not following.endswith("day") and following not in ("Eastern", "Pacific", "Central")
    return bool(_CLOSED_TERM.search(before[-20:]))
