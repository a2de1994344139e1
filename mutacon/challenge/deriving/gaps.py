"""Claims about how one amount lies to another, as values of the first."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import CUES, room_of
from mutacon.challenge.kind import Offer
from mutacon.challenge.slot import Against, Phrase, Slot, vary
from mutacon.challenge.values import above, below, between, exactly
from mutacon.english.places import Direction
from mutacon.english.quantities import Role

if TYPE_CHECKING:
    from mutacon.challenge.amounts import Amount
    from mutacon.english.claim import Claim


@dataclass(frozen=True)
class Wording:
    """The words for more and for less, and the frames that hold them.

    `by_gap` has the fields `way` and `gap`, as in "{way} by {gap}", or is empty if no gap can be
    given. `write` makes the whole claim.
    """

    more: str
    less: str
    by_gap: str
    write: Callable[[str], str]
    says_which_way: bool = False


def are_comparable(amounts: Sequence[Amount]) -> bool:
    is_exact = not any(a.side or a.quantity.is_approximate or a.quantity.is_bound for a in amounts)
    is_alike = len({amount.scale for amount in amounts}) == 1
    return is_exact and is_alike and len({amount.number for amount in amounts}) == len(amounts)


def compared(
    claim: Claim, amount: Amount, other: Amount, wording: Wording, rng: Random
) -> Iterator[Offer]:
    """Which is more, and by how much. `claim` is the part of the sentence that the claims keep."""
    passage, base = claim.passage, other.number
    room = room_of(passage, amount, ignoring=[other])
    sentences = {passage.extent(passage.sentence_of(each.token)) for each in (amount, other)}
    against = Against(other.text, tuple(sorted(sentences)))
    slot = Slot(claim, amount.start, amount.end, amount.told, Direction.UP, True, room)
    way = 1 if amount.number > base else -1
    if not wording.says_which_way:
        claimed = [Phrase(wording.more, (above(base),)), Phrase(wording.less, (below(base),))]
        # A passage that goes on about "the increase" cannot be turned round.
        across = amount.marks(-way, base)[:1] if CUES["change"].isdisjoint(passage.lemmas) else []
        retold = [amount.phrase("", mark) for mark in across]
        retold += [amount.phrase("at least" if way > 0 else "at most", mark) for mark in across]
        yield from vary(slot, claimed, retold, write=wording.write, against=against)
    if not wording.by_gap:
        return
    own_side = above(base) if way > 0 else below(base)
    slot = replace(slot, room=room and room.shared(own_side))
    claimed, retold = _gaps(amount, base, wording, rng)
    yield from vary(slot, claimed, retold, write=wording.write, against=against)


def _gaps(
    amount: Amount, base: Decimal, wording: Wording, rng: Random
) -> tuple[list[Phrase], list[Phrase]]:
    way, gap = (1 if amount.number > base else -1), abs(amount.number - base)
    last_digit = Decimal(1).scaleb(-amount.numeral.decimals) * amount.factor
    marks = [
        mark
        for side in (-1, 1)
        for mark in amount.marks(side, gap)[1:2]
        if abs(mark - gap) >= 2 * last_digit and base + way * mark > 0
    ]
    if not marks or gap <= last_digit:
        return [], []
    mark = rng.choice(marks)
    edge, beyond = base + way * mark, base + way * (2 * mark - gap)

    def by(side: str, size: Decimal) -> str:
        words = amount.phrase(side, size).text
        if amount.role is Role.PERCENT:
            words = words.removesuffix(amount.unit) + " percentage point" + "s" * (size != 1)
        return wording.by_gap.format(way=wording.more if way > 0 else wording.less, gap=words)

    if rng.random() < 0.5:
        claimed = [Phrase(by("", size), (exactly(base + way * size),)) for size in (gap, mark)]
        other, inner = edge, base + way * min(gap, mark) / 2
    else:
        far = above(edge) if way > 0 else below(edge)
        near = between(*sorted((base, edge)))
        claimed = [Phrase(by("more than", mark), (far,)), Phrase(by("less than", mark), (near,))]
        other, inner = beyond, base + way * min(gap, 2 * mark - gap)
    if other <= 0 or (amount.role is Role.PERCENT and max(base, amount.number) <= 100 < other):
        return claimed, []
    inner = (inner / last_digit).to_integral_value() * last_digit
    blurred = amount.phrase("at least" if way > 0 else "at most", inner)
    return claimed, [amount.phrase("", other), blurred] if inner > 0 else []
