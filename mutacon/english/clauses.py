"""Questions about a clause of the dependency parse."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Token

FINITE_TAGS = ("VBD", "VBZ", "VBP", "MD")


def child(token: Token, *roles: str) -> Token | None:
    """The first dependent with one of these dependency labels."""
    for dependent in token.children:
        if dependent.dep_ in roles:
            return dependent
    return None


def children(token: Token, *roles: str) -> list[Token]:
    return [dependent for dependent in token.children if dependent.dep_ in roles]


def auxiliaries(verb: Token) -> list[Token]:
    return children(verb, "aux", "auxpass")


def finite_verb(verb: Token) -> Token | None:
    """The word of a verb group that carries its tense: "has" in "has been sold"."""
    first = next(iter(auxiliaries(verb)), verb)
    return first if first.tag_ in FINITE_TAGS else None


def has_modal(verb: Token) -> bool:
    return any(word.tag_ == "MD" for word in auxiliaries(verb))


def is_aim(verb: Token) -> bool:
    """True of "save" in "To save space, zip the file"."""
    return verb.dep_ == "advcl" and child(verb, "aux") is not None and not is_finite(verb)


def is_finite(verb: Token) -> bool:
    return finite_verb(verb) is not None


def is_passive(verb: Token) -> bool:
    return verb.tag_ == "VBN" and child(verb, "auxpass") is not None


def subject_of(verb: Token) -> Token | None:
    """The verb's own subject, or the one it shares with the verb before "and"."""
    while True:
        subject = child(verb, "nsubj", "nsubjpass", "expl", "csubj", "csubjpass")
        if subject is not None or verb.dep_ != "conj":
            return subject
        verb = verb.head


def verbs_sharing_subject(verb: Token) -> list[Token]:
    """Later verbs with no subject of their own: "left" in "Ann won and left"."""
    found: list[Token] = []
    pending = [verb]
    while pending:
        for other in children(pending.pop(), "conj"):
            if other.pos_ in ("VERB", "AUX") and child(other, "nsubj", "nsubjpass", "expl") is None:
                found.append(other)
                pending.append(other)
    return found


def controlled_verbs(verb: Token) -> list[Token]:
    """Verbs that borrow this one's subject: "won, beating Ann", "after losing", "went on to"."""
    found = [word for word in children(verb, "advcl") if word.tag_ == "VBG"]
    for preposition in children(verb, "prep"):
        found += [word for word in children(preposition, "pcomp") if word.tag_ in ("VBG", "VBN")]
    if child(verb, "dobj") is None:
        found += children(verb, "xcomp")
    return [word for word in found if child(word, "nsubj", "nsubjpass") is None]


def is_set_off(token: Token) -> bool:
    """Whether a comma, dash or bracket opens the phrase that this word heads."""
    first = token.left_edge
    opening = (",", "(", "—", "–", "--")
    return first.text in opening or (first.i > 0 and first.nbor(-1).text in opening)


def marker(clause: Token) -> str:
    """The word that opens a subordinate clause, such as "because" or "when"."""
    words = (word for word in clause.lefts if word.dep_ == "mark" or word.tag_ == "WRB")
    return next((word.lower_ for word in words), "")


def is_past(verb: Token) -> bool:
    return verb.tag_ == "VBD" or any(word.tag_ == "VBD" for word in auxiliaries(verb))
