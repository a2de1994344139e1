import csv

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mutacon.core.tables.sheets import read_sheet, write_sheet
from mutacon.errors import MutaConError

FORMULAS = ["=1+1 is two.", "+44 is a code.", "-5 is cold.", "@ana won.", "\t=A1", "'=kept"]
TEXT = st.text(
    st.sampled_from("=+-@'\" \t\r\n,;_x0")
    | st.characters(codec="utf-8", exclude_characters="\ufeff\x00"),
    max_size=12,
)


def write(path, texts):
    write_sheet(path, ["id", "text"], ({"id": i, "text": text} for i, text in enumerate(texts)))


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
@settings(max_examples=25)
@given(st.lists(TEXT, min_size=1, max_size=12))
@example([*FORMULAS, "007", "NA", "_x0001_", "${home}", '"Quoted."', "tab\tand\nline"])
def test_any_text_reads_back_unchanged(tmp_path_factory, suffix, texts):
    if suffix == ".tsv":  # such a cell looks just like two rows with quotation marks in them
        texts = [text.replace("\t", " ") if "\n" in text else text for text in texts]
    path = tmp_path_factory.getbasetemp() / f"sheet{suffix}"
    write(path, texts)
    assert [row["text"] for row in read_sheet(path, required=["id", "text"])] == texts


def test_no_cell_is_a_formula(tmp_path):
    write(tmp_path / "a.csv", FORMULAS)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as stream:
        assert [row["text"] for row in csv.DictReader(stream)] == [f"'{text}" for text in FORMULAS]
    write(tmp_path / "a.xlsx", FORMULAS)
    assert {cell.data_type for cell in openpyxl.load_workbook(tmp_path / "a.xlsx").active["B"]} == {
        "s"
    }


def test_a_plain_number_needs_no_guard(tmp_path):
    write(tmp_path / "a.csv", ["-5", "+3", "-1.5e3", "-2%", "-1+1", "-5\n=A1"])
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as stream:
        cells = [row["text"] for row in csv.DictReader(stream)]
    assert cells == ["-5", "+3", "-1.5e3", "-2%", "'-1+1", "'-5\n=A1"]


def test_a_spreadsheet_may_drop_the_apostrophe(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,-5 is cold.\n2,'Tis true.")
    assert [row["text"] for row in read_sheet(tmp_path / "a.csv")] == ["-5 is cold.", "'Tis true."]


def test_a_refused_sheet_leaves_the_old_one(tmp_path):
    path = tmp_path / "a.xlsx"
    path.write_text("mine")
    with pytest.raises(MutaConError, match="may hold your work"):
        write_sheet(path, ["text"], [], overwrite=False)
    with pytest.raises(MutaConError, match="too long for xlsx"):
        write(path, ["x" * 40_000])
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
