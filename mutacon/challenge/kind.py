"""What a kind is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Protocol

from mutacon.records import Edit, Extent, Label

if TYPE_CHECKING:
    from mutacon.english.claim import Claim
    from mutacon.english.passage import Passage
    from mutacon.strategies.base import Strategy


@dataclass(frozen=True, slots=True)
class Offer:
    """One labelled pair. Offers of one `hypothesis`, from any kinds, make a `challenge` group.

    `claim` is the claim that it was made from. `premise_edits` and `evidence` are in code points of
    the untouched passage; with no `evidence`, the claim's own is taken.
    """

    claim: Claim
    hypothesis: str
    label: Label
    why: str
    premise_edits: tuple[Edit, ...] = ()
    evidence: tuple[Extent, ...] = ()


@dataclass(frozen=True, eq=False)
class Reading:
    """A passage, the claims that it asserts, and the enabled strategies by name.

    A kind counts what it passes over in `refusals`, under a short reason such as `several_values`.
    """

    passage: Passage
    claims: Sequence[Claim]
    strategies: Mapping[str, Strategy]
    refusals: Counter[str] = field(default_factory=Counter)


class Kind(Protocol):
    """Built from its config like a strategy: `lexicons` arrives as `LexiconRow`s."""

    def propose(self, reading: Reading, rng: Random) -> Iterable[Offer]:
        """Yield every pair that the kind stands behind.

        `rng` derives from the seed, the passage and the kind alone.
        """
        ...
