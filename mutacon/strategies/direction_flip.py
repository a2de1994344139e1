"""moved from Lisbon to Lima -> moved from Lima to Lisbon."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING

from mutacon.english.clauses import child
from mutacon.english.frames import governing_verb
from mutacon.english.inflection import inflect, lemmas
from mutacon.english.leaning import Change
from mutacon.english.noun_phrases import Phrase, chunk_after, ends_cleanly, movable_phrase
from mutacon.english.participants import is_time, kinds_of
from mutacon.english.refusals import Reason
from mutacon.english.sentence import Protection, Scope, Sentence
from mutacon.english.slots import is_habit
from mutacon.english.swapping import swap
from mutacon.english.word_classes import word_class
from mutacon.errors import valid_names
from mutacon.records import Edit, LexiconRow
from mutacon.strategies.amount_swap import swap_amounts
from mutacon.strategies.relations import BOTH_WAYS

if TYPE_CHECKING:
    from spacy.tokens import Token

FRAMES = ("from", "amounts", "places", "to", "into", "with", "for")
NO_GOAL = Reason("no_goal", "has a start, but no end")
UNLIKE_ENDS = Reason("unlike_ends", "has no start and end that are whole phrases of one kind")

_PREPOSITIONS = frozenset(FRAMES)
_BOTH_WAYS = re.compile(
    r"\b(and back|back and forth|vice versa|to and from|round.trip|\w+fold"
    r"|daily|weekly|regularly|often|every|used to)\b",
    re.I,
)
_LOCATED = frozenset({"place", "site", "river", "name"})
_NO_ENDPOINT = frozenset({"one", "another", "other", "each", "there", "here", "same", "next"})


@dataclass(frozen=True, slots=True)
class Passage:
    """A word for going or changing. `reverse` replaces it when the direction turns round."""

    frames: frozenset[str]
    reverse: str


class DirectionFlip:
    """Exchanges the start and the end of a journey or a change."""

    TEST_LEANING = True

    def __init__(self, *, lexicons: list[LexiconRow]) -> None:
        self.passages: dict[str, list[Passage]] = {}
        for row in lexicons:
            frames = row.cells.get("frames", "").split() or ["from"]
            if not row.cells.get("lemma"):
                raise row.error("each line needs a `lemma`, such as `move`.")
            for frame in frames:
                if frame not in FRAMES:
                    raise row.error(f"unknown frame '{frame}'. {valid_names(frame, FRAMES)}")
            passage = Passage(frozenset(frames), row.cells.get("reverse", ""))
            self.passages.setdefault(row.cells["lemma"].lower(), []).append(passage)

    def propose(self, sentence: Sentence, rng: Random) -> Iterator[list[Edit]]:
        if _PREPOSITIONS.isdisjoint(sentence.words):
            return
        for word, lemma in zip(sentence.tokens, sentence.lemmas, strict=True):
            for passage in self.passages.get(lemma, ()):
                edits = _turn_round(sentence, word, passage)
                if not edits or not _is_one_way(sentence, word):
                    continue
                if passage.reverse:
                    yield [*edits, sentence.replace(word, inflect(passage.reverse, word.tag_))]
                else:
                    yield _route(sentence, edits)
                break


def _route(sentence: Sentence, edits: list[Edit]) -> Change:
    """Which way a journey between two names went is a detail, unless one is named again."""
    moved = sentence.edited_words(edits)
    names = frozenset(word.text for word in moved if word.pos_ == "PROPN")
    is_mapped = any(word.lower_ in word_class("compass") for word in sentence.tokens)
    return Change(edits, is_detail=bool(names) and not is_mapped, rivals=names)


def _turn_round(sentence: Sentence, word: Token, passage: Passage) -> list[Edit]:
    if word.pos_ not in ("VERB", "NOUN"):
        return []
    if word.pos_ == "NOUN" and passage.reverse and not lemmas(passage.reverse, "NOUN"):
        return []
    origin = _origin(word)
    if origin is None:
        return _swap_object(sentence, word, passage)
    if sentence.is_protected(origin):
        return []
    goal = _goal(sentence, word, origin)
    if goal is None:
        return sentence.no_edits(word, NO_GOAL)
    start = min(origin.idx, goal.idx)
    if "amounts" in passage.frames and (edits := swap_amounts(sentence.text, start)):
        return edits
    edits = _swap_ends(sentence, origin, goal) if "from" in passage.frames else []
    return edits or sentence.no_edits(word, UNLIKE_ENDS)


def _is_one_way(sentence: Sentence, word: Token) -> bool:
    # A verb with its start and end is a whole clause, even if the parser loses its subject.
    is_clause = word.tag_ in ("VBD", "VBN", "VB") and word.i > 0 and sentence.text.endswith(".")
    return (
        sentence.is_asserted(word, allow=Scope.FRAGMENT if is_clause else Scope.NONE)
        and not sentence.is_protected(word, allow=Protection.JOINED)
        and sentence.require(not _runs_both_ways(sentence, word), word, BOTH_WAYS)
    )


def _runs_both_ways(sentence: Sentence, word: Token) -> bool:
    """An airline that flies from Oslo to Rome flies back too; a river does not."""
    verb = word if word.pos_ == "VERB" else governing_verb(word)
    is_regular = verb is not None and (is_habit(verb) or word.tag_ == "NNS")
    is_one_way = word.lemma_ in word_class("one_way") or word.lemma_ in word_class("shift")
    return (is_regular and not is_one_way) or bool(_BOTH_WAYS.search(sentence.text))


def _origin(word: Token) -> Token | None:
    """The "from" that follows with no other verb or clause between."""
    for token in word.doc[word.i + 1 : word.i + (12 if word.pos_ == "VERB" else 2)]:
        if token.lower_ == "from":
            return token
        if token.pos_ in ("VERB", "AUX", "SCONJ") or token.text in (";", ":", "(", "but"):
            return None
    return None


def _swap_ends(sentence: Sentence, origin: Token, goal: Token) -> list[Edit]:
    start, end = (_endpoint(sentence, opener) for opener in (origin, goal))
    if start is None or end is None:
        return _swap_qualities(sentence, origin)
    earlier, opener = (start, goal) if origin.i < goal.i else (end, origin)
    is_adjacent = sentence.words[earlier.span.end : opener.i] in ([], [","])
    if not is_adjacent or not start.is_apart_from(end) or not _are_alike(start, end):
        return []
    # "sent a letter to the editor from Ann" is about a letter; only places stand in that order.
    if goal.i < origin.i and not all(kinds_of(p.head) & _LOCATED for p in (start, end)):
        return []
    return swap(sentence, start, end)


def _goal(sentence: Sentence, word: Token, origin: Token) -> Token | None:
    """The "to" of "from Lisbon to Lima" or of "to Lima from Lisbon"."""
    tokens = sentence.tokens
    for token in (*tokens[word.i + 1 : origin.i], *tokens[origin.i + 2 : origin.i + 14]):
        if token.lower_ in ("to", "into"):
            return token
    return None


def _swap_qualities(sentence: Sentence, origin: Token) -> list[Edit]:
    """Two bare words that the parser takes for adjectives: "from red to green"."""
    words = sentence.doc[origin.i + 1 : origin.i + 5]
    if len(words) < 4 or words[1].lower_ not in ("to", "into"):
        return []
    first, _, second, after = words
    if not all(word.is_alpha and word.pos_ in ("ADJ", "NOUN", "PROPN") for word in (first, second)):
        return []
    if any(word.lower_ in _NO_ENDPOINT or is_time(word) for word in (first, second)):
        return []
    is_complete = after.text in ".;" or (after.pos_ == "ADP" and after.lower_ != "of")
    if first.lower_ == second.lower_ or not is_complete or "ADJ" not in (first.pos_, second.pos_):
        return []
    return [sentence.replace(first, second.text), sentence.replace(second, first.text)]


def _endpoint(sentence: Sentence, preposition: Token) -> Phrase | None:
    noun = child(preposition, "pobj")
    phrase = None if noun is None else movable_phrase(sentence, noun)
    if phrase is None or phrase.span.start != preposition.i + 1:
        phrase = chunk_after(sentence, preposition)
        if phrase is None:
            return None
        is_before_aside = sentence.words[phrase.span.end :][:2] == [",", "where"]
        if not (is_before_aside or ends_cleanly(phrase.span)):
            return None
    return phrase if _is_endpoint(phrase) else None


def _is_endpoint(phrase: Phrase) -> bool:
    if is_time(phrase.head) or phrase.is_pronoun:
        return False
    return not any(word.lower_ in _NO_ENDPOINT for word in phrase.span)


def _are_alike(start: Phrase, end: Phrase) -> bool:
    """Whether both are places, both people or both things, and not one and the same."""
    if start.span.text.lower() == end.span.text.lower():
        return False
    first, second = kinds_of(start.head), kinds_of(end.head)
    if ("name" in first) != ("name" in second):
        return False  # "left the country for Paris"
    return bool(first & second) or bool(first & _LOCATED and second & _LOCATED)


def _swap_object(sentence: Sentence, verb: Token, passage: Passage) -> list[Edit]:
    """The start is the object in "turned the barn into a hall" and "left Rome for Paris"."""
    if passage.frames <= {"from", "amounts"}:
        return []
    noun = child(verb, "dobj") if verb.pos_ == "VERB" and child(verb, "prt") is None else None
    if noun is None or noun.i < verb.i:
        return []
    start = movable_phrase(sentence, noun)
    if start is None or not _is_endpoint(start) or start.span.end >= len(sentence.doc):
        return []
    preposition = sentence.doc[start.span.end]
    if preposition.lower_ not in passage.frames - {"from"} or preposition.pos_ != "ADP":
        return []
    if preposition.lower_ == "into" and is_habit(verb):
        return sentence.no_edits(verb, UNLIKE_ENDS)  # a mill turns grain into flour, never back
    end = _endpoint(sentence, preposition)
    if end is None or not _are_alike(start, end):
        return sentence.no_edits(verb, UNLIKE_ENDS)
    if "places" in passage.frames and not all(kinds_of(p.head) & _LOCATED for p in (start, end)):
        return sentence.no_edits(verb, UNLIKE_ENDS)
    return swap(sentence, start, end)
