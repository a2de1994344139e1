"""Claims from what a sentence says of a noun in passing: a relative clause or an apposition."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english.agreement import Number, number_of
from mutacon.english.clauses import child, finite_verb, is_passive, is_past
from mutacon.english.cutting.pieces import Piece
from mutacon.english.cutting.stretches import WORDS, RefusedError, stripped, top
from mutacon.english.participants import is_name, is_time, kinds_of
from mutacon.english.scope import SUBJECTS, Scope

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

_HARMLESS = Scope.IDENTIFYING | Scope.EXAMPLE | Scope.NEGATED | Scope.POSSIBILITY | Scope.OBLIGATION
_NAMING = ("det", "amod", "compound", "poss", "case", "nmod", "punct")


def is_description(word: Token) -> bool:
    """Whether the word heads a "who", "which" or "a ..." that a comma sets off from its noun."""
    if word.dep_ not in ("relcl", "appos"):
        return False
    first = word.left_edge if word.left_edge.text != "," else word.left_edge.nbor()
    openers = ("who", "which") if word.dep_ == "relcl" else ("a", "an", "the")
    return first.lower_ in openers and first.i > 1 and first.nbor(-1).text == ","


def description(sentence: Sentence, head: Token, words: list[Token]) -> Piece:
    """`words` are those of the sentence, less its brackets."""
    own = stripped([word for word in words if head.left_edge.i <= word.i <= head.right_edge.i])
    if head not in own or top(own) != head:
        raise RefusedError("unclear_parse")
    start, end = words.index(own[0]), words.index(own[-1]) + 1
    following = [word.lower_ for word in words[end : end + 2]]
    if following[:1] not in ([], [","], ["."], [";"]):
        raise RefusedError("unclear_parse")
    if sentence.scope(head.head) & ~_HARMLESS:
        raise RefusedError("not_asserted")
    naming = _noun_before(head.head, words[: start - 1])
    if head.dep_ == "relcl":
        return _relative(head, naming, own)
    if following[1:] in (["and"], ["or"], ["a"], ["an"], ["the"]) or any(
        w.text == "," for w in own
    ):
        raise RefusedError("may_be_a_list")
    return _apposition(head, naming, own)


def _noun_before(noun: Token, before: list[Token]) -> list[Token | str]:
    """The phrase that ends at the comma, if no longer one ends there too."""
    phrase = [word for word in before if word.i >= noun.left_edge.i]
    if not phrase or phrase[-1] != noun or noun.pos_ not in ("NOUN", "PROPN") or is_time(noun):
        raise RefusedError("unclear_subject")
    rivals = before[: -len(phrase)][-2:]
    follows_noun = len(rivals) == 2 and rivals[0].pos_ in ("NOUN", "PROPN", "NUM", "PUNCT")
    if noun.dep_ not in (*SUBJECTS, "dobj", "pobj") or (noun.dep_ == "pobj" and follows_noun):
        raise RefusedError("unclear_subject")
    if any(word.dep_ not in _NAMING for word in phrase[:-1]):
        raise RefusedError("unclear_subject")
    opener = phrase[0]
    if opener.lower_ in ("a", "an") and noun.dep_ == "dobj" and is_past(noun.head):
        return ["the", *phrase[1:]]
    if opener.lower_ == "the" or opener.tag_ == "PRP$" or (is_name(noun) and opener.pos_ != "DET"):
        return list(phrase)
    raise RefusedError("unclear_subject")


def _relative(verb: Token, naming: list[Token | str], own: list[Token]) -> Piece:
    noun, finite = verb.head, finite_verb(verb)
    if finite is None or child(verb, *SUBJECTS) != own[0]:
        raise RefusedError("not_a_statement")
    is_plural = finite.tag_ == "VBP" or finite.lower_ == "were"
    is_singular = finite.tag_ == "VBZ" or finite.lower_ == "was"
    if is_singular if number_of(noun) is Number.PLURAL else is_plural:
        raise RefusedError("unclear_subject")
    # "..., which angered the king" is said of the whole event.
    fits_noun = is_plural or is_passive(verb) or verb.lemma_ in WORDS["describing_verb"]
    if own[0].lower_ == "which" and noun.dep_ not in SUBJECTS and not fits_noun:
        raise RefusedError("unclear_subject")
    return Piece(verb, noun, [], naming, own[1:], "relative")


def _apposition(head: Token, naming: list[Token | str], own: list[Token]) -> Piece:
    noun = head.head
    is_person = "person" in kinds_of(noun) and "person" in kinds_of(head)
    if not is_name(noun) or head.pos_ != "NOUN" or not (noun.dep_ in SUBJECTS or is_person):
        raise RefusedError("unclear_subject")
    if head.tag_ != "NN" or number_of(noun) is not Number.SINGULAR:
        raise RefusedError("may_be_a_list")
    verb = next((word for word in noun.ancestors if finite_verb(word) is not None), noun)
    return Piece(head, noun, [], naming, own, "apposition", ("was" if is_past(verb) else "is",))
