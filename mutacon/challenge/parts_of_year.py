"""The part of the year in which an event fell. The passage is told so in a new sentence."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.dates import CUES, tells_time_of_year
from mutacon.challenge.kind import Offer
from mutacon.challenge.sequels import can_be_continued, continued
from mutacon.challenge.slot import Phrase
from mutacon.challenge.values import span
from mutacon.english.clauses import child
from mutacon.english.denial import is_one_predicate
from mutacon.english.numbers import MONTHS
from mutacon.english.topics import topic_of
from mutacon.english.verb_group import VerbGroup

if TYPE_CHECKING:
    from mutacon.english.claim import Claim

_HALVES = [
    Phrase("in the first half of the year", (span(1, 6),)),
    Phrase("in the second half of the year", (span(7, 12),)),
]


def parts_of_year(claim: Claim, rng: Random) -> Iterator[Offer]:
    group = VerbGroup.of(claim)
    if group is None or not _is_one_occasion(group) or not can_be_continued(claim):
        return
    # The stretch across the middle of the year shares a month with each of the other two.
    spring, autumn = rng.randint(3, 5), rng.randint(8, 10)
    told = [_stretch(spring - 2, spring), _stretch(spring, autumn), _stretch(autumn, autumn + 2)]
    yield from continued(
        claim, "and this happened {}", rng.choice(_HALVES), "This happened {}.", told
    )


def _stretch(first: int, last: int) -> Phrase:
    months = (MONTHS[number - 1].capitalize() for number in (first, last))
    return Phrase("between {} and {}".format(*months), (span(first, last),))


def _is_one_occasion(group: VerbGroup) -> bool:
    claim, verb = group.claim, group.claim.head
    if not group.is_past or group.is_negated or child(verb, "aux"):
        return False
    if topic_of(claim.passage) in ("code", "study") or tells_time_of_year(claim.passage):
        return False
    names_its_year = any(word.shape_ == "dddd" for word in claim.tokens)
    if not names_its_year or claim.subject.lower_ == "we" or not is_one_predicate(claim):
        return False
    is_stretch = not claim.words.isdisjoint(CUES["over_a_stretch"])
    is_many = claim.subject.tag_ == "NNS" and child(claim.subject, "det", "poss") is None
    is_act = verb.lemma_ in CUES["datable"] | CUES["planned"] | CUES["occurring"]
    dates = (word for word in claim.tokens if word.ent_type_ == "DATE")
    return is_act and not (is_stretch or is_many) and all(w.shape_ == "dddd" for w in dates)
