"""One figure, given for two years or two groups: where it is higher, and by how much."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import CUES, words_of
from mutacon.challenge.amounts import Amount, amounts_in
from mutacon.challenge.deriving.gaps import Wording, are_comparable, compared
from mutacon.challenge.kind import Offer
from mutacon.english.claim import Claim
from mutacon.english.clauses import child
from mutacon.english.numbers import YEAR_PATTERN
from mutacon.english.quantities import Role

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.passage import Passage
    from mutacon.english.sentence import Sentence

_AND = re.compile(r",? and |, ")
_DAY = r"(?:[A-Z][a-z]+ \d\d?,|\d\d? [A-Z][a-z]+) "
_YEARS = re.compile(
    rf"(?P<lead>(?i:in|for|during|at|as of|as at)) (?P<period>(?:the )?(?:fiscal )?(?:years? )?(?:ended )?)"
    rf"(?P<day>{_DAY})?(?P<years>{YEAR_PATTERN}(?:(?:,? and |, )(?:fiscal )?(?:{_DAY})?{YEAR_PATTERN})+)"
)
_LABEL = r"(?:in|for|with|among|at) [^,;:()]+?(?:(?<=\d), \d{4})?"
_ASIDE = r"(?: \([^()]*\))?"
_VERSUS = re.compile(
    rf"{_ASIDE} (?P<label>{_LABEL}){_ASIDE},? (?:and|but|versus|vs\.?|(?:as )?compared (?:with|to)) "
)
_LAST_LABEL = re.compile(rf"{_ASIDE} (?P<label>{_LABEL})(?:, respectively)?{_ASIDE}\.$")
_LONGEST_SUBJECT, _LONGEST_LABEL = 12, 8


def series(passage: Passage, sentence: Sentence, rng: Random) -> Iterator[Offer]:
    amounts = amounts_in(sentence)
    if len(amounts) < 2:
        return
    run = _listed(sentence, amounts) if "respectively" in sentence.words else []
    labels = _years(sentence, len(run)) if len(run) > 1 else []
    if not labels:
        run = [amounts[0], *[each for each in amounts[1:] if each.scale == amounts[0].scale]][:2]
        labels = _groups(sentence, *run) if len(run) == 2 else []
    if not labels or not are_comparable(run) or len({bool(amount.size) for amount in run}) > 1:
        return
    if (found := _measure(passage, sentence, run[0])) is None:
        return
    claim, opening = found
    pair = rng.choice(list(combinations(range(len(run)), 2)))
    one, other = rng.sample(pair, 2)
    closing = f"{labels[one]} than {labels[other]}."
    wording = Wording("higher", "lower", "{gap} {way}", lambda w: f"{opening} {w} {closing}")
    yield from compared(claim, run[one], run[other], wording, rng)


def _listed(sentence: Sentence, amounts: Sequence[Amount]) -> list[Amount]:
    """All of the sentence's amounts, if they form one list."""
    joints = (_AND.fullmatch(sentence.text, a.end, b.start) for a, b in pairwise(amounts))
    return list(amounts) if all(joints) else []


def _years(sentence: Sentence, count: int) -> list[str]:
    """ "In 2019" and "in 2018", from "for the years ended December 31, 2019 and 2018"."""
    found = list(_YEARS.finditer(sentence.text))
    years = re.findall(YEAR_PATTERN, found[0]["years"]) if len(found) == 1 else []
    if len(set(years)) != count or len(re.findall(YEAR_PATTERN, sentence.text)) != count:
        return []
    day, period = found[0]["day"] or "", found[0]["period"]
    if day and not period:
        is_one_day = set(re.findall(_DAY, found[0][0])) == {day}
        return [f"at {day}{year}" for year in years] if is_one_day else []
    is_fiscal = "fiscal" in period or (day and "December" not in day)
    return [f"in {'fiscal ' if is_fiscal else ''}{year}" for year in years]


def _groups(sentence: Sentence, one: Amount, other: Amount) -> list[str]:
    """ "In men" and "in women", from "4% in men and 7% in women"."""
    first = _VERSUS.fullmatch(sentence.text, one.end, other.start)
    second = _LAST_LABEL.match(sentence.text, other.end)
    labels = [match["label"] for match in (first, second) if match]
    words = [label.split() for label in labels]
    is_pair = len(labels) == 2 and words[0][0] == words[1][0] and labels[0] != labels[1]
    is_plain = all(len(each) <= _LONGEST_LABEL and "and" not in each for each in words)
    return labels if is_pair and is_plain else []


def _measure(passage: Passage, sentence: Sentence, amount: Amount) -> tuple[Claim, str] | None:
    """What the figures measure, and the words that open a claim about it: "Revenue was"."""
    start = words_of(amount).start
    verb = sentence.tokens[max(start - 1 - (sentence.words[start - 1] == "to"), 0)]
    subject = child(verb, "nsubj")
    if verb.dep_ != "ROOT" or subject is None or verb.lemma_ not in CUES["levelling"]:
        return None
    words = sentence.doc[subject.left_edge.i : verb.i]
    if verb.tag_ not in ("VBD", "VBZ", "VBP") or not sentence.is_asserted(verb):
        return None
    if not 0 < len(words) <= _LONGEST_SUBJECT or not all(map(_stands_alone, words)):
        return None
    if amount.role is Role.DURATION and not CUES["graded_by_height"] & {w.lemma_ for w in words}:
        return None
    claim = Claim(passage, sentence, verb, subject, tuple(range(words.start, words.end)), "main")
    is_plural = subject.tag_ in ("NNS", "NNPS") or child(subject, "conj") is not None
    was = verb.text if verb.lemma_ == "be" else ("were" if is_plural else "was")
    is_past = verb.lemma_ == "be" or verb.tag_ == "VBD"
    return (claim, f"{claim.text.removesuffix('.')} {was}") if is_past else None


def _stands_alone(word: Token) -> bool:
    is_pointer = word.lower_ in ("this", "these", "such", "it", "they", "those", "corresponding")
    is_heading = word.i > 0 and word.is_title and word.lower_ in ("the", "our")
    return not (is_pointer or is_heading or word.text in ",():" or word.dep_ in ("aux", "advmod"))
