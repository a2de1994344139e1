"""Finds a lexicon's entries in a sentence, and gives each opposite the form of the word found."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mutacon.english.clauses import auxiliaries, child, children
from mutacon.english.inflection import inflect
from mutacon.english.refusals import UNKNOWN_FORM
from mutacon.english.word_classes import word_class
from mutacon.strategies.lexicon.entries import SAME_VERB

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit
    from mutacon.strategies.lexicon.entries import Entry

_POS_OF_TAG = {"JJ": "adj", "RB": "adv", "NN": "noun", "VB": "verb"}
_GRADED = ("JJR", "JJS", "RBR", "RBS")


@dataclass(frozen=True, slots=True)
class Match:
    entry: Entry
    pos: str
    words: Span
    particle: Token | None = None  # of a phrasal verb, where it stands apart: turned the lamp on


class Index:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._by_first_word: dict[str, list[Entry]] = {}
        for entry in sorted(entries, key=lambda entry: -len(entry.words)):
            self._by_first_word.setdefault(entry.words[0], []).append(entry)

    def matches(self, sentence: Sentence) -> Iterator[Match]:
        """From left to right; at one place the longest first, then in the lexicon's order."""
        find = self._by_first_word.get
        present = set(sentence.words)
        known = self._by_first_word.keys() & (*present, *sentence.lemmas)
        for token, word, lemma in zip(
            sentence.tokens, sentence.words, sentence.lemmas, strict=True
        ):
            if word not in known and lemma not in known:
                continue
            for key in (word,) if word == lemma else (word, lemma):
                for entry in find(key, ()):
                    # Most expressions that open with "in" or "the" fail this quick test.
                    if present.issuperset(entry.words[1:]) and (match := _match(entry, token)):
                        yield match


def _match(entry: Entry, token: Token) -> Match | None:
    rest = entry.words[1:]
    pos = entry.pos or _guess_pos(entry, token)
    if not rest:
        is_it = _is_form(token, entry.words[0], pos)
        return Match(entry, pos, token.doc[token.i : token.i + 1]) if is_it else None
    if not _is_form(token, entry.words[0], pos if pos == "verb" else "fixed"):
        return None
    words = token.doc[token.i : token.i + len(entry.words)]
    if tuple(word.lower_ for word in words[1:]) == rest:
        return Match(entry, pos, words)
    particle = child(token, "prt") if pos == "verb" else None
    if particle is not None and (particle.lower_,) == rest:
        return Match(entry, pos, words[:1], particle)
    return None


def _guess_pos(entry: Entry, token: Token) -> str:
    pos = _POS_OF_TAG.get(token.tag_[:2], "fixed")
    if pos == "verb" and token.lemma_ != entry.words[0]:
        return "adj" if token.tag_ in ("VBN", "VBG") and len(entry.words) == 1 else "fixed"
    return pos if pos == "verb" or len(entry.words) == 1 else "fixed"


def _is_form(token: Token, word: str, pos: str) -> bool:
    tag = token.tag_
    if pos == "verb":
        return tag.startswith("VB") and token.lemma_ == word and token.dep_ != "amod"
    if pos == "noun":
        return tag in ("NN", "NNS") and word in (token.lemma_, token.lower_)
    if token.lower_ != word:
        return tag in _GRADED and _POS_OF_TAG[tag[:2]] == pos
    if pos == "adj":
        is_participle = tag in ("VBN", "VBG") and word.endswith(("ed", "en", "ing", "shut"))
        return tag.startswith("JJ") or token.dep_ in ("acomp", "amod") or is_participle
    return pos == "fixed" or tag.startswith("RB")


def edits_for(sentence: Sentence, match: Match) -> list[Edit]:
    """The opposite in place of the match; none if its form cannot be told."""
    first = match.words[0]
    opposite = _opposite_form(match)
    if opposite is None:
        return sentence.no_edits(first, UNKNOWN_FORM)
    if match.entry.is_denial:
        return [sentence.replace_word(first, opposite.replace(SAME_VERB, match.entry.words[0]))]
    edits = [
        sentence.replace(word, match.entry.prepositions[word.lower_])
        for word in attached_prepositions(
            match.words[0] if match.pos == "verb" else match.words[-1]
        )
        if word.lower_ in match.entry.prepositions and word.i >= match.words.end
    ]
    verb, _, rest = opposite.partition(" ")
    is_phrasal = match.pos == "verb" and rest in word_class("particle")
    if match.particle is not None:
        if not is_phrasal:
            return [sentence.replace_word(first, opposite), sentence.delete(match.particle), *edits]
        return [sentence.replace_word(first, verb), sentence.replace(match.particle, rest), *edits]
    if is_phrasal and any(word.tag_ == "PRP" for word in children(first, "dobj")):
        return sentence.no_edits(first, UNKNOWN_FORM)  # "put on it"
    if rest and match.words[-1].text in ("True", "False"):
        start, _, value = opposite.rpartition(" ")
        opposite = f"{start} {value.capitalize()}"
    return [sentence.replace_word(match.words, opposite), *edits]


def attached_prepositions(word: Token) -> list[Token]:
    """Those after the word, with those under its object, where the parser often hangs them."""
    heads = [word, *children(word, "dobj")]
    return [
        below
        for head in heads
        for below in head.rights
        if below.dep_ in ("prep", "dative") and (head is word or below.lower_ != "of")
    ]


def _opposite_form(match: Match) -> str | None:
    token, opposite = match.words[0], match.entry.opposite
    if match.pos == "verb":
        forms = {inflect(opposite, tag) for tag in _verb_tags(token)}
        return forms.pop() if len(forms) == 1 else None
    if token.lower_ == match.entry.words[0]:
        return opposite
    return inflect(opposite, token.tag_)


def _verb_tags(verb: Token) -> tuple[str, ...]:
    """The forms that it may have. Taggers confuse a past tense with a participle."""
    if verb.tag_ not in ("VBD", "VBN"):
        return (verb.tag_,)
    if auxiliaries(verb):
        return ("VBN",)
    if child(verb, "nsubj") is not None:
        return ("VBD",)
    if verb.dep_ == "conj" and verb.head.tag_ == verb.tag_ == "VBD":
        return ("VBD",)
    return ("VBD", "VBN")
