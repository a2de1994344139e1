import gzip
import textwrap
import unicodedata
from html import escape

import pytest

PARAGRAPHS = [
    [
        "The café opened in 1990, and Dr. Lee bought it for $40,000 after a long and well-known "
        "dispute.",
        "It’s larger than the shop of Smith & Sons.",
        "Guests must pay within 30 days.",
    ],
    ["The U.S. branch closed on Jan. 5, when the lease ran out.", "Its staff said “no” to a move."],
    ["Fewer than 5% of the rooms stay empty, although the price rose from €80 to €95 last year."],
]
TEXTS = [" ".join(paragraph) for paragraph in PARAGRAPHS]
WRAPPED = "\n\n".join(textwrap.fill(text, 60, break_on_hyphens=False) for text in TEXTS)
MARKDOWN = "# A Title\n\n" + WRAPPED.replace("opened", "**opened**").replace("Sons", "[Sons](a.md)")
BODY = "".join(f"<p>{escape(text)}</p>\n" for text in WRAPPED.split("\n\n"))
HTML = f'<!DOCTYPE html><html><head><meta charset="utf-8"></head><body><h1>A Title</h1>{BODY}'


def assert_same(read):
    assert read.texts == [sentence for paragraph in PARAGRAPHS for sentence in paragraph]
    assert [passage["text"] for passage in read.passages] == TEXTS


def test_every_format_gives_the_same_sentences_and_passages(source, pdf, docx):
    files = {
        "a.txt": WRAPPED,
        "a.md": MARKDOWN,
        "a.html": HTML,
        "a.rst": "A Title\n=======\n\n" + WRAPPED.replace("opened", "*opened*"),
        "a.docx": docx("".join(map(docx.paragraph, TEXTS))),
        "a.pdf": pdf([(72, 730, "A Title", 16, 1), *pdf.flowed(TEXTS, width=60)]),
        "double-spaced.pdf": pdf(pdf.flowed(TEXTS, width=70, step=24)),
        "without-suffix": pdf(pdf.flowed(TEXTS, width=45)),
        "A.MD.gz": gzip.compress(MARKDOWN.encode()),
        "decomposed.md": unicodedata.normalize("NFD", MARKDOWN),
        "entities.htm": HTML.encode("ascii", "xmlcharrefreplace"),
        "declared.html": HTML.replace("utf-8", "macintosh").encode("mac_roman"),
    }
    for name, content in files.items():
        assert_same(source({name: content}))
    assert source(files).dropped["duplicate"] == 6 * (len(files) - 2)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_line_ends_and_encodings_change_nothing(source, line_end, encoding):
    for name, text in {"a.md": f"---\ntitle: It is open.\n---\n{MARKDOWN}", "a.html": HTML}.items():
        assert_same(source({name: text.replace("\n", line_end).encode(encoding)}))
