"""The `when` column of a lexicon: the contexts in which a word has that opposite.

A cell holds terms apart by spaces, and all must hold. `a|b` holds if either does, `!a` if `a`
does not. A term is a relation and the words it must lead to (`object=prize,@work,PROPN`), or one
of `frame=`, `position=`, `modifies=`, `brief`, `dated`, `measured`, `rounded`, `sole_event`,
`keep=`, `ignore=` and a change of preposition (`from>to`).
docs/lexicons.md describes each.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from mutacon.english import frames
from mutacon.english.clauses import children
from mutacon.english.word_classes import expand_classes, word_class
from mutacon.errors import valid_names

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

    Relation = Callable[[Token], Iterable[Token]]
    Test = Callable[["_Site"], bool]

_RELATIONS: dict[str, Relation] = {
    "self": lambda token: [token],
    "head": lambda token: [frames.first_conjunct(token).head],
    "child": lambda token: token.children,
    "noun": frames.described_nouns,
    "subject": frames.subjects,
    "object": frames.objects,
    "verb": lambda token: filter(None, [frames.governing_verb(token)]),
    "next": lambda token: [token.nbor()] if token.i + 1 < len(token.doc) else [],
    "previous": lambda token: [token.nbor(-1)] if token.i else [],
    "under": lambda token: token.subtree,
    "near": lambda token: token.doc,
}
_FACTS = {
    "brief": frames.is_brief,
    "dated": frames.is_dated,
    "measured": frames.has_figure,
    "rounded": frames.is_before_round_figure,
    "sole_event": frames.is_sole_event,
}
_CLASHES = ("reasons", "repeats")
_CHOICES = {
    "frame": (frames.FRAMES, frames.verb_frame),
    "position": (frames.POSITIONS, frames.position),
}


@dataclass(frozen=True, slots=True)
class Conditions:
    tests: tuple[tuple[Test, ...], ...]
    names: frozenset[str]  # the first name of each term that stands alone and is not negated
    kept: frozenset[str]  # prepositions and kinds of dependent that the opposite takes too
    ignored: frozenset[str]  # clashes that do not matter for this word
    changes: tuple[tuple[str, str], ...]  # prepositions that it takes in place of others

    def hold(self, words: Span) -> bool:
        site = _site(words.doc, words.start, words.end)
        for either in self.tests:  # plain loops, as this runs some thirty times a sentence
            for test in either:
                if test(site):
                    break
            else:
                return False
        return True


class _Site(dict[tuple[str, ...], frozenset[str]]):
    """The labels of the words that each path leads to from one match. Many lines ask the same."""

    def __init__(self, words: Span) -> None:
        self.words = words
        self.anchor = anchor(words)

    def __missing__(self, steps: tuple[str, ...]) -> frozenset[str]:
        end = {"next": -1, "previous": 0}.get(steps[0])
        tokens = [self.anchor if end is None else self.words[end]]
        for relation in map(_relation, steps):
            tokens = [found for token in tokens for found in relation(token)]
        labels = self[steps] = frozenset().union(*map(_labels, tokens))
        return labels


@lru_cache(maxsize=16)
def _site(doc: Doc, start: int, end: int) -> _Site:
    return _Site(doc[start:end])


@cache
def parse_conditions(text: str) -> Conditions:
    """Raises ValueError, with the fix, on a term that cannot be read."""
    dependents = word_class("preposition") | word_class("governed") | word_class("dependency")
    tests, changes = [], []
    names: set[str] = set()
    kept: set[str] = set()
    ignored: set[str] = set()
    for term in sorted(text.split(), key=_cost):
        if term.startswith("keep="):
            kept.update(_chosen(term, dependents))
        elif term.startswith("ignore="):
            ignored.update(_chosen(term, _CLASHES))
        elif ">" in term:
            old, _, new = term.partition(">")
            if not (old.isalpha() and new.isalpha()):
                raise ValueError(f"Cannot read '{term}'. Write a change of preposition as from>to.")
            changes.append((old, new))
        else:
            options = term.split("|")
            tests.append(tuple(map(_parse_test, options)))
            firsts = [option.partition("=")[0].partition(".")[0] for option in options]
            kept.update(dependents.intersection(firsts))
            if len(options) == 1:
                names.update(firsts)
    return Conditions(
        tuple(tests), frozenset(names), frozenset(kept), frozenset(ignored), tuple(changes)
    )


def _cost(term: str) -> int:
    """The terms that are quickest to test, and that fail most often, go first."""
    names = {option.partition("=")[0] for option in term.split("|")}
    if names <= {"self", "next", "previous"}:
        return 0
    return 1 if names <= {"near"} else 2 if not term.startswith("!") else 3


def _chosen(term: str, known: Collection[str]) -> frozenset[str]:
    name, _, listed = term.partition("=")
    chosen = expand_classes(listed.split(","))
    for value in sorted(chosen.difference(known)):
        raise ValueError(f"Unknown value '{value}' for {name}. {valid_names(value, sorted(known))}")
    return chosen


def _parse_test(term: str) -> Test:
    if term.startswith("!"):
        test = _parse_test(term[1:])
        return lambda site: not test(site)
    name, equals, listed = term.partition("=")
    if equals and not all(listed.split(",")):
        raise ValueError(f"'{term}' lacks a value. List values with commas and no spaces.")
    values = expand_classes(listed.split(",")) if equals else None
    if term in _FACTS:
        return lambda site: _FACTS[term](site.anchor)
    if name in _CHOICES:
        known, classify = _CHOICES[name]
        chosen = _chosen(term, known)
        return lambda site: classify(site.anchor) in chosen
    if name == "modifies":
        stands_alone, fits = _parse_test("position=predicative"), _parse_test(f"noun={listed}")
        return lambda site: fits(site) or stands_alone(site)
    if name == "near" and values is not None:
        return lambda site: not values.isdisjoint(_labels_in(site.words.doc))
    steps = tuple(name.split("."))
    for step in steps:
        _relation(step)  # an unknown name fails now, and not at its first match
    if values is None:
        return lambda site: bool(site[steps])
    return lambda site: not values.isdisjoint(site[steps])


def anchor(words: Span) -> Token:
    """The word of a match that conditions are about: its verb if it opens with one."""
    first = words[0]
    return first if len(words) == 1 or first.tag_.startswith("VB") else words.root


@cache
def _relation(name: str) -> Relation:
    if name in _RELATIONS:
        return _RELATIONS[name]
    if name in word_class("dependency"):
        return lambda token: children(token, name)
    if name in word_class("preposition"):
        return partial(_objects_of, name)
    known = [*_RELATIONS, *_CHOICES, *_FACTS, "modifies", "keep", "ignore"]
    raise ValueError(
        f"Unknown condition '{name}'. {valid_names(name, known)} "
        "A preposition or a dependency label will also do."
    )


def _objects_of(preposition: str, token: Token) -> list[Token]:
    phrases = [child for child in token.children if child.lower_ == preposition]
    return [noun for phrase in phrases for noun in children(phrase, "pobj", "pcomp")]


@lru_cache(maxsize=1)
def _labels_in(doc: Doc) -> frozenset[str]:
    return frozenset().union(*map(_labels, doc))


def _labels(token: Token) -> tuple[str, ...]:
    lemma = token.lemma_
    kind = "CODE" if lemma.startswith("`") else token.ent_type_
    return token.lower_, lemma.lower(), token.pos_, token.tag_, kind
