"""What a strategy is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, Protocol

from mutacon.records import Edit

if TYPE_CHECKING:
    from mutacon.english.sentence import Sentence


class Strategy(Protocol):
    """Built from its config: `lexicons` arrives as `LexiconRow`s, other keys as they are.

    If its class sets `TEST_LEANING`, edits that the rest of the sentence leans on are dropped.
    """

    def propose(self, sentence: Sentence, rng: Random) -> Iterable[Sequence[Edit]]:
        """Yield the edits of each contradiction, on the untouched text, the surest first.

        `rng` derives from the seed, the sentence and the strategy alone.
        """
        ...
