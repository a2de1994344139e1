"""What the rest of a sentence does for a rule: it argues for it, details it, or only narrows it."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from mutacon.english import norms
from mutacon.english.clauses import (
    auxiliaries,
    child,
    children,
    has_modal,
    is_aim,
    is_finite,
    is_past,
    is_set_off,
    marker,
    subject_of,
)
from mutacon.english.leaning.links import CAUSE, CONJUNCT, CONSEQUENCE, Weight, links
from mutacon.english.sentence import Reason

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

_RECALLING = [["as", verb] for verb in ("mentioned", "noted", "discussed", "shown", "we", "you")]
_TEST_RESULT = re.compile(r"\b[pP] ?[<>=]|confidence interval|\bCI\b")
_MOST_WORDS_DENIED = 24
_DETAILED = Reason("detailed", "is followed by more details than anyone would deny")
_WRONG = Reason("names_a_wrong", "forbids what is itself called a wrong")
_ANNOUNCES = Reason("announces", "brings in what follows, or the next step of a guide")
_OFFERS = Reason("offers_a_way", "offers a way to reach an aim, or shows how")


def is_free_rule(
    sentence: Sentence, verb: Token, cue: list[Token], covered: list[Token], *, sheds: bool
) -> bool:
    """Whether the clause can gain a negative, or shed one. `covered` are its further verbs."""
    if sheds:
        fits = sentence.require(not _names_a_wrong(sentence, verb), verb, _WRONG)
    else:
        fits = (
            sentence.require(not _announces(sentence, verb), verb, _ANNOUNCES)
            and sentence.require(not _follows_from_condition(verb), verb, CAUSE)
            and sentence.require(not _offers_a_way(sentence, verb), verb, _OFFERS)
            and sentence.require(not _is_elaborated(verb), verb, CONSEQUENCE)
            and sentence.require(not _is_detailed(sentence, verb), verb, _DETAILED)
        )
    return (
        fits
        and sentence.require(not _has_grounds(verb), verb, CAUSE)
        and sentence.require(not _TEST_RESULT.search(sentence.text), verb, CAUSE)
        and _ends_the_claim(sentence, verb, covered)
        and _stands_free(sentence, verb, [*cue, *covered])
    )


def _announces(sentence: Sentence, verb: Token) -> bool:
    """True of "Next, we will ..." and "It prints this:". Nobody announces what does not come."""
    subject = subject_of(verb) or verb
    is_step = subject.left_edge.i > 0 and sentence.words[0] in norms.CUES["next_step"]
    points_ahead = sentence.words[-1] == ":" or any(w.lower_ == "following" for w in subject.lefts)
    if sentence.words[0] == "instead" or sentence.words[:2] in _RECALLING:
        return True
    is_rule = any(word.lower_ in ("can", "may", "must") for word in auxiliaries(verb))
    return (points_ahead or is_step) and not is_rule


def _offers_a_way(sentence: Sentence, verb: Token) -> bool:
    """True of "To save space, you can ..." and "You can do it like so:"."""
    if not any(word.lower_ == "can" for word in auxiliaries(verb)):
        return False
    for clause in children(verb, "advcl"):
        if (clause.i < verb.i and is_aim(clause)) or clause.lemma_ in norms.CUES["wishing"]:
            return True
    return sentence.words[-1] in (":", "!")


def _has_grounds(verb: Token) -> bool:
    """True after "Armed with the map," and "Contrary to belief,", which argue for the claim."""
    for opening in verb.lefts:
        is_bare = opening.dep_ in ("advcl", "dep") and not marker(opening)
        is_purpose = child(opening, "aux") is not None and not is_past(verb)
        if is_bare and not (is_purpose or is_finite(opening) or opening.tag_ == "VBG"):
            return True
        first = [word.lower_ for word in opening.subtree][:3]
        is_grounding = first[0] in norms.CUES["grounding"] or first == ["in", "addition", "to"]
        is_grounding |= first[0] == "for" and "reasons" in first
        if is_grounding and opening.dep_ != "nsubj":
            return True
    return False


def _follows_from_condition(verb: Token) -> bool:
    """True of "If it has a lid, you can lift the lid": the condition makes the claim so."""
    conditions = [word for word in verb.lefts if word.dep_ == "advcl" and marker(word)]
    given = {word.lemma_ for one in conditions for word in one.subtree if word.pos_ == "NOUN"}
    claimed = {word.lemma_ for word in verb.doc[verb.i :] if word.pos_ in ("NOUN", "PROPN")}
    is_bare = not claimed and child(verb, "dobj", "acomp", "prep", "xcomp") is None  # must comply
    return bool(conditions) and (is_bare or not given.isdisjoint(claimed))


def _is_elaborated(verb: Token) -> bool:
    """True before ", with ..." or ", from ... to ...": details of what would then not happen."""
    later = verb.doc[verb.i + 1 :]
    return any(
        (word.text == "," and following.lower_ in norms.CUES["elaborating"])
        or (word.lower_, following.lower_) == ("knowing", "that")
        for word, following in pairwise(later)
    )


def _is_detailed(sentence: Sentence, verb: Token) -> bool:
    """True of a long claim, and of one that defines a term in quotation marks."""
    later = sentence.tokens[verb.i + 1 :]
    coins_term = any(word.text == "(" and after.is_quote for word, after in pairwise(later))
    coins_term |= any(word.is_quote for word in sentence.tokens[max(verb.i - 1, 0) : verb.i])
    return coins_term or sum(not word.is_punct for word in later) > _MOST_WORDS_DENIED


def _names_a_wrong(sentence: Sentence, verb: Token) -> bool:
    """No rule allows anyone "to violate these terms"."""
    return has_modal(verb) and not norms.CUES["wrong"].isdisjoint(sentence.lemmas[verb.i :])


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
