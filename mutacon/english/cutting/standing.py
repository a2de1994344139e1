"""Makes a clause stand alone, or says what it leans on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mutacon.english.agreement import Number, number_of
from mutacon.english.claim import Claim
from mutacon.english.clauses import auxiliaries, child
from mutacon.english.cutting.antecedents import PRONOUNS, antecedent, has_person_before
from mutacon.english.cutting.pieces import Piece
from mutacon.english.cutting.stretches import WORDS, RefusedError, has_any
from mutacon.english.inflection import lemmas
from mutacon.english.participants import is_name, kinds_of
from mutacon.english.phrases import is_balanced
from mutacon.english.scope import CUES, SUBJECTS

if TYPE_CHECKING:
    from spacy.tokens import Token

    from mutacon.english.passage import Passage
    from mutacon.english.sentence import Sentence

_DEMONSTRATIVES = ("this", "these", "that", "those")
_PLURAL_PRONOUNS = ("they", "them", "their", "theirs")
_COMPLEMENTS = ("dobj", "attr", "acomp", "xcomp", "oprd")
_OPEN_TAGS = ("DT", "CC", "TO", "MD", "WDT", "WP", "WRB", "PRP$", "HYPH", "-LRB-", ",", ":")


def standing_claim(passage: Passage, sentence: Sentence, piece: Piece, max_words: int) -> Claim:
    subject, naming = piece.subject, piece.naming
    if subject.lower_ in PRONOUNS and not _is_empty_it(subject):
        subject, naming = _named(passage, piece)
    words = [*piece.front, *naming, *piece.borrowed, *piece.body]
    tokens = [word for word in words if not isinstance(word, str)]
    if sum(not word.is_punct for word in tokens) > max_words:
        raise RefusedError("too_long")
    _check_whole(piece, tokens)
    _check_subject(piece)
    if sentence.text.endswith(":") and piece.body[-1].i == len(sentence.tokens) - 2:
        raise RefusedError("leads_in")  # to a list or an example, which may limit it
    parts = tuple(_parts(passage, subject, words))
    claim = Claim(passage, sentence, piece.head, subject, parts, piece.shape)
    if sentence.is_code(tokens[0]) and tokens[0].is_lower and lemmas(tokens[0].text, "VERB"):
        raise RefusedError("unclear_parse")  # a keyword such as "use" would read as an order
    if not is_balanced(claim.text) or claim.text.endswith((',".', ",”.")):
        raise RefusedError("cut_in_a_quotation")
    return claim


def _named(passage: Passage, piece: Piece) -> tuple[Token, list[Token | str]]:
    """A "he" or "she" that cannot be named may stay, if the passage has someone for it."""
    try:
        noun, name = antecedent(passage, piece.subject)
    except RefusedError:
        if piece.subject.lower_ in ("he", "she") and has_person_before(passage, piece.subject):
            return piece.subject, piece.naming
        raise
    return (noun, piece.naming) if noun in piece.front else (noun, [name])


def _is_empty_it(word: Token) -> bool:
    """The "it" of "it is hard to say" and "it is thought that"."""
    verb = word.head
    has_clause = any(child(w, "xcomp", "ccomp") is not None for w in (verb, *verb.rights))
    if word.lower_ != "it" or not has_clause:
        return False
    return child(verb, "acomp") is not None or (
        verb.lemma_ in CUES["reporting"] and word.dep_ == "nsubjpass" and bool(child(verb, "ccomp"))
    )


def _check_whole(piece: Piece, tokens: list[Token]) -> None:
    head, last = piece.head, piece.body[-1]
    if last.tag_ in _OPEN_TAGS or last.lower_ in WORDS["open_end"] or len(tokens) < 2:
        raise RefusedError("incomplete")
    is_stranded = last.dep_ == "prep" and last.head == head
    if is_stranded or last.dep_ == "neg" or (last.pos_ == "AUX" and last.i <= head.i):
        raise RefusedError("incomplete")
    is_lone = last == head and head.tag_ in ("VBZ", "VBP")
    if is_lone and head.lemma_ not in WORDS["intransitive"]:
        raise RefusedError("unclear_parse")  # the "assays" of "and urine assays"
    held = {word.i for word in tokens}
    if any(word.dep_ in _COMPLEMENTS and word.i not in held for word in head.rights):
        raise RefusedError("incomplete")
    is_placed = any(w.i > head.i and w.pos_ in ("ADP", "ADV") and w.lower_ != "of" for w in tokens)
    if head.lemma_ in ("place", "put") and not is_placed and last.i + 2 < len(last.doc):
        raise RefusedError("incomplete")
    has_lost_a_list = has_any(tokens, ("respectively",)) and not has_any(tokens, ("and",))
    is_embedded = any(word.lower_ == "how" and word.i < piece.subject.i for word in tokens)
    if _shares_a_noun(last) or _ends_inside_a_list(piece) or has_lost_a_list or is_embedded:
        raise RefusedError("incomplete")
    if any(word.dep_ == "conj" and _lost_its_and(word, held) for word in tokens if word != head):
        raise RefusedError("incomplete")
    if _has_a_second_that(tokens):
        raise RefusedError("incomplete")
    if any(word.lower_ == "between" and _lacks_second(word, held) for word in tokens):
        raise RefusedError("incomplete")
    if any(_is_elliptical(word) for word in piece.front):
        raise RefusedError("points_outside")
    if _repeats_a_title([word.lower_ for word in tokens[:8]]):
        raise RefusedError("unclear_parse")
    if any(word.text in ("•", "▪", "*", "|") for word in tokens):
        raise RefusedError("part_of_a_list")
    named = piece.naming[-1]
    has_lone_comma = piece.body[0].text == "," and not has_any(piece.body[1:], (",",))
    if has_lone_comma or (not isinstance(named, str) and named.tag_ in ("CC", "IN", "HYPH")):
        raise RefusedError("unclear_parse")
    if (
        piece.shape == "conjunct"
        and str(named) == ","
        and list(map(str, piece.naming)).count(",") == 1
    ):
        raise RefusedError("unclear_parse")
    is_unreal = has_any(auxiliaries(head), ("would", "'d", "’d"))
    if is_unreal and not has_any(tokens, CUES["conditional"]):
        raise RefusedError("hypothetical")


def _shares_a_noun(last: Token) -> bool:
    """The "fixed rate" of "fixed rate and fixed term loans", where "and" starts no clause."""
    following = [word.lower_ for word in last.doc[last.i + 1 : last.i + 3]]
    return last.i > 0 and following == ["and", last.nbor(-1).lower_]


def _ends_inside_a_list(piece: Piece) -> bool:
    """ "manage billing, export data" before ", and cancel", however the parser reads it."""
    last, ending = piece.body[-1], [word for word in piece.body[-4:] if word.i > piece.head.i]
    following = [word.lower_ for word in last.doc[last.i + 1 : last.i + 3]]
    is_item = has_any(ending, (",",)) and not has_any(ending, ("and", "or")) and not last.is_title
    return is_item and not last.like_num and following in ([",", "and"], [",", "or"])


def _has_a_second_that(tokens: list[Token]) -> bool:
    """The "and that Y" of "note that X and that Y", with the first "that" cut off."""
    first = next((word for word in tokens if word.lower_ == "that"), None)
    if first is None or first.dep_ != "mark" or not has_any(list(first.doc[: first.i]), ("that",)):
        return False
    return first.nbor(-1).lower_ in ("and", "but", "or")


def _is_elliptical(word: Token) -> bool:
    """The "do" of "If you do, ...", which stands for a verb of the sentence before."""
    is_helper = word.lemma_ in ("do", "be", "have", "not", "so") or word.tag_ == "MD"
    return is_helper and word.i < 5 and word.nbor().text == "," and word.doc[0].lower_ == "if"


def _repeats_a_title(opening: list[str]) -> bool:
    """ "Rental Income Rental income rose", where a title has lost its line break."""
    return any(opening[:size] == opening[size : 2 * size] for size in range(1, 5))


def _lacks_second(between: Token, held: set[int]) -> bool:
    later = [word for word in between.doc[between.i :] if word.i in held]
    noun = child(between, "pobj")
    return noun is not None and noun.tag_ in ("NN", "NNP") and not has_any(later, ("and", "-", "–"))


def _lost_its_and(word: Token, held: set[int]) -> bool:
    """The B of "A, B and C", with the rest of the list cut off."""
    return word.left_edge.nbor(-1).text == "," and any(
        later.dep_ == "cc" and later.i not in held for later in word.rights
    )


def _check_subject(piece: Piece) -> None:
    """ "Some", "the other" and "the first" are some of what went before."""
    subject = piece.subject
    is_headless = subject.pos_ in ("NUM", "DET", "ADJ") or subject.tag_ in ("DT", "WDT", "WP")
    is_headless |= subject.lower_ in ("more", "less", "fewer", "none", "%", "percent")
    is_share = has_any(piece.front[:2], ("of", "among")) and (
        subject.like_num or subject.text == "%"
    )
    if is_headless and not is_share and child(subject, "prep", "relcl") is None:
        raise RefusedError("unnamed_subject")
    if has_any([subject, *subject.lefts], WORDS["subject_pointer"]) or (
        subject.lower_ in ("one", "ones", "majority") and child(subject, "prep") is None
    ):
        raise RefusedError("points_outside")


def _parts(passage: Passage, subject: Token, words: list[Token | str]) -> Iterator[int | str]:
    nouns: list[Token] = []
    for word in words:
        if isinstance(word, str):
            nouns.append(subject)
            yield word
        elif word.lower_ in _DEMONSTRATIVES and word.dep_ == "det":
            yield _article(passage, word, nouns)
        elif _is_noun(word) or (word == subject and word.lower_ in ("he", "she")):
            nouns.append(word)
            yield word.i
        elif _points_outside(word, nouns):
            raise RefusedError("points_outside")
        else:
            yield word.i


def _is_noun(word: Token) -> bool:
    return word.pos_ in ("NOUN", "PROPN") and word.lower_ not in WORDS["pointer"]


def _article(passage: Passage, word: Token, nouns: list[Token]) -> int | str:
    """ "This mill" becomes "the mill", if the passage speaks of no other."""
    noun = word.head
    lemma = noun.lemma_.lower()
    is_own = lemma.removesuffix("s") in WORDS["own_text"] and word.lower_ in ("this", "these")
    if not is_own and any(earlier.lemma_.lower() == lemma for earlier in nouns):
        return word.i
    is_topic = noun.dep_ in SUBJECTS and passage.index(noun) == 0
    is_sole = (is_topic or passage.lemmas[lemma] <= 2) and lemma not in WORDS["vague_noun"]
    if word.lower_ in ("that", "those") and (nouns or noun.dep_ not in SUBJECTS):
        raise RefusedError("points_outside")
    is_part = word.i > 0 and word.nbor(-1).lower_ == "of" and word.lower_ in ("these", "those")
    is_part |= noun.nbor().lower_ == "of" and not is_own  # "this version of the code"
    if noun.pos_ not in ("NOUN", "PROPN") or not (is_own or (is_sole and not is_part)):
        raise RefusedError("points_outside")
    return "the"


def _has_plural_subject(pronoun: Token, plurals: list[Token]) -> bool:
    is_near = not any(above.dep_ in ("relcl", "advcl", "ccomp") for above in pronoun.ancestors)
    return is_near and any(noun.dep_ in SUBJECTS for noun in plurals)


def _points_outside(word: Token, nouns: list[Token]) -> bool:
    """`nouns` are those that precede the word in the claim."""
    text = word.lower_
    if text in _PLURAL_PRONOUNS:
        plurals = [noun for noun in nouns if number_of(noun) is Number.PLURAL]
        # "Doctors should talk to them" is not about the doctors.
        return len(plurals) < (2 if text == "them" and _has_plural_subject(word, plurals) else 1)
    if text in ("it", "its"):
        things = [n for n in nouns if n.tag_ in ("NN", "NNP") and "human" not in kinds_of(n)]
        things = [n for n in things if n.dep_ in SUBJECTS or n.n_lefts or n.pos_ == "PROPN"]
        is_object = word.dep_ in ("dobj", "pobj")  # "the mill sold it" is not about the mill
        verb = word.head.head if word.dep_ == "pobj" else word.head
        verbs = (verb, *verb.conjuncts) if is_object else ()
        things = [n for n in things if n.dep_ != "compound" and n.head not in verbs]
        if is_object:  # nor "in the chapter, we discuss it" about the chapter
            things = [n for n in things if n.dep_ != "pobj" or n.head.i > 0]
        return not things and not _is_empty_it(word)
    if text in ("he", "she", "his", "her", "him"):
        people = [
            n for n in nouns if n.dep_ != "compound" and (is_name(n) or "person" in kinds_of(n))
        ]
        return len(people) < (2 if word.dep_ in ("dobj", "pobj", "dative") else 1)
    if text in _DEMONSTRATIVES:
        is_pronoun = word.tag_ == "DT" and word.dep_ != "mark" and word.head.dep_ != "relcl"
        return is_pronoun and (not word.n_rights or (not nouns and child(word, "relcl") is None))
    following = word.doc[word.i + 1 : word.i + 2].text
    if text == "however":
        return word.head.pos_ not in ("ADJ", "ADV")
    if text == "instead":
        return following != "of"
    if text == "such":
        return following != "as" and not any(w.lower_ in ("as", "that") for w in word.doc[word.i :])
    if text in WORDS["place_pointer"]:
        is_free = word.dep_ not in ("expl", "mark", "amod") and not word.n_rights
        return (
            is_free
            and following not in ("of", "than", "that")
            and word.head.pos_ not in ("ADJ", "NUM")
        )
    if text == "same":
        is_mutual = any(noun.dep_ in SUBJECTS and noun.tag_ == "NNS" for noun in nouns)
        return not is_mutual and not has_any(list(word.doc[word.i :]), ("as",))
    return text in WORDS["pointer"] and word.dep_ != "prep"
