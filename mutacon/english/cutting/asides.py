"""Takes out what a clause holds without: connectives, asides, concessions and reasons."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from mutacon.english.clauses import child, is_finite, is_past
from mutacon.english.cutting.pieces import Piece
from mutacon.english.cutting.stretches import (
    WORDS,
    cut_points,
    has_any,
    phrase_length,
    stripped,
    top,
    up_to,
)
from mutacon.english.scope import CUES

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

_ADJUNCTS = ("relcl", "appos", "advcl", "acl", "prep", "advmod")
_SHORT = 24  # tokens: a comparison or a purpose stays in a claim that has room for it
_LOOSE_IN_THE_PAST = WORDS["connective"] | WORDS["sequence"]
_NOT_UPWARD = CUES["negative"] | WORDS["ranking"] | WORDS["universal"]


def trimmed(sentence: Sentence, piece: Piece) -> Piece:
    piece = _without_subject_aside(piece)
    body = _without_tail(sentence, piece, _without_connectives(piece))
    return replace(piece, front=_kept_front(sentence, piece), body=body)


def shortened(sentence: Sentence, piece: Piece, max_words: int) -> Piece:
    """A past event that is too long, less as few of its closing phrases as will make it fit."""
    room = max_words - len(piece.front) - len(piece.naming) - len(piece.borrowed)
    body, needs = piece.body, child(piece.head, "dobj", "attr", "npadvmod", "agent")
    if len(body) <= room or not piece.is_past or needs is None:
        return piece
    if has_any(body, WORDS["qualifier"] - {"or"}):
        return piece
    named = [word for word in piece.naming if not isinstance(word, str)]
    for at, word in reversed(list(cut_points(sentence, body[: max(room, 0) + 1]))):
        kept = up_to(body, at)
        is_whole = at > 1 and word.i > needs.i and kept[-1].pos_ in ("NOUN", "PROPN", "NUM")
        if is_whole and _only_adds(kept, body[at:]) and not has_any([*named, *kept], _NOT_UPWARD):
            return replace(piece, body=kept)
    return piece


def _only_adds(kept: list[Token], tail: list[Token]) -> bool:
    """Whether the tail is whole phrases that the kept words do not need."""
    inside = {word.i for word in tail}
    heads = [word for word in tail if word.head.i not in inside and not word.is_punct]
    if not heads or any(word.dep_ not in _ADJUNCTS for word in heads):
        return False
    if any(head.dep_ == "prep" and head.lower_ not in WORDS["setting"] for head in heads):
        return False
    if has_any(kept[-4:], (",",)) and has_any(tail, ("and", "or")):
        return False  # the middle of a list
    noun = heads[0].head
    is_relational = noun.pos_ == "NOUN" and noun.left_edge.lower_ == "the"  # "the reason for"
    is_open = has_any(kept, ("between", "from", "both", "such", "so", "more", "same", "compared"))
    is_phrase = heads[0].dep_ in ("prep", "relcl", "acl") and heads[0].left_edge == tail[0]
    return is_phrase and not is_relational and not is_open and noun.pos_ != "ADJ"


def fronted_clauses(sentence: Sentence, piece: Piece) -> Iterator[list[Token]]:
    """The "X" of "Although X, ...", and of "After X, ..." in the past."""
    for words in _phrases(sentence, piece.front):
        verb, opener = top(words), words[0].lower_
        if verb is None or verb.dep_ != "advcl" or not is_finite(verb):
            return
        is_event = opener in ("when", "after") and is_past(verb) and _is_one_event(piece)
        if is_event or opener in WORDS["subordinator"] - {"while", "whilst"}:
            yield words[1:]
        return


def _phrases(sentence: Sentence, words: list[Token]) -> list[list[Token]]:
    """The opening words, split at each comma that ends a whole phrase."""
    found, start = [], 0
    for at, word in cut_points(sentence, words):
        if word.text == "," and top(words[start:at]) and top(words[at:]):
            found.append(words[start : at + 1])
            start = at + 1
    return [*found, words[start:]] if words[start:] else found


def _is_one_event(piece: Piece) -> bool:
    """Whether the clause tells what happened, so that it holds without its when and why."""
    words = [word for word in (*piece.naming, *piece.body) if not isinstance(word, str)]
    is_state = piece.head.lemma_ in ("be", "have") or has_any(words, CUES["occasional"])
    return piece.is_past and not is_state and not has_any(words, _NOT_UPWARD)


def _kept_front(sentence: Sentence, piece: Piece) -> list[Token]:
    kept: list[Token] = []
    for words in _phrases(sentence, piece.front):
        plain, head = stripped(words), top(words)
        text = " ".join(word.lower_ for word in plain)
        if not plain or text in WORDS["opener"] or (piece.is_past and text in WORDS["sequence"]):
            continue
        opener = plain[0].lower_
        is_loose = opener in WORDS["concession"] or text.startswith(("in addition to", "just like"))
        if opener in ("while", "whilst") and not (head is not None and is_finite(head)):
            is_loose = False  # "while driving" says when
        if head is not None and head.dep_ == "advcl" and _is_one_event(piece):
            is_loose |= opener in WORDS["temporal"] or plain[0].tag_ in ("VBG", "VBN", "TO")
        if not is_loose or words[-1].text != "," or has_any(words, CUES["conditional"]):
            kept += words
    return kept


def _without_subject_aside(piece: Piece) -> Piece:
    """ "Ann, who won, left" becomes "Ann left"."""
    words = [*piece.naming, *(word for word in piece.body[:1] if word.text == ",")]
    commas = [at for at, word in enumerate(words) if not isinstance(word, str) and word.text == ","]
    if len(commas) < 2 or commas[-1] != len(words) - 1:
        return piece
    aside = [word for word in words[commas[0] + 1 : -1] if not isinstance(word, str)]
    head = top(aside)
    if head is None or aside[0].i < piece.subject.i or not _is_aside(head, aside):
        return piece
    if aside[0].lower_ in ("together", "along"):
        return piece  # a second subject, of which alone the claim may be false
    return replace(piece, naming=words[: commas[0]], body=stripped(piece.body))


def _is_aside(head: Token, words: list[Token]) -> bool:
    opening = [word for word in words[:3] if word.lower_ not in WORDS["reason_degree"]]
    if not opening or head.dep_ not in _ADJUNCTS:
        return False
    first = opening[opening[0].lower_ == "also" and len(opening) > 1]
    if head.dep_ == "appos" and first.lower_ in ("a", "an", "the"):
        return not has_any(words, ("and", "or")) or head.head.ent_type_ == "PERSON"
    if head.dep_ == "relcl":
        return has_any(words[:4], ("which", "who", "whom", "whose", "where"))
    is_condition = first.lower_ == "where" or phrase_length(words, ("up to",))
    return first.lower_ in WORDS["aside"] and not is_condition


def _without_connectives(piece: Piece) -> list[Token]:
    body, at = piece.body, 0
    kept: list[Token] = []
    loose = _LOOSE_IN_THE_PAST if piece.is_past else WORDS["connective"]
    while at < len(body):
        end = at + phrase_length(body[at : at + 5], loose)
        before, after = body[at - 1].text if at else "", body[end].text if end < len(body) else ""
        if end > at and before == "," and after in (",", ""):
            kept.pop()
            at = end + 1
        elif end > at and _is_connective(piece, body[at:end], is_last=not after):
            at = end
        else:
            kept.append(body[at])
            at += 1
    return kept


def _is_connective(piece: Piece, words: list[Token], *, is_last: bool) -> bool:
    first = words[0]
    if first.lower_ == "also":
        return first.nbor(-1).lower_ != "but"
    if words[-1].lower_ in ("well", "too", "though", "instead"):
        return is_last or (first.lower_ == "instead" and first.i < piece.head.i)
    is_by_verb = first.i < piece.head.i or (
        piece.head.lemma_ == "be" and first.nbor(-1) == piece.head
    )
    return is_by_verb and words[-1].nbor().lower_ not in ("after", "afterwards", "than", "on")


def _without_tail(sentence: Sentence, piece: Piece, body: list[Token]) -> list[Token]:
    """The clause up to its first trailing aside, if only asides follow."""
    for at, word in cut_points(sentence, body):
        if word.i <= piece.head.i or body[at - 1].pos_ in ("AUX", "ADP", "SCONJ", "CCONJ", "DET"):
            continue
        if word.text == "," and _is_tail(piece, body[:at], body[at + 1 :]):
            return up_to(body, at)
        is_then = at == len(body) - 2 and word.lower_ == "that" and body[-1].dep_ == "npadvmod"
        if is_then and _is_one_event(piece):
            return up_to(body, at)  # "that year"
        if len(body) > _SHORT and _opens_a_loose_end(piece, body[:at], word):
            return up_to(body, at)
        start = at + (word.lower_ in WORDS["reason_degree"])
        if phrase_length(body[start:], WORDS["reason"]) and _is_one_event(piece):
            is_whole = body[at - 1].pos_ != "ADV" or body[at - 1].i == piece.head.i + 1
            if is_whole and not has_any(body[at:], WORDS["qualifier"] - {"or"}):
                return up_to(body, at)
    return body


def _opens_a_loose_end(piece: Piece, kept: list[Token], word: Token) -> bool:
    """A long claim can do without its "so that ...", and a "can" without its "by doing ..."."""
    following = word.doc[word.i + 1 :]
    if has_any(kept, _NOT_UPWARD) or has_any(list(following), CUES["conditional"]):
        return False
    if any(is_finite(verb) for verb in kept if verb.i > piece.head.i and verb.pos_ == "VERB"):
        return False
    is_way = word.lower_ == "by" and following[0].tag_ == "VBG" and has_any(kept, ("can",))
    return is_way or (word.lower_ == "so" and following[0].lower_ == "that")


def _is_tail(piece: Piece, kept: list[Token], tail: list[Token]) -> bool:
    inside = {word.i for word in tail}
    heads = [word for word in tail if word.head.i not in inside and not word.is_punct]
    if not heads or heads[0].left_edge.i > tail[0].i:
        return False
    is_participle = tail[0].tag_ in ("VBG", "VBN") and heads[0].dep_ in ("advcl", "acl")
    is_comment = is_participle and piece.is_past and not has_any(kept, _NOT_UPWARD)
    if not is_comment and not _is_aside(heads[0], tail):
        return False
    openers = [word for word in tail if word.nbor(-1).text == ","]
    if has_any(openers, WORDS["qualifier"]) or has_any(tail, ("respectively",)):
        return False
    is_comparing = any(word.tag_ in ("JJR", "RBR") for word in kept)
    if tail[0].lower_ == "compared" and (is_comparing or len(kept) + len(tail) <= _SHORT):
        return False
    if has_any(kept, _NOT_UPWARD) and any(word.tag_ in ("VBN", "WDT") for word in openers[1:]):
        return False  # "all fees, including taxes, owed to us"
    return all(head.dep_ in _ADJUNCTS and _follows_comma(head) for head in heads[1:])


def _follows_comma(head: Token) -> bool:
    is_argument = head.lower_ in ("to", "into", "from", "as", "with", "on", "for", "by", "in")
    return not is_argument and "," in (head.left_edge.text, head.left_edge.nbor(-1).text)
