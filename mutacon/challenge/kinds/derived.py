"""A comparison that the passage only implies: "went from 4% to 7%" is "rose by 3 points"."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from mutacon.challenge.deriving.change import changes
from mutacon.challenge.deriving.counts import counts
from mutacon.challenge.deriving.order import orders
from mutacon.challenge.deriving.series import series
from mutacon.challenge.kind import Offer, Reading


class Derived:
    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        yield from orders(reading.claims, rng)
        for claim in reading.claims:
            yield from changes(claim, rng)
            yield from counts(claim, rng)
        for sentence in reading.passage.sentences:
            yield from series(reading.passage, sentence, rng)
