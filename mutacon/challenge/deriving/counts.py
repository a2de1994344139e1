"""Two counts side by side: "30 men and 45 women" are more women than men."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import amounts_of, words_of
from mutacon.challenge.deriving.gaps import Wording, are_comparable, compared
from mutacon.challenge.kind import Offer
from mutacon.english.clauses import child
from mutacon.english.places import Direction, direction, is_plain_text
from mutacon.english.quantities import Role

if TYPE_CHECKING:
    from spacy.tokens import Span

    from mutacon.challenge.amounts import Amount
    from mutacon.english.claim import Claim


def counts(claim: Claim, rng: Random) -> Iterator[Offer]:
    amounts = amounts_of(claim)
    if len(amounts) != 2 or any(a.role is not Role.COUNT or a.number < 2 for a in amounts):
        return
    things = _things(claim, *amounts)
    if things is None or not are_comparable(amounts):
        return
    both = claim.sentence.doc[words_of(amounts[0]).start : things[1].end]
    if not claim.has(both) or not is_plain_text(claim, both):
        return
    (amount, own), (other, theirs) = rng.sample(list(zip(amounts, things, strict=True)), 2)

    def write(words: str) -> str:
        return claim.render([claim.sentence.replace(both, f"{words} {own} than {theirs}")])

    yield from compared(claim, amount, other, Wording("more", "fewer", "", write), rng)


def _things(claim: Claim, left: Amount, right: Amount) -> tuple[Span, Span] | None:
    """What the two count, if they are the whole subject or object and are joined by "and"."""
    first, second, doc = left.quantity.noun, right.quantity.noun, claim.sentence.doc
    joint = words_of(right).start - 1
    if first is None or second is None or first == second or doc[joint].lower_ != "and":
        return None
    is_argument = first.head == claim.head and first.dep_ in ("nsubj", "nsubjpass", "dobj", "attr")
    is_whole = first.left_edge.i == words_of(left).start and child(second, "conj") is None
    if not (is_argument and is_whole) or direction(claim, left.token) is not Direction.UP:
        return None
    if first.i < claim.head.i < joint:
        return None  # "82 had the old test and 129 the new"
    # Words after the second noun alone may describe both.
    has_tail = first.i + 1 < joint
    end = second.right_edge.i + 1 if has_tail else second.i + 1
    things = doc[words_of(left).end : joint], doc[words_of(right).end : end]
    is_plain = all(
        0 < len(thing) <= 6 and not any(w.text in ",()" for w in thing) for thing in things
    )
    return things if is_plain and things[0].text != things[1].text else None
