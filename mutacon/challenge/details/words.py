"""Adds an adjective, an adverb or a phrase from the lexicon to a claim."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from mutacon.challenge.amount_slots import amounts_of
from mutacon.challenge.details.lexicon import FIGURE
from mutacon.challenge.details.numbers import bounded
from mutacon.challenge.details.places import end_of_clause, says_more_with_more, slot_after
from mutacon.challenge.kind import Offer
from mutacon.english.clauses import child, is_passive, is_past
from mutacon.english.places import is_plain_text
from mutacon.english.quantities import CUES
from mutacon.english.scope import Scope
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, Edit

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.challenge.details.lexicon import DetailLexicon
    from mutacon.english.claim import Claim

_MODAL = Scope.POSSIBILITY | Scope.OBLIGATION
_LONGEST = 20
_ONLY_AT_THE_END = ("monthly", "annually", "weekly", "daily", "electronically")
_ARGUMENTS = ("dobj", "attr", "pobj", "nsubj", "nsubjpass")


def added_words(lexicon: DetailLexicon, claim: Claim, rng: Random) -> Iterator[Offer]:
    for word in filter(lexicon.has, claim.tokens):
        is_open = (
            _takes_adverbial(claim, word) if word.pos_ == "VERB" else _takes_adjective(claim, word)
        )
        if not is_open or not is_plain_text(claim, word):
            continue
        details = lexicon.details(claim, word)
        figures = [found for each in details if (found := FIGURE.search(each[0]))]
        if figures:
            yield from _with_figure(claim, word, rng.choice(figures), rng)
        plain = (each for each in details if not FIGURE.search(each[0]))
        if fitting := [each for each in plain if _edit(claim, word, each[0])]:
            rivals = rng.choice(fitting)
            yield from _offers(claim, word, rng.sample(rivals, len(rivals)))


def _takes_adverbial(claim: Claim, verb: Token) -> bool:
    others = (word for word in verb.children if word.dep_ in ("advmod", "prt", "conj"))
    if verb != claim.head or any(map(claim.has, others)) or len(claim.parts) > _LONGEST:
        return False
    is_plain = verb.tag_ != "VBG" and not claim.sentence.is_protected(verb)
    has_figure = any(word.like_num and word.ent_type_ != "DATE" for word in claim.tokens)
    is_plain &= "until" not in claim.words  # it tells of a state, which has no manner
    return is_plain and not has_figure and says_more_with_more(claim, verb, _MODAL)


def _takes_adjective(claim: Claim, noun: Token) -> bool:
    """What is said of a whole kind holds of its every sort, so that needs a particular thing."""
    lefts = list(noun.lefts)
    if noun.dep_ not in _ARGUMENTS or any(word.dep_ not in ("det", "nummod") for word in lefts):
        return False
    if claim.sentence.is_protected(noun) or child(noun, "appos", "conj") or not noun.is_lower:
        return False
    opener = lefts[0].lower_ if lefts else ""
    if is_past(claim.head):
        is_counted = noun.tag_ == "NNS" and bool(lefts) and lefts[0].dep_ == "nummod"
        is_counted &= len(amounts_of(claim)) <= 1
        is_particular = is_counted or (opener in ("a", "an") and len(lefts) == 1)
        return is_particular and says_more_with_more(claim, noun, Scope.IDENTIFYING)
    is_new = opener in ("a", "an") and len(lefts) == 1 and noun in claim.head.rights
    is_defined = noun.dep_ == "attr" and child(noun, "relcl", "acl") is not None
    return is_new and not is_defined and says_more_with_more(claim, noun, _MODAL)


def _edit(claim: Claim, word: Token, detail: str) -> Edit | None:
    """An adjective or an adverb goes before its word, and a phrase at the end of the clause."""
    is_adverb = " " not in detail and detail.endswith("ly") and detail not in _ONLY_AT_THE_END
    if word.pos_ == "NOUN" or (is_adverb and not is_passive(word)):
        return claim.sentence.insert_before(word, detail)
    last = end_of_clause(claim)
    is_repeated = any(each.lower_ == detail.split()[0] for each in claim.tokens if each.i > word.i)
    if last is not None and not is_repeated and (last == word or not is_adverb):
        return claim.sentence.insert_after(last, detail)
    return claim.sentence.insert_before(word, detail) if is_adverb else None


def _with_figure(claim: Claim, word: Token, figure: re.Match[str], rng: Random) -> Iterator[Offer]:
    frame = " " + figure.string.replace(figure[0], "{}")
    ends_phrase = word.i + 1 not in claim.indexes and not word.n_rights
    last = end_of_clause(claim) if word.pos_ == "VERB" else word if ends_phrase else None
    if last is None or frame.split()[0] in (
        each.lower_ for each in claim.tokens if each.i > word.i
    ):
        return
    slot = slot_after(claim, last, is_single=claim.sentence.scope(word) in Scope.IDENTIFYING)
    if last.dep_ in _ARGUMENTS and claim.sentence.words[last.i + 1 : last.i + 2] == [","]:
        slot = replace(slot, can_edit=True)
    is_count = frame.endswith("s") and frame.split()[-1] not in CUES["duration"]
    yield from bounded(slot, frame, int(figure[1]), int(figure[2]), rng, is_count=is_count)


def _offers(claim: Claim, word: Token, rivals: list[str]) -> Iterator[Offer]:
    sentence, detail = claim.sentence, rivals[0]
    edits = [edit for each in rivals[:2] if (edit := _edit(claim, word, each))]
    if len(edits) < len(rivals[:2]) or not claim.covers(edits[:1]):
        return
    text = claim.render(edits[:1])
    yield Offer(claim, text, NEUTRAL, f"The passage does not say “{detail}”.")
    is_placed = all(edit.start <= word.idx or sentence.text[edit.end :] == "." for edit in edits)
    # What may be done in one way may be done in another too.
    if len(edits) == 2 and is_placed and sentence.scope(word) in Scope.IDENTIFYING:
        stated, other = (claim.passage.edits(sentence, [edit]) for edit in edits)
        yield Offer(claim, text, ENTAILMENT, f"The passage says “{detail}”.", stated)
        why = f"The passage says “{rivals[1]}”, which rules out “{detail}”."
        yield Offer(claim, text, CONTRADICTION, why, other)
