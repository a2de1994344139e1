"""A year against a bound."""

from collections.abc import Iterator
from random import Random

from mutacon.challenge.kind import Offer, Reading
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Label


class Bound:
    def propose(self, reading: Reading, rng: Random) -> Iterator[Offer]:
        for claim in reading.claims:
            for word in claim.tokens[1:]:
                if len(word.text) == 4 and word.is_digit and word.nbor(-1).text == "in":
                    year, span = int(word.text), word.doc[word.i - 1 : word.i + 1]
                    bound = f"before {year + 6}"
                    said: dict[str, Label] = {
                        bound: ENTAILMENT,
                        f"after {year + 6}": CONTRADICTION,
                        f"in March {year}": NEUTRAL,
                    }
                    for words, label in said.items():
                        text = claim.render([claim.sentence.replace(span, words)])
                        yield Offer(claim, text, label, f"The passage says {year}.")
                    text = claim.render([claim.sentence.replace(span, bound)])
                    told: dict[str, Label] = {
                        f"in {year + 9}": CONTRADICTION,
                        f"before {year + 20}": NEUTRAL,
                    }
                    for words, label in told.items():
                        edit = claim.sentence.replace(span, words)
                        edits = reading.passage.edits(claim.sentence, [edit])
                        yield Offer(claim, text, label, f"The passage says {words}.", edits)
