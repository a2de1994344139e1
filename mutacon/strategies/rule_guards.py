"""When a rule can be reversed: it is stated, and the rest of it suits either polarity."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from mutacon.english import norms, polarity
from mutacon.english.clauses import (
    auxiliaries,
    child,
    children,
    is_finite,
    is_past,
    is_set_off,
    marker,
    subject_of,
)
from mutacon.english.leaning import Change
from mutacon.english.leaning.links import CAUSE, CONJUNCT, CONSEQUENCE, Weight, links
from mutacon.english.scope import CUES as SCOPE_CUES
from mutacon.english.sentence import Reason
from mutacon.english.subordination import is_coordinate

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit

_NEGATIVES = ("not", "n't", "n’t", "never")
_RECALLING = [["as", verb] for verb in ("mentioned", "noted", "discussed", "shown", "we", "you")]
_ANNOUNCES = Reason("announces", "brings in what follows, or the next step of a guide")


def rule_change(
    sentence: Sentence, verb: Token, cue: Iterable[Token], edits: list[Edit]
) -> list[Edit]:
    """The edits, which reverse the verb's clause at the words in `cue`; none if it cannot be."""
    cue = list(cue)
    sheds = any(word.lower_ in _NEGATIVES for word in cue)
    covered = _covered_verbs(verb)
    # "May copy or share" grants both, so an "or" under the modal leaves nothing open.
    joiners = [word for act in (verb, *covered) for word in children(act, "cc") if covered]
    if not edits or not norms.is_stated(sentence, verb, ignoring=[*cue, *joiners]):
        return []
    fits = (
        sentence.require(_is_own_claim(verb), verb, polarity.SUBORDINATE)
        and sentence.require(_follows_subject(verb), verb, polarity.INVERTED)
        and sentence.require(_binds_all(verb, sheds=sheds), verb, polarity.INDEFINITE)
        and sentence.require(sheds or not _announces(sentence, verb), verb, _ANNOUNCES)
        and _suits_polarity(sentence, verb, cue, sheds=sheds)
        and sentence.require(not _has_grounds(verb), verb, CAUSE)
        and sentence.require(sheds or not _is_elaborated(verb), verb, CONSEQUENCE)
        and _ends_the_claim(sentence, verb, covered)
        and _stands_free(sentence, verb, [*cue, *covered])
    )
    if not fits:
        return []
    if not sheds:  # "will copy and share" is denied by "will not copy or share"
        shared = (word for word in joiners if word.lower_ == "and" and word.i < covered[-1].i)
        edits = [*edits, *(sentence.replace(word, "or") for word in shared)]
    # What leans on it is tested above, without the parts that only say what the rule covers.
    return Change(edits, is_detail=True, rivals=frozenset())


def _covered_verbs(verb: Token) -> list[Token]:
    """The later verbs under the same auxiliary: "share" in "may copy or share"."""
    if not auxiliaries(verb):
        return []
    return [
        other
        for other in sorted(verb.conjuncts, key=lambda word: word.i)
        if other.i > verb.i
        and other.tag_ == verb.tag_
        and not child(other, "aux", "auxpass", "nsubj", "nsubjpass", "advmod", "neg")
    ]


def _is_own_claim(verb: Token) -> bool:
    if verb.dep_ == "ccomp":
        return is_coordinate(verb) or norms.presenter(verb) is not None
    return verb.dep_ in ("ROOT", "conj")


def _follows_subject(verb: Token) -> bool:
    subject = subject_of(verb)
    return subject is not None and subject.i < (*auxiliaries(verb), verb)[0].i


def _binds_all(verb: Token, *, sheds: bool) -> bool:
    subject = subject_of(verb)
    if subject is not None and subject.dep_ == "csubj":
        return subject.tag_ == "VBG"  # Running it will ...
    opener = "" if subject is None else subject.left_edge.lower_
    if opener == "all" or (opener == "any" and not sheds):
        return False  # "All of them cannot" has two readings
    return opener in ("each", "such", "any") or polarity.has_definite_subject(verb, generic=True)


def _announces(sentence: Sentence, verb: Token) -> bool:
    """True of "Next, we will ..." and "It prints this:". Nobody announces what does not come."""
    subject = subject_of(verb) or verb
    is_step = subject.left_edge.i > 0 and sentence.words[0] in norms.CUES["next_step"]
    points_ahead = sentence.words[-1] == ":" or any(w.lower_ == "following" for w in subject.lefts)
    if sentence.words[0] == "instead" or sentence.words[:2] in _RECALLING:
        return True
    is_rule = any(word.lower_ in ("can", "may", "must") for word in auxiliaries(verb))
    return (is_step or points_ahead) and not is_rule


def _suits_polarity(sentence: Sentence, verb: Token, cue: list[Token], *, sheds: bool) -> bool:
    # An opening "Also," leans on the sentence before, and does not count.
    start = (subject_of(verb) or verb).left_edge.i
    words = {word.lower_ for word in _own_clause(verb) if word not in cue and word.i >= start}
    adverbs = {w.lower_ for w in children(verb, "advmod") if w not in cue and w.i > start}
    adverbs |= {marker(clause) for clause in children(verb, "advcl")}
    if not sheds:
        fits = words.isdisjoint(SCOPE_CUES["negative"] | norms.CUES["positive_word"])
        fits &= adverbs.isdisjoint(norms.CUES["positive_adverb"]) and not _is_graded(verb, cue)
        fits &= not norms.has_phrase(sentence, "sweeping")
        fits &= SCOPE_CUES["negative"].isdisjoint(sentence.words[verb.i :])
        return sentence.require(fits, verb, polarity.POSITIVE)
    fits = (words | adverbs).isdisjoint(SCOPE_CUES["negative"] | norms.CUES["negative_word"])
    return sentence.require(fits, verb, polarity.NEGATIVE)


def _is_graded(verb: Token, cue: list[Token]) -> bool:
    """True of "will reply promptly" and "is very useful": praise that a negative would not fit."""
    heads = (verb, *children(verb, "acomp"))
    adverbs = [word for head in heads for word in children(head, "advmod") if word not in cue]
    plain = norms.CUES["plain_adverb"]
    return any(word.text.endswith(("ly", "very")) and word.lower_ not in plain for word in adverbs)


def _own_clause(verb: Token) -> Iterator[Token]:
    """The verb's words, without its conditions and the clauses that describe its nouns."""
    pending = [verb]
    while pending:
        word = pending.pop()
        yield word
        for below in word.children:
            is_second = below.dep_ in ("conj", "ccomp") and child(below, "nsubj", "nsubjpass")
            if not (is_second or below.dep_ in ("relcl", "acl", "advcl")):
                pending.append(below)


def _has_grounds(verb: Token) -> bool:
    """True after "Armed with the map," and "Contrary to belief,", which argue for the claim."""
    for opening in verb.lefts:
        is_bare = opening.dep_ in ("advcl", "dep") and not marker(opening)
        is_purpose = child(opening, "aux") is not None and not is_past(verb)
        if is_bare and not (is_purpose or is_finite(opening) or opening.tag_ == "VBG"):
            return True
        if opening.left_edge.lower_ in norms.CUES["grounding"] and opening.dep_ != "nsubj":
            return True
    return False


def _is_elaborated(verb: Token) -> bool:
    """True before ", with ..." or ", from ... to ...": details of what would then not happen."""
    later = verb.doc[verb.i + 1 :]
    return any(
        word.text == "," and following.lower_ in norms.CUES["elaborating"]
        for word, following in pairwise(later)
    )


def _ends_the_claim(sentence: Sentence, verb: Token, covered: list[Token]) -> bool:
    """False before "and does more" or ", which is ...", wherever the parser has hung them.

    A second infinitive, as in "wants to copy and share", belongs to the claim.
    """
    later = sentence.tokens[verb.i + 1 :]
    for word, following in pairwise(later):
        is_cross_reference = sentence.words[following.i + 1 :][:1] in (["we"], ["you"])
        if word.text == "," and following.lower_ == "which" and not is_cross_reference:
            return sentence.refuse(verb, CONSEQUENCE)
        is_verb = following.tag_ in ("VB", "MD", verb.tag_) or following.lower_ == "then"
        if word.lower_ == "and" and is_verb and following not in covered:
            first = following.head
            if not (following.tag_ == "VB" and first != verb and child(first, "aux")):
                return sentence.refuse(verb, CONJUNCT)
    return True


def _stands_free(sentence: Sentence, verb: Token, own: list[Token]) -> bool:
    found = links(sentence, verb, [verb, *own], Weight.QUALITY)
    reason = next((why for why, word in found if _argues(why, word, verb)), None)
    return reason is None or sentence.refuse(verb, reason)


def _argues(reason: Reason, support: Token, verb: Token) -> bool:
    """Whether a linked part argues for the rule. Most only say what it covers, and when."""
    is_idiom = support.head.i + 1 == support.i or support.head.lower_ == "long"
    if support.lower_ == "so" and is_idiom:
        return False  # "do so", "so long as"
    if marker(support) == "as" and support.head.lower_ in ("long", "soon"):
        return False
    if is_past(verb) or support.lower_ in norms.CUES["arguing"]:
        return True
    if reason is CONJUNCT:
        return verb in (support, support.head, *support.conjuncts)
    if marker(support) in ("since", "as", "whereas", "while"):
        return is_finite(support)  # but not "as described above"
    if support.i < verb.i:
        return support.lower_ == "given"
    if support.dep_ == "advcl" and support.tag_ == "VBG":
        return is_set_off(support)  # ", making it easy to ..."
    return support.dep_ in ("ccomp", "parataxis")
