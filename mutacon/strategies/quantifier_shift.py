"""Replaces a quantifier with one that cannot hold of the same things."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from mutacon.english import polarity
from mutacon.english.agreement import Number, agree, renumber
from mutacon.english.clauses import child, children, finite_verb, is_set_off
from mutacon.english.norms import is_stated
from mutacon.english.refusals import Reason
from mutacon.english.scope import SUBJECTS
from mutacon.english.slots import is_habit
from mutacon.english.wordlists import word_lists
from mutacon.strategies.conjuncts import deny_second
from mutacon.strategies.function_words import FunctionWords, medial_verb

if TYPE_CHECKING:
    from collections.abc import Mapping

    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit
    from mutacon.strategies.function_words import Use

_NEGATIVE = ("no", "none", "neither", "nobody", "nothing")
_SINGULAR = ("neither", "only one")
_SAME_WORD = "*"
_ARTICLES = ("a", "an", "the")
CUES = word_lists("quantifiers")

_SHARED = Reason("shared_quantifier", "may cover two nouns")
_MEMBERS = Reason("members_named", "is followed by members of the group, or by the rest of it")
_REFERRED_TO = Reason("referred_to", "brings in a group that later words refer to")
_REPEATED = Reason("leaning_pair", "is one half of a pair, or is repeated")
_ADDED = Reason("added_claim", "is in a claim that is added to others like it")
_DETAILED = Reason("detailed", "is followed by details, which need something to be true of")
_NO_SINGULAR = Reason("no_singular", "has a noun or a complement that cannot be made singular")


def _quantified(words: Span) -> Token | None:
    """The head of the phrase that the words quantify: the noun, or the word itself before "of"."""
    doc = words.doc
    if words.end == len(doc):
        return None
    if words.start:
        previous = doc[words.start - 1]
        if previous.lower_ in CUES["modifying"] or previous.tag_ in ("PRP$", "POS"):
            return None
    word = words[-1]
    if word.dep_ in ("det", "predet", "amod", "poss") and doc[words.end].lower_ != "of":
        noun = word.head
        is_plain = noun.i > word.i and noun.left_edge == words[0] and noun.pos_ in ("NOUN", "PROPN")
        return noun if is_plain and doc[words.end].lower_ not in ("more", "different") else None
    return word if word.dep_ not in ("advmod", "appos") else None


def _fits(sentence: Sentence, words: Span, phrase: Token, verb: Token, opposite: str) -> bool:
    cue, first = [*words, phrase], words[0].lower_
    is_article = first in _ARTICLES or words[0].tag_ == "PRP$"
    if is_article and not polarity.has_definite_subject(verb, generic=is_habit(verb)):
        return sentence.refuse(words, polarity.INDEFINITE)
    is_single = opposite.split()[0] in _NEGATIVE or opposite in _SINGULAR
    if (is_single or first in _NEGATIVE) and child(phrase, "conj") is not None:
        return sentence.refuse(words, _SHARED)
    if first in _NEGATIVE:
        return polarity.sheds_negative(sentence, verb, cue)
    if child(phrase, "appos") or not CUES["examples"].isdisjoint(sentence.words[words.end :]):
        return sentence.refuse(words, _MEMBERS)
    if is_single and _is_referred_to(sentence, words, phrase):
        return sentence.refuse(words, _REFERRED_TO)
    if sentence.words.count(first) > 1 and not is_article:
        return sentence.refuse(words, _REPEATED)
    if opposite.split()[0] in _NEGATIVE:
        return _takes_no(sentence, words, phrase, verb)
    is_added = polarity.clause_has_word(sentence, verb, CUES["adding"], words)
    return (
        is_stated(sentence, phrase, ignoring=cue)
        and sentence.require(verb.dep_ != "xcomp", words, polarity.SUBORDINATE)
        and sentence.require(not is_added, words, _ADDED)
    )


def _is_referred_to(sentence: Sentence, words: Span, phrase: Token) -> bool:
    """Whether later words speak of the group as several things, so that some must be left."""
    later = sentence.words[max(phrase.i + 1, words.end + 2) :]
    inside = sentence.words[words.end : phrase.i]
    return not (CUES["referring"].isdisjoint(later) and {"and", "different"}.isdisjoint(inside))


def _takes_no(sentence: Sentence, words: Span, phrase: Token, verb: Token) -> bool:
    """Nobody says in detail what none of them did."""
    later = sentence.tokens[max(phrase.i, verb.i) + 1 :]
    is_detailed = any(word.like_num or word.lower_ in ("and", "as", "since") for word in later)
    return (
        polarity.takes_negative(sentence, verb, [*words, phrase])
        and sentence.require(not polarity.has_adverb(verb), words, polarity.ADVERB)
        and sentence.require(not is_detailed, words, _DETAILED)
    )


def _shift(sentence: Sentence, words: Span, phrase: Token, verb: Token, new: str) -> list[Edit]:
    if not _fits(sentence, words, phrase, verb, new):
        return []
    if words[0].lower_ in _ARTICLES and new.startswith("no") and phrase.tag_ == "NNPS":
        return []  # "the Cadets" is one team
    edit = sentence.replace(words, new.replace(_SAME_WORD, words[0].lower_))
    if new not in _SINGULAR:
        return [edit]
    is_subject = phrase.dep_ in SUBJECTS
    is_plural = is_subject and any(noun.tag_ == "NNS" for noun in children(verb, "attr", "oprd"))
    if phrase == words[-1] and not is_plural and phrase.dep_ != "attr":
        return [edit, *(agree(sentence, verb, Number.SINGULAR) if is_subject else ())]
    if is_plural or phrase.lower_ in CUES["no_singular"] or phrase.lemma_.lower() == phrase.lower_:
        return sentence.no_edits(words, _NO_SINGULAR)
    repairs = renumber(sentence, phrase, Number.SINGULAR)
    return [edit, *repairs] if repairs else []


def _subject(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "All passengers survived" into "No passengers survived"."""
    phrase = _quantified(words)
    if phrase is None or phrase.dep_ not in SUBJECTS or phrase.i > phrase.head.i:
        return []
    verb = phrase.head
    if verb.dep_ == "conj" and opposite in _NEGATIVE:
        return []  # the first half often names a case
    return _shift(sentence, words, phrase, verb, opposite)


def _object(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "won all the prizes" into "won none of the prizes"; also after "there is"."""
    phrase = _quantified(words)
    if phrase is None or phrase.i < phrase.head.i:
        return []
    verb = phrase.head
    is_object = phrase.dep_ == "dobj" or (phrase.dep_ == "attr" and child(verb, "expl"))
    return _shift(sentence, words, phrase, verb, opposite) if is_object else []


def _oblique(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "is sold in many countries" into "is sold in only a few countries"."""
    phrase = _quantified(words)
    if phrase is None or phrase.dep_ not in ("pobj", "npadvmod"):
        return []
    verb = next((word for word in phrase.ancestors if word.pos_ in ("VERB", "AUX")), None)
    if verb is None or verb.i > phrase.i or phrase.head.lower_ in CUES["not_governing"]:
        return []
    if phrase.head.head.lower_ in ("as", "compared", "to") or is_set_off(phrase.head):
        return []
    return _shift(sentence, words, phrase, verb, opposite)


def _floating(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "were all sold" into "were not all sold"."""
    verb = medial_verb(words)
    if verb is None or words[0].nbor(-1).pos_ != "AUX":
        return []
    fits = polarity.takes_negative(sentence, verb, list(words))
    return [sentence.replace(words, opposite)] if fits else []


def _pair(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "speaks both French and Dutch" into "speaks neither French nor Dutch"."""
    both, first = words[0], words[0].head
    joiners = children(first, "cc")
    if both.dep_ != "preconj" or len(joiners) != 1 or len(first.conjuncts) != 1:
        return []
    governor = first.head
    verb = governor.head if first.dep_ == "pobj" else governor
    if first.dep_ in SUBJECTS:
        finite = finite_verb(verb)
        is_placed = finite is not None and finite.tag_ in ("VBD", "MD") and finite.lemma_ != "be"
    else:
        is_placed = first.dep_ in ("dobj", "attr", "acomp", "pobj") and verb.i < both.i
        is_placed &= governor.i + 1 == both.i
    if not is_placed or joiners[0].lower_ != "and" or polarity.has_adverb(verb):
        return []
    if not polarity.takes_negative(sentence, verb, [both]):
        return []
    return [sentence.replace(both, opposite), sentence.replace(joiners[0], "nor")]


class QuantifierShift(FunctionWords):
    USES: ClassVar[Mapping[str, Use]] = {
        "subject": _subject,
        "object": _object,
        "oblique": _oblique,
        "floating": _floating,
        "pair": _pair,
        "conjunct": deny_second,
    }
    USUAL_USES = ("subject", "object", "oblique")
