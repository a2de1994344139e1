"""Finds noun phrases that can be moved whole."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from mutacon.english.clauses import child
from mutacon.english.leaning.echoes import P_VALUE
from mutacon.english.participants import is_name, is_time
from mutacon.english.phrases import is_balanced, whole_phrase
from mutacon.english.scope import SUBJECTS
from mutacon.english.sentence import Protection, Sentence

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


MAX_PHRASE_TOKENS = 16
_QUANTIFIERS = frozenset(
    {"no", "any", "each", "every", "either", "neither", "which", "whose", "what", "only", "even"}
)
# What may come right after a phrase that is complete.
_FOLLOWERS = ("ADP", "SCONJ", "ADV", "PART", "CCONJ", "DET", "PRON", "SPACE", "AUX")


class Phrase(NamedTuple):
    head: Token
    span: Span

    @property
    def is_pronoun(self) -> bool:
        return len(self.span) == 1 and self.head.pos_ == "PRON"

    @property
    def has_aside(self) -> bool:
        """Whether it ends inside a comma that must be closed: "Ann, a lawyer"."""
        depth, commas = 0, []
        for token in self.span.doc[self.head.i : self.span.end]:
            depth += (token.text == "(") - (token.text == ")")
            if token.text == "," and not depth:
                commas.append(token)
        return bool(commas) and (child(self.head, "cc", "conj") is None or self._is_place_list())

    @property
    def is_bare_name(self) -> bool:
        """A name and nothing else: "Ely" or "the United States", not "the city of Ely"."""
        words = self.span[1:] if self.span[0].lower_ == "the" else self.span
        return is_name(self.head) and all(w.text[0].isupper() or w.text == "-" for w in words)

    def is_apart_from(self, other: Phrase) -> bool:
        return self.span.end <= other.span.start or other.span.end <= self.span.start

    def _is_place_list(self) -> bool:
        return not any(token.dep_ == "cc" for token in self.span)


def movable_phrase(
    sentence: Sentence, head: Token, *, stop_at_comma: bool = False
) -> Phrase | None:
    """The phrase under `head`, or None if the parse and the word order do not agree on it.

    After a verb, a phrase stops before "in 1990" or "at home": the parser hangs those on the
    nearest noun, but they belong to the clause.
    """
    is_stand_in = head.lower_ == "one" and child(head, "det") is not None  # the old one
    if head.pos_ not in ("NOUN", "PROPN", "PRON") and not is_stand_in:
        return None
    span = whole_phrase(head)
    if span is None:
        return None
    is_subject = head.dep_ in SUBJECTS
    if not is_subject:
        span = _without_adverbials(head, span, stop_at_comma)
    if span is None or len(span) > MAX_PHRASE_TOKENS or not _is_sound(sentence, head, span):
        return None
    if not is_subject and not stop_at_comma and not ends_cleanly(span):
        return None
    return Phrase(head, span)


def chunk_after(sentence: Sentence, opener: Token) -> Phrase | None:
    """The plain noun phrase after a preposition, read from word order where the parse fails."""
    tokens = sentence.tokens
    start = end = opener.i + 1
    head = None
    while end < len(tokens):
        word = tokens[end]
        is_after_noun = head is not None and tokens[end - 1].pos_ in ("NOUN", "PROPN")
        if word.pos_ in ("NOUN", "PROPN") and not (is_after_noun and is_time(word)):
            head = head if "of" in sentence.words[start:end] else word
        elif word.pos_ in ("DET", "PRON", "ADJ", "NUM") or word.dep_ == "amod":
            if is_after_noun or word.tag_ in ("PRP", "WDT", "WP"):
                break
        elif word.lower_ != "of" and word.tag_ not in ("HYPH", "POS"):
            break
        end += 1
    span = sentence.doc[start:end]
    if head is None or span[-1].pos_ not in ("NOUN", "PROPN") or len(span) > MAX_PHRASE_TOKENS:
        return None
    return Phrase(head, span) if _is_sound(sentence, head, span) else None


def _without_adverbials(head: Token, span: Span, stop_at_comma: bool) -> Span | None:
    doc = head.doc
    depth = 0
    for token in doc[head.i + 1 : span.end]:
        if token.text == "(" and _opens_a_test(token):
            return doc[span.start : token.i]
        depth += (token.text == "(") - (token.text == ")")
        if depth:
            continue
        if token.text == "," and stop_at_comma:
            return doc[span.start : token.i]
        if token.pos_ in ("VERB", "AUX") or token.tag_ in ("WDT", "WP", "WRB"):
            # The end of a clause is only certain at the end of the sentence.
            is_last = len(doc) - span.end <= 1
            is_relative = any(word.dep_ == "relcl" for word in head.rights)
            return span if is_last and is_relative and token.tag_ != "VB" else None
        if token.dep_ in ("prep", "npadvmod", "advmod") and not _belongs_to_noun(token):
            if any(
                word.i > token.i and not word.is_punct and word.dep_ != "prep"
                for word in head.rights
            ):
                return None
            return doc[span.start : token.i - (token.nbor(-1).text == ",")]
    return span


def _opens_a_test(bracket: Token) -> bool:
    """True in "(p = 0.02)", which belongs to the whole claim."""
    return P_VALUE.match(bracket.doc[bracket.i + 1 : bracket.i + 5].text) is not None


def _belongs_to_noun(preposition: Token) -> bool:
    if preposition.lower_ == "of" or preposition.ent_iob_ == "I":
        return True
    noun, owner = child(preposition, "pobj"), preposition.head
    if noun is None or is_time(noun) or noun.like_num or preposition.nbor(-1).text == ",":
        return False
    if owner.pos_ != "NOUN":
        return False
    if preposition.lower_ in ("in", "at", "from") and is_name(noun):
        return True
    return preposition.lower_ in ("in", "between", "among", "against", "over", "about", "on", "for")


def _is_sound(sentence: Sentence, head: Token, span: Span) -> bool:
    doc = sentence.doc
    if not is_balanced(span.text) or span[-1].pos_ in ("ADP", "CCONJ", "DET", "PART"):
        return False
    if span[-1].lower_ == "such":
        return False  # its "as ..." was hung elsewhere
    # It must not cut through a name or a hyphenated word.
    if span.start > sentence.first_word and not doc[span.start - 1].whitespace_:
        return False
    if span.end < len(doc):
        following = doc[span.end]
        if not span[-1].whitespace_ and following.text not in ".,;:!)":
            return False
        if following.is_title and span[-1].is_title and not is_time(following):
            return False
    elif span[-1].text.endswith("."):
        return False  # "Inc." holds the sentence's full stop
    if span[0].ent_iob_ == "I" or span[0].pos_ in ("ADP", "CCONJ", "SCONJ", "ADV", "AUX"):
        return False
    if any(token.text in (",", "(") for token in doc[span.start : head.i]):
        return False
    if sentence.protection(head) & Protection.QUOTATION and span[0].text not in '"“':
        return False
    return not any(
        token.lower_ in _QUANTIFIERS
        or token.lower_ in ("or", ";", ":", "—", "–", "--", "including")
        for token in span
        if token.whitespace_ or token.i == span.end - 1
    )


def ends_cleanly(span: Span) -> bool:
    """Whether nothing that belongs to the phrase is left after it, such as an apposition."""
    rest = span.doc[span.end : span.end + 4]
    if not len(rest) or rest[0].text in ".;!)":
        return True
    first = rest[0]
    if first.text == "(":
        return _opens_a_test(first)
    if first.text == "," or first.pos_ == "CCONJ":
        return _opens_clause(first)
    if first.lower_ in ("of", "like", "such", "where") or first.tag_ in ("WDT", "WP", "WP$", "POS"):
        return False
    if first.lower_.endswith(("self", "selves")) or first.lower_ == "alone":
        return False
    if first.pos_ == "ADV" and rest[1:2].text == "of":
        return False  # the rivers | north of here
    if first.shape_ in ("d–d", "dd–d", "dd–dd"):
        return True  # a score
    return first.pos_ in _FOLLOWERS or first.ent_type_ in ("DATE", "TIME", "CARDINAL", "MONEY")


def _opens_clause(joiner: Token) -> bool:
    """Whether a comma or "and" is followed by a new clause or an adverbial."""
    rest = [token for token in joiner.doc[joiner.i : joiner.i + 12] if token.text != ","]
    if rest and rest[0].pos_ == "CCONJ":
        rest = rest[1:]
    if not rest:
        return False
    word = rest[0]
    if word.tag_ in ("WDT", "WP", "WP$", "WRB", "VBN") and word.nbor(-1).pos_ != "CCONJ":
        return False
    if word.lower_ in ("though", "however", "too", "so", "then", "thus", "thereby"):
        return True
    if word.lower_ in ("such", "including", "especially", "particularly", "now", "of", "like"):
        return False
    if word.pos_ in ("VERB", "AUX", "SCONJ", "ADP"):
        return True
    if word.pos_ == "ADV":
        return word.head.pos_ in ("VERB", "AUX") and word.head.dep_ not in ("acl", "relcl")
    return any(token.dep_ in SUBJECTS and token.left_edge.i == word.i for token in rest)


def subject_phrase(sentence: Sentence, subject: Token) -> Phrase | None:
    """The subject's phrase, if only auxiliaries and adverbs stand between it and its verb."""
    if subject.dep_ not in SUBJECTS or subject.i > subject.head.i:
        return None
    phrase = movable_phrase(sentence, subject)
    if phrase is None:
        return None
    doc, start = sentence.doc, phrase.span.start
    between = doc[phrase.span.end : subject.head.i]
    if any(token.pos_ not in ("AUX", "ADV", "PART") and token.text != "," for token in between):
        return None
    if any(token.lower_ in ("both", "all", "each") for token in between):
        return None
    # A stray noun or adjective before it is a part that the parser hung elsewhere.
    before = doc[start - 1] if start > sentence.first_word else None
    if before is not None and before.dep_ == "mark":
        return phrase
    if before is not None and before.pos_ in ("PROPN", "ADJ", "DET", "NOUN", "ADP"):
        return phrase if before.ent_type_ in ("DATE", "TIME") else None
    return phrase
