"""Signs on the surface of a row that go with one label, and how far a group gives itself away.

A sign under its usual label counts 1, and under another label -1/2. So a sign that all three rows
of a group show counts nothing, and one under the wrong label makes up for other groups.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from mutacon.core.hashing import unit_hash
from mutacon.english.numbers import is_year
from mutacon.english.wordlists import word_lists
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Label

if TYPE_CHECKING:
    from mutacon.challenge.rows import Row

_WORD = re.compile(r"n['’]t\b|\w+?(?=n['’]t\b)|\w+(?:[.,]\d+)*")
_SIGNS = word_lists("tells")
_IN_CLAIMS: dict[str, Label] = {
    "negative": CONTRADICTION,
    "emphatic": CONTRADICTION,
    "strong": NEUTRAL,
    "weak": ENTAILMENT,
}
# The kind whose new words come from lexicons that serve neutral claims alone.
_MAKES_UP_WORDS = "detail"
_PER_WORD = 0.15
_UNDENIED = 0.6  # the share of passages whose neutral claim gains nothing by a "not"
_IN_EDITS: dict[str, Label] = {"negative": CONTRADICTION, "unsure": NEUTRAL, "blurred": NEUTRAL}


@lru_cache(maxsize=256)
def words_in(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.lower()))


def new_words(claim: str, passage: str) -> int:
    return len(words_in(claim) - words_in(passage))


def claim_tell(row: Row) -> float:
    """For a row of `claims`, where the claim varies."""
    claim = row.offer.hypothesis
    usual = list(_signs(words_in(claim), _IN_CLAIMS))
    new = words_in(claim) - words_in(row.premise)
    if not new:
        usual.append(ENTAILMENT)
    elif row.kind == _MAKES_UP_WORDS and any(map(str.isalpha, new - _SIGNS["of_any_label"])):
        usual.append(NEUTRAL)
    if row.label == NEUTRAL and any(map(is_year, words_in(row.offer.claim.text) - words_in(claim))):
        usual.append(NEUTRAL)  # a corpus has its favourite years
    # Neutral claims can nearly all be denied, and "not" must not become their sign instead.
    if row.label == NEUTRAL and CONTRADICTION in usual and unit_hash(row.premise) < _UNDENIED:
        return _total(usual, row.label) + 1
    return _total(usual, row.label)


def apart(rows: Sequence[Row]) -> float:
    """How many words the claims do not share. Each may be one that goes with a label."""
    words = [words_in(row.offer.hypothesis) for row in rows]
    return (sum(map(len, words)) / len(words) - len(frozenset.intersection(*words))) * _PER_WORD


def passage_tell(row: Row) -> float:
    """For a row of `challenge`, where the passage varies."""
    edits = row.offer.premise_edits
    added = words_in(" ".join(e.new for e in edits)) - words_in(" ".join(e.old for e in edits))
    usual = list(_signs(added, _IN_EDITS))
    if not new_words(row.offer.hypothesis, row.premise):
        usual.append(ENTAILMENT)
    elif not edits and row.label == NEUTRAL:
        usual.append(NEUTRAL)  # the other two passages will have gained the claim's words
    return _total(usual, row.label)


def _signs(words: frozenset[str], usual: dict[str, Label]) -> Iterator[Label]:
    return (label for name, label in usual.items() if not _SIGNS[name].isdisjoint(words))


def _total(usual: list[Label], label: Label) -> float:
    return sum(1 if each == label else -0.5 for each in usual)
