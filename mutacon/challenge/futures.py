"""What has happened, and what can be done, leave open what will happen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.kind import Offer
from mutacon.challenge.swaps import leaves_open
from mutacon.english.clauses import child
from mutacon.english.denial import WORDS, denial, has_given_subject
from mutacon.english.restating import is_said_once
from mutacon.english.scope import CUES
from mutacon.english.topics import topic_of
from mutacon.english.verb_group import VerbGroup
from mutacon.records import NEUTRAL

if TYPE_CHECKING:
    from mutacon.english.claim import Claim

_LOOKING_AHEAD = ("will", "expect", "anticipate", "forecast", "outlook", "future", "guidance")
_AHEAD = ("again", "further", "next year", "in the coming year")
_MAX_SUBJECT = 8


def futures(claim: Claim, rng: Random) -> Iterator[Offer]:
    group = VerbGroup.of(claim)
    if group is None or group.is_negated:
        return
    if group.is_past and not group.is_auxiliary:
        yield from _next_change(group, rng)
    elif group.lemma == "can" and _is_a_choice(group):
        why = leaves_open("can", "will")
        for words in ("will", *(["will not"] if denial(group) else [])):
            yield Offer(claim, claim.render([group.edit(words)]), NEUTRAL, why)


def _next_change(group: VerbGroup, rng: Random) -> Iterator[Offer]:
    """ "Sales fell by 5%" gives "Sales will fall further"."""
    claim, passage = group.claim, group.claim.passage
    if group.lemma not in WORDS["changing"] or topic_of(passage) != "money":
        return
    if any(word in passage.lemmas for word in _LOOKING_AHEAD) or not has_given_subject(claim):
        return
    thing = child(claim.head, "dobj")
    if thing is not None and not (thing.like_num or thing.lower_ in ("%", "percent")):
        return
    subject = replace(claim, parts=claim.parts[: claim.parts.index(group.span.start)])
    words = [word for word in subject.tokens if word.i >= claim.subject.left_edge.i]
    is_dated = any(word.like_num or word.ent_type_ == "DATE" or word.is_punct for word in words)
    if is_dated or words != subject.tokens or not 0 < len(words) <= _MAX_SUBJECT:
        return
    for sign in ("will", "will not"):
        text = claim.finish(subject.text[:-1], sign, group.lemma, rng.choice(_AHEAD))
        yield Offer(claim, text, NEUTRAL, "The passage reports this change, and foretells none.")


def _is_a_choice(group: VerbGroup) -> bool:
    """Something that a customer is free to do, and may never do."""
    claim = group.claim
    if not group.has_actor or claim.head.lemma_ not in WORDS["permitted"]:
        return False
    is_free = claim.words & (CUES["conditional"] | WORDS["scoping"] | {"or", "also", "by", "time"})
    return not is_free and topic_of(claim.passage) == "terms" and is_said_once(claim)
