"""The language of rules: a condition and its consequence, a duty, a permission."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING

from mutacon.english.clauses import auxiliaries, child, marker, subject_of
from mutacon.english.scope import Scope
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

CUES = word_lists("norms")


class Force(Enum):
    DUTY = auto()  # a promise too
    PERMISSION = auto()


def is_in_condition(token: Token) -> bool:
    """True of "late" in "If you pay late, a fee is due"; false of "fee"."""
    for word in (token, *token.ancestors):
        if word.dep_ not in ("ROOT", "conj") and marker(word) in CUES["condition"]:
            return True
        if word.dep_ in ("advcl", "csubj", "dep", "parataxis", "pcomp"):
            return True
    # The parser loses some conditions, but they run from the cue to a comma or to the end.
    for word in reversed(token.doc[: token.i]):
        if word.text == ",":
            return False
        if word.lower_ in CUES["condition"] or (word.i == 0 and word.lower_ in CUES["supposing"]):
            return True
    return False


def is_stated(
    sentence: Sentence, token: Token, allow: Scope = Scope.NONE, ignoring: Iterable[Token] = ()
) -> bool:
    """Like `Sentence.is_asserted`, but what follows from a condition is stated too."""
    is_supposed = sentence.words[0] in CUES["supposing"] or "whether" in sentence.words
    if not (is_supposed or is_in_condition(token)):
        allow |= Scope.CONDITIONAL
    verb = next(filter(None, map(presenter, (token, *token.ancestors))), None)
    if any(map(is_dosing, token.ancestors)):
        allow |= Scope.IMPERATIVE
    if verb is not None:
        allow, ignoring = allow | Scope.IMPERATIVE, [*ignoring, verb]
    return sentence.is_asserted(token, allow, ignoring)


def presenter(clause: Token) -> Token | None:
    """The "agree" of "You agree that ...", or the "Note" of "Note that ...", over this clause."""
    verb = clause.head
    if clause.dep_ != "ccomp" or verb.dep_ != "ROOT" or verb.lemma_ not in CUES["presenting"]:
        return None
    subject = subject_of(verb)
    is_own = subject is None or subject.lower_ in ("you", "we", "user", "customer")
    return verb if is_own and verb.tag_ in ("VB", "VBP", "VBZ") and verb.i < clause.i else None


def has_phrase(sentence: Sentence, cues: str) -> bool:
    """Whether the sentence holds one of the phrases of that list in `norms.txt`."""
    spaced = f" {' '.join(sentence.words)} "
    return any(f" {phrase} " in spaced for phrase in CUES[cues])


def force_of(verb: Token) -> Force | None:
    """Whether the verb says what must or what may be done. "It must be late" only guesses."""
    while verb.dep_ == "conj" and not auxiliaries(verb):
        verb = verb.head
    if verb.dep_ == "xcomp":
        return _force_of_word(verb.head)
    modal = next((word.lower_ for word in auxiliaries(verb) if word.tag_ == "MD"), "")
    if is_dosing(verb):
        return Force.DUTY
    if not modal:
        return _force_of_word(child(verb, "acomp") or verb) if verb.lemma_ != "have" else None
    if is_guess(verb):
        return None
    if modal in ("must", "shall", "should"):
        return Force.DUTY
    if modal in ("may", "can", "ca"):
        return Force.PERMISSION if is_deed(verb) else None
    return Force.DUTY if modal in ("will", "'ll", "’ll") and is_deed(verb) else None


def is_dosing(verb: Token) -> bool:
    """True of "Take two tablets a day": an instruction that lays down a dose."""
    is_instruction = verb.dep_ == "ROOT" and verb.tag_ == "VB" and subject_of(verb) is None
    if not (is_instruction and verb.lemma_.lower() in CUES["dosing"]):
        return False
    return any(word.lemma_ in CUES["dose"] for word in verb.subtree)


def _force_of_word(word: Token) -> Force | None:
    if word.tag_ == "VBD" or any(helper.tag_ == "VBD" for helper in auxiliaries(word)):
        return None
    if word.lemma_ in CUES["duty"] or (word.lemma_ in ("have", "need") and child(word, "xcomp")):
        return Force.DUTY
    return Force.PERMISSION if word.lemma_ in CUES["permission"] else None


def is_guess(verb: Token) -> bool:
    """True of "must have left", "must be joking" and "must admit": no duty is laid down."""
    helpers = [word.lower_ for word in auxiliaries(verb)]
    subject = subject_of(verb.head if verb.dep_ == "xcomp" else verb)
    who = "" if subject is None else subject.lower_
    if "have" in helpers or verb.tag_ == "VBG" or verb.lower_ in CUES["guessed"]:
        return True
    if who in ("i", "we", "one") and verb.lemma_ in CUES["owning_up"]:
        return True
    if verb.lemma_ == "be" and who in ("he", "she", "they", "it") and child(verb, "prep"):
        return True  # They must be at home
    state = child(verb, "acomp", "attr") if verb.lemma_ == "be" else None
    is_pointed_at = who in ("that", "this", "there", "he", "she")
    return state is not None and (
        is_pointed_at or state.pos_ == "PROPN" or state.lemma_ in CUES["guessed"]
    )


def is_deed(verb: Token) -> bool:
    """Whether it is something that a party to a rule does, or has done, on purpose."""
    if verb.lemma_ in CUES["deed"]:
        return True
    subject = subject_of(verb)
    is_party = subject is not None and subject.lemma_.lower() in CUES["party"]
    return is_party and verb.tag_ == "VB" and verb.lemma_ not in CUES["befalling"]
