"""Made-up amounts, for a place where the passage gives none."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from random import Random

from mutacon.challenge.amounts import meaning
from mutacon.challenge.kind import Offer
from mutacon.challenge.slot import Phrase, Slot, vary
from mutacon.english.numbers import spell


def bounded(
    slot: Slot, frame: str, low: int, high: int, rng: Random, *, is_count: bool
) -> Iterator[Offer]:
    """A bound between `low` and `high` in the `{}` of `frame`, against figures on each side."""
    step = 1 if high <= 15 else 5 if high < 100 else 50
    limit = max(rng.randint(low, high) // step * step, 4)
    less = "fewer than" if is_count else "less than"
    lead, _, tail = frame.partition("{}")
    sign = "$" * lead.endswith("$")

    def phrase(side: str, number: int) -> Phrase:
        is_word = number < 10 and not sign and not tail.startswith("%")
        words = f"{side.replace('less than', less)} {sign}{spell(number) if is_word else number}"
        return Phrase(
            lead.removesuffix(sign) + words.strip() + tail, meaning(side, Decimal(number))
        )

    if "within" in frame.split():
        # Another deadline is another rule, which neither follows nor surely clashes.
        yield from vary(slot, [phrase("", limit)])
        return
    apart = [limit + way * rng.randint(2, max(limit // 4, 2)) for way in (-1, 1)]
    # A bound is a round number: nobody says "fewer than 47".
    marks = [mark for way in (-1, 1) if (mark := limit + way * max(step, 2)) > 2]
    retold = [phrase("", number) for number in apart]
    retold += [phrase(side, mark) for mark in marks for side in ("more than", "less than")]
    claimed = phrase(rng.choice(("more than", "less than", "at least")), limit)
    yield from vary(slot, [claimed], retold)
