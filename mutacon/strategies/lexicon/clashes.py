"""Whether the rest of a sentence would clash with a word's opposite."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english import frames, polarity
from mutacon.english.clauses import child, children
from mutacon.english.word_classes import word_class

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence
    from mutacon.strategies.lexicon.matching import Match


def clashes(sentence: Sentence, match: Match, word: Token) -> bool:
    """Whether the rest of the sentence repeats, contrasts or explains the word."""
    words, entry = match.words, match.entry
    checks_reasons = "reasons" not in entry.conditions.ignored
    rivals = frozenset() if "repeats" in entry.conditions.ignored else entry.rivals
    if checks_reasons and _is_explained(sentence, word):
        return True
    if word.dep_ == "acomp" and _holds_of_some(word):
        return True
    for token in sentence.tokens:
        if words.start <= token.i < words.end:
            continue
        if token.lemma_ in rivals or token.lower_ in rivals:
            return True
        if checks_reasons and token.lower_ in word_class("reasoning") and _bears_on(token, word):
            return True
    return False


def _holds_of_some(adjective: Token) -> bool:
    """True in "is present in some rivers": it may be absent from others."""
    phrases = (*children(adjective, "prep"), *children(adjective.head, "prep"))
    nouns = (noun for phrase in phrases for noun in children(phrase, "pobj"))
    return any(noun.left_edge.lower_ in ("some", "certain", "several", "many") for noun in nouns)


def _is_explained(sentence: Sentence, word: Token) -> bool:
    """Whether the sentence gives the means, the evidence or the result of what the word says."""
    if sentence.words[max(word.i - 1, 0)] in word_class("confirming"):
        return True
    is_predicate = word.dep_ == "acomp" or word.pos_ == "VERB"
    if (
        is_predicate
        and sentence.words[0] in ("by", "with", "thanks")
        and not sentence.tokens[1].like_num
    ):
        return True
    if word.dep_ == "acomp" and polarity.has_follow_up(word.head):
        return True
    marks = ("because", "i.e.", ";", ":", "—", "–", "--")
    later = sentence.tokens[word.i + 1 :]
    if any(token.text in marks and token.whitespace_ for token in later):
        return True
    clause = word if word.pos_ == "VERB" else frames.governing_verb(word)
    results = () if clause is None else children(clause, "advcl")
    return any(result.tag_ == "VBG" and result.i > word.i for result in results)


def _bears_on(connective: Token, word: Token) -> bool:
    """Whether the word's clause is one of the two that a word such as "because" joins."""
    if connective.lower_ in ("so", "as", "since", "yet") and connective.dep_ not in ("mark", "cc"):
        return connective.lower_ == "so" and child(connective.head, "nsubj") is not None
    clause = word if word.pos_ == "VERB" else frames.governing_verb(word)
    linked = frames.governing_verb(connective)
    if clause is None or linked is None:
        return True
    return clause in (linked, linked.head) or clause.head == linked
