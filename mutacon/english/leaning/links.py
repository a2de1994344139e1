"""Parts of a sentence that its grammar ties to a claim: causes, results, foils and asides."""

from __future__ import annotations

from collections.abc import Iterator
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


def links(sentence: Sentence, word: Token, edited: list[Token]) -> Found:
    """What leans on the claim that `word` makes, the clearest first."""
    own = {token.i for token in edited}
    path = [word, *word.ancestors]
    above = {token.i for token in path}
    others = [token for token in sentence.tokens if token.i not in own]
    yield from _linking_words(sentence, word, others, above)
    yield from _grounds(path)
    for token in others:
        if token.i not in above and (reason := _attachment(token, word, above)):
            yield reason, token


def _linking_words(sentence: Sentence, word: Token, others: list[Token], above: set[int]) -> Found:
    for token in others:
        reason = _link(sentence, token, word)
        if reason is not None and not _is_walled_off(token, above):
            yield reason, token


def _link(sentence: Sentence, token: Token, word: Token) -> Reason | None:
    index, text = token.i, token.lower_
    if index == sentence.first_word and text in _CUES["opener"]:
        return None
    pair = " ".join(sentence.words[index : index + 2])
    if text in _CUES["cause"] or pair in _CUES["cause_phrase"] or text in _CUES["comment"]:
        return CAUSE
    if token.lemma_ in _CUES["causing"] and token.pos_ == "VERB":
        return CAUSE
    if text in _CUES["contrast"] or pair == "rather than" or (text, token.dep_) == ("yet", "cc"):
        is_only_opener = text == "however" and token.head.dep_ == "ROOT" and index < token.head.i
        return None if is_only_opener else CONTRAST
    if text == "so" and token.head.pos_ != "DET" and pair != "so far":
        return CONSEQUENCE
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
    """Whether the word lies in a clause that picks out some other thing."""
    return any(
        head.dep_ in ("relcl", "acl") and head.head.i not in above and head.i not in above
        for head in token.ancestors
    )


def _grounds(path: list[Token]) -> Found:
    """Where the edited word is itself in the part that the main claim is built on."""
    for step in path:
        is_participle = step.dep_ == "acl" and step.tag_ == "VBG"
        is_opening = step.dep_ == "prep" and step.i < step.head.i and step.head.pos_ in _VERBS
        is_scene = is_opening and step != path[0]
        if step.dep_ in ("advcl", "pcomp", "csubj") or is_participle or is_scene:
            yield GROUNDS, step
        elif step.dep_ == "conj" and step.pos_ in _VERBS and not _is_neutral(step.head):
            yield CONJUNCT, step.head
        elif step.dep_ == "ccomp" and step.i < step.head.i and not _is_neutral(step.head):
            yield CONSEQUENCE, step.head


def _attachment(token: Token, word: Token, above: set[int]) -> Reason | None:
    """Why the phrase that `token` heads leans on the claim; None if it does not."""
    role, is_on_claim = token.dep_, token.head.i in above
    if role == "advcl" and not _is_walled_off(token, above):
        return _adverbial_clause(token)
    if role == "conj" and token.pos_ in (*_VERBS, "ADJ"):
        is_joined = is_on_claim or token.head.head.i in above
        return CONJUNCT if is_joined and not _is_neutral(token) else None
    if role == "parataxis" or (role == "ccomp" and token.i < token.head.i):
        return None if _is_neutral(token) else CONSEQUENCE
    if role == "prep" and is_on_claim and _gives_means(token):
        return CAUSE
    if role not in _ASIDES:
        return None
    is_opening = is_on_claim and token.i < token.head.i and token.head.pos_ in _VERBS
    if is_set_off(token) or (is_opening and role != "advmod"):
        if _only_identifies(token):
            return None
        return CONSEQUENCE if role == "relcl" and token.i > word.i else APPOSITION
    is_own_clause = role in ("relcl", "acl") and word.dep_ == "amod" and token.head == word.head
    return CONSEQUENCE if is_own_clause and not _only_identifies(token) else None


def _adverbial_clause(clause: Token) -> Reason | None:
    opener = marker(clause)
    if opener in _CUES["case"] or (not opener and _only_identifies(clause)):
        return None
    if opener == "while":
        return CONTRAST
    is_purpose = any(left.tag_ == "TO" for left in clause.lefts)
    return CAUSE if opener or is_purpose or clause.i < clause.head.i else CONSEQUENCE


def _gives_means(preposition: Token) -> bool:
    """True of "by cutting costs", "after a scandal" and "with prices rising"."""
    if preposition.lower_ not in _CUES["means"]:
        return False
    if child(preposition, "pcomp") is not None:
        return True
    noun = child(preposition, "pobj")
    if noun is None or is_time(noun) or noun.like_num:
        return False
    is_opening = preposition.i < preposition.head.i
    return is_opening or preposition.lower_ not in ("by", "through", "via", "upon", "with")


def _is_neutral(verb: Token) -> bool:
    """True of "was born in Ely" and ", she said"."""
    return verb.pos_ == "VERB" and verb.lemma_ in _CUES["neutral"]


def _only_identifies(head: Token) -> bool:
    """Whether the phrase only names, dates or places, and has no word that judges or counts."""
    for word in head.subtree:
        if word.ent_type_ in ("DATE", "TIME", "NORP") or word.is_title or word.is_upper:
            continue
        if word.pos_ == "VERB" and not _is_neutral(word):
            return False
        if word.lemma_ in _CUES["measured"] or word.lemma_ in _CUES["scale_worth"]:
            return False
        if word.tag_ in ("JJS", "RBS") or word.ent_type_ in ("MONEY", "PERCENT"):
            return False
        if word.lemma_ in _CUES["scale_contest"] or word.dep_ == "acomp":
            return False
    return True
