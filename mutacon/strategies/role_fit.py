"""Whether the rest of a sentence still reads well once two of its phrases have changed roles."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from mutacon.english.agreement import Number, number_of
from mutacon.english.clauses import child, children, controlled_verbs, verbs_sharing_subject
from mutacon.english.noun_phrases import Phrase
from mutacon.english.participants import is_name, is_time, kinds_of
from mutacon.english.phrases import as_subject
from mutacon.english.refusals import UNMOVABLE, Reason
from mutacon.english.scope import SUBJECTS
from mutacon.english.sentence import Sentence
from mutacon.strategies.relations import BOTH_WAYS, UNFIT, are_peers

if TYPE_CHECKING:
    from spacy.tokens import Token

NAMED_AGAIN = Reason("leaning_pair", "relates a thing that the sentence names again")
PRONOUN = Reason("pronoun", "is in a sentence whose pronouns would lose their nouns")
SAID_OF_ONE = Reason("said_of_one", "has a subject of which more is said, which fits only it")

_TAKING_OF = ("accuse", "inform", "notify", "warn", "remind", "convince", "assure", "rob", "tell")
_HELPLESS = ("baby", "infant", "toddler", "newborn", "corpse", "victim")
_MUTUAL = re.compile(
    r"\b(each other|one another|vice versa|in turn|in return|mutual\w*|\w+sel(f|ves)"
    r"|separately|independently|differently|apart|together|jointly)\b",
    re.I,
)
_PRONOUN_FAMILIES = {
    **dict.fromkeys(("he", "him", "his", "she", "her"), "person"),
    **dict.fromkeys(("they", "them", "their"), "plural"),
    **dict.fromkeys(("it", "its"), "thing"),
}
_ADVERBIAL_OPENERS = ("after", "before", "during", "until", "since", "as", "despite", "because")


def predicates(subject: Token) -> list[Token]:
    """Every verb that says something of the subject."""
    finite = [subject.head, *verbs_sharing_subject(subject.head)]
    return finite + [word for verb in finite for word in controlled_verbs(verb)]


def role_fault(
    sentence: Sentence, verb: Token, subject: Token, first: Phrase, second: Phrase
) -> Reason | None:
    """Why the two cannot change places. `first` is the subject, or the noun behind its "who"."""
    if not first.is_apart_from(second) or not _is_whole(second) or _hides_a_clause(first):
        return UNMOVABLE
    if verb.lemma_ in _TAKING_OF and any(word.lower_ == "of" for word in second.span):
        return UNMOVABLE  # was accused by the judge | of fraud
    if any(map(_is_doubtful, (first, second))) or not has_sure_agreement(first.head, second.head):
        return UNMOVABLE
    if not _are_distinct(sentence, first, second):
        return NAMED_AGAIN
    if _MUTUAL.search(sentence.text):
        return BOTH_WAYS
    if _are_causes_too_detailed(first, second) or _are_unequal(first.head, second.head):
        return UNFIT
    if not (_suits_pronouns(verb, first, second) and _keeps_reference(sentence, first, second)):
        return PRONOUN
    return None if _fits_clause(subject, first.head, second.head) else SAID_OF_ONE


def _are_distinct(sentence: Sentence, first: Phrase, second: Phrase) -> bool:
    """Two things, and neither is named again: "wrote to Lee, asking Lee to come"."""
    for phrase in (first, second):
        outside = (t for t in sentence.tokens if t not in first.span and t not in second.span)
        if is_name(phrase.head) and any(t.text == phrase.head.text for t in outside):
            return False
    if first.is_pronoun and second.is_pronoun:
        return as_subject(first.head.lower_).lower() != as_subject(second.head.lower_).lower()
    if is_name(first.head) and is_name(second.head):
        shorter, longer = sorted((first.span.text, second.span.text), key=len)
        return shorter not in longer
    return first.span.text.lower() != second.span.text.lower()


def _hides_a_clause(phrase: Phrase) -> bool:
    """True of "Peru the largest seller", whose verb was left out and which is no apposition."""
    return not phrase.has_aside and any(
        word.dep_ == "appos" and word.left_edge.lower_ == "the" for word in phrase.head.rights
    )


def _is_doubtful(phrase: Phrase) -> bool:
    """A long list, a phrase that may hold a second complement, something owned or foreign."""
    head = phrase.head
    is_owned = child(head, "poss") is not None and "person" not in kinds_of(head)
    has_complement = is_name(head) and head.dep_ == "dobj" and child(head.head, "oprd") is not None
    is_titled = head.tag_ == "NN" and any(word.ent_type_ == "PERSON" for word in head.lefts)
    is_foreign = head.pos_ == "NOUN" and not head.text.isascii()  # its number is a guess
    is_long_list = len(head.conjuncts) > 1 or phrase.span.text.count(", ") > 1
    return is_long_list or is_owned or has_complement or is_titled or is_foreign


def _are_causes_too_detailed(first: Phrase, second: Phrase) -> bool:
    """A cause and its effect turn round only as plain events, with no figures or lists."""
    if not all("event" in kinds_of(phrase.head) for phrase in (first, second)):
        return False
    return any(w.like_num or w.dep_ == "cc" for phrase in (first, second) for w in phrase.span)


def _are_unequal(first: Token, second: Token) -> bool:
    """True of "Grant sent 700 men", "Grant invited citizens" and "The nurse washed the baby"."""
    return any(
        many.lemma_ in _HELPLESS or (many.tag_ == "NNS" and "individual" in kinds_of(one))
        for many, one in ((first, second), (second, first))
    )


def has_sure_agreement(first: Token, second: Token) -> bool:
    """False if the verb's number would turn on a name such as "Pinewood Studios"."""
    is_guess = any(noun.pos_ == "PROPN" and noun.text.endswith("s") for noun in (first, second))
    agrees = any(
        word.tag_ in ("VBZ", "VBP") or word.lower_ in ("was", "were") for word in first.doc
    )
    return not (is_guess and agrees) or number_of(first) is number_of(second)


def _is_whole(phrase: Phrase) -> bool:
    """False where what follows may belong to the noun: "a siege | by the army"."""
    rest = phrase.span.doc[phrase.span.end : phrase.span.end + 1]
    topic = child(phrase.head, "prep") if phrase.head.ent_type_ == "PERSON" else None
    if topic is not None and topic in phrase.span and not topic.nbor().is_title:
        return False  # informs Ann | of his plan
    if not len(rest) or phrase.is_pronoun:
        return True
    following = rest[0]
    if following.pos_ == "DET" or following.tag_ == "PRP$":
        return phrase.head.dep_ != "pobj"
    if following.pos_ not in ("ADP", "PART") or following.lower_ in _ADVERBIAL_OPENERS:
        return True
    noun = child(following, "pobj")
    if following.lower_ == "to" and noun is not None and not is_name(phrase.head):
        return False  # the envoy | to Peru
    is_placed = following.lower_ == "in" and "event" in kinds_of(phrase.head)
    is_dated = noun is not None and (is_time(noun) or is_placed)
    return is_dated or is_name(phrase.head) or "actor" in kinds_of(phrase.head)


def _suits_pronouns(verb: Token, subject: Phrase, other: Phrase) -> bool:
    """A pronoun reads badly in some places: "took over it", "the son of him"."""
    if not (subject.is_pronoun or other.is_pronoun):
        return True
    if subject.has_aside or other.has_aside:
        return False
    if any(word.tag_ == "PRP$" for word in (*subject.span, *other.span)):
        return False  # "his son" would no longer be anyone's son
    openers = (word for word in verb.lefts if word.dep_ in ("advcl", "prep"))
    if len(predicates(subject.head)) > 1 or not all(map(_is_date, openers)):
        return False  # the rest was said of the one that the pronoun stands for
    if other.head.lower_ == "it" or other.head.dep_ == "oprd" or child(verb, "prt") is not None:
        return False
    if other.is_pronoun and verb != subject.head.head and verb.dep_ != "xcomp":
        return False
    if subject.head.lower_ == "it":
        is_bearing = other.head.head.nbor(-1).lower_.endswith(("north", "south", "east", "west"))
        return is_bearing or other.head.dep_ == "dobj"
    is_early = other.head.i < subject.head.i
    return not is_early and other.head.head.lower_ != "of"


def _is_date(phrase: Token) -> bool:
    noun = child(phrase, "pobj")
    return noun is not None and is_time(noun)


def _fits_clause(subject: Token, noun: Token, other: Token) -> bool:
    """Whether all else that is said of either can be said of the other."""
    clauses = [word for word in predicates(subject) if word.dep_ != "xcomp"]
    says_more = len(clauses) > 1 or any(
        clause.i < subject.i and child(clause, *SUBJECTS) is None
        for clause in children(subject.head, "advcl")
    )
    # "is the son of", "as mayor", "to be a judge": these fit only one kind and number of thing.
    has_predicate = any(
        word.dep_ in ("attr", "oprd") or (word.lower_ == "as" and word.dep_ == "prep")
        for word in subject.head.subtree
    )
    if not (says_more or has_predicate):
        return True
    shared = kinds_of(noun) & kinds_of(other)
    if number_of(noun) is not number_of(other) and (has_predicate or "group" not in shared):
        return False
    is_alike = bool(shared & {"person", "group", "animal"})
    return are_peers(noun, other) and (is_alike or not says_more)


def _keeps_reference(sentence: Sentence, subject: Phrase, other: Phrase) -> bool:
    """False if a pronoun would come before its noun, or be left with the wrong kind of noun."""
    family, other_family = _family(subject.head), _family(other.head)
    words = set(sentence.words)
    if other.is_pronoun and is_name(subject.head) and _is_only_pronoun(sentence, other.head):
        return True  # "Paul convinces her"
    if words & {"he", "him", "his"} and words & {"she", "her"} and family == other_family:
        # With both sexes in play, only "He thanked her" is sure to come out right.
        is_alone = sum(_PRONOUN_FAMILIES.get(word) == "person" for word in sentence.words) == 2
        return is_alone and subject.is_pronoun and other.is_pronoun
    for token in sentence.tokens:
        own = _PRONOUN_FAMILIES.get(token.lower_)
        if own is None or token in subject.span or token == other.head:
            continue
        is_after = token.i > subject.head.i and (family != other_family or token.i < other.head.i)
        if token in other.span or is_after:
            return False
    return True


def _is_only_pronoun(sentence: Sentence, pronoun: Token) -> bool:
    return all(word == pronoun or word.lower_ not in _PRONOUN_FAMILIES for word in sentence.tokens)


def _family(noun: Token) -> str:
    if number_of(noun) is Number.PLURAL:
        return "plural"
    return "person" if "person" in kinds_of(noun) else "thing"
