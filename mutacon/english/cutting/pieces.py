"""Splits a sentence into the clauses that it asserts, each with its subject."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from mutacon.english.claim import Shape
from mutacon.english.clauses import (
    auxiliaries,
    child,
    children,
    finite_verb,
    is_finite,
    is_passive,
    is_past,
)
from mutacon.english.cutting.stretches import (
    WORDS,
    RefusedError,
    cut_points,
    has_any,
    is_dash,
    phrase_length,
    stripped,
    top,
    up_to,
)
from mutacon.english.polarity import has_definite_subject
from mutacon.english.scope import CUES, SUBJECTS

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

_JOINERS = WORDS["coordinator"] | WORDS["subordinator"] | {","}
_FRAMING = CUES["conditional"] | CUES["hearsay"] | {"according", "suppose", "imagine", "whenever"}
_LOOSE_ADVERBS = WORDS["connective"] | WORDS["sequence"]


@dataclass(frozen=True)
class Piece:
    """A clause in three stretches: what precedes its subject, the subject, and the rest."""

    head: Token
    subject: Token
    front: list[Token]
    naming: list[Token | str]
    body: list[Token]
    shape: Shape
    borrowed: tuple[Token | str, ...] = ()  # the auxiliaries of an earlier verb

    @property
    def is_past(self) -> bool:
        tensed = (word for word in self.borrowed if not isinstance(word, str))
        return is_past(self.head) or any(word.tag_ == "VBD" for word in tensed)


def segments(sentence: Sentence, words: list[Token]) -> Iterator[list[Token]]:
    """The stretches between semicolons, colons and dashes that the others do not govern."""
    ends = [at for at, w in cut_points(sentence, words) if w.text in (";", ":") or is_dash(w)]
    parts = [words[a + 1 : b] for a, b in zip([-1, *ends], [*ends, len(words)], strict=True)]
    if any(has_any(part[:2], WORDS["qualifier"] - {"if", "when"}) for part in parts[1:]):
        raise RefusedError("qualified_later")
    parts = list(filter(None, map(stripped, parts)))
    dashes = {words[at].i for at in ends if is_dash(words[at])}
    for part in parts[len(parts) > 1 and _is_heading(parts[0], parts[1]) :]:
        is_cut_short = part[-1].i + 1 in dashes and has_any(part[-5:], ("and",))  # "and Bo - two"
        if _is_title(part) or is_cut_short:
            return
        yield part
        if has_any(part, _FRAMING) or any(word.lemma_ in CUES["reporting"] for word in part):
            return
        if (head := top(part)) is None or not is_finite(head):
            return  # a label or a heading, which may say whom the rest applies to


def _is_title(words: list[Token]) -> bool:
    """The parser finds a verb in "Cash flows from operations: The rise was ..."."""
    after = words[-1].doc[words[-1].i + 1 : words[-1].i + 3]
    is_run_in = len(after) == 2 and after[0].text == ":" and after[1].is_title and len(words) < 8
    return is_run_in and not any(word.pos_ in ("DET", "PRON", "AUX") for word in words)


def _is_heading(label: list[Token], following: list[Token]) -> bool:
    """The "Results" of "Results: ...", or a label whose words the clause repeats."""
    known = WORDS["heading"] | {word.lower_.removesuffix("s") for word in following}
    is_label = len(label) < 5 and label[-1].nbor().text == ":"
    return is_label and all(word.lower_.removesuffix("s") in known for word in label)


def clause(words: list[Token], shape: Shape) -> Piece:
    """The words as a statement with a subject of its own."""
    words = stripped(words)
    while length := _opener_length(words):
        words = stripped(words[length:])
    head = top(words)
    if head is None:
        raise RefusedError("unclear_parse")
    gerunds = (word for word in children(head, "csubj") if word.tag_ == "VBG")
    subject = child(head, *SUBJECTS, "expl") or next(gerunds, None)
    finite = finite_verb(head)
    if subject is None or finite is None or subject not in words or finite not in words:
        raise RefusedError("not_a_statement")
    if subject.i > finite.i or any(_subordinates(word) for word in head.lefts if word in words):
        raise RefusedError("not_a_statement")
    start, end = subject.left_edge.i, min(subject.right_edge.i, finite.i - 1)
    front = [word for word in words if word.i < start]
    naming: list[Token | str] = [word for word in words if start <= word.i <= end]
    return Piece(head, subject, front, naming, [word for word in words if word.i > end], shape)


def _subordinates(word: Token) -> bool:
    return word.dep_ == "mark" or word.tag_ in ("WRB", "WP")


def _opener_length(words: list[Token]) -> int:
    length = phrase_length(words, WORDS["opener"])
    if not 0 < length < len(words):
        return 0
    last, following = words[length - 1], words[length]
    is_bare = last.lower_ in ("that", "also", "thus", "therefore", "hence", *WORDS["coordinator"])
    is_bare &= following.lower_ not in ("far", "long", "many", "much", "that", "called", "-")
    is_before_subject = last.dep_ == "advmod" and following.lower_ in ("we", "you", "the")
    return length if following.text == "," or is_bare or is_before_subject else 0


def conjuncts(sentence: Sentence, piece: Piece, refusals: Counter[str]) -> Iterator[Piece]:
    """The piece up to its first clean joint, then each later clause that stands by itself."""
    for at, joiner in cut_points(sentence, piece.body):
        if joiner.lower_ not in _JOINERS or joiner.i < piece.head.i:
            continue
        left = up_to(piece.body, at)
        right = piece.body[at + 1 :]
        verb = top(right)
        if verb is None or not _is_joint(piece, left, joiner, verb, right):
            continue
        first = replace(piece, body=left)
        yield first
        try:
            yield from conjuncts(sentence, _second(first, joiner, verb, right), refusals)
        except RefusedError as refusal:
            refusals[str(refusal)] += 1
        return
    yield piece


def halves(sentence: Sentence, words: list[Token]) -> list[list[Token]]:
    """Both sides of "X, so Y", where the parser hangs X under Y. Otherwise the whole."""
    for at, joiner in cut_points(sentence, words):
        if joiner.lower_ in WORDS["coordinator"] and at and words[at - 1].text == ",":
            first, second = top(words[:at]), top(words[at + 1 :])
            if first is None or second is None or (first.dep_, first.head) != ("ccomp", second):
                continue
            is_framed = has_any(words[:at], _FRAMING | {"when"}) or child(first, "ccomp")
            if second.lemma_ not in CUES["reporting"]:
                return [words[:at]] if is_framed else [words[:at], words[at + 1 :]]
    return [words]


def _is_joint(
    piece: Piece, left: list[Token], joiner: Token, verb: Token, right: list[Token]
) -> bool:
    """Whether what precedes the joiner is asserted without what follows it."""
    head, has_comma = piece.head, "," in (joiner.text, joiner.nbor(-1).text)
    if verb.head != head or verb.pos_ not in ("VERB", "AUX") or child(head, "preconj"):
        return False
    if any(word.head == head and word.dep_ in ("conj", "dep") for word in left):
        return False  # the middle of "A, B and C"
    if left[-1] == head and (head.pos_ == "AUX" or child(verb, *SUBJECTS) is None):
        return False  # "collects and stores data"
    if left[-1] != head and left[-1].tag_ in ("VB", "VBG") and not has_comma:
        return False  # "helped develop and launch a show"
    if has_any(right, CUES["hearsay"] | {"according", "respectively"}):
        return False
    is_negated = has_any([*_named(piece), *left], CUES["negative"] | {"only", "few"})
    if joiner.lower_ in WORDS["subordinator"]:
        if joiner.lower_ in ("while", "whilst", "because") and not has_comma:
            is_plain = joiner.nbor(-1).pos_ != "ADV" and head.lemma_ != "be" and not is_negated
            return is_plain and (piece.is_past or joiner.lower_ == "because")
        return verb.dep_ == "advcl" and joiner.nbor(-1).lower_ not in ("even", "as")
    if verb.dep_ != "conj" and (joiner.lower_ != "so" or not has_comma):
        return False
    if has_any([*children(head, "cc"), *children(verb, "cc")], ("or", "nor")):
        return False
    if joiner.text == "," and child(verb, "conj") is None:
        return False
    if child(verb, *SUBJECTS, "expl") is not None:
        # In "costs restated for tax and interest fell", the first verb is no verb.
        is_verb = head.tag_ != "VBD" or head.lemma_ == "be" or child(head, "dobj", "npadvmod")
        is_closed = not (_embedded(head, left) or has_any(right, WORDS["qualifier"]))
        return has_comma or (is_closed and bool(is_verb or left[-1] == head or _acts(head)))
    if has_any(right, WORDS["qualifier"] - {"or"}) or (is_negated and not auxiliaries(verb)):
        return False
    is_open = _embedded(head, left) and not has_comma
    return not is_open and left[-1].pos_ != "ADP" and _is_given(piece)


def _acts(verb: Token) -> bool:
    return verb.lemma_ in WORDS["intransitive"]


def _named(piece: Piece) -> list[Token]:
    return [word for word in (*piece.naming, *piece.borrowed) if not isinstance(word, str)]


def _is_given(piece: Piece) -> bool:
    """Whether the subject is the same without the other verb: not "two men came and sang"."""
    counts = any(w.dep_ == "nummod" or w.lower_ in CUES["existential"] for w in _named(piece))
    return piece.subject.dep_ != "expl" and not counts and has_definite_subject(piece.head)


def _embedded(head: Token, left: list[Token]) -> list[Token]:
    """Later verbs that the next conjunct might belong to, whatever the parser says."""
    verbs = (word for word in left if word.i > head.i and word.pos_ in ("VERB", "AUX"))
    clauses = [word for word in verbs if word.dep_ not in ("amod", "aux", "auxpass", "compound")]
    return [word for word in clauses if is_finite(word) or not is_past(head) or word.tag_ == "VBN"]


def _second(first: Piece, joiner: Token, verb: Token, right: list[Token]) -> Piece:
    shape: Shape = "relative" if first.shape == "relative" else "conjunct"
    if has_any([*first.front, *first.body], _FRAMING - {"whether"}) and child(verb, *SUBJECTS):
        raise RefusedError("may_share_a_condition")
    if child(first.head, "ccomp") in first.body:
        raise RefusedError("may_be_reported")
    if child(verb, *SUBJECTS, "expl") is not None:
        second = clause(right, "conjunct")
        is_time = joiner.lower_ in ("while", "whilst") and joiner.nbor(-1).text != ","
        if (first.front and not second.is_past) or is_time or right[0].lower_ == "that":
            raise RefusedError("may_share_a_condition")
        return second
    has_aside = has_any(first.body[:-2], (",",)) and joiner.nbor(-1).text != ","
    if joiner.lower_ in WORDS["subordinator"] or has_aside or _embedded(first.head, first.body):
        raise RefusedError("unclear_subject")
    if first.shape == "relative" and joiner.nbor(-1).text == ",":
        raise RefusedError("unclear_subject")
    adverbs = [w for w in first.body if w.i < first.head.i and w.dep_ in ("advmod", "neg")]
    if any(word.lower_ not in _LOOSE_ADVERBS for word in adverbs) and not auxiliaries(verb):
        raise RefusedError("may_share_an_adverb")
    borrowed = _borrowed(first, verb)
    # A second event need not have the date of the first.
    is_dated = first.is_past and not has_any(first.front, _FRAMING)
    front = [] if is_dated else first.front
    return Piece(verb, first.subject, front, first.naming, right, shape, borrowed)


def _borrowed(first: Piece, verb: Token) -> tuple[Token | str, ...]:
    """The auxiliaries that the second verb shares: "will" in "will open and stay open"."""
    shared = [*(w for w in first.borrowed if not isinstance(w, str)), *auxiliaries(first.head)]
    if auxiliaries(verb) and is_finite(verb):
        return ()
    if auxiliaries(verb) or verb.tag_ == "VBG":
        raise RefusedError("unclear_verb_form")
    if shared and shared[0].tag_ == "MD" and verb.tag_ == "VB":
        return (shared[0],)
    if verb.tag_ == "VBZ" or (verb.lemma_ == "be" and is_finite(verb)):
        return ()
    if not shared:
        if verb.tag_ == first.head.tag_ or (verb.tag_ == "VBD" and child(verb, "dobj")):
            return ()
    elif verb.tag_ in ("VBN", "VBD"):
        is_active = child(verb, "dobj") is not None or _acts(verb)
        if is_passive(first.head) and child(verb, "agent") is not None:
            return tuple(shared)
        if is_passive(first.head) and is_active and verb.tag_ == "VBD" and len(shared) == 1:
            return ()
        if [word.lemma_ for word in shared] == ["have"] and is_active and verb.tag_ == "VBN":
            return tuple(shared)
    raise RefusedError("unclear_verb_form")
