"""Replaces a word or phrase with one that a lexicon says means the same in that context."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from mutacon.english.clauses import child
from mutacon.english.inflection import inflect
from mutacon.english.sentence import Protection, Sentence
from mutacon.records import LexiconRow
from mutacon.rewrites.rewording import Part, Rewording, keep
from mutacon.strategies.lexicon.entries import Entry, read_entries
from mutacon.strategies.lexicon.matching import Index, Match, edits_for

if TYPE_CHECKING:
    from spacy.tokens import Token

_GRADING = ("more", "most", "less", "least")
_CONTENT = ("NOUN", "VERB", "ADJ", "ADV")


class Substitution:
    """The lexicon is an antonym lexicon with `synonym` in place of `opposite`.

    With `house_style`, its words are choices that an editor makes the same way throughout, so a
    sentence that holds two of them is left alone.
    """

    def __init__(self, lexicons: Sequence[LexiconRow], house_style: bool) -> None:
        self._index = Index(entry for row in lexicons for entry in _read_synonyms(row))
        self._house_style = house_style

    def propose(self, sentence: Sentence, rng: Random) -> Iterator[Rewording]:
        matches = list(self._index.matches(sentence))
        if self._house_style and len({match.words.start for match in matches}) > 1:
            return
        for match in matches:
            if _fits(sentence, match) and (rewording := _reword(sentence, match)):
                yield rewording


def _read_synonyms(row: LexiconRow) -> list[Entry]:
    word, synonym = row.cells.get("word"), row.cells.get("synonym")
    if not word or not synonym or word.lower() == synonym.lower():
        raise row.error("put two different expressions in the columns word and synonym.")
    return read_entries(replace(row, cells={**row.cells, "opposite": synonym}))


def _is_name(match: Match) -> bool:
    """Whether the lexicon itself spells the words with these capitals, as in "United States"."""
    text = match.words.text
    return text != text.lower() and text in match.entry.row.cells.values()


def _fits(sentence: Sentence, match: Match) -> bool:
    if not (_stands_plainly(match) and match.entry.conditions.hold(match.words)):
        return False
    allow = Protection.IDIOM | Protection.COMPOUND if len(match.words) > 1 else Protection.NONE
    if _is_name(match):
        allow |= Protection.NAME
    if any(sentence.is_protected(word, allow) for word in match.words):
        return False
    # A word said twice is a term, and two near synonyms side by side are meant to differ.
    return match.pos == "fixed" or not any(
        token.lemma_ in match.entry.rivals and token not in match.words for token in sentence.tokens
    )


def _stands_plainly(match: Match) -> bool:
    word, entry = match.words[0], match.entry
    if match.pos == "verb":
        particle = child(word, "prt")
        is_whole = match.particle is None and (particle is None or particle in match.words)
        return is_whole and word.dep_ not in ("compound", "nmod", "acomp")
    if match.pos == "noun":
        is_compound = child(word, "compound") is not None
        return not is_compound or not entry.conditions.names.isdisjoint(("previous", "compound"))
    if match.pos == "fixed":
        return True
    if word.lower_ != entry.words[0] or word.dep_ == "conj" or child(word, "conj") is not None:
        return False
    is_graded = word.i > 0 and word.nbor(-1).lower_ in _GRADING
    return not is_graded or inflect(entry.opposite, "JJR").startswith("more ")


def _reword(sentence: Sentence, match: Match) -> Rewording | None:
    words, edits = match.words, edits_for(sentence, match)
    if len(edits) != 1:
        return None
    new = match.entry.opposite if _is_name(match) else edits[0].new
    parts: list[Part] = [new]
    is_sign = not new[0].isalnum()
    is_attached = (
        words.start > 0 and words[0].nbor(-1).like_num and not words[0].nbor(-1).whitespace_
    )
    # "5%" and "5 percent" differ in their space too, as do "5km" and "5 kilometres".
    if is_sign or is_attached or not words.text[0].isalnum():
        if not words.start or not words[0].nbor(-1).text[-1].isdigit():
            return None
        parts = [keep(sentence, words[0].nbor(-1)), "" if is_sign else " ", new]
        words = sentence.doc[words.start - 1 : words.end]
    return Rewording(sentence, words, parts, anchors=_context(match))


def _context(match: Match) -> list[Token]:
    """The words that the synonym was chosen to go with. Which number stands there is no matter."""
    words = match.words
    if not match.entry.conditions.tests:
        return []
    around = list(words.doc[max(words.start - 1, 0) : words.end + 1])
    if match.pos != "fixed":
        linked = [words.root.head, *words.root.children]
        around += [word for word in linked if word.pos_ in _CONTENT and word.dep_ != "ROOT"]
        around += [words.root.head] if match.pos != "verb" else []
    return [word for word in around if not word.like_num and word not in words]
