"""What holds of one year says nothing of another: "Sales rose in 2019", and in 2016?"""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import amounts_of
from mutacon.challenge.dates import CUES, YEAR, times_in
from mutacon.challenge.kind import Offer
from mutacon.challenge.variants import variants
from mutacon.english.clauses import child, is_passive, is_past
from mutacon.english.frames import governing_verb
from mutacon.english.numbers import MONTHS, is_year
from mutacon.english.places import is_plain_text
from mutacon.english.topics import topic_of
from mutacon.records import NEUTRAL

if TYPE_CHECKING:
    from mutacon.english.claim import Claim


def is_one_deed(claim: Claim) -> bool:
    """ "We paid a fine of $9 million" is one, but "Rent was $9 million" has a value each year."""
    thing = claim.subject if is_passive(claim.head) else child(claim.head, "dobj")
    if thing is None:
        return False
    is_on_a_date = any(word.lower_ in MONTHS for word in claim.tokens)
    is_on_a_date &= claim.words.isdisjoint(("ended", "ending"))
    return thing.left_edge.lower_ in ("a", "an") or is_on_a_date or "connection" in claim.words


def other_years(claim: Claim, rng: Random) -> Iterator[Offer]:
    """The year lies before all that the passage names, and before any that it compares with."""
    years = [word for word in claim.tokens if is_year(word.text[:4])]
    if len(years) != 1 or not is_past(claim.head) or claim.head.lemma_ not in CUES["yearly"]:
        return
    # A figure that no bound can replace would read as a misquotation.
    figures = [w for w in claim.tokens if w.text[0].isdigit() and w.ent_type_ != "DATE"]
    if not years[0].is_digit or len(figures) > len(amounts_of(claim)):
        return
    if topic_of(claim.passage) != "money" and not amounts_of(claim):
        return
    if any(w.pos_ == "PROPN" and w.ent_type_ != "DATE" for w in claim.head.doc[claim.head.i :]):
        return  # a deal with a named party happens once
    if is_one_deed(claim):
        return  # a reader takes the claim for the same event, misdated
    year, words = years[0], claim.sentence.words
    before = [word for word in words[max(year.i - 8, 0) : year.i] if word in CUES["prepositions"]]
    is_period = before[-1:] in (["in"], ["for"], ["during"], ["at"]) or before[-2:] == ["as", "of"]
    if governing_verb(year) != claim.head:
        return
    is_named = year.dep_ in ("nummod", "compound") and year.head.i > year.i
    named = [int(days.low[0]) // YEAR for _, days in times_in(claim.passage)]
    if not is_period or is_named or not named or int(year.text) - min(named) > 5:
        return
    if claim.words.isdisjoint(CUES["once_only"]) and is_plain_text(claim, year):
        other = str(min(named) - rng.randint(2, 4))
        why = f"The passage speaks of {year}, and says nothing of {other}."
        texts = variants(claim, claim.sentence.replace(year, other), rng)
        yield from (Offer(claim, text, NEUTRAL, why) for text in texts)
