"""Parts of a sentence that its grammar ties to a claim: causes, results, foils and asides."""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntEnum
from typing import TYPE_CHECKING

from mutacon.english.clauses import child, is_set_off, marker
from mutacon.english.participants import is_time
from mutacon.english.refusals import Reason
from mutacon.english.wordlists import word_lists

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.sentence import Sentence

    Found = Iterator[tuple[Reason, Token]]

CAUSE = Reason("leaning_cause", "comes with a cause, a means or a purpose")
CONSEQUENCE = Reason("leaning_consequence", "has a consequence or an elaboration")
CONTRAST = Reason("leaning_contrast", "is one side of a contrast")
CONJUNCT = Reason("leaning_conjunct", "is joined to a second claim")
APPOSITION = Reason("leaning_apposition", "is borne out by an apposition or an aside")
EXAMPLES = Reason("leaning_examples", "is followed by examples")
GROUNDS = Reason("leaning_grounds", "gives the grounds for the main claim")

_CUES = word_lists("leaning")
_BREAKS = (";", ":", "—", "–", "--", "-")
_VERBS = ("VERB", "AUX")
_ASIDES = ("relcl", "acl", "appos", "npadvmod", "amod", "dep", "prep", "advmod", "attr", "acomp")


class Weight(IntEnum):
    """How much of the sentence's argument an edit turns round. The more, the more can lean."""

    DETAIL = 0  # a side, a date or a kind: "on the north bank"
    MODIFIER = 1  # "sailed in a small boat"
    QUALITY = 2  # "is small", "is a major port", or who does what to whom
    EVENT = 3  # whether it happened at all: "won", "never", "no passengers"


def links(sentence: Sentence, word: Token, edited: list[Token], weight: Weight) -> Found:
    """What leans on the claim that `word` makes, the clearest first."""
    own = {token.i for token in edited}
    paths = [{token.i, *(head.i for head in token.ancestors)} for token in edited]
    above = set.union(*paths)
    path = [token for token in (word, *word.ancestors) if all(token.i in one for one in paths)]
    others = [token for token in sentence.tokens if token.i not in own]
    for token in others:
        reason = _link(sentence, token, word, weight)
        if reason is not None and not _is_walled_off(token, above):
            yield reason, token
    yield from _grounds(word, path, weight)
    yield from _told_of_its_noun(word)
    if weight > Weight.MODIFIER:
        for token in others:
            if token.i not in above and (reason := _attachment(token, word, above, weight)):
                yield reason, token
        yield from _sequels(sentence.tokens[max(own) + 1 :], above, weight)


def _told_of_its_noun(word: Token) -> Found:
    """What else is said of the thing that an adjective describes: "a huge blast that shook Ely"."""
    adjective = word.head if word.dep_ == "advmod" else word
    for clause in adjective.head.subtree if adjective.dep_ == "amod" else ():
        # "held in Ely" and "developed by Ann" only say which thing it is.
        is_told = clause.dep_ in ("relcl", "acl") and clause.tag_ != "VBN" and clause.i > word.i
        is_near = clause.head == adjective.head or word.lemma_ in _CUES["scale_worth"]
        if is_told and is_near and _tells_of_an_act(clause):
            yield CONSEQUENCE, clause


def _sequels(rest: list[Token], above: set[int], weight: Weight) -> Found:
    """The same ties read from word order, as the parser often hangs them on the wrong word."""
    is_after_comma = False
    for token in rest:
        is_after_comma |= token.text == ","
        if is_after_comma and _grades(token):
            yield APPOSITION, token
        is_second_verb = token.tag_ in ("VBD", "VBZ") and token.nbor(-1).lower_ in ("and", "then")
        is_act = is_second_verb and token.pos_ == "VERB" and not _is_neutral(token)
        if is_act and weight is Weight.EVENT and not _is_walled_off(token, above):
            yield CONJUNCT, token


def _link(sentence: Sentence, token: Token, word: Token, weight: Weight) -> Reason | None:
    """The tie that this word spells out."""
    index, text = token.i, token.lower_
    if index == sentence.first_word and text in _CUES["opener"]:
        return None
    pair = " ".join(sentence.words[index : index + 2])
    if text in _CUES["cause"] or pair in _CUES["cause_phrase"] or text in _CUES["comment"]:
        return CAUSE
    if token.lemma_ in _CUES["causing"] and token.pos_ == "VERB":
        return CAUSE
    if text in _CUES["contrast"] or (text, token.dep_) == ("yet", "cc"):
        is_only_opener = text == "however" and token.head.dep_ == "ROOT" and index < token.head.i
        return None if is_only_opener else CONTRAST
    if text == "so" and pair != "so far":
        return CONSEQUENCE
    if weight is Weight.MODIFIER:
        return None
    if text in ("even", "except") or pair == "rather than":
        return CONTRAST
    if index > word.i and (text in _CUES["example"] or pair in ("such as", "for example")):
        return EXAMPLES
    is_break = text in _BREAKS and bool(token.whitespace_ or text == "—")
    return CONSEQUENCE if is_break and not _ends_label(sentence, token) else None


def _ends_label(sentence: Sentence, mark: Token) -> bool:
    """True of the colon of "Results: ...", and of a mark inside brackets or a word."""
    before = sentence.tokens[: mark.i]
    if mark.text in "-–" and before and not before[-1].whitespace_:
        return True
    is_bracketed = sentence.text.count("(", 0, mark.idx) > sentence.text.count(")", 0, mark.idx)
    return is_bracketed or (mark.text == ":" and all(w.pos_ not in _VERBS for w in before))


def _is_walled_off(token: Token, above: set[int]) -> bool:
    """Whether the word lies in a clause about some other thing."""
    return any(
        head.dep_ in ("relcl", "acl") and head.head.i not in above and head.i not in above
        for head in token.ancestors
    )


def _grounds(word: Token, path: list[Token], weight: Weight) -> Found:
    """Where the edited word is itself in the part that the main claim is built on."""
    is_judged = weight > Weight.MODIFIER or word.lemma_ in _CUES["judging"]
    for step in path if is_judged else ():
        is_participle = step.dep_ == "acl" and step.tag_ == "VBG"
        is_opening = step.dep_ == "prep" and step.i < step.head.i and step.head.pos_ in _VERBS
        is_scene = is_opening and step != word
        if step.dep_ in ("advcl", "pcomp", "csubj") or is_participle or is_scene:
            yield GROUNDS, step
        elif weight is Weight.MODIFIER or _is_neutral(step.head):
            continue
        elif step.dep_ == "conj" and step.pos_ in _VERBS:
            yield CONJUNCT, step.head
        elif step.dep_ == "ccomp" and step.i < step.head.i:
            yield CONSEQUENCE, step.head


def _attachment(token: Token, word: Token, above: set[int], weight: Weight) -> Reason | None:
    """Why the phrase that `token` heads leans on the claim; None if it does not."""
    role, is_on_claim = token.dep_, token.head.i in above
    if role == "advcl" and not _is_walled_off(token, above):
        return _adverbial_clause(token, weight)
    if role == "conj" and token.pos_ in (*_VERBS, "ADJ"):
        is_joined = is_on_claim or (token.pos_ == "ADJ" and token.head.head.i in above)
        return CONJUNCT if is_joined and not _is_neutral(token) else None
    if role == "parataxis" or (role == "ccomp" and token.i < token.head.i):
        return None if _is_neutral(token) else CONSEQUENCE
    if role == "prep" and is_on_claim and _gives_means(token, weight):
        return CAUSE
    is_own_clause = role == "relcl" and word.dep_ == "amod" and token.head == word.head
    if role not in _ASIDES or not (is_own_clause or is_set_off(token)):
        return None
    if _judges(token):
        return APPOSITION
    # What comes after an event takes it for granted: ", where she met Ann".
    is_sequel = token.i > word.i and (weight is Weight.EVENT or role not in ("relcl", "acl"))
    return CONSEQUENCE if is_sequel and _tells_of_an_act(token) else None


def _adverbial_clause(clause: Token, weight: Weight) -> Reason | None:
    opener = marker(clause)
    if clause.i == 0 and clause.nbor().text == ",":
        return CAUSE  # "Undaunted, she began again"
    if opener in _CUES["case"] or not (opener or _judges(clause) or _tells_of_an_act(clause)):
        return None
    if opener == "while":
        return CONTRAST
    if opener in _CUES["occasion"] or any(left.tag_ == "TO" for left in clause.lefts):
        return CAUSE if weight is Weight.EVENT or _judges(clause) else None
    return CAUSE if opener or clause.i < clause.head.i else CONSEQUENCE


def _gives_means(preposition: Token, weight: Weight) -> bool:
    """True of "by cutting costs", "after a scandal" and "With prices so high, ..."."""
    word, is_opening = preposition.lower_, preposition.i < preposition.head.i
    if word not in _CUES["means"]:
        return is_opening and _judges(preposition)
    if child(preposition, "pcomp") is not None:
        return True
    noun = child(preposition, "pobj")
    if noun is None or is_time(noun) or noun.like_num:
        return False
    return is_opening or (weight is Weight.EVENT and word in ("after", "following", "amid"))


def _is_neutral(verb: Token) -> bool:
    """True of "was born in Ely" and ", she said"."""
    return verb.pos_ == "VERB" and verb.lemma_ in _CUES["neutral"]


def _tells_of_an_act(head: Token) -> bool:
    return any(
        word.pos_ == "VERB" and word.dep_ != "amod" and not _is_neutral(word)
        for word in head.subtree
    )


def _judges(head: Token) -> bool:
    """Whether the phrase grades or counts. One that only names, dates or places takes no side."""
    return any(
        _grades(word) or word.dep_ == "acomp" or word.ent_type_ in ("MONEY", "PERCENT")
        for word in head.subtree
    )


def _grades(word: Token) -> bool:
    is_label = word.ent_type_ in ("DATE", "TIME") or (word.is_title and word.pos_ == "PROPN")
    return not is_label and (word.lemma_ in _CUES["judging"] or word.tag_ == "JJS")
