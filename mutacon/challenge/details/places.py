"""Where a detail can be added to a claim."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.challenge.slot import Phrase, Slot
from mutacon.challenge.values import ANYTHING
from mutacon.english.clauses import child
from mutacon.english.places import Direction, is_plain_text
from mutacon.english.scope import CUES, Scope
from mutacon.english.sentence import bounds

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim

_LONGEST = 18


def says_more_with_more(claim: Claim, word: Token, allow: Scope = Scope.NONE) -> bool:
    """Whether a detail at this word makes the claim stronger. Under "not" it makes it weaker."""
    if not claim.words.isdisjoint(CUES["negative"] | {"only", "any", "without", "all", "every"}):
        return False
    triggers = claim.sentence.triggers(word)
    own = (each.scope for each in triggers if each.source < 0 or each.source in claim.indexes)
    return all(scope in allow for scope in own)


def end_of_clause(claim: Claim) -> Token | None:
    """The last word, if a phrase after it can only be read with the claim's verb."""
    verb, last = claim.head, claim.parts[-1]
    if not claim.has(verb) or isinstance(last, str) or len(claim.parts) > _LONGEST:
        return None
    after = [word for word in claim.tokens if word.i > verb.i]
    if any(
        w.pos_ in ("VERB", "AUX", "SCONJ", "PUNCT") and w.dep_ != "amod" and w.tag_ != "HYPH"
        for w in after
    ):
        return None
    if sum(word.pos_ == "ADP" for word in after) > 1 or child(
        verb, "advmod", "npadvmod", "ccomp", "xcomp"
    ):
        return None
    word = claim.sentence.tokens[last]
    return word if word.i >= verb.i and is_plain_text(claim, word) else None


def slot_after(claim: Claim, word: Token, *, is_single: bool) -> Slot:
    """An empty slot. The passage can take words there only where its own phrase ends."""
    is_last = claim.sentence.words[word.i + 1 : word.i + 2] == ["."]
    end, told = bounds(word)[1], Phrase("", (ANYTHING,))
    return Slot(claim, end, end, told, Direction.UP, is_single, ANYTHING, can_edit=is_last)
