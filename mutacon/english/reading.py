"""Turns texts into `Sentence`s. Everything that parses for the rules comes through here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from mutacon.english.sentence import Sentence
from mutacon.english.typed import BACKTICKS, TypedText

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# Larger batches parse no faster, and take several times the memory.
_BATCH = 64
_PARSE = ["TAG", "POS", "MORPH", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE", "LEMMA"]
_NAME_FOR_CODE = "Python"


def read_sentences(parser: Language, texts: Iterable[str]) -> Iterator[Sentence]:
    """One `Sentence` for each text, in order."""
    inputs = (_prepared(parser, TypedText(text)) for text in texts)
    for parsed, (typed, doc) in parser.pipe(inputs, as_tuples=True, batch_size=_BATCH):
        if doc is not None:
            doc.from_array(_PARSE, parsed.to_array(_PARSE))
            for token in doc:
                if token.text.startswith("`"):
                    token.lemma_ = token.text
        yield Sentence(parsed if doc is None else doc, typed)


def _prepared(parser: Language, typed: TypedText) -> tuple[str | Doc, tuple[TypedText, Doc | None]]:
    """Inline code derails the parser, so it becomes one token, and is parsed as if a name."""
    from spacy.tokens import Doc

    if "`" not in typed.plain:
        return typed.plain, (typed, None)
    words: list[str] = []
    spaces: list[bool] = []
    position = 0
    for code in (*BACKTICKS.finditer(typed.plain), None):
        prose = typed.plain[position : code.start() if code else None]
        if words and prose.startswith(" "):
            spaces[-1], prose = True, prose[1:]
        for token in parser.make_doc(prose):
            words.append(token.text)
            spaces.append(bool(token.whitespace_))
        if code:
            words.append(code[0])
            spaces.append(False)
            position = code.end()
    named = [_NAME_FOR_CODE if BACKTICKS.fullmatch(word) else word for word in words]
    return Doc(parser.vocab, named, spaces), (typed, Doc(parser.vocab, words, spaces))
