"""When a claim can gain or lose its "not", and still read well and contradict what it was."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english.clauses import child, children, is_finite, marker
from mutacon.english.polarity import CUES as POLARITY
from mutacon.english.polarity import has_definite_subject
from mutacon.english.scope import CUES
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.claim import Claim
    from mutacon.english.verb_group import VerbGroup
    from mutacon.records import Edit

WORDS = word_lists("claims")
_MAX_WORDS = 24
_CLASHING = POLARITY["needs_positive"] | POLARITY["contrast"] | CUES["negative"] | WORDS["focusing"]
_CLASHING |= {"somewhere", "somehow"}
_NEEDS_NEGATIVE = POLARITY["needs_negative"] | CUES["negative"] | WORDS["focusing"] | {"too"}
# "In all cases, it was not removed" can be read in two ways.
_OF_SOME_CASES = CUES["existential"] | CUES["occasional"] | {"times", "occasion", "all"}


def denial(group: VerbGroup) -> Edit | None:
    """The edit that turns the claim into its denial."""
    if group.is_modal and group.lemma not in ("will", "can", "must", "should", "shall"):
        return None
    if group.is_negated and group.lemma in ("must", "shall", "should"):
        return None  # what is forbidden makes no sense as a duty
    head = group.claim.head
    clause = child(head, "ccomp")
    is_phase = head.lemma_ in WORDS["phase"] and child(head, "xcomp") is not None
    if head.lemma_ in WORDS["undeniable"] or is_phase or (clause is not None and is_finite(clause)):
        return None
    if not is_plain(group):
        return None
    if not group.is_negated and not _is_bare(group.claim):
        return None
    if group.lemma == "must":
        return group.edit("need not")  # a duty makes no sense as a ban
    return group.edit(group.worded(negated=not group.is_negated))


def is_plain(group: VerbGroup, ignoring: Token | None = None) -> bool:
    """Whether the claim says one thing of a given subject, with no word that needs its polarity."""
    claim = group.claim
    words = [word for word in claim.tokens if word != ignoring and word not in group.span]
    clashing = _NEEDS_NEGATIVE if group.is_negated else _CLASHING
    if any(word.lower_ in clashing and not _is_shielded(claim, word) for word in words):
        return False
    if any(word.dep_ == "advmod" and word.head == claim.head for word in words if _is_near(word)):
        return False
    if any(word.pos_ == "ADP" and group.span.end <= word.i < claim.head.i for word in words):
        return False  # "must at all times obey"
    return is_one_predicate(claim) and has_given_subject(claim) and is_of_every_case(claim)


def is_of_every_case(claim: Claim) -> bool:
    """False of "In 8 cases, ...", whose opposite may hold in the others."""
    front = (word for word in claim.tokens if word.i < claim.subject.left_edge.i)
    return claim.subject.doc is not claim.sentence.doc or not any(
        word.lower_ in _OF_SOME_CASES
        or (word.like_num and word.dep_ in ("nummod", "pobj") and word.i < word.head.i)
        for word in front
    )


def _is_shielded(claim: Claim, word: Token) -> bool:
    """Whether the word lies in a clause of its own, or in the name of a given subject."""
    for above in (word, *word.ancestors):
        if above == claim.head:
            return False
        if above.dep_ == "relcl" or (above.dep_ == "advcl" and marker(above) in ("if", "when")):
            return word.dep_ != "advmod" or word.i > above.left_edge.i
        if above == claim.subject and word.dep_ == "amod":
            return above.left_edge.lower_ == "the"
    return False


def _is_near(adverb: Token) -> bool:
    return adverb.i <= adverb.head.i + 1


def is_one_predicate(claim: Claim) -> bool:
    """False of "opened and closed", and of "won, beating Ann", whose parts a change would split."""
    if any(claim.has(verb) for verb in children(claim.head, "conj", "dep", "parataxis")):
        return False
    joined = (word.nbor() for word in claim.tokens[:-1] if word.lower_ == "and")
    if any(word.i > claim.head.i and word.pos_ == "AUX" and claim.has(word) for word in joined):
        return False  # the parser often hangs a second verb on a nearer one
    commas = (word for word in claim.tokens if word.text == "," and word.i > claim.head.i)
    return all(_is_inside_a_phrase(comma) for comma in commas)


def _is_inside_a_phrase(comma: Token) -> bool:
    """The comma of a date, an address or a list of nouns."""
    following, noun = comma.nbor(), comma.head
    is_listed = noun.pos_ in ("NOUN", "PROPN") and child(noun, "conj") is not None
    return following.like_num or following.pos_ == "PROPN" or is_listed


def has_given_subject(claim: Claim) -> bool:
    subject = claim.subject
    is_named = subject.doc is not claim.sentence.doc or claim.shape == "relative"
    if is_named or subject.tag_ == "VBG":
        return True
    if subject.left_edge.lower_ in ("a", "an") and subject.nbor().lower_ == "of":
        return False  # "a quarter of the land"
    if subject.left_edge.lower_ == "any":
        return False
    counts = (w for w in (subject, *subject.lefts) if w.like_num or w.lower_ in CUES["existential"])
    return next(counts, None) is None and has_definite_subject(claim.head, generic=_is_rule(claim))


def _is_rule(claim: Claim) -> bool:
    return not any(word.tag_ == "VBD" for word in (claim.head, *claim.head.lefts))


def _is_bare(claim: Claim) -> bool:
    """Nobody denies a thing in detail: "did not lead a bold expedition that mapped 40 islands"."""
    after = [word for word in claim.tokens if word.i > claim.head.i]
    # A rule may deny a figure ("does not cost $5"); a story does not.
    if len(claim.tokens) > _MAX_WORDS or sum(map(_is_figure, after)) > _is_rule(claim):
        return False
    if any(_is_detail(claim, word) for word in after) or has_an_aim(claim):
        return False
    if any(word.dep_ == "acomp" and word.lower_.startswith(("un", "non")) for word in after):
        return False
    return not any(word.lower_ in CUES["existential"] for word in after)


def has_an_aim(claim: Claim) -> bool:
    """ "To avoid risk, we hedge" has no opposite, though "To sign in, you must register" has."""
    opening = (word for word in claim.tokens[:3] if word.tag_ == "TO")
    return next(opening, None) is not None and not any(
        word.tag_ == "MD" for word in claim.head.lefts
    )


def _is_figure(word: Token) -> bool:
    is_count = word.dep_ == "nummod" and word.head.tag_ == "NNS"
    return word.like_num and (word.ent_type_ != "DATE" or is_count)


def _is_detail(claim: Claim, word: Token) -> bool:
    if word.dep_ == "pcomp" and word.head.lower_ == "by":
        return "can" not in claim.words
    if word.dep_ == "advcl":
        return not is_finite(word)
    if word.lower_ in ("extremely", "incredibly", "highly", "so") and word.dep_ == "advmod":
        return True
    if word.dep_ == "amod" and word.lower_ in WORDS["praising"]:
        return word.head.dep_ != "attr"
    is_new = any(noun.left_edge.lower_ in ("a", "an") for noun in children(claim.head, "dobj"))
    return word.dep_ == "relcl" and (is_new or word.head.left_edge.lower_ in ("a", "an"))
