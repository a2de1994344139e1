"""The numbers inside a rule: a fee that is due, a deadline, a limit.

"Must reply within 30 days" is contradicted by another rule, "within 14 days". The new rule must not
follow from the old one, so a duty is made harder and a permission wider.
"""

from __future__ import annotations

from decimal import Decimal
from enum import Enum, auto
from typing import TYPE_CHECKING

from mutacon.english.clauses import child
from mutacon.english.frames import governing_verb
from mutacon.english.norms import Force, force_of, is_deed, is_stated
from mutacon.english.number_claims import is_plain_figure
from mutacon.english.quantity import CUES, DATES, Quantity, Role
from mutacon.english.scope import Scope
from mutacon.english.slots import is_habit

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

_OF_A_RULE = Scope.OBLIGATION | Scope.POSSIBILITY | Scope.BOUND


class Direction(Enum):
    UP = auto()
    DOWN = auto()
    EITHER = auto()

    def leads(self, old: Decimal, new: Decimal) -> bool:
        return self is Direction.EITHER or (new > old) == (self is Direction.UP)


def safe_direction(sentence: Sentence, quantity: Quantity) -> Direction | None:
    """The way in which a rule's number may change. None if it is not the number of a rule."""
    token, verb = quantity.token, governing_verb(quantity.token)
    if verb is None or quantity.role in (Role.OTHER, Role.RANK, Role.DECADE, Role.CENTURY):
        return None
    force = force_of(verb)
    if force is None and quantity.previous == "within" and is_habit(verb) and is_deed(verb):
        force = Force.DUTY  # "Refunds are issued within 10 days" is a promise
    is_negated = child(verb, "neg") is not None
    limit = _limit(quantity, verb, is_negated=is_negated)
    if force is None or (limit is None and (quantity.is_bound or is_negated)):
        return None
    if quantity.role in DATES and (limit is None or quantity.role is Role.YEAR):
        return None
    allow = _OF_A_RULE | (Scope.IRREALIS if verb.dep_ == "xcomp" else Scope.NONE)
    nearby = (*verb.lefts, *sentence.tokens[max(token.i - 4, 0) : token.i])
    cues = [word for word in nearby if word.lower_ in ("no", "not", "n't", "n’t")]
    if not (is_stated(sentence, token, allow, cues) and is_plain_figure(sentence, quantity)):
        return None
    if limit is None:
        return Direction.UP
    is_duty = force is Force.DUTY or is_negated
    if not is_duty:
        return limit
    return Direction.DOWN if limit is Direction.UP else Direction.UP


def _limit(quantity: Quantity, verb: Token, *, is_negated: bool) -> Direction | None:
    """UP for an upper limit, and DOWN for a lower one."""
    is_over = quantity.follows("over") or verb.lemma_ == "exceed"
    if is_negated:
        return Direction.UP if is_over else None
    tail = " ".join(quantity.after[:4])
    is_deadline = quantity.previous in ("by", "before") and quantity.role in (Role.DAY, Role.CLOCK)
    if is_deadline or quantity.follows("at_most") or any(cue in tail for cue in CUES["or_less"]):
        return Direction.UP
    if is_over or quantity.follows("at_least") or any(cue in tail for cue in CUES["or_more"]):
        return Direction.DOWN
    return None
