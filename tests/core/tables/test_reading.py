import csv
import gzip
import io
import json
import tracemalloc

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mutacon.core.config.table import TableOptions, default_options
from mutacon.core.tables.decoding import decode
from mutacon.core.tables.reader import read_table
from mutacon.errors import MutaConError

ROWS = [
    ["007", "The café opened in 1990, and it closed soon after."],
    ["NA", 'Anna said "yes" to the offer; Ben did not.'],
    ["null", "It’s €5 on weekdays."],
    ["1.10", "=SUM adds ${all} of them."],
]
GRID = [["doc", "text"], *ROWS]
RECORDS = [dict(zip(GRID[0], row, strict=True)) for row in ROWS]
LINES = [text for _, text in ROWS]


def options(**changes):
    return TableOptions(**default_options().model_dump() | changes)


def delimited(grid=GRID, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(grid)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, grid in sheets.items():
        sheet = book.create_sheet(title)
        for row in grid:
            sheet.append(row)
            for cell in sheet[sheet.max_row]:
                cell.data_type = "s" if cell.data_type == "f" else cell.data_type
    book.save(content := io.BytesIO())
    return content.getvalue()


def parquet(records):
    pq.write_table(pa.Table.from_pylist(records), content := io.BytesIO())
    return content.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(name, content, required=(), **changes):
        path = tmp_path / f"my tëxt, [1] {name}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_table(path, options(**changes), required, likely=["text"]))

    return read


SAVED = {
    "plain.csv": delimited(),
    "bom.csv": delimited().encode("utf-8-sig"),
    "utf16.csv": delimited().encode("utf-16"),
    "utf16-without-bom.csv": delimited().encode("utf-16-be"),
    "windows.csv": delimited().encode("cp1252"),
    "mac.csv": delimited(lineterminator="\r"),
    "semicolons.csv": delimited(delimiter=";"),
    "excel-hint.csv": "sep=;\r\n" + delimited(delimiter=";"),
    "tabs.csv": delimited(delimiter="\t"),
    "quoted.CSV": delimited(quoting=csv.QUOTE_ALL),
    "empty-rows.csv": delimited([[], GRID[0], ["", ""], *ROWS, [], [" ", ""]]),
    "title.csv": delimited([["Notes, second draft"], [], *GRID]),
    "padded-title.csv": delimited([["My text", ""], ["", ""], *GRID], delimiter=";"),
    "header.csv": delimited([[" DOC", "Text "], *ROWS]),
    "trailing.csv": delimited([[*row, ""] for row in GRID]),
    "joined.csv": delimited(GRID[:3]) + "\ufeff" + delimited([GRID[0], *GRID[3:]]),
    "spreadsheet.tsv": delimited(delimiter="\t"),
    "script.tsv": "\n".join(map("\t".join, GRID)),
    "excel-unicode.txt": delimited(delimiter="\t").encode("utf-16"),
    "commas.txt": delimited(),
    "packed.csv.gz": gzip.compress(delimited().encode()),
    "array.json": json.dumps(RECORDS, indent=1),
    "wrapped.json": json.dumps({"version": 1, "data": RECORDS}),
    "columns.json": json.dumps({"doc": [doc for doc, _ in ROWS], "text": LINES}),
    "lines.jsonl": "\r\n\r\n".join(map(json.dumps, RECORDS)).encode("utf-16"),
    "laid-out.jsonl": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "bom.json": json.dumps(RECORDS, ensure_ascii=False).encode("utf-8-sig"),
    "windows.json": json.dumps(RECORDS, ensure_ascii=False).encode("cp1252"),
    "utf32.csv": delimited().encode("utf-32"),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
    "table.parquet": parquet(RECORDS),
    "packed.parquet.gz": gzip.compress(parquet(RECORDS)),
    "book.xlsx": workbook(about=[["Read me"]], data=[["Title"], [], *GRID]),
    "misnamed.csv": workbook(data=GRID),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_rows(read, name):
    assert read(name, SAVED[name], ["doc", "text"]) == RECORDS


@pytest.mark.parametrize("suffix", ["txt", "csv"])
@pytest.mark.parametrize(
    "lines",
    [
        LINES,
        ["Images, text, and video are stored."],
        ["Sound, text, and video are stored.", "Red, green, and blue are colours."],
        ["It cost 1,000 dollars.", "It sold 2,500 copies."],
        ['"Stop," he said.', '"Go," she said.'],
        ['"It is open.', "It is big."],
    ],
)
def test_punctuation_in_prose_is_no_separator(read, lines, suffix):
    rows = read(f"prose.{suffix}", "\n".join(lines))
    assert [list(row.values()) for row in rows] == [[line] for line in lines]


def test_a_heading_in_a_text_file_is_no_header(read):
    lines = ["Images, text, video", "It is open.", "It is big."]
    assert [row["text"] for row in read("notes.txt", "\n".join(lines))] == lines


def test_an_accent_far_down_settles_the_encoding(read):
    rows = read("late.txt", ("It is open.\n" * 30_000 + "The café is shut.").encode("cp1252"))
    assert (rows[-1]["text"], rows[-1].line) == ("The café is shut.", 30_001)


def test_windows_1252_is_read_with_a_warning_that_names_the_setting(read, capsys):
    assert read("a.txt", "It’s €5".encode("cp1252")) == [{"text": "It’s €5"}]
    assert (
        "read as Windows-1252. Save it as UTF-8, or set table.encoding" in capsys.readouterr().err
    )


@given(st.text(st.characters(codec="utf-8", min_codepoint=32, exclude_characters="\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode(), "input") == decode(text.encode("utf-16"), "input") == text


def test_an_array_may_hold_what_python_writes(read):
    content = '[{"id": 1.10, "text": "a"}, {"id": NaN, "text": "b\tc"}, {"id": 3, "text": "d"}]'
    cells = [list(row.values()) for row in read("a.json", content)]
    assert cells == [["1.10", "a"], ["", "b\tc"], ["3", "d"]]


def test_brackets_in_a_text_are_no_nesting(read):
    texts = ["[" * 3000, "]" * 3000]
    assert [row["text"] for row in read("a.json", json.dumps(texts))] == texts


def test_numbers_read_as_they_were_shown(read):
    assert read("a.jsonl", '{"id": 1.10, "text": null}') == [{"id": "1.10", "text": ""}]
    assert read("a.xlsx", workbook(a=[["id", "text"], [7.0, "x"]])) == [{"id": "7", "text": "x"}]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "The café is naïve, fiancée and crêpe.".encode("mac_roman"), "table.encoding"),
        ("a.txt", "café\n".encode() + "café".encode("cp1252"), "partly UTF-8"),
        ("a.csv", "doc,text\n1,It is big.\n2,It is big, and red.", "line 3.*double quotes"),
        ("a.csv", 'doc,text\n1,"It is big.\n2,It is red.', "line 2.*table.quotes=false"),
        ("a.csv", "text,Text ,text\na,b,c", "2 columns named 'text'"),
        ("a.csv", "doc,body\n1,It is big.", "no column 'text'.*body, doc"),
        ("a.jsonl", '{"text": "a"}\n{"text": b}', "line 2 is not valid JSON"),
        ("a.json", '[{"text": "a"},\n{"text": b}]', "line 2 is not valid JSON"),
        ("a.json", "[" * 3000, "nested too deeply"),
        ("a.json", '[{"a": "' + "]" * 3000 + '", "b": ' + "[" * 3000, "nested too deeply"),
        ("a.xlsx", workbook(one=GRID, two=GRID), "one, two.*table.worksheet"),
        ("a.xlsx", workbook(one=GRID)[:900], "cannot be read as an xlsx"),
        ("a.parquet", parquet(RECORDS)[:-20], "cannot be read as Parquet"),
        ("a.txt.gz", gzip.compress(b"It is open.\n" * 99)[:-12], "cut short"),
        ("a.txt", b"%PDF-1.7", "a PDF file"),
        ("a.txt", bytes(range(256)) * 4, "not a text file"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_doubtful_file_is_refused_with_the_cause(read, name, content, message):
    with pytest.raises(MutaConError, match=message):
        read(name, content, ["text"])


def test_the_named_setting_resolves_the_doubt(read):
    text = "The café isn’t open."
    assert read("a.txt", text.encode("mac_roman"), encoding="mac_roman") == [{"text": text}]
    assert read("a.xlsx", workbook(one=GRID[:2], two=GRID), worksheet="Two") == RECORDS
    assert read("a.csv", "a,b\nc,d", header=False) == [{"1": "a", "2": "b"}, {"1": "c", "2": "d"}]
    assert read("a.csv", "a,b\nc,d\ne,f", header=2) == [{"c": "e", "d": "f"}]


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.txt", ""), ("a.csv", 'id,text\n1,"'), ("a.jsonl", '{"text": "'), ("a.json", '["')],
)
def test_an_endless_line_is_refused_in_bounded_memory(read, name, start):
    content = gzip.compress(start.encode() + b"word " * 8_000_000, compresslevel=1)
    tracemalloc.start()
    try:
        with pytest.raises(MutaConError, match=r"1,000,000 characters.*table\.max_line_chars"):
            read(f"{name}.gz", content)
        assert tracemalloc.get_traced_memory()[1] < 15_000_000
    finally:
        tracemalloc.stop()


def test_a_parquet_cell_has_the_same_limit(read):
    with pytest.raises(MutaConError, match="line 2 is longer"):
        read("a.parquet", parquet([{"text": "short"}, {"text": "x" * 11}]), max_line_chars=10)


def test_a_folder_or_a_glob_is_one_table(tmp_path, capsys):
    (tmp_path / "sub").mkdir()
    (tmp_path / "a.csv").write_text(delimited(GRID[:3]), encoding="utf-8")
    swapped = [["Text", "Doc"], *(row[::-1] for row in ROWS[2:])]
    (tmp_path / "sub/b.csv").write_text(delimited(swapped), encoding="utf-8")
    for name in ("README.md", ".hidden.csv", "~$a.xlsx", "photo.png"):
        (tmp_path / name).write_text("Nothing to read.")
    assert list(read_table(tmp_path)) == list(read_table(tmp_path / "**/*.csv")) == RECORDS
    assert "passed over 2 file(s)" in capsys.readouterr().err
    with pytest.raises(MutaConError, match="matches no file"):
        read_table(tmp_path / "*.tsv")


CELLS = st.text(st.characters(codec="utf-8", exclude_characters="\x00\ufeff"), max_size=20)


@given(
    cells=st.lists(CELLS, min_size=1, max_size=5),
    delimiter=st.sampled_from(",;|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_quoted_cells_read_back_unchanged(tmp_path_factory, cells, delimiter, encoding):
    path = tmp_path_factory.getbasetemp() / "quoted.csv"
    text = delimited([GRID[0], *enumerate(cells)], delimiter=delimiter, quoting=csv.QUOTE_ALL)
    path.write_bytes(text.encode(encoding))
    assert [row["text"] for row in read_table(path, required=["text"])] == cells


@given(st.binary(max_size=60), st.sampled_from(["txt", "csv", "tsv", "json", "jsonl"]))
def test_any_bytes_give_rows_or_a_message(tmp_path_factory, content, suffix):
    path = tmp_path_factory.getbasetemp() / f"any.{suffix}"
    path.write_bytes(content)
    try:
        cells = [cell for row in read_table(path) for cell in row.values()]
    except MutaConError as error:
        message = str(error)
        assert path.name in message
    else:
        assert all(isinstance(cell, str) for cell in cells)
