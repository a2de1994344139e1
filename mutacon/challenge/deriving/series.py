"""One figure, given for two years or two groups: where it is higher, and by how much."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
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
    r"(?i:in|for|during|at|as of|as at) "
    r"(?P<period>(?:the )?(?:fiscal )?(?:years? )?(?:ended )?)"
    rf"(?P<day>{_DAY})?"
    rf"(?P<years>{YEAR_PATTERN}(?:(?:,? and |, )(?:fiscal )?(?:{_DAY})?{YEAR_PATTERN})+)"
)
_ASIDE = r"(?: \([^()]*\))?"
_LABEL = (
    rf"{_ASIDE} (?P<label>(?:in|for|with|among|at|as of) [^,;:()]+?(?:(?<=\d), \d{{4}})?){_ASIDE}"
)
_INNER_LABEL = re.compile(
    rf"{_LABEL}(?:,|,? (?:and|but|versus|vs\.?|(?:as )?compared (?:with|to))) "
)
_LAST_LABEL = re.compile(rf"{_LABEL}(?:\.$|[,;] (?!and|or)|,? (?:and|but) (?:was|were|is|the) )")
_LONGEST_SUBJECT, _LONGEST_LABEL = 16, 8
_IN_A_TERM = ("NOUN", "ADJ", "VERB", "PROPN", "PUNCT")


def series(passage: Passage, sentence: Sentence, rng: Random) -> Iterator[Offer]:
    amounts = amounts_in(sentence)
    for first in range(len(amounts) - 1):
        run, labels = _labelled(sentence, amounts[first:])
        if len(run) < 2 or not are_comparable(run) or len({bool(each.size) for each in run}) > 1:
            continue
        if (found := _measure(passage, sentence, run[0])) is not None:
            one, other = rng.sample(range(len(run)), 2)
            claim, wording = found
            closing = f"{labels[one]} than {labels[other]}."
            yield from compared(claim, run[one], run[other], _closed(wording, closing), rng)


def _closed(wording: Wording, closing: str) -> Wording:
    return replace(wording, write=lambda words: f"{wording.write(words)} {closing}")


def _labelled(sentence: Sentence, amounts: Sequence[Amount]) -> tuple[list[Amount], list[str]]:
    """The amounts of a series that starts with the first, and what each one is the figure for."""
    run = _listed(sentence, amounts)
    if len(run) > 1:
        years = _years(sentence, len(run)) if "respectively" in sentence.words else []
        return run if years else [], years
    labels = []
    for amount, following in pairwise(amounts):
        if not (inner := _INNER_LABEL.fullmatch(sentence.text, amount.end, following.start)):
            break
        labels.append(inner["label"])
    run = list(amounts[: len(labels) + 1])
    if last := _LAST_LABEL.match(sentence.text, run[-1].end):
        labels.append(last["label"])
    words = [label.split() for label in labels]
    is_series = len(set(labels)) == len(run) and len({each[0] for each in words}) == 1
    is_plain = all(len(each) <= _LONGEST_LABEL and "and" not in each for each in words)
    return run if is_series and is_plain else [], labels


def _listed(sentence: Sentence, amounts: Sequence[Amount]) -> list[Amount]:
    """The first amount, and those that follow it in one list."""
    joints = (_AND.fullmatch(sentence.text, a.end, b.start) for a, b in pairwise(amounts))
    return list(amounts[: 1 + len(list(takewhile(bool, joints)))])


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


def _measure(passage: Passage, sentence: Sentence, amount: Amount) -> tuple[Claim, Wording] | None:
    """What the figures measure, and how a claim about it opens: "Revenue was higher"."""
    start = words_of(amount).start
    link = sentence.words[start - 1] if start > 1 else ""
    lead = sentence.tokens[max(start - 1 - (link in ("to", "of")), 0)]
    verb = lead.head if link == "of" and lead.dep_ == "dobj" else lead
    subject = child(verb, "nsubj")
    if verb.dep_ != "ROOT" or subject is None or verb.tag_ not in ("VBD", "VBZ", "VBP"):
        return None
    words = sentence.doc[subject.left_edge.i : verb.i]
    if not 0 < len(words) <= _LONGEST_SUBJECT or not all(map(_stands_alone, words)):
        return None
    is_graded = not CUES["graded_by_height"].isdisjoint(word.lemma_.lower() for word in words)
    if not sentence.is_asserted(verb) or (amount.role is Role.DURATION and not is_graded):
        return None
    claim = Claim(passage, sentence, verb, subject, tuple(range(words.start, words.end)), "main")
    opening = claim.text.removesuffix(".")
    if verb != lead:
        thing = sentence.doc[verb.i + 1 : lead.i + 1]
        if verb.lemma_ not in CUES["booking"] or not all(w.pos_ in _IN_A_TERM for w in thing):
            return None
        return claim, Wording("higher", "lower", "", lambda w: f"{opening} {verb} {w} {thing}")
    if verb.lemma_ not in CUES["levelling"] or (verb.lemma_ != "be" and verb.tag_ != "VBD"):
        return None
    is_plural = subject.tag_ in ("NNS", "NNPS") or child(subject, "conj") is not None
    was = verb.text if verb.lemma_ == "be" else ("were" if is_plural else "was")
    return claim, Wording("higher", "lower", "{gap} {way}", lambda w: f"{opening} {was} {w}")


def _stands_alone(word: Token) -> bool:
    is_pointer = word.lower_ in ("this", "these", "such", "it", "they", "those", "corresponding")
    is_heading = word.i > 0 and word.is_title and word.lower_ in ("the", "our")
    return not (is_pointer or is_heading or word.text in ",:" or word.dep_ in ("aux", "advmod"))
