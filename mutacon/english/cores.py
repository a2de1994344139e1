"""Weaker claims that follow from a claim: its core, and what it says of one item of a list."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from mutacon.english.clauses import child, finite_verb, is_passive, is_past, marker
from mutacon.english.cutting.stretches import WORDS as CUTTING
from mutacon.english.cutting.stretches import has_any, phrase_length, top
from mutacon.english.denial import WORDS, has_given_subject
from mutacon.english.frames import is_point_in_time
from mutacon.english.scope import CUES

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim

_NOT_UPWARD = CUES["negative"] | CUES["conditional"] | CUES["hedge"] | CUES["hearsay"]
_NOT_UPWARD |= CUTTING["ranking"] - {"first"} | CUTTING["universal"] | {"according", "respectively"}
_NOT_UPWARD |= {"may", "might", "could", "actually", "already"}
_FIXED = ("ccomp", "xcomp", "oprd", "dative", "prt")
_CIRCUMSTANCES = CUTTING["reason"] | WORDS["circumstance"]
_MAX_ITEM = 6
_FEWEST = 5  # "The study was developed" says nothing


def core(claim: Claim) -> Claim | None:
    """The claim less its manner, and less the when, why and how at its end, if it has any."""
    if not _is_upward(claim) or child(claim.head, *_FIXED) is not None:
        return None
    gone = {word.i for word in _manner(claim)}
    after = [word for word in claim.tokens if word.i > claim.head.i and word.i not in gone]
    end = next((at for at in range(len(after)) if _can_end(claim, after[:at], after[at:])), None)
    gone.update(word.i for word in ([] if end is None else after[end:]))
    return _without(claim, gone) if gone and len(claim.tokens) - len(gone) >= _FEWEST else None


def listed(claim: Claim) -> Iterator[tuple[Claim, Token]]:
    """ "sells tea, jam and bread" gives "sells jam", and so on, each with its item's first word."""
    head = claim.head
    first = child(head, "dobj")
    if first is None or head.lemma_ not in WORDS["distributing"] or not _is_upward(claim):
        return
    after = [word for word in claim.tokens if word.i > head.i]
    items: list[list[Token]] = [[]]
    for word in after:
        if word.lower_ not in (",", "and"):
            items[-1].append(word)
        elif items[-1]:
            items.append([])
    if len(items) < 2 or not all(map(_is_item, items)) or claim.head.nbor() != after[0]:
        return
    if [word.lower_ for word in after].count("and") != 1 or items[-1][0].nbor(-1).lower_ != "and":
        return
    # In "tea and coffee cups" and "our tea and jam", the items share words.
    is_whole = all(item[-1].tag_ in ("NNS", "NNPS") for item in items[:-1])
    has_own = all(item[0].pos_ in ("DET", "PRON") for item in items)
    if not (is_whole or has_own or len(items[-1]) == 1):
        return
    gone = {word.i for word in (*after, *_manner(claim))}
    is_shared = not has_own and len(items[0]) > 1
    for item in items[: 1 if is_shared else None]:
        yield _without(claim, gone - {word.i for word in item}), item[0]


def _is_item(words: list[Token]) -> bool:
    if not 0 < len(words) <= _MAX_ITEM or words[-1].pos_ not in ("NOUN", "PROPN"):
        return False
    is_phrase = all(w.pos_ in ("DET", "ADJ", "NOUN", "PROPN") or w.tag_ == "PRP$" for w in words)
    return is_phrase and not has_any(words, CUES["existential"] | WORDS["picking"] | {"both"})


def _is_upward(claim: Claim) -> bool:
    """An affirmative claim about a given subject, which it opens with."""
    first = claim.parts[0]
    if not isinstance(first, str) and first != claim.subject.left_edge.i:
        return False
    if finite_verb(claim.head) is None or claim.words & _NOT_UPWARD or claim.subject.dep_ == "expl":
        return False
    is_reporting = claim.head.lemma_ in CUES["reporting"] | CUES["intensional"]
    is_denying = claim.head.lemma_ in CUES["negative_verb"] | WORDS["undeniable"]
    return has_given_subject(claim) and not (is_reporting or is_denying)


def _manner(claim: Claim) -> list[Token]:
    head = claim.head
    near = (word for word in head.lefts if word.i > claim.subject.i or not claim.has(claim.subject))
    return [
        word
        for word in near
        if word.lower_ in WORDS["manner"] and claim.has(word) and not word.n_lefts + word.n_rights
    ]


def _can_end(claim: Claim, kept: list[Token], tail: list[Token]) -> bool:
    head = claim.head
    if head.lemma_ not in WORDS["self_contained"] or not _is_adjunct(claim, tail):
        return False
    if not kept:
        return is_past(head) and (is_passive(head) or head.lemma_ in CUTTING["self_moving"])
    noun = top(kept)
    if noun is None or noun.dep_ not in ("dobj", "agent") or has_any(kept, (",", "(", "between")):
        return False
    last = kept[-1]
    is_open = last.lemma_ in WORDS["relational"] | WORDS["open_noun"] or last.like_num
    is_defined = tail[0].head == last and last.pos_ == "NOUN"  # "the right to vote"
    return last.pos_ in ("NOUN", "PROPN") and not is_open and not is_defined


def _is_adjunct(claim: Claim, tail: list[Token]) -> bool:
    """Whether the words start with a purpose, a means, a reason, or the time of a past event."""
    first = tail[0]
    if phrase_length(tail, _CIRCUMSTANCES):
        return first.nbor(-1).pos_ != "ADV"
    if first.tag_ == "TO":
        return first.head.dep_ == "advcl" and first.head.head == claim.head
    if first.head.head != claim.head and first.head != claim.head:
        return False
    if first.lower_ == "by":
        return first.nbor().tag_ == "VBG"
    noun = child(first, "pobj")
    is_time = first.lower_ in ("in", "on") and noun is not None and is_point_in_time(noun)
    is_time |= first.lower_ in ("after", "before", "during") or marker(first.head) == "when"
    return is_time and is_past(claim.head) and first.nbor(-1).ent_type_ != "DATE"


def _without(claim: Claim, gone: set[int]) -> Claim:
    """Words that the cutter put in go with the word that follows them."""
    parts, following = claim.parts, (*claim.parts[1:], None)
    kept = (
        part
        for part, after in zip(parts, following, strict=True)
        if part not in gone and not (isinstance(part, str) and after in gone and part == "the")
    )
    return replace(claim, parts=tuple(kept))
