"""Cues that cover a stretch of the sentence, because the parser often misplaces their clause."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from mutacon.english.clauses import child, subject_of
from mutacon.english.scope import CUES, Scope, Trigger

if TYPE_CHECKING:
    from spacy.tokens import Token


_CONDITION = re.compile(
    r"\b(?:(?:provided|providing|assuming|supposing|in the event|on (?:the )?condition) that"
    r"|(?:as|so) long as|in case|should (?:you|he|she|we|they|it|anyone)|were it not|had it not)\b"
)
_CONDITION_HINTS = frozenset({"that", "long", "case", "should", "it"})
_CONDITION_OPENERS = ("suppose", "imagine", "assuming", "provided", "had", "should", "were")
_OPINIONS = ("view", "opinion")
_WHOLE_SENTENCE_CUES = CUES["conditional"] | CUES["hearsay"] | {"according", *_OPINIONS}


def stretches(text: str, tokens: list[Token], words: list[str]) -> list[tuple[range, Trigger]]:
    """Each such cue, with the indexes of the tokens that it covers."""
    everything = range(len(tokens))
    found = [(everything, trigger) for trigger in _sentence_triggers(text, tokens, words)]
    reporting = CUES["reporting"]
    for verb in tokens:
        is_report = verb.lemma_ in reporting and verb.pos_ == "VERB"
        if is_report and (covered := _reported_by(verb, words)):
            found.append((covered, Trigger(Scope.REPORTED, verb.i)))
    return found


def _sentence_triggers(text: str, tokens: list[Token], words: list[str]) -> Iterator[Trigger]:
    if "?" in words and (words[-1] == "?" or text.count("?") > text.count(" ? ")):  # the ? operator
        yield Trigger(Scope.QUESTION)
    if words[0] in _CONDITION_OPENERS or (
        not _CONDITION_HINTS.isdisjoint(words) and _CONDITION.search(text.lower())
    ):
        yield Trigger(Scope.CONDITIONAL)
    if _WHOLE_SENTENCE_CUES.isdisjoint(words):
        return
    for index, word in enumerate(words):
        if word in CUES["conditional"]:
            yield Trigger(Scope.CONDITIONAL, index)
        elif word in CUES["hearsay"]:
            yield Trigger(Scope.REPORTED, index)
        elif (word == "according" and not _sorts_by(tokens[index])) or (
            word in _OPINIONS and _is_owned_opinion(words[:index])
        ):
            yield Trigger(Scope.REPORTED)


def _sorts_by(according: Token) -> bool:
    """True in "are paid according to rank", which names no source."""
    return according.i > 0 and according.nbor(-1).lemma_ in CUES["sorting"]


def _is_owned_opinion(before: list[str]) -> bool:
    """The "in her" of "in her view", or the "in Ann's"."""
    owners = ("his", "her", "their", "my", "our", "'s", "’s")
    return "in" in before[-4:-1] and before[-1] in owners


def _reported_by(verb: Token, words: list[str]) -> range:
    """All that follows "said that", or all that surrounds ", she said,"."""
    clause = child(verb, "ccomp")
    if words[verb.i + 1 : verb.i + 2] == ["that"] or (clause is not None and clause.i > verb.i):
        return range(verb.i + 1, len(words))
    if verb.tag_ not in ("VBD", "VBZ", "VBP"):
        return range(0)
    if verb.dep_ == "parataxis":
        return range(len(words))
    if verb.lemma_ not in CUES["speech_tag"] or any(
        word.dep_ in ("dobj", "xcomp", "prep") for word in verb.rights
    ):
        return range(0)
    if verb.dep_ != "ROOT":
        return range(len(words))
    subject = subject_of(verb)
    return range(verb.i if subject is None else min(verb.i, subject.left_edge.i))
