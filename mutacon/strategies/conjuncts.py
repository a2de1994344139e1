"""Turns a claim about both of two things into one about only the first."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english import polarity
from mutacon.english.clauses import child, children, is_set_off
from mutacon.english.refusals import Reason
from mutacon.english.scope import CUES as SCOPE_CUES
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit

CUES = word_lists("quantifiers")
_JOINT = Reason("joint_claim", "joins two things that may count as one")
_FOLLOWED = Reason("followed", "is followed by words that would be read as part of the denial")
_NOUNS = ("NOUN", "PROPN")


def deny_second(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "speaks French and Dutch" into "speaks French but not Dutch"."""
    joiner, first = words[0], words[0].head
    second = child(first, "conj")
    if joiner.dep_ != "cc" or second is None or len(first.conjuncts) != 1:
        return []
    verb = _verb_over(first)
    opener = _repeated_words(first, second)
    if verb is None or opener is None or not _are_plain_pair(first, joiner, second):
        return []
    is_joint = polarity.has_word(sentence, SCOPE_CUES["negative"] | CUES["collective"])
    fits = (
        sentence.is_asserted(second)
        and sentence.require(not is_joint, joiner, _JOINT)
        and sentence.require(_ends_its_clause(sentence, second), joiner, _FOLLOWED)
    )
    return [sentence.replace(joiner, " ".join([opposite, *opener]))] if fits else []


def _verb_over(first: Token) -> Token | None:
    """The verb that holds of each half on its own."""
    verb = first.head.head if first.dep_ == "pobj" else first.head
    if first.dep_ not in ("dobj", "attr", "acomp", "pobj") or verb.i > first.i:
        return None
    if first.dep_ == "pobj" and verb.dep_ == "acomp":
        verb = verb.head
    is_finite_claim = verb.dep_ in ("ROOT", "conj") or (verb.dep_ == "relcl" and is_set_off(verb))
    is_verb = verb.pos_ in ("VERB", "AUX") and verb.lemma_ not in CUES["collective_verb"]
    return verb if is_verb and is_finite_claim and polarity.has_definite_subject(verb) else None


def _are_plain_pair(first: Token, joiner: Token, second: Token) -> bool:
    """Two like phrases that meet at the "and", and share no word but an article."""
    if first.dep_ == "acomp":
        is_alike = first.tag_ == second.tag_ == "JJ"
    else:
        is_alike = first.pos_ in _NOUNS and first.pos_ == second.pos_
    if not is_alike or joiner.i != first.i + 1 or second.left_edge.i != joiner.i + 1:
        return False
    if child(first, "preconj", "predet", "nummod") or child(second, "nsubj", "advmod"):
        return False
    if any(word.like_num for word in second.subtree):
        return False
    if first.ent_iob_ != "O" and joiner.ent_iob_ == "I":
        return False  # one name
    if f"{first.lower_} and {second.lower_}" in CUES["binomial"]:
        return False
    # In "red wine and cheese" or "rail and road links", a word may belong to both halves.
    owns_words = bool(children(second, "det", "poss"))
    has_modifiers = [bool(children(noun, "amod", "compound", "nmod")) for noun in (first, second)]
    is_shared = has_modifiers[1] and not has_modifiers[0] and first.tag_ == "NN"
    return owns_words or first.pos_ == "PROPN" or not (is_shared and first.dep_ != "attr")


def _ends_its_clause(sentence: Sentence, second: Token) -> bool:
    """Anything after the second half would be read as a part of the denial."""
    if any(word.dep_ in ("relcl", "acl", "appos") for word in second.rights):
        return False
    rest = sentence.words[second.i + 1 :]
    return rest == ["."] or rest[:1] == [";"]


def _repeated_words(first: Token, second: Token) -> list[str] | None:
    """What the second half borrowed from the first, and must now say itself."""
    words = [first.head.lower_] if first.dep_ == "pobj" else []
    article = child(first, "det", "poss")
    if article is None or children(second, "det", "poss") or second.pos_ == "PROPN":
        return words
    is_reusable = article.lower_ == "the" or article.tag_ == "PRP$"
    return [*words, article.lower_] if is_reusable else None
