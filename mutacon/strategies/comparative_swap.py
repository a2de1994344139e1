"""Jupiter is larger than Saturn -> Saturn is larger than Jupiter."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from mutacon.english.clauses import child, children, subject_of, verbs_sharing_subject
from mutacon.english.leaning.echoes import FIGURE, figures
from mutacon.english.noun_phrases import (
    Phrase,
    chunk_after,
    ends_cleanly,
    movable_phrase,
    subject_phrase,
)
from mutacon.english.participants import is_time, kinds_of
from mutacon.english.refusals import UNMOVABLE, Reason
from mutacon.english.sentence import Sentence
from mutacon.english.swapping import swap
from mutacon.records import Edit
from mutacon.strategies.compared_figures import OPENERS, swap_figures, swap_listed
from mutacon.strategies.role_fit import has_sure_agreement

if TYPE_CHECKING:
    from spacy.tokens import Token

NO_SECOND_THING = Reason("no_second_thing", "compares with an amount or a time, not with a thing")
OTHER_COMPARED = Reason("other_compared", "may compare something other than the subject")

_DEGREES = ("more", "less", "fewer")
_MULTIPLE_AS = re.compile(r"(\b(twice|times|half|not)|n['’]t) as (?:\S+ ){1,4}$")
_NOT_COMPARING = ("rather", "other", "no", "little", "nothing", "anything")
_POINTING_BACK = ("its", "their", "his", "her", "similar", "others", "such", "same")
_RANKS = ("superior", "inferior", "preferable", "senior", "junior")
_PLAIN_KINDS = frozenset({"thing", "name"})


class ComparativeSwap:
    """Exchanges the two things that a comparison ranks."""

    TEST_LEANING = True

    def propose(self, sentence: Sentence, rng: Random) -> Iterator[list[Edit]]:
        for index, word in enumerate(sentence.words[1:-1], start=1):
            turn = swap_figures if word in OPENERS else swap_listed
            is_opener = word in OPENERS or word == "respectively"
            if is_opener and (edits := turn(sentence, sentence.tokens[index])):
                yield edits
            if word not in ("than", "as") and sentence.words[index - 1] not in _RANKS:
                continue
            than = sentence.tokens[index]
            degree = _degree_word(sentence, than)
            if degree is None or sentence.is_protected(than):
                continue
            # The "often" of "more often" is what is compared, not a hedge.
            ignoring = [degree.nbor()]
            if word == "as":
                ignoring.append(sentence.tokens[degree.i - 1])  # "not as large as" ranks too
            if not sentence.is_asserted(degree, ignoring=ignoring):
                continue
            if _is_borne_out(sentence, degree):
                continue
            if than.nbor().pos_ == "ADP":
                edits = _swap_settings(sentence, degree, than)
            else:
                edits = _swap_compared(sentence, degree, than)
            if edits:
                yield edits
            else:
                sentence.refuse(degree, UNMOVABLE)


def _is_borne_out(sentence: Sentence, degree: Token) -> bool:
    """Figures in brackets or after the comparison would still show the old order."""
    for figure in figures(sentence, sentence.tokens):
        is_bracketed = sentence.text.count("(", 0, figure.idx) > sentence.text.count(
            ")", 0, figure.idx
        )
        is_afterthought = "," in sentence.words[degree.i : figure.i]
        if is_bracketed or is_afterthought:
            return not sentence.refuse(degree, FIGURE)
    return False


def _degree_word(sentence: Sentence, than: Token) -> Token | None:
    """The "larger", "more", "superior" or first "as" that this word completes."""
    before = sentence.tokens[max(than.i - 14, 0) : than.i]
    if before[-1].lower_ in _RANKS:
        return before[-1] if than.lower_ == "to" and before[-1].dep_ == "acomp" else None
    if than.lower_ == "as":
        if _MULTIPLE_AS.search(sentence.text, max(than.idx - 60, 0), than.idx) is None:
            return None
        return next((word for word in reversed(before) if word.lower_ == "as"), None)
    if before[-1].lower_ in _NOT_COMPARING:
        return None
    for word in reversed(before):
        if word.tag_ in ("JJR", "RBR") or word.lower_ in _DEGREES:
            is_denied = word.i > 0 and word.nbor(-1).lower_ in _NOT_COMPARING
            return None if is_denied else word
        if word.text in (",", ";", "(") or word.tag_ in ("VBZ", "VBD", "VBP"):
            return None
    return None


def _clause_verb(degree: Token) -> Token | None:
    """The verb that the comparison is made with; None if it sits inside the subject."""
    word = degree
    for head in degree.ancestors:
        if word.dep_ in ("nsubj", "nsubjpass", "appos") or (
            word.dep_ == "amod" and word.i > head.i
        ):
            return None
        if head.pos_ in ("VERB", "AUX") and head.dep_ not in ("amod", "acomp", "xcomp"):
            return head
        word = head
    return None


def _swap_settings(sentence: Sentence, degree: Token, than: Token) -> list[Edit]:
    """ "more land in Ely than in York"."""
    second_noun = child(than.nbor(), "pobj")
    earlier = (w for w in reversed(sentence.tokens[: than.i]) if w.lower_ == than.nbor().lower_)
    preposition = next(earlier, None)
    first_noun = None if preposition is None else child(preposition, "pobj")
    if first_noun is None or second_noun is None:
        return []
    first, second = (_setting(sentence, noun) for noun in (first_noun, second_noun))
    if first is None or second is None or first.span.text == second.span.text:
        return []
    between = sentence.doc[first.span.end : than.i]
    is_next = all(word.pos_ in ("ADV", "ADJ", "NUM") or word.lower_ == "times" for word in between)
    opening = first_noun.head
    if not (is_next or opening.i == sentence.first_word or opening.head.dep_ == "nsubj"):
        return []
    if is_time(first_noun) != is_time(second_noun) or _points_back(second, "other", "any"):
        return []
    return swap(sentence, first, second)


def _setting(sentence: Sentence, noun: Token) -> Phrase | None:
    if noun.pos_ == "NUM" and noun.ent_type_ == "DATE" and not list(noun.lefts):
        return Phrase(noun, sentence.doc[noun.i : noun.i + 1])
    return movable_phrase(sentence, noun)


def _points_back(phrase: Phrase, *also: str) -> bool:
    return any(word.lower_ in _POINTING_BACK or word.lower_ in also for word in phrase.span)


def _standard(than: Token) -> Token | None:
    """The head of the noun phrase after "than"."""
    for word in than.doc[than.i + 1 : than.i + 9]:
        if word.dep_ in ("pobj", "nsubj") and word.left_edge.i == than.i + 1:
            return word
    return None


def _swap_compared(sentence: Sentence, degree: Token, than: Token) -> list[Edit]:
    noun = _standard(than)
    if noun is None and (chunk := chunk_after(sentence, than)) is not None:
        noun = chunk.head
    if noun is None or noun.ent_type_ in ("DATE", "TIME", "QUANTITY", "MONEY", "PERCENT"):
        return sentence.no_edits(degree, NO_SECOND_THING)
    if than.nbor().like_num or than.nbor().is_currency:
        return sentence.no_edits(degree, NO_SECOND_THING)
    if edits := _swap_counted(sentence, degree, than, noun):
        return edits
    verb = _clause_verb(degree)
    subject = None if verb is None else subject_of(verb)
    if verb is None or subject is None or verb.i > degree.i:
        return sentence.no_edits(degree, OTHER_COMPARED)
    if noun.lower_ in ("that", "those"):
        return _swap_owners(sentence, subject, noun)
    first = subject_phrase(sentence, subject)
    second = _standard_phrase(sentence, than, noun, verb)
    if first is None or second is None or _points_back(second):
        return []
    is_elliptic = noun.lower_ in ("right", "left", "former", "latter", "rest")
    if first.has_aside or subject.lower_ == "they" or is_elliptic:
        return []
    if subject.lemma_ == noun.lemma_ and first.span.text.lower() == f"the {subject.lower_}":
        return []  # "the flora" would then be the one compared with
    following = sentence.words[second.span.end : second.span.end + 1]
    if following in (["with"], ["without"]) and noun.pos_ == "NOUN":
        return []  # "than children | with asthma"
    if not _compares_subject(verb, degree, than, subject, noun):
        return sentence.no_edits(degree, OTHER_COMPARED)
    if first.span.text.lower() == second.span.text.lower():
        return []
    if not has_sure_agreement(subject, noun):
        return []
    return swap(sentence, first, second)


def _standard_phrase(sentence: Sentence, than: Token, noun: Token, verb: Token) -> Phrase | None:
    """None if a clause follows, unless it is a lone auxiliary: "than the old one did"."""
    if noun.dep_ != "nsubj":
        phrase = movable_phrase(sentence, noun) if noun.dep_ == "pobj" else None
        if phrase is not None and phrase.span.start == than.i + 1:
            return phrase
        phrase = chunk_after(sentence, than)
        return phrase if phrase is not None and ends_cleanly(phrase.span) else None
    echo = noun.head
    is_echo = echo.lemma_ in ("do", "be", "have") and echo.right_edge.i == echo.i
    is_same_tense = (echo.tag_ == "VBD") == any(w.tag_ == "VBD" for w in (verb, *verb.lefts))
    return subject_phrase(sentence, noun) if is_echo and is_same_tense else None


def _compares_subject(verb: Token, degree: Token, than: Token, subject: Token, noun: Token) -> bool:
    """False for "eats more fish than meat", where the subject is not one of the two."""
    own, other = kinds_of(subject), kinds_of(noun)
    if "it" in (subject.lower_, noun.lower_) or subject.nbor().lower_ == noun.lower_:
        return False
    is_alike = noun.lemma_ in (subject.lemma_, "one") or bool((own & other) - {"thing"})
    if than.nbor(-1).lower_ in _DEGREES and verb.lemma_ == "be":
        return False
    # In "the speed of the bus is lower than the train", the train matches only a part.
    if not is_alike and (
        not own or not other or (child(subject, "prep") and not child(noun, "prep"))
    ):
        return False
    rivals = [
        word
        for word in verb.doc[verb.i + 1 : than.i]
        if word.dep_ in ("dobj", "pobj")
        and word.pos_ in ("NOUN", "PROPN", "PRON")
        and kinds_of(word)
    ]
    if any(
        word.lemma_ == noun.lemma_ or (kinds_of(word) & other) - _PLAIN_KINDS for word in rivals
    ):
        return False
    if not is_alike and verbs_sharing_subject(subject.head) and not own & other:
        return False
    if not rivals:
        return is_alike or bool(own & other) or verb.lemma_ == "be"
    is_graded_object = len(rivals) == 1 and (degree.lower_ not in _DEGREES or degree.pos_ == "ADV")
    is_content = len(rivals) == 1 and verb.lemma_ in (
        "have",
        "contain",
        "use",
        "consume",
        "require",
    )
    return is_alike or (bool(own & other) and (is_graded_object or is_content))


def _swap_counted(sentence: Sentence, degree: Token, than: Token, noun: Token) -> list[Edit]:
    """ "more women than men"."""
    counted = than.nbor(-1)
    if degree.lower_ not in _DEGREES or degree.i + 1 != counted.i or noun.i != than.i + 1:
        return []
    if counted.pos_ != "NOUN" or counted.tag_ != noun.tag_ or noun.lower_ in _POINTING_BACK:
        return []
    subject = subject_of(counted.head) if counted.dep_ in ("dobj", "attr") else None
    # In "cats need more sleep than dogs" the subject is compared, not the sleep.
    if subject is not None and subject.pos_ == "NOUN" and kinds_of(subject) & kinds_of(noun):
        return []
    second = movable_phrase(sentence, noun)
    if second is None or len(second.span) > 1 or not kinds_of(counted) & kinds_of(noun):
        return []
    return [sentence.replace(counted, noun.text), sentence.replace(noun, counted.text)]


def _swap_owners(sentence: Sentence, subject: Token, pointer: Token) -> list[Edit]:
    """ "The climate of Ely is milder than that of York"."""
    preposition = child(pointer, "prep")
    other = None if preposition is None else child(preposition, "pobj")
    if preposition is None or other is None:
        return []
    owners = [child(p, "pobj") for p in children(subject, "prep") if p.lower_ == preposition.lower_]
    owner = owners[0] if owners else child(subject, "poss") if preposition.lower_ == "of" else None
    if owner is None or owner.pos_ == "PRON" or not kinds_of(owner) & kinds_of(other):
        return []
    second = movable_phrase(sentence, other)
    if second is None or second.has_aside or _points_back(second, "other"):
        return []
    if owner.dep_ == "poss":
        if second.span[-1] != other or other.text.endswith("s") or owner.text.endswith("s"):
            return []
        owners_words = sentence.doc[owner.left_edge.i : owner.i + 1]
        return swap(sentence, Phrase(owner, owners_words), second)
    first = movable_phrase(sentence, owner)
    return [] if first is None else swap(sentence, first, second)
