"""Finds the noun that a subject pronoun stands for, where no other noun could be meant."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english.agreement import Number, number_of
from mutacon.english.clauses import child, is_passive
from mutacon.english.contractions import is_clitic
from mutacon.english.cutting.stretches import WORDS, RefusedError
from mutacon.english.participants import is_name, is_time, kinds_of
from mutacon.english.scope import SUBJECTS

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.passage import Passage

PRONOUNS = ("he", "she", "it", "they")
_PLACES = ("GPE", "LOC", "FAC")
_INSIDE_A_PHRASE = ("compound", "nmod", "amod", "npadvmod", "attr", "appos")
_NAMING = ("det", "amod", "compound", "nmod", "punct", "poss", "case")


def antecedent(passage: Passage, pronoun: Token) -> tuple[Token, str]:
    """The noun, and the words that name it in mid-sentence."""
    if is_clitic(pronoun.nbor()):
        raise RefusedError("unnamed_subject")
    noun = _only_candidate(passage, pronoun)
    words = noun.doc[noun.left_edge.i : noun.i + 1]
    is_whole = child(noun, "prep", "conj", "acl", "nummod") is None and (
        child(noun, "relcl") is None or noun.nbor().text == ","
    )
    if not is_whole or any(w.dep_ not in _NAMING or w.tag_ == "PRP$" for w in words[:-1]):
        raise RefusedError("unnamed_subject")
    if noun.i + 1 < len(noun.doc) and (noun.nbor().is_title or noun.nbor().like_num):
        raise RefusedError("unnamed_subject")
    if words[0].pos_ == "DET" and words[0].lower_ != "the":
        raise RefusedError("unnamed_subject")
    if pronoun.lower_ in ("he", "she") and not (is_name(noun) or "human" in kinds_of(noun)):
        raise RefusedError("unnamed_subject")
    if any(
        w.lower_ in WORDS["subject_pointer"] | {"many", "most", "few", "several"} for w in words
    ):
        raise RefusedError("unnamed_subject")
    return noun, passage.sentence_of(noun).moved_text(words)


def has_person_before(passage: Passage, pronoun: Token) -> bool:
    earlier = [s.tokens for s in passage.sentences[: passage.index(pronoun)]]
    words = (word for tokens in (*earlier, list(pronoun.doc[: pronoun.i])) for word in tokens)
    return any(word.ent_type_ == "PERSON" for word in words)


def _only_candidate(passage: Passage, pronoun: Token) -> Token:
    """Looks back, sentence by sentence, for as long as the same pronoun is the subject."""
    number = passage.index(pronoun)
    words = passage.sentences[number].tokens[: pronoun.i]
    found: list[Token] = []
    while True:
        found += [word for word in words if _could_be(pronoun, word)]
        subjects = [word for word in words if word.dep_ in SUBJECTS]
        is_chain = not subjects or subjects[0].lower_ == pronoun.lower_
        if not number or not is_chain:
            break
        number -= 1
        words = passage.sentences[number].tokens
    if len({word.lower_ for word in found}) != 1 or is_chain:
        raise RefusedError("unnamed_subject")
    noun = found[-1]
    is_topic = noun.dep_ in SUBJECTS and noun.head.dep_ in ("ROOT", "advcl", "ccomp")
    if pronoun.lower_ == "it":
        is_clausal = pronoun.head.lemma_ in WORDS["clausal_verb"] and not is_passive(pronoun.head)
        is_topic &= not is_clausal or (pronoun.head.lemma_ == "be" and noun.head.lemma_ == "be")
        is_topic |= not is_clausal and noun.dep_ == "dobj" and _is_person(subjects[0])
    if not is_topic:
        raise RefusedError("unnamed_subject")
    return noun


def _is_person(word: Token) -> bool:
    return word.lower_ in ("he", "she") or "human" in kinds_of(word) or word.ent_type_ == "PERSON"


def _could_be(pronoun: Token, word: Token) -> bool:
    if word.pos_ not in ("NOUN", "PROPN") or word.dep_ in _INSIDE_A_PHRASE or is_time(word):
        return False
    if (number_of(word) is Number.PLURAL) != (pronoun.lower_ == "they"):
        return False
    is_setting = word.dep_ == "pobj" and word.ent_type_ in _PLACES
    if pronoun.lower_ in ("he", "she"):
        is_bare_name = is_name(word) and child(word, "det") is None
        return _is_person(word) or (is_bare_name and not is_setting)
    if pronoun.lower_ == "it":
        is_predicate = any(above.dep_ == "attr" for above in word.ancestors)
        return not (_is_person(word) or is_predicate or (is_setting and word.head.lower_ == "in"))
    return True
