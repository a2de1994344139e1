"""Details from a lexicon: a phrase for a verb ("by email"), an adjective for a noun ("short")."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.details.places import end_of_clause, says_more_with_more
from mutacon.challenge.kind import Offer
from mutacon.english.clauses import child
from mutacon.english.places import is_plain_text
from mutacon.english.scope import Scope
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Edit, LexiconRow

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim

_MODAL = Scope.POSSIBILITY | Scope.OBLIGATION
_GRAMMAR_WORDS = frozenset(
    ["a", "an", "the", "in", "on", "at", "by", "of", "for", "with", "within", "to", "per", "from"]
)


@dataclass(frozen=True, slots=True)
class Entry:
    """`details` rule each other out if `is_exclusive`. A word of `topic` may settle them."""

    details: tuple[str, ...]
    is_exclusive: bool
    topic: frozenset[str]
    things: frozenset[str]


class DetailLexicon:
    def __init__(self, rows: Sequence[LexiconRow]) -> None:
        self._entries: dict[tuple[str, str], list[Entry]] = {}
        for row in rows:
            words, details, unless, things = (
                [part.strip() for part in row.cells.get(column, "").split(",") if part.strip()]
                for column in ("word", "details", "unless", "of")
            )
            pos, exclusive = row.cells.get("pos", "").upper(), row.cells.get("exclusive") or "no"
            if (
                not (words and details)
                or pos not in ("NOUN", "VERB")
                or exclusive not in ("yes", "no")
            ):
                raise row.error(
                    "a row needs `word` and `details`; `pos` is noun or verb, `exclusive` yes or no"
                )
            topic = {word for detail in details for word in detail.lower().split()} - _GRAMMAR_WORDS
            entry = Entry(
                tuple(details), exclusive == "yes", frozenset({*topic, *unless}), frozenset(things)
            )
            for word in words:
                self._entries.setdefault((word.lower(), pos), []).append(entry)

    def added(self, claim: Claim, rng: Random) -> Iterator[Offer]:
        passage = claim.passage
        for word in claim.tokens:
            entries = [
                entry
                for entry in self._entries.get((word.lemma_.lower(), word.pos_), ())
                if entry.topic.isdisjoint(passage.words) and entry.topic.isdisjoint(passage.lemmas)
                if not entry.things or _acts_on(claim, entry.things)
            ]
            if entries and (place := _place(claim, word)) is not None:
                yield from _offers(claim, word, place, rng.choice(entries), rng)


def _acts_on(claim: Claim, things: frozenset[str]) -> bool:
    thing = claim.subject if child(claim.head, "auxpass") else child(claim.head, "dobj")
    return thing is not None and thing.lemma_.lower() in things


def _place(claim: Claim, word: Token) -> Token | None:
    """The word that a verb's detail follows, or that a noun's goes before."""
    if word.pos_ == "VERB":
        is_whole = word == claim.head and child(word, "dobj", "auxpass") is not None
        is_free = is_whole and says_more_with_more(claim, word, _MODAL)
        return end_of_clause(claim) if is_free else None
    is_new = [left.lower_ for left in word.lefts] in (["a"], ["an"]) and word.i > claim.head.i
    is_defined = word.dep_ == "attr" and child(word, "relcl", "acl") is not None
    is_plain = word.dep_ in ("dobj", "attr", "pobj") and not claim.sentence.is_protected(word)
    if not (is_new and is_plain and is_plain_text(claim, word)) or is_defined:
        return None
    return word if says_more_with_more(claim, word, _MODAL) else None


def _offers(claim: Claim, word: Token, place: Token, entry: Entry, rng: Random) -> Iterator[Offer]:
    sentence, is_verb = claim.sentence, word.pos_ == "VERB"

    def edits(detail: str) -> list[Edit]:
        return [(sentence.insert_after if is_verb else sentence.insert_before)(place, detail)]

    detail, *others = rng.sample(entry.details, len(entry.details))
    if is_verb and any(
        each.lower_ == detail.split()[0] for each in claim.tokens if each.i > word.i
    ):
        return
    text = claim.render(edits(detail))
    yield Offer(claim, text, NEUTRAL, f"The passage does not say “{detail}”.")
    is_editable = not is_verb or sentence.words[place.i + 1 : place.i + 2] == ["."]
    # What may be done in one way may be done in another too.
    if entry.is_exclusive and others and is_editable and not sentence.scope(word):
        stated, other = (claim.passage.edits(sentence, edits(each)) for each in (detail, others[0]))
        yield Offer(claim, text, ENTAILMENT, f"The passage says “{detail}”.", stated)
        why = f"The passage says “{others[0]}”, which rules out “{detail}”."
        yield Offer(claim, text, CONTRADICTION, why, other)
