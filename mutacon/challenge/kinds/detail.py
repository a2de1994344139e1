"""A detail that the passage does not give: a month, a year, a count, a manner, a quality."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from mutacon.challenge.details.figures import added_count, added_date, added_size, finer_date
from mutacon.challenge.details.lexicon import DetailLexicon
from mutacon.challenge.details.omissions import omissions
from mutacon.challenge.details.predicates import Predicates
from mutacon.challenge.details.words import added_words
from mutacon.challenge.kind import Offer, Reading
from mutacon.challenge.timespans import timespans
from mutacon.records import LexiconRow


class Detail:
    def __init__(self, *, lexicons: Sequence[LexiconRow]) -> None:
        self._lexicon = DetailLexicon([row for row in lexicons if "noun" not in row.cells])
        self._predicates = Predicates([row for row in lexicons if "noun" in row.cells])

    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        for claim in reading.claims:
            for add in (finer_date, added_date, added_count, added_size, omissions):
                yield from add(claim, rng)
            yield from added_words(self._lexicon, claim, rng)
            yield from timespans(claim, rng, converted=False)
        yield from self._predicates.offers(reading, rng)
