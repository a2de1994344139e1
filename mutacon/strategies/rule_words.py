"""The uses of `modality_shift` that reverse a duty, a permission, a promise or a right."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mutacon.english import norms, polarity
from mutacon.english.agreement import Number, number_of
from mutacon.english.clauses import (
    FINITE_TAGS,
    auxiliaries,
    child,
    children,
    finite_verb,
    marker,
    subject_of,
)
from mutacon.english.contractions import apostrophe, is_clitic, with_negation
from mutacon.english.inflection import inflect
from mutacon.english.leaning.links import CAUSE
from mutacon.english.refusals import Reason
from mutacon.english.spelling import indefinite_article
from mutacon.strategies.negation import with_negative, without_negative
from mutacon.strategies.rule_guards import rule_change

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from mutacon.english.sentence import Sentence
    from mutacon.records import Edit

_GUESS = Reason("no_duty", "makes a guess or an admission, and lays down no duty")
_PRESENT_OF_BE = {Number.SINGULAR: "is", Number.PLURAL: "are", Number.FIRST_PERSON: "am"}
_DUTIES = ("must", "should", "shall", "have", "has", "need", "needs", "had")


def modal(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "must" into "must not", "cannot" into "can", or "may" into "is forbidden to"."""
    word, verb = words[0], words[0].head
    if word.tag_ != "MD" or word.dep_ != "aux":
        return []
    following = [later for later in sentence.doc[words.end : words.end + 2] if later.pos_ != "ADV"]
    if not following or following[0].tag_ != "VB":
        return []
    is_perfect = following[0].lower_ == "have" and following[0].dep_ == "aux"
    if (is_perfect and opposite != "cannot") or (word.lower_ in _DUTIES and norms.is_guess(verb)):
        return sentence.no_edits(word, _GUESS)
    if opposite.startswith("be "):
        subject = subject_of(verb)
        if subject is None or subject.tag_ == "NNPS":
            return []  # "Users" are many, and "General Motors" is one
        opposite = _PRESENT_OF_BE[number_of(subject)] + opposite.removeprefix("be")
    if is_clitic(word):
        opposite = f" won{apostrophe(word.text)}t" if opposite == "will not" else f" {opposite}"
    return rule_change(sentence, verb, words, [sentence.replace(words, opposite)])


def auxiliary(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "has to pay" into "need not pay", and "tend to be" into "tend not to be"."""
    verb = words[0]
    act = child(verb, "xcomp")
    if verb.pos_ != "VERB" or verb.tag_ not in FINITE_TAGS or act is None or auxiliaries(verb):
        return []
    is_topic = act.lemma_ == "do" and sentence.words[act.i + 1 : act.i + 2] == ["with"]
    if verb.lower_ in _DUTIES and (is_topic or norms.is_guess(act)):
        return sentence.no_edits(verb, _GUESS)
    return rule_change(sentence, verb, words, [sentence.replace(words, opposite)])


def right(sentence: Sentence, words: Span, negative: str) -> list[Edit]:
    """Turns "is liable" into "is not liable", and "applies" into "does not apply"."""
    verb = words[0]
    finite = finite_verb(verb)
    heads = (verb, *children(verb, "acomp"))
    start = (subject_of(verb) or verb).i
    adverbs = [word for head in heads for word in children(head, "advmod") if word.i > start]
    also = [word for word in adverbs if word.lower_ in norms.CUES["giving_way"]][:1]
    plain = [word for word in adverbs if word.lower_ in norms.CUES["plain_adverb"]]
    if finite is None or finite.tag_ == "MD" or child(verb, "neg") or child(verb, "conj"):
        return []
    if polarity.has_adverb(verb, also if finite == verb else also + plain):
        return sentence.no_edits(verb, polarity.ADVERB)
    if _is_explained(sentence, verb):
        return sentence.no_edits(verb, CAUSE)
    edits = with_negative(sentence, verb, negative)
    if also and edits:
        is_inserted = not edits[0].old and also[0].i == finite.i + 1
        edits = (
            [sentence.replace(also[0], negative)]
            if is_inserted
            else [*edits, sentence.delete(also[0])]
        )
    return rule_change(sentence, verb, also, edits)


def _is_explained(sentence: Sentence, verb: Token) -> bool:
    """A duty may be denied with its purpose and means, but a plain fact is borne out by them."""
    if _states_right(verb) or verb.lemma_ in norms.CUES["presenting"]:
        return False
    has_purpose = any(
        word.dep_ == "advcl" and child(word, "aux") and not marker(word) for word in verb.lefts
    )
    has_means = any(word.lower_ == "by" and child(word, "pcomp") for word in verb.subtree)
    return has_purpose or has_means or norms.has_phrase(sentence, "explaining")


def denial(sentence: Sentence, words: Span, _: str) -> list[Edit]:
    """Turns "is not liable" into "is liable", and "does not apply" into "applies"."""
    verb = words[0]
    finite, negative = finite_verb(verb), child(verb, "neg")
    if finite is None or negative is None or negative not in with_negation(finite):
        return []
    edits = without_negative(sentence, negative)
    # A right may hold in "any" case, but "do not sell any data" is denied by "sell some data".
    sweeping = [word for word in sentence.tokens[verb.i :] if word.lower_ == "any"]
    if sweeping and edits and not _states_right(verb):
        if len(sweeping) > 1 or sweeping[0].i != verb.i + 1:
            return sentence.no_edits(verb, polarity.NEGATIVE)
        is_one = sweeping[0].head.lower_ in norms.CUES["countable"]
        article = indefinite_article(sweeping[0].nbor().text)
        edits.append(sentence.replace(sweeping[0], article if is_one else "some"))
    return rule_change(sentence, verb, [negative], edits)


def _states_right(verb: Token) -> bool:
    return (child(verb, "acomp") or verb).lower_ in norms.CUES["answerable"]


def enabling(sentence: Sentence, words: Span, opposite: str) -> list[Edit]:
    """Turns "lets you edit" into "prevents you from editing", and back with "allow"."""
    verb = words[0]
    act = _enabled_act(verb)
    if act is None or child(act, "conj", "neg") or child(verb, "neg", "auxpass"):
        return []
    opener = act.nbor(-1)
    start = opener if opener.lower_ in ("to", "from") else act
    if start.i == verb.i + 1 or opener.pos_ in ("ADV", "AUX") or start.i - verb.i > 6:
        return []
    is_freed = opener.lower_ == "from"
    base = polarity.base_form(act)
    if base is None or base in ("be", "know", "have", "get"):
        return []
    new = f"to {base}" if is_freed else f"from {inflect(base, 'VBG')}"
    edits = [
        sentence.replace_word(verb, inflect(opposite, verb.tag_)),
        sentence.replace(sentence.doc[start.i : act.i + 1], new),
    ]
    return rule_change(sentence, verb, [verb], edits)


def _enabled_act(verb: Token) -> Token | None:
    act = child(verb, "ccomp", "xcomp")
    if act is not None:
        return act if act.tag_ in ("VB", "VBP") and act.i > verb.i else None
    source = next((word for word in verb.rights if word.lower_ == "from"), None)
    act = None if source is None else child(source, "pcomp")
    return act if act is not None and act.tag_ == "VBG" else None
