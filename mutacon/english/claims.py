"""Cuts the short, self-contained claims that a passage asserts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mutacon.english.claim import Claim, Shape
from mutacon.english.clauses import child, marker
from mutacon.english.cutting.antecedents import PRONOUNS
from mutacon.english.cutting.asides import fronted_clauses, shortened, trimmed
from mutacon.english.cutting.descriptions import description, is_description
from mutacon.english.cutting.pieces import Piece, clause, conjuncts, halves, segments
from mutacon.english.cutting.standing import standing_claim
from mutacon.english.cutting.stretches import (
    WORDS,
    RefusedError,
    has_any,
    stripped,
    top,
    without_brackets,
)
from mutacon.english.passage import Passage
from mutacon.english.phrases import whole_phrase
from mutacon.english.scope import CUES

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence

MAX_WORDS = 30
_MAX_SENTENCE_TOKENS = 150
_ENDINGS = (".", '."', ".”", ".)", ":")


@dataclass
class Cuts:
    """The claims, and how many clauses were passed over for each reason."""

    claims: list[Claim] = field(default_factory=list)
    refusals: Counter[str] = field(default_factory=Counter)


def cut_claims(passage: Passage, max_words: int = MAX_WORDS) -> Cuts:
    cuts = Cuts()
    for sentence in passage.sentences:
        _Cutter(passage, sentence, max_words, cuts).cut()
    return cuts


def that_clause(claim: Claim) -> Claim | None:
    """The "X" of "Ann says that X" as a claim, which the passage need not assert."""
    return _cut_again(claim.passage, claim.sentence, _complement(claim.head, _stretch(claim)))


def conditions(passage: Passage) -> Iterator[Claim]:
    """The "X" of each "if X" as a claim, which the passage does not assert."""
    for sentence in passage.sentences:
        for verb in sentence.tokens if "if" in sentence.words else ():
            if (condition := _condition(verb)) is not None and "?" not in sentence.words:
                words = [w for w in without_brackets(sentence) if w in condition[1:]]
                if (claim := _cut_again(passage, sentence, words)) is not None:
                    yield claim


def without_condition(claim: Claim) -> tuple[Claim, Span] | None:
    """The "Y" of "If X, Y" or "Y if X" as a claim, and the condition."""
    found = [span for verb in claim.head.children if (span := _condition(verb)) is not None]
    words = _stretch(claim)
    if len(found) != 1 or (words[0] != found[0][0] and words[-1] != found[0][-1]):
        return None
    rest = [word for word in words if word not in found[0]]
    if has_any(rest, ("that", "those", "then")):
        return None
    cut = _cut_again(claim.passage, claim.sentence, rest)
    return None if cut is None or cut.head != claim.head else (cut, found[0])


def _condition(verb: Token) -> Span | None:
    """The "if" clause that this verb heads, if punctuation shows where it ends."""
    span = whole_phrase(verb) if verb.dep_ == "advcl" and marker(verb) == "if" else None
    if span is None or span[0].lower_ != "if" or has_any(list(span), (",",)):
        return None
    is_concession = span.start and span[0].nbor(-1).lower_ in ("even", "as")
    is_closed = span.doc[span.end : span.end + 1].text in (",", ".", ";")
    return span if is_closed and not is_concession else None


def _stretch(claim: Claim) -> list[Token]:
    """The claim's words, with any "this" or pronoun that the cutter replaced."""
    first, last = min(claim.indexes), max(claim.indexes)
    replaced = ("this", "these", *PRONOUNS)
    words = claim.sentence.tokens[first : last + 1]
    return [word for word in words if word.i in claim.indexes or word.lower_ in replaced]


def _cut_again(passage: Passage, sentence: Sentence, words: list[Token]) -> Claim | None:
    cuts = Cuts()
    cutter = _Cutter(passage, sentence, MAX_WORDS, cuts)
    with cutter.counting():
        cutter.add(clause(words, "embedded"))
    return next((claim for claim in cuts.claims if claim.head == top(stripped(words))), None)


def _complement(verb: Token, words: list[Token]) -> list[Token]:
    """The words of a finite clause that directly follows the verb and ends the claim."""
    inner, rest = child(verb, "ccomp"), [word for word in words if word.i > verb.i]
    if inner is None or not rest or inner.left_edge != rest[0]:
        return []
    return rest[rest[0].lower_ == "that" and rest[0].dep_ == "mark" :]


@dataclass
class _Cutter:
    passage: Passage
    sentence: Sentence
    max_words: int
    cuts: Cuts

    def cut(self) -> None:
        sentence = self.sentence
        with self.counting():
            if "?" in sentence.words or not sentence.text.endswith(_ENDINGS):
                raise RefusedError("not_a_statement")
            if not _opens_a_sentence(sentence):
                raise RefusedError("part_of_a_list")
            if len(sentence.tokens) > _MAX_SENTENCE_TOKENS:
                raise RefusedError("too_long")
            words = without_brackets(sentence)
            for segment in segments(sentence, words):
                for half in halves(sentence, segment):
                    self._add_clause(half, "main")
            for head in filter(is_description, words):
                with self.counting():
                    self.add(description(sentence, head, words))

    @contextmanager
    def counting(self) -> Iterator[None]:
        """A refusal ends the block, and is counted."""
        try:
            yield
        except RefusedError as refusal:
            self.cuts.refusals[str(refusal)] += 1

    def _add_clause(self, words: list[Token], shape: Shape) -> None:
        with self.counting():
            self.add(clause(words, shape))

    def add(self, whole: Piece) -> None:
        for piece in conjuncts(self.sentence, whole, self.cuts.refusals):
            short = shortened(self.sentence, trimmed(self.sentence, piece), self.max_words)
            with self.counting():
                claim = standing_claim(self.passage, self.sentence, short, self.max_words)
                self.cuts.claims.append(claim)
            if _shows_a_fact(short):
                self._add_clause(_complement(short.head, short.body), "embedded")
        for words in fronted_clauses(self.sentence, whole):
            self._add_clause(words, "conjunct")


def _opens_a_sentence(sentence: Sentence) -> bool:
    """An item that starts in lower case completes a lead-in, which may be "only if:"."""
    first = sentence.tokens[0]
    is_word = first.is_alpha and first.is_lower and not sentence.is_code(first)
    return not is_word and first.text not in ("*", "†", "…", "...")


def _shows_a_fact(piece: Piece) -> bool:
    """True of "The inquiry proved that ...", with nothing to limit or doubt it."""
    head = piece.head
    before = [w for w in (*piece.naming, *piece.body) if not isinstance(w, str) and w.i < head.i]
    doubts = CUES["negative"] | CUES["existential"] | CUES["possibility"] | {"will", "one"}
    is_plain = not (piece.front or piece.borrowed or has_any(before, doubts))
    return head.lemma_ in WORDS["showing"] and is_plain and head.nbor().lower_ == "that"
