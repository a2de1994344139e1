import textwrap

import pytest

PLACES = ["north", "south", "east", "west", "upper", "lower", "old", "new", "large", "small"]
SENTENCES = [
    f"The {place} mill of the River Company employed {number} weavers until the Senn flooded it."
    for number, place in enumerate(PLACES * 2, start=30)
]


def column(lines, x, y=690):
    return [(x, y - 12 * row, line) for row, line in enumerate(lines)]


def furniture(number):
    return [(72, 750, f"Mills of the North, part {number}"), (290, 40, f"Page {number} of 2")]


@pytest.mark.parametrize("lefts", [(72, 320), (40, 230, 420)])
def test_columns_are_read_in_order_across_pages(source, pdf, lefts):
    lines = textwrap.wrap(" ".join(SENTENCES), {2: 45, 3: 33}[len(lefts)])
    rows = -(-len(lines) // (2 * len(lefts)))
    columns = [column(lines[rows * i : rows * (i + 1)], x) for i, x in enumerate(lefts * 2)]
    first, second = (
        # Drawn row by row, so that the order in the file is no help.
        sorted((piece for it in half for piece in it), key=lambda piece: -piece[1])
        for half in (columns[: len(lefts)], columns[len(lefts) :])
    )
    title = (72, 715, "A Long Title That Runs Across All of the Columns", 16, 1)
    file = pdf([title, *first, *furniture(1)], [*second, *furniture(2)])
    read = source({"a.pdf": file}, ["source_page", "source_heading"])
    assert read.texts == SENTENCES
    assert read.dropped == {"heading": 1, "header_footer": 2, "page_number": 2}
    assert [dict(read.rows[i]["carried"])["source_page"] for i in (0, -1)] == ["1", "2"]
    assert dict(read.rows[-1]["carried"])["source_heading"] == title[2]


def test_broken_words_and_addresses_are_mended(source, pdf):
    lines = [
        "The long and rather well-",
        "known bridge was soon de-",
        "stroyed by a slow bio-",
        "deterioration of its non-",
        "metal parts and of its pre-",
        "and postwar arches, as https://",
        "example.org/a shows.",
    ]
    assert source({"a.pdf": pdf(column(lines, 72))}).texts == [
        "The long and rather well-known bridge was soon destroyed by a slow biodeterioration of "
        "its non-metal parts and of its pre- and postwar arches, as https://example.org/a shows."
    ]


def test_what_is_no_prose_is_left_out_and_cuts_no_sentence(source, pdf):
    cells = [(72, "Mill"), (200, "It is full."), (330, "Year")]
    first = [
        *pdf.flowed([" ".join(SENTENCES[:3])]),
        (72, 640, "The gate is shut."),
        (146, 644, "1", 6),
        (72, 610, "let door = open;", 10, 2),
        (72, 580, "The harbour was built for the ships of the"),
        (72, 550, "Table 1: The mills are listed."),
        *((x, y, text) for y in (530, 518) for x, text in cells),
        (72, 140, "1 The footnote is long.", 8),
    ]
    ruled = b"".join(b"%d 595 m %d 625 l S " % (x, x) for x in (70, 300, 540))
    second = [
        (72, 700, "River Company in 1824."),
        (72, 670, "• The lamp is lit"),
        (72, 658, "• The door is open"),
        (72, 605, "The cell has rules around it."),
        (72, 560, "References", 10, 1),
        (72, 540, "[1] Lee, A. The book is long. 2001."),
    ]
    read = source({"a.pdf": pdf(first, ruled + pdf.content(second), b"")})
    assert read.texts == [
        *SENTENCES[:3],
        "The gate is shut.",
        "The harbour was built for the ships of the River Company in 1824.",
        "The lamp is lit",
        "The door is open",
    ]
    reasons = {"code_block", "caption", "table", "footnote", "heading", "references", "no_text"}
    assert read.dropped.keys() == reasons


def test_sentences_that_differ_in_a_number_are_no_running_header(source, pdf):
    texts = [f"The mill had {number} workers." for number in range(3)]
    assert source({"a.pdf": pdf(*([(72, 720, text)] for text in texts))}).texts == texts


def test_a_drawn_underscore_is_read(source, pdf):
    page = pdf.content([(72, 700, "The file"), (109, 700, "name is long.")])
    assert source({"a.pdf": pdf(page + b"105 700 3.5 0.4 re f")}).texts == [
        "The file_name is long."
    ]


def test_text_inside_a_form_is_read(source, pdf):
    file = pdf(b"/Form Do", form=pdf.content(pdf.flowed(SENTENCES[:2])))
    assert source({"a.pdf": file}).texts == SENTENCES[:2]
