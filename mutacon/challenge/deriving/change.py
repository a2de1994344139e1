"""A figure that went from one amount to another: which way, and how far."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import CUES, amounts_of, words_of
from mutacon.challenge.deriving.gaps import Wording, are_comparable, compared
from mutacon.challenge.kind import Offer
from mutacon.english.clauses import child
from mutacon.english.places import Direction, direction

if TYPE_CHECKING:
    from mutacon.challenge.amounts import Amount
    from mutacon.english.claim import Claim

_WAYS = (("rose", "fell"), ("increased", "decreased"))


def changes(claim: Claim, rng: Random) -> Iterator[Offer]:
    verb = claim.head
    is_change = any(verb.lemma_ in CUES[verbs] for verbs in ("rising", "falling", "moving"))
    if not is_change or verb.tag_ != "VBD" or not claim.has(verb):
        return
    thing = child(verb, "dobj")
    if (thing is not None and child(thing, "nummod") is None) or direction(
        claim, verb
    ) is not Direction.UP:
        return
    ends: dict[str, list[Amount]] = {"from": [], "to": []}
    for amount in amounts_of(claim):
        start = words_of(amount).start
        if start > verb.i:
            ends.get(claim.sentence.words[start - 1], []).append(amount)
    if len(ends["from"]) != 1 or len(ends["to"]) != 1:
        return
    old, new = ends["from"][0], ends["to"][0]
    # In "from 4 to 7%" and "from 2 to 3 million", the first number's size is not its own.
    if not are_comparable([old, new]) or bool(old.size) != bool(new.size):
        return
    said = "rising" if new.number > old.number else "falling"
    if verb.lemma_ not in CUES[said] | CUES["moving"] or (new.quantity.noun and not new.unit):
        return
    subject = replace(claim, parts=claim.parts[: claim.parts.index(verb.i)])
    opening = subject.text.removesuffix(".")
    more, less = rng.choice(_WAYS)
    is_said = verb.lemma_ not in CUES["moving"]
    wording = Wording(more, less, "{way} by {gap}", lambda words: f"{opening} {words}.", is_said)
    yield from compared(claim, new, old, wording, rng)
