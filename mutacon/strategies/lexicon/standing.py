"""Whether a word stands where its opposite would be a claim of the sentence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english import frames
from mutacon.english.refusals import Reason

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence
    from mutacon.strategies.lexicon.matching import Match

SHARED_OBJECT = Reason("shared_object", "shares its object with another verb")
NO_CLAIM = Reason("subordinate", "heads no claim of its own")
OTHER_FRAME = Reason("other_frame", "takes a complement that its opposite may not take")
PAIRED = Reason("paired", "is one of several words that describe the same thing")
NOT_CLAIMED = Reason("not_claimed", "picks out a thing, and claims nothing of it")

STILL_SO = Reason("presupposed", "is said to be still so, which takes its past for granted")
_SURE_POSITIONS = ("predicative", "nominal", "object", "oblique")
_PLAIN_FRAMES = ("object", "passive", "bare")


def stands_plainly(sentence: Sentence, match: Match, word: Token) -> bool:
    fault = _verb_fault(match, word) if match.pos == "verb" else _word_fault(match, word)
    return fault is None or sentence.refuse(match.words, fault)


def _verb_fault(match: Match, verb: Token) -> Reason | None:
    if any(abs(other.i - verb.i) == 2 for other in verb.conjuncts):
        return SHARED_OBJECT
    if not _heads_a_claim(verb):
        return NO_CLAIM
    is_chosen = "frame" in match.entry.conditions.names or len(match.words) > 1
    return None if is_chosen or frames.verb_frame(verb) in _PLAIN_FRAMES else OTHER_FRAME


def _word_fault(match: Match, word: Token) -> Reason | None:
    conditions = match.entry.conditions
    if match.pos == "fixed":
        return None
    if "conj" not in conditions.kept and (_is_paired(word) or _names_a_list_item(word)):
        return PAIRED
    if word.dep_ == "acomp" and word.nbor(-1).lower_ == "still":
        return STILL_SO
    if word.dep_ == "amod" and any(left.lower_ in ("only", "sole") for left in word.head.lefts):
        return NOT_CLAIMED  # "the only public school" may be joined by the only private one
    if match.pos == "adj" and "reasons" not in conditions.ignored and _picks_a_kind(word):
        return NOT_CLAIMED
    if "position" in conditions.names:
        return None
    if match.pos == "adv" and word.head.pos_ == "VERB" and word.head.dep_ != "amod":
        return None if word.dep_ == "advmod" else NOT_CLAIMED
    return None if frames.position(word) in _SURE_POSITIONS else NOT_CLAIMED


def _heads_a_claim(verb: Token) -> bool:
    """False of a participle or an adverbial clause, which the main clause leans on."""
    first = frames.first_conjunct(verb)
    if first.dep_ == "xcomp":
        return first.head.lemma_ in ("begin", "start", "continue")
    if first.dep_ == "relcl":
        return not any(word.tag_ == "WRB" for word in first.lefts)
    return first.dep_ in ("ROOT", "ccomp")


def _is_paired(word: Token) -> bool:
    """True of "cheap" in "cheap and good", and of "most" in "the most costly and exclusive"."""
    last = word.head if word.dep_ == "advmod" and word.head.pos_ == "ADJ" else word
    following = [token.pos_ for token in word.doc[last.i + 1 : last.i + 3]]
    is_stacked = word.pos_ == "ADJ" and following == ["PUNCT", "ADJ"] and word.nbor().text == ","
    is_joined = following[:1] == ["CCONJ"] and last.i + 4 == len(word.doc)
    return word.dep_ == "conj" or is_stacked or is_joined or following == ["CCONJ", "ADJ"]


def _names_a_list_item(word: Token) -> bool:
    """True in "stock, goodwill and intangible assets", where the list may hold both kinds."""
    noun = word.head
    return word.dep_ == "amod" and len(noun.conjuncts) > 1 and noun.left_edge.lower_ != "the"


def _picks_a_kind(word: Token) -> bool:
    """True in "aid for older students": what holds of them may hold of the younger too."""
    noun = word.head
    if noun.dep_ != "pobj" or noun.head.head.pos_ != "NOUN":
        return False
    return frames.position(word) in ("oblique", "bare") and noun.head.lower_ != "with"
