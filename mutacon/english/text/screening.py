"""Says why a piece of text is no English sentence. In doubt it passes."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from mutacon.english.text.verbs import CONTRACTION, is_whole_clause, may_have_verb, states_something
from mutacon.english.text.words import (
    AUXILIARIES,
    DANGLING,
    DETERMINERS,
    FOREIGN_WORDS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    PRONOUNS,
    SUBJECTS,
    WORD,
    dictionary,
    looks_inflected,
    word_set,
)

# Control characters, lost characters, and UTF-8 that was once read as Windows-1252.
_GARBLED = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffd\ud800-\udfff]|[ÃÂ][\xa0-\xbf]|â€")
_CODE_SIGN = re.compile(r"[{}<>=;_|\\`#*/]|\w\(|--")
_CODE_START = re.compile(
    r"(def|class|function|fn|func) \w+ ?[(:{]|import [\w.]+( as \w+|(, [\w.]+)*);?$"
    r"|from [\w.]+ import |#include|#!|```|\$ [a-z]|>>> |//|/\*|\|.*\|$"
    r"|(SELECT .* FROM|INSERT INTO|CREATE TABLE|DELETE FROM|UPDATE \w+ SET) "
    r"|(sudo|pip|npm|git|apt-get|docker) [a-z-]+ (\S*[^.]$|-)|((raise|return|new) )?[\w.]+\(.*\);?$"
    r"|(assert|return|yield|if|elif|while) .*\b(None|True|False)\b[^.]*$"
    r"|.*; (do|then) .*; (done|fi)$"
    r"|(if|elif|for|while|with|except) .*(\(.*|\w+ in \w+):$|return \w+\.\w+$"
)
_MARKUP = re.compile(r"</\w+>|<\w+ [\w-]+=|<(br|hr) ?/?>|^\s*[{\[]+\s*\"")
# A template's gap or a TeX formula, which is not what a reader sees.
_UNRENDERED = re.compile(
    r"\{\{[^{}]{1,200}\}\}|\{%[^{}]{1,200}%\}|\$[^$]{0,200}(\\[a-zA-Z]|[{^])[^$]{0,200}\$(?!\d)"
)
_STATEMENT = re.compile(r"[{}]$|[)\]\w];$|\):$|\w ?[-+*:=!<>]?= ?[\w\"'\[({]|\w\([^)]*\)$|&&|\|\|")
_PLAIN_TOKEN = re.compile(r"""["“‘'(]*[^\W\d_][\w'’-]*[.,;:!?"”’')]*""")
_FINISHED = re.compile(r"""[.!?]["”’')\]»]*(\[\w{1,3}\])*$""")
_SMALL_WORDS = FUNCTION_WORDS - AUXILIARIES
_OPEN_ENDS = (FUNCTION_WORDS - PRONOUNS) | {"that"}
_POINTING = word_set("this these following follows here below so")
_AWAITING = word_set("also either namely like only including include includes regarding then via")
_PHRASE_OPENERS = DETERMINERS | PREPOSITIONS | word_set("this these some two three four several")
_ONLY_ENGLISH = FUNCTION_WORDS - FOREIGN_WORDS - word_set("a an am i in is on was will me no so to")


def reason_to_drop(sentence: str, max_chars: int, keep: Collection[str] = ()) -> str | None:
    """too_long, garbled, code, not_english or fragment; None for a sentence."""
    if len(sentence) > max_chars:
        return "too_long"
    if _GARBLED.search(sentence):
        return "garbled"
    if "code" not in keep and _is_code(sentence):
        return "code"
    sentence = unicodedata.normalize("NFKC", sentence)
    words = WORD.findall(sentence)
    lowered = WORD.findall(sentence.lower())
    if "not_english" not in keep and _is_foreign(sentence, words, lowered):
        return "not_english"
    if "fragment" not in keep and _is_fragment(sentence, words):
        return "fragment"
    return None


def _is_code(text: str) -> bool:
    if _CODE_START.match(text) or _UNRENDERED.search(text):
        return True
    if not _CODE_SIGN.search(text):
        return False
    if _MARKUP.search(text):
        return True
    tokens = text.split()
    plain = sum(bool(_PLAIN_TOKEN.fullmatch(token)) for token in tokens) / len(tokens)
    if _FINISHED.search(text[-12:]):
        return plain < 0.25
    return plain < 0.4 or (plain < 0.8 and bool(_STATEMENT.search(text)))


def _is_foreign(text: str, words: Sequence[str], lowered: Sequence[str]) -> bool:
    english = sum(map(_ONLY_ENGLISH.__contains__, lowered)) + bool(CONTRACTION.search(text))
    if not text.isascii() and english < 2:
        letters = "".join(words)
        if sum("\u0370" <= letter < "\u1e00" or letter >= "\u1f00" for letter in letters) > (
            len(letters) / 2
        ):
            return True
    if english >= 3 and english * 6 > len(words):
        return False
    # Names say nothing about the language.
    common = [word for word in words if word.islower()]
    common += [
        word.lower() for word in words[:1] if word.istitle() and word.lower() in FOREIGN_WORDS
    ]
    known = dictionary().words
    if not text.isascii() and FOREIGN_WORDS.isdisjoint(common):
        # café and naïve are English.
        common = [plain if (plain := _without_accents(word)) in known else word for word in common]
    foreign = sum(word in FOREIGN_WORDS or not word.isascii() for word in common)
    familiar = sum(word in known and word not in FOREIGN_WORDS and len(word) > 2 for word in common)
    strange = sum(word not in known and len(word) > 2 for word in common)
    if foreign > english and foreign + strange >= 2:
        return foreign + strange > 2 * familiar or (not english and foreign > familiar + 1)
    if english or any(map(looks_inflected, lowered)):
        return False
    return strange > 2 * familiar and strange >= (2 if FUNCTION_WORDS.isdisjoint(lowered) else 3)


def _without_accents(word: str) -> str:
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


def _is_fragment(text: str, words: Sequence[str]) -> bool:
    is_finished = bool(_FINISHED.search(text[-12:]))
    if not words or len(text.split(maxsplit=2)) < 2:
        return True
    if text.startswith(("which ", "whose ", "whom ", "of the ")) and not text.endswith("?"):
        return True
    if text[-1] == ":" and _is_whole_lead_in(text, words):
        is_finished = True
    if not is_finished:
        if text[-1] in ",:-–—(" or (text.endswith(words[-1]) and words[-1] in DANGLING):
            return True
        if _is_title(words):
            return True  # a heading
        if len(words) < 3 and words[0].lower() not in SUBJECTS:
            return True
    return not may_have_verb(text, is_finished=is_finished)


def _is_title(words: Sequence[str]) -> bool:
    return all(word.istitle() or word in _SMALL_WORDS for word in words)


def _is_whole_lead_in(text: str, words: Sequence[str]) -> bool:
    """ "It prints this error:" is whole. "The fees include:" and "It applies to:" are not."""
    last, known = words[-1].lower(), dictionary()
    if len(words) < 4 or _is_title(words):
        return False
    if words[0] in ("Here", "Below", "Consider") or text.startswith(("Here’s ", "Here's ")):
        return True
    if last in _POINTING or "following" in words:
        return last in _POINTING or last not in FUNCTION_WORDS
    if last in FUNCTION_WORDS | _AWAITING or (last.endswith("ing") and last not in known.nouns):
        return False
    is_in_phrase = not _PHRASE_OPENERS.isdisjoint(words[-4:-1])
    is_object = last.endswith("s") and is_whole_clause(text.rpartition(" ")[0])
    return last not in known.verbs or (last in known.nouns and (is_in_phrase or is_object))


def is_scrap(text: str) -> bool:
    """For documents, whose lists, labels and cut lines pass the lenient test for a fragment."""
    first = text.partition(" ")[0].lstrip('(“"').rstrip(",")
    if first.islower() and first.partition("-")[0] in dictionary().words:
        return True
    words = re.findall(r"(?<![\w'’])[^\W\d_]+", text)
    is_instruction = len(words) < 4 and first.lower() in dictionary().bare_verbs
    is_contracted = bool(CONTRACTION.search(first.lower()))
    if _is_title(words) and not (is_instruction or is_contracted or text.isupper()):
        return True
    if _FINISHED.search(text[-12:]) or text.endswith(("…", ":")):
        return False
    if first.endswith("ing") and AUXILIARIES.isdisjoint(text.split()[:8]):
        return True  # "Saving a file before the program ends"
    is_cut = text.rpartition(" ")[2] in _OPEN_ENDS or not text[-1].isalnum()
    return (is_cut and not text.endswith((";", "/", "%", ")", "”", '"'))) or not states_something(
        text
    )
