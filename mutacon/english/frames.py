"""What a verb takes, and where an adjective or a noun stands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english.clauses import children
from mutacon.english.numbers import is_year
from mutacon.english.word_classes import word_class

if TYPE_CHECKING:
    from spacy.tokens import Token

FRAMES = (
    "object",  # sold the farm
    "passive",  # was sold
    "bare",  # prices rose
    "that",  # said that it rained
    "to",  # began to rain
    "ing",  # began raining
    "object_to",  # allowed her to go
    "passive_to",  # was allowed to go
    "two_objects",  # gave her a prize
    "complement",  # became famous
    "other",
)
# From the surest place for a contradiction to the least sure.
POSITIONS = (
    "predicative",  # the town is small
    "nominal",  # is a small town; Ely, a small town
    "object",  # made a small profit
    "oblique",  # sailed in a small boat
    "bare",  # sailed in small boats
    "definite",  # the small boat sank
    "other",
)
_BRIEF = 12
_TIME_PREPOSITIONS = ("in", "on", "at", "during", "around", "after", "before", "following")


def first_conjunct(token: Token) -> Token:
    while token.dep_ == "conj":
        token = token.head
    return token


def _owner(verb: Token) -> Token:
    """The verb whose subject and auxiliaries a coordinated verb shares."""
    while verb.dep_ == "conj" and not children(verb, "nsubj", "nsubjpass", "expl"):
        verb = verb.head
    return verb


def has_passive_sense(verb: Token) -> bool:
    """Also with no auxiliary of its own: "a mill built in 1820"."""
    if children(verb, "auxpass"):
        return True
    if verb.tag_ != "VBN" or children(verb, "aux", "dobj", "nsubj"):
        return False
    return verb.dep_ in ("acl", "advcl") or (verb.dep_ == "conj" and has_passive_sense(verb.head))


def _grammatical_subjects(verb: Token) -> list[Token]:
    owner = _owner(verb)
    found = children(owner, "nsubj", "nsubjpass", "csubj")
    if owner.dep_ == "acl" or (owner.dep_ == "relcl" and found and found[0].tag_ in ("WDT", "WP")):
        return [owner.head]
    return found


def subjects(verb: Token) -> list[Token]:
    """Who acts: in a passive, the noun after "by"."""
    if has_passive_sense(verb):
        return [noun for by in children(verb, "agent") for noun in children(by, "pobj")]
    return _grammatical_subjects(verb)


def objects(verb: Token) -> list[Token]:
    """What is acted on: in a passive, the subject."""
    return _grammatical_subjects(verb) if has_passive_sense(verb) else children(verb, "dobj")


def verb_frame(verb: Token) -> str:
    """One of `FRAMES`."""
    after = {child.dep_: child for child in reversed(list(verb.rights))}
    passive = has_passive_sense(verb)
    clause = after.get("xcomp") or after.get("ccomp")
    if "dative" in after and after["dative"].pos_ != "ADP":
        return "two_objects" if "dobj" in after and not passive else "other"
    if after.keys() & {"attr", "acomp", "oprd"}:
        return "other" if passive or "dobj" in after else "complement"
    if clause is not None:
        return _clause_frame(verb, clause, has_object="dobj" in after, passive=passive)
    if passive:
        return "other" if "dobj" in after else "passive"
    if "dobj" in after:
        return "object"
    return "other" if children(verb, "dobj", "ccomp") else "bare"


def _clause_frame(verb: Token, clause: Token, *, has_object: bool, passive: bool) -> str:
    has_object = has_object or bool(children(clause, "nsubj", "nsubjpass"))
    if any(child.tag_ == "TO" for child in clause.lefts):
        if passive:
            return "passive_to"
        if has_object:
            return "object_to"
        return "to" if verb.nbor().tag_ == "TO" else "other"
    if clause.tag_ == "VBG" and clause.i == verb.i + 1:
        return "other" if passive else "ing"
    opener = verb.nbor()
    finite = any(t.tag_ in ("VBD", "VBZ", "VBP", "MD") for t in (clause, *clause.lefts))
    plain_opener = opener.lower_ == "that" or opener.pos_ in ("DET", "PRON", "NOUN", "PROPN")
    if finite and plain_opener and not opener.tag_.startswith("W") and not passive:
        return "that" if clause.left_edge == opener else "other"
    return "other"


def is_point_in_time(token: Token) -> bool:
    """Whether the word names a point in time."""
    return is_year(token.text) or token.lower_ in word_class("time_point")


def is_dated(verb: Token) -> bool:
    """Whether the verb says when it happened, which makes it one event among possible others."""
    for child in verb.children:
        if child.dep_ in ("npadvmod", "advmod") and is_point_in_time(child):
            return True
        if child.dep_ == "prep" and child.lower_ in _TIME_PREPOSITIONS:
            if any(map(is_point_in_time, children(child, "pobj"))):
                return True
        elif child.dep_ == "dobj" and is_dated(child):  # the parser often hangs the date there
            return True
    return False


def is_sole_event(word: Token) -> bool:
    """Whether the sentence tells of no other act, and of no second year, that could clash."""
    verb = word if word.pos_ in ("VERB", "AUX") else governing_verb(word)
    years = 0
    for token in word.doc:
        years += is_year(token.text)
        is_verb = token.pos_ in ("VERB", "AUX") and token.dep_ not in ("aux", "auxpass", "amod")
        if is_verb and token != verb and token.lemma_ not in word_class("naming"):
            return False
    return years < 2


def is_brief(word: Token) -> bool:
    """Whether few words and no figure follow. Nobody denies a claim in great detail."""
    rest = [token for token in word.doc[word.i + 1 :] if not token.is_punct]
    return len(rest) <= _BRIEF and not any(token.like_num for token in rest)


def is_before_round_figure(word: Token) -> bool:
    """Whether the next number is an estimate, like 600 or 2.5 million. "Under 617" reads oddly."""
    number = next((token for token in word.doc[word.i : word.i + 4] if token.like_num), None)
    if number is None or not number.text[0].isdigit():
        return True
    digits = "".join(filter(str.isdigit, number.text))
    is_count = number.head.tag_ == "NNS" and number.head.lemma_ not in word_class("unit")
    if is_count and digits == number.text:
        return int(digits) >= 30 and digits.endswith("0") and len(digits.rstrip("0")) <= 2
    return len(digits.strip("0")) <= 2


def governing_verb(token: Token) -> Token | None:
    return next((above for above in token.ancestors if above.pos_ in ("VERB", "AUX")), None)


def described_nouns(word: Token) -> list[Token]:
    """The noun that an adjective describes: its head, or the subject of its verb."""
    word = first_conjunct(word)
    if word.dep_ in ("amod", "compound", "nmod"):
        return [word.head]
    if word.dep_ == "oprd" and (found := objects(word.head)):
        return found
    is_complement = word.dep_ in ("acomp", "attr", "oprd")
    return _grammatical_subjects(word.head if is_complement else word)


def has_figure(adjective: Token) -> bool:
    """True of "a large crowd of 5,000"; false of "room 12", where the number is a name."""
    return any(
        word.tag_ == "CD" and word.i != noun.i + 1
        for noun in described_nouns(adjective)
        for word in noun.subtree
    )


def position(word: Token) -> str:
    """One of `POSITIONS`, for an adjective (or its adverb), a participle or a noun."""
    if word.dep_ == "advmod" and (word.head.pos_ == "ADJ" or word.head.dep_ == "amod"):
        word = word.head
    first = first_conjunct(word)
    if word.pos_ in ("NOUN", "PROPN") and first.dep_ not in ("amod", "acomp"):
        return "other" if word.dep_ in ("compound", "nmod", "poss") else _noun_position(word, False)
    if first.dep_ in ("acomp", "attr", "oprd") or children(word, "auxpass"):
        following = word.doc[word.i + 1 : word.i + 2]
        before_noun = any(token.pos_ in ("NOUN", "PROPN") for token in following)
        return "other" if before_noun else "predicative"
    if first.dep_ == "amod" and word.i < first.head.i:
        ranks = word.tag_ == "JJS" or any(child.tag_ == "RBS" for child in word.lefts)
        return _noun_position(first.head, ranks)
    if word.dep_ == "pobj" and word.tag_ == "JJS":
        return _noun_position(word, True)
    return "other"


def _noun_position(noun: Token, superlative: bool) -> str:
    first = first_conjunct(noun)
    if _is_predicate(first):
        return "nominal"
    determiners = [child.lower_ for child in children(noun, "det", "poss", "predet")]
    if not determiners and noun != first:
        determiners = [child.lower_ for child in children(first, "det", "poss")]
    indefinite = determiners in (["a"], ["an"])
    is_object = first.dep_ in ("dobj", "attr")
    is_had = not determiners and first.head.lemma_ in word_class("having")
    if is_object and (indefinite or superlative or is_had):
        return "object"
    if first.dep_ not in ("dobj", "attr", "pobj", "nsubj", "nsubjpass"):
        return "other"
    if indefinite:
        return "oblique"
    return "definite" if determiners else "bare"


def _is_predicate(noun: Token) -> bool:
    head = noun.head
    if noun.dep_ in ("attr", "oprd"):
        return not children(head, "expl")
    if noun.dep_ == "appos":
        # Items of a list are often parsed as appositives; a true one has its own determiner.
        return bool(children(noun, "det", "poss")) or noun.lower_ == "one"
    if noun.dep_ != "pobj":
        return False
    if head.lower_ == "of":
        return head.head.lower_ in ("one", "some") and _is_predicate(first_conjunct(head.head))
    if head.lower_ == "among":
        return head.head.lemma_ in ("be", "rank")
    return head.lower_ == "as" and head.head.lemma_ in word_class("regard")
