"""What holds for every entry unless its `when` cell says otherwise."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english import polarity
from mutacon.english.clauses import auxiliaries, child, children, finite_verb
from mutacon.english.norms import is_stated
from mutacon.english.refusals import OTHER_SENSE, OTHER_USE, Reason
from mutacon.english.sentence import Protection, Scope
from mutacon.english.slots import is_said_of_the_whole, is_sole_setting
from mutacon.english.word_classes import word_class
from mutacon.strategies.lexicon.conditions import anchor
from mutacon.strategies.lexicon.matching import attached_prepositions
from mutacon.strategies.lexicon.standing import stands_plainly

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence
    from mutacon.strategies.lexicon.matching import Match

BINDING = Reason("binding_dependent", "has a dependent that its opposite would not take")
SOME_PLACES = Reason("existential", "is said of only some places or cases")
PRESUPPOSED = Reason("presupposed", "is counted or ranked, which takes the event for granted")

_AMOUNTS = ("NUM", "SYM", "DET")
# Dependents that suit one word and seldom its opposite.
_BINDING = {
    "adj": ("xcomp", "ccomp", "conj", "npadvmod", "agent", "dobj", "advcl"),
    "adv": ("conj", "npadvmod"),
    "noun": ("conj", "compound", "acl", "relcl", "appos", "amod"),
    "verb": ("prt",),
    "fixed": (),
}


def fits(sentence: Sentence, match: Match) -> bool:
    """Whether the opposite would read well here, and deny what the sentence asserts."""
    word = anchor(match.words)
    if not match.entry.conditions.hold(match.words):
        return sentence.refuse(match.words, OTHER_SENSE)
    if match.entry.is_denial:
        return _can_be_denied(sentence, word)
    is_bound = sentence.tokens[min(match.words.end, len(sentence.tokens) - 1)].pos_ in _AMOUNTS
    is_detail = "reasons" in match.entry.conditions.ignored and not (
        is_bound and match.pos == "fixed"
    )
    return (
        _is_asserted(sentence, match, word)
        and stands_plainly(sentence, match, word)
        and sentence.require(not _has_binding_dependent(match, word), match.words, BINDING)
        and is_said_of_the_whole(sentence, word)
        and (not is_detail or is_sole_setting(sentence, word))
        and sentence.require(not _holds_of_some(word), match.words, SOME_PLACES)
    )


def _can_be_denied(sentence: Sentence, verb: Token) -> bool:
    """Whether "failed to" can stand before a verb, with nothing left that needs the event."""
    if verb.tag_ not in ("VBD", "VBZ", "VBP") or auxiliaries(verb) or child(verb, "prt"):
        return sentence.refuse(verb, OTHER_USE)
    is_detailed = polarity.clause_has_word(sentence, verb, word_class("outcome")) or any(
        word.ent_type_ in ("CARDINAL", "PERCENT") for word in sentence.tokens[verb.i + 1 :]
    )
    return (
        not sentence.is_protected(verb)
        and polarity.is_plain_claim(sentence, verb)
        and sentence.require(not is_detailed, verb, PRESUPPOSED)
    )


def _holds_of_some(word: Token) -> bool:
    """True in "is present in some rivers": it may be absent from others."""
    if word.dep_ == "amod":  # "there are large caves" leaves room for small ones
        noun = word.head
        return (
            noun.tag_ == "NNS"
            and word.tag_ == "JJ"
            and child(noun.head, "expl") is not None
            and noun.lemma_ not in word_class("change")
        )
    if word.dep_ != "acomp":
        return False
    phrases = (*children(word, "prep"), *children(word.head, "prep"))
    nouns = (noun for phrase in phrases for noun in children(phrase, "pobj"))
    return any(noun.left_edge.lower_ in ("some", "certain", "several", "many") for noun in nouns)


def _has_binding_dependent(match: Match, word: Token) -> bool:
    if match.pos == "fixed":
        return False
    kept, words = match.entry.conditions.kept, match.words
    following = words.doc[words.end : words.end + 1]
    if match.pos == "verb" and any(_is_manner(next_word) for next_word in following):
        return "advmod" not in kept
    for below in word.children:
        role = below.dep_
        if role in kept or words.start <= below.i < words.end or below == match.particle:
            continue
        if role == "advmod" and _binds_as_adverb(match.pos, below):
            return True
        is_neutral = role == "amod" and below.lower_ in word_class("neutral_adjective")
        if role in _BINDING[match.pos] and not is_neutral:
            return True
    is_passive_adjective = match.pos == "adj" and word.pos_ == "VERB"
    return any(
        (below.lower_ in word_class("governed") or is_passive_adjective)
        and below.lower_ not in kept
        and below.lower_ not in match.entry.prepositions
        and below.i >= words.end
        for below in attached_prepositions(word)
    )


def _is_manner(word: Token) -> bool:
    """The parser often hangs the adverb of "disagrees bitterly with" on the preposition."""
    return word.head.pos_ == "ADP" and word.lower_.endswith("ly") and _binds_as_adverb("verb", word)


def _binds_as_adverb(pos: str, adverb: Token) -> bool:
    if adverb.lower_ in word_class("neutral_adverb") or adverb.tag_ == "WRB":
        return False
    return adverb.lower_ not in word_class("change_adverb" if pos == "verb" else "degree")


def _is_asserted(sentence: Sentence, match: Match, word: Token) -> bool:
    is_phrase = len(match.words) > 1
    harmless = Protection.IDIOM | Protection.COMPOUND if is_phrase else Protection.NONE
    if "-" in match.entry.words and _is_whole_word(match.words):
        harmless |= Protection.JOINED
    if any(sentence.is_protected(token, allow=harmless) for token in match.words):
        return False
    nouns = children(match.words[-1], "pobj")
    if any(sentence.is_protected(noun, allow=~Protection.IDIOM) for noun in nouns):
        return False  # behind | closed doors
    is_about_one = _describes_new_subject(word) or _ranks_named_subject(word)
    allow = Scope.IDENTIFYING if is_about_one else Scope.NONE
    if match.pos != "verb":
        allow |= sentence.parser_slip
    if word.dep_ in ("ROOT", "acomp"):
        return is_stated(sentence, word, allow, ignoring=match.words)
    return sentence.is_asserted(word, allow, ignoring=match.words)


def _is_whole_word(words: Span) -> bool:
    """False of the "north-east" in "north-north-east"."""
    neighbours = (words.doc[max(words.start - 1, 0)], *words.doc[words.end : words.end + 1])
    return all(word.text != "-" for word in neighbours)


def _describes_new_subject(word: Token) -> bool:
    """ "A large crowd gathered" tells of one crowd; "A large dog eats more" picks out a kind."""
    noun = word.head
    if word.dep_ != "amod" or noun.dep_ not in ("nsubj", "nsubjpass"):
        return False
    verb = finite_verb(noun.head)
    return noun.left_edge.lower_ in ("a", "an") and verb is not None and verb.tag_ == "VBD"


def _ranks_named_subject(word: Token) -> bool:
    """True in "The largest lake is Ladoga", which cannot then be the smallest too."""
    noun = word.head.head if word.tag_ == "RBS" else word.head
    is_rank = word.tag_ in ("JJS", "RBS") or word.lower_ in ("primary", "secondary")
    if not is_rank or noun.dep_ != "nsubj" or noun.head.lemma_ != "be":
        return False
    return child(noun.head, "attr") is not None
