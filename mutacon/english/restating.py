"""Whether the rest of a passage is silent on a claim, and can do without it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from mutacon.english.clauses import auxiliaries, child, is_passive, is_past, marker
from mutacon.english.cutting.stretches import WORDS as CUTTING
from mutacon.english.cutting.stretches import (
    has_any,
    phrase_length,
    stripped,
    top,
    without_brackets,
)
from mutacon.english.polarity import CUES as POLARITY
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.claim import Claim
    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit

WORDS = word_lists("claims")
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")
_STEM = 5  # letters that "acquire" and "acquisition" share
_TYING = POLARITY["contrast"] | CUTTING["opener"] | CUTTING["concession"] | WORDS["leaning"]
_TYING -= {"and"}
_REPLACED = ("he", "she", "it", "they", "this", "these")


def _stems(words: Iterable[Token]) -> frozenset[str]:
    content = (word for word in words if word.pos_ in _CONTENT)
    lemmas = (word.lemma_.lower().strip("`") for word in content)
    return frozenset(lemma.rstrip("e")[:_STEM] for lemma in lemmas if lemma not in WORDS["light"])


@lru_cache(maxsize=64)
def _sentence_stems(sentence: Sentence) -> frozenset[str]:
    return _stems(sentence.tokens)


def is_said_once(
    claim: Claim, verb: Token | None = None, among: Callable[[Sentence], bool] | None = None
) -> bool:
    """Whether no other part of the passage may settle what `verb` (or the claim's own) says.

    `among` picks the sentences that could: only one with a "must" or the like settles a duty.
    """
    verb = claim.head if verb is None else verb
    said = _stems(word for word in claim.tokens if word.i >= verb.i)
    if not said or not WORDS["verdict"].isdisjoint(claim.passage.lemmas):
        return False
    action, subject = _stems([verb]), _stems([claim.subject])
    for sentence in filter(among, claim.passage.sentences):
        other = _sentence_stems(sentence)
        if sentence is claim.sentence:
            other = _stems(word for word in sentence.tokens if word.i not in claim.indexes)
        share = len(said & other) / len(said)
        if share > 0.6 or (action & other and (share > 0.4 or subject & other)):
            return False
    return True


def can_restate(claim: Claim) -> bool:
    """Whether the passage still hangs together if this claim is denied or put in doubt."""
    sentence, passage = claim.sentence, claim.passage
    if sentence.typed.plain != sentence.typed.text.strip() or claim.shape == "embedded":
        return False
    if (
        claim.subject.lemma_ in ("study", "trial", "paper", "article")
        and claim.subject.tag_ == "NN"
    ):
        return False  # the rest of the passage tells of it
    if _is_framed(claim) or has_any(sentence.tokens, WORDS["concluding"]):
        return False
    if not _stands_free(claim) or not is_said_once(claim):
        return False
    later = passage.sentences[passage.index(sentence) + 1 :]
    if later and _leans_back(later[0].tokens):
        return False
    # What the claim brings in must not be spoken of afterwards.
    brought = [claim.head, *(child(claim.head, role) for role in ("dobj", "attr", "acomp"))]
    if child(claim.head, "nsubjpass") is not None and is_past(claim.head):
        brought.append(claim.subject)
    stems = _stems(word for word in brought if word is not None)
    said = _stems(word for word in claim.tokens if word.i > claim.head.i)
    others = (other for other in passage.sentences if other is not sentence)
    taken_up = said & frozenset().union(*map(_sentence_stems, others))
    is_taken_up = len(taken_up) >= max(2, len(said) / 2)
    return not is_taken_up and not any(stems & _sentence_stems(other) for other in later)


def _is_framed(claim: Claim) -> bool:
    """A source, a trend, a reason or a method in the claim would not fit its opposite."""
    reasons = (word for word in claim.head.lefts if word.dep_ == "advcl" and claim.has(word))
    is_explained = any(marker(verb) not in ("if", "when", "") for verb in reasons)
    is_trend = claim.subject.left_edge.tag_ == "VBG" and claim.subject.tag_ != "VBG"
    # No report lists the methods that it did not use.
    is_method = is_past(claim.head) and not claim.words.isdisjoint(("used", "using"))
    return is_explained or is_trend or is_method or "according" in claim.words


def restated(claim: Claim, edits: Sequence[Edit]) -> tuple[Edit, ...]:
    """The edits on the passage, where "However" and the like go too, as they would not fit."""
    dropped = [claim.sentence.delete(words) for words in _connectives(claim)]
    return claim.passage.edits(claim.sentence, [*edits, *dropped])


def _connectives(claim: Claim) -> list[Span]:
    """An opening "However,", and an "also" beside the verb."""
    sentence = claim.sentence
    doc, tokens = sentence.doc, sentence.tokens
    length = phrase_length(tokens, CUTTING["connective"])
    is_opening = length and tokens[length].text == "," and length + 1 in claim.indexes
    found = [doc[: length + 1]] if is_opening and not sentence.is_code(tokens[length + 1]) else []
    also = (word for word in claim.head.children if word.lower_ == "also" and word.i > length + 1)
    return [*found, *(doc[word.i : word.i + 1] for word in also if not claim.has(word))]


def _stands_free(claim: Claim) -> bool:
    """A reason, a contrast, a comment or a figure in its sentence would not fit the opposite."""
    gone = claim.indexes | {word.i for words in _connectives(claim) for word in words}
    if any(word.like_num for word in claim.sentence.tokens[claim.head.i :] if word.i not in gone):
        return False
    rest = [word for word in without_brackets(claim.sentence) if word.i not in gone]
    last = max(claim.indexes)
    inside = [w for w in rest if w.i < last and not w.is_punct and w.lower_ not in _REPLACED]
    if any(word.i > claim.head.i or word.lower_ in _TYING for word in inside):
        return False
    if any(word.pos_ in ("VERB", "AUX") and word.i > claim.subject.i for word in inside):
        return False  # it is one of two things said of a subject, which must agree
    if inside and (claim.shape == "relative" or inside[0].pos_ in ("VERB", "SCONJ", "PART", "ADV")):
        return False
    after = stripped([word for word in rest if word.i > last])
    if not after:
        return True
    verb = top(after[1:]) if after[0].lower_ == "and" else None
    is_apart = verb is not None and child(verb, "nsubj", "nsubjpass") is not None
    # In "time was recorded and success rated", the second verb borrows "was".
    if verb is not None and is_passive(claim.head) and not auxiliaries(verb):
        return False
    return is_apart and not has_any(after, _TYING | POLARITY["pointing_back"])


def _leans_back(words: list[Token]) -> bool:
    if phrase_length(words, CUTTING["opener"]) or words[0].lower_ in ("it", "they", "other"):
        return True
    if any(word.lower_ == "that" and word.dep_ == "det" for word in words):
        return True
    return has_any(words, WORDS["leaning"])
