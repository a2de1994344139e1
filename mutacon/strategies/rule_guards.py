"""When a rule can be reversed: it is stated, and the rest of it suits either polarity."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from mutacon.english import norms, polarity
from mutacon.english.clauses import (
    auxiliaries,
    child,
    children,
    has_modal,
    marker,
    subject_of,
)
from mutacon.english.leaning import Change
from mutacon.english.scope import CUES as SCOPE_CUES
from mutacon.english.subordination import is_coordinate
from mutacon.strategies.rule_support import is_free_rule

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit

_NEGATIVES = ("not", "n't", "n’t", "never")


def rule_change(
    sentence: Sentence, verb: Token, cue: Iterable[Token], edits: list[Edit]
) -> list[Edit]:
    """The edits, which reverse the verb's clause at the words in `cue`; none if it cannot be."""
    cue = list(cue)
    sheds = any(word.lower_ in _NEGATIVES for word in cue)
    covered = _covered_verbs(verb)
    # "May copy or share" grants both, so an "or" under the modal leaves nothing open.
    joiners = [word for act in (verb, *covered) for word in children(act, "cc") if covered]
    if not edits or not norms.is_stated(sentence, verb, ignoring=[*cue, *joiners]):
        return []
    fits = (
        sentence.require(_is_own_claim(verb), verb, polarity.SUBORDINATE)
        and sentence.require(_follows_subject(verb), verb, polarity.INVERTED)
        and sentence.require(_binds_all(verb, sheds=sheds), verb, polarity.INDEFINITE)
        and _suits_polarity(sentence, verb, cue, sheds=sheds)
        and is_free_rule(sentence, verb, cue, covered, sheds=sheds)
    )
    if not fits:
        return []
    if not sheds:  # "will copy and share" is denied by "will not copy or share"
        shared = (word for word in joiners if word.lower_ == "and" and word.i < covered[-1].i)
        edits = [*edits, *(sentence.replace(word, "or") for word in shared)]
    # What leans on it is tested above, without the parts that only say what the rule covers.
    return Change(edits, is_detail=True, rivals=frozenset())


def _covered_verbs(verb: Token) -> list[Token]:
    """The later verbs under the same auxiliary: "share" in "may copy or share"."""
    if not auxiliaries(verb):
        return []
    return [
        other
        for other in sorted(verb.conjuncts, key=lambda word: word.i)
        if other.i > verb.i
        and other.tag_ == verb.tag_
        and not child(other, "aux", "auxpass", "nsubj", "nsubjpass", "advmod", "neg")
    ]


def _is_own_claim(verb: Token) -> bool:
    if any(word.lower_ == "how" and word.i < verb.i for word in _own_clause(verb)):
        return False
    if verb.dep_ == "ccomp":
        return is_coordinate(verb) or norms.presenter(verb) is not None
    return verb.dep_ in ("ROOT", "conj")


def _follows_subject(verb: Token) -> bool:
    subject = subject_of(verb)
    return subject is not None and subject.i < (*auxiliaries(verb), verb)[0].i


def _binds_all(verb: Token, *, sheds: bool) -> bool:
    subject = subject_of(verb)
    if subject is not None and subject.dep_ == "csubj":
        return subject.tag_ == "VBG"  # Running it will ...
    opener = "" if subject is None else subject.left_edge.lower_
    if opener == "all" or (opener in ("any", "each") and not sheds and auxiliaries(verb)):
        return False  # "All of them cannot" has two readings
    return opener in ("each", "such", "any") or polarity.has_definite_subject(verb, generic=True)


def _suits_polarity(sentence: Sentence, verb: Token, cue: list[Token], *, sheds: bool) -> bool:
    # An opening "Also," leans on the sentence before, and does not count.
    start = (subject_of(verb) or verb).left_edge.i
    words = {word.lower_ for word in _own_clause(verb) if word not in cue and word.i >= start}
    adverbs = {w.lower_ for w in children(verb, "advmod") if w not in cue and w.i > start}
    adverbs |= {marker(clause) for clause in children(verb, "advcl")}
    if not sheds:
        fits = words.isdisjoint(SCOPE_CUES["negative"] | norms.CUES["positive_word"])
        fits &= adverbs.isdisjoint(norms.CUES["positive_adverb"]) and not _is_graded(verb, cue)
        fits &= not norms.has_phrase(sentence, "sweeping")
        fits &= SCOPE_CUES["negative"].isdisjoint(sentence.words[verb.i :])
        return sentence.require(fits, verb, polarity.POSITIVE)
    fits = (words | adverbs).isdisjoint(SCOPE_CUES["negative"] | norms.CUES["negative_word"])
    # "Does not sell or rent" denies both; without its "not", only a modal still grants both.
    fits &= has_modal(verb) or "or" not in sentence.words[verb.i :]
    return sentence.require(fits, verb, polarity.NEGATIVE)


def _is_graded(verb: Token, cue: list[Token]) -> bool:
    """True of "will reply promptly" and "is very useful": praise that a negative would not fit."""
    heads = (verb, *children(verb, "acomp"))
    adverbs = [word for head in heads for word in children(head, "advmod") if word not in cue]
    plain = norms.CUES["plain_adverb"]
    return any(word.text.endswith(("ly", "very")) and word.lower_ not in plain for word in adverbs)


def _own_clause(verb: Token) -> Iterator[Token]:
    """The verb's words, without its conditions and the clauses that describe its nouns."""
    pending = [verb]
    while pending:
        word = pending.pop()
        yield word
        for below in word.children:
            is_second = below.dep_ in ("conj", "ccomp") and child(below, "nsubj", "nsubjpass")
            if not (is_second or below.dep_ in ("relcl", "acl", "advcl")):
                pending.append(below)
