"""Whether a word stands where its opposite would be a claim of the sentence."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english import frames
from mutacon.english.clauses import children

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.strategies.lexicon.matching import Match

_SURE_POSITIONS = ("predicative", "nominal", "object", "oblique")
_PLAIN_FRAMES = ("object", "passive", "bare")


def stands_plainly(match: Match, word: Token) -> bool:
    conditions = match.entry.conditions
    if match.pos == "verb":
        shares_object = any(other.i == word.i + 2 for other in children(word, "conj")) or (
            word.dep_ == "conj" and word.head.i == word.i - 2
        )
        if shares_object or not _heads_a_claim(word):
            return False
        is_chosen = "frame" in conditions.names or len(match.words) > 1
        return is_chosen or frames.verb_frame(word) in _PLAIN_FRAMES
    if match.pos == "fixed":
        return True
    if "conj" not in conditions.kept and _is_paired(word):
        return False
    is_plain_adjective = match.pos == "adj" and "reasons" not in conditions.ignored
    if is_plain_adjective and (_sets_the_scene(word) or _picks_a_kind(word) or _is_aside(word)):
        return False
    if "position" in conditions.names:
        return True
    if match.pos == "adv" and word.head.pos_ == "VERB" and word.head.dep_ != "amod":
        return word.dep_ == "advmod"
    return frames.position(word) in _SURE_POSITIONS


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
    return word.dep_ == "conj" or is_stacked or following == ["CCONJ", "ADJ"]


def _sets_the_scene(word: Token) -> bool:
    """True in "After a good season, ...": an opening phrase is taken for granted, not claimed."""
    phrase = next((above for above in word.ancestors if above.head.dep_ == "ROOT"), None)
    return phrase is not None and phrase.dep_ == "prep" and phrase.i < phrase.head.i


def _is_aside(word: Token) -> bool:
    """True in ", citing low demand", which gives grounds for the main clause."""
    verb = frames.governing_verb(word)
    return verb is not None and verb.tag_ == "VBG" and verb.dep_ in ("advcl", "pcomp", "acl")


def _picks_a_kind(word: Token) -> bool:
    """True in "aid for older students": what holds of them may hold of the younger too."""
    noun = word.head
    if noun.dep_ != "pobj" or noun.head.head.pos_ != "NOUN":
        return False
    return frames.position(word) in ("oblique", "bare") and noun.head.lower_ != "with"
