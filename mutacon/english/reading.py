"""Turns texts into `Sentence`s. Everything that parses for the rules comes through here."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from typing import TYPE_CHECKING

from mutacon.english.mending import mend_lost_default, mend_lost_verb
from mutacon.english.sentence import Sentence
from mutacon.english.typed import TypedText

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# Larger batches parse no faster, and take several times the memory.
_BATCH = 64
_PARSE: list[int | str] = ["TAG", "POS", "MORPH", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE", "LEMMA"]
_NAME_FOR_CODE = "Foo"


def read_sentences(
    parser: Language,
    texts: Iterable[str],
    code: Iterable[Sequence[tuple[int, int]]] | None = None,
) -> Iterator[Sentence]:
    """One `Sentence` for each text, in order.

    `code` gives, for each text, the extents of any inline code that no backticks mark.
    """
    readings = map(TypedText, texts, repeat(()) if code is None else code)
    inputs = (_prepared(parser, typed) for typed in readings)
    for parsed, (typed, doc) in parser.pipe(inputs, as_tuples=True, batch_size=_BATCH):
        mend_lost_verb(parsed)
        mend_lost_default(parsed)
        if doc is not None:
            doc.from_array(_PARSE, parsed.to_array(_PARSE))
            for token in doc:
                if token.text != parsed[token.i].text:
                    token.lemma_ = f"`{token.text}`"  # no lexicon may take it for a word
        yield Sentence(parsed if doc is None else doc, typed)


def _prepared(parser: Language, typed: TypedText) -> tuple[str | Doc, tuple[TypedText, Doc | None]]:
    """Inline code derails the parser, so it becomes one token, and is parsed as if a name."""
    from spacy.tokens import Doc

    if not typed.code:
        return typed.plain, (typed, None)
    words: list[str] = []
    named: list[str] = []
    spaces: list[bool] = []
    norms: dict[int, str] = {}
    position = 0
    for start, end in (*typed.code, (len(typed.plain), len(typed.plain))):
        prose = typed.plain[position:start]
        if words and prose.startswith(" "):
            spaces[-1], prose = True, prose[1:]
        for token in parser.make_doc(prose):
            norms[len(words)] = token.norm_
            words.append(token.text)
            named.append(token.text)
            spaces.append(bool(token.whitespace_))
        if start < end:
            words.append(typed.plain[start:end])
            named.append(_NAME_FOR_CODE)
            spaces.append(False)
        position = end
    stand_in = Doc(parser.vocab, named, spaces)
    for index, norm in norms.items():
        stand_in[index].norm_ = norm  # the parser knows "n’t" and "ca" only by their norms
    return stand_in, (typed, Doc(parser.vocab, words, spaces))
