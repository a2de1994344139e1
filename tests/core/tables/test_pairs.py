import pytest

from mutacon.core.config.table import default_options
from mutacon.core.tables.pairs import read_scored_pairs
from mutacon.errors import MutaConError


def read(folder, row):
    (folder / "a.csv").write_text(f"Text;Mutant;Strategy;Contradiction Score\n{row}")
    return list(read_scored_pairs(folder / "a.csv", default_options()))


def test_a_decimal_comma_is_read(tmp_path):
    assert read(tmp_path, "It is hot.;It is cold.;mine;0,9") == [
        ("It is hot.", "It is cold.", "mine", 0.9)
    ]


@pytest.mark.parametrize("row", ["a;b;mine;90", "a;b;mine;nan", "a;a;mine;1", "a;;mine;1"])
def test_a_faulty_row_is_named(tmp_path, row):
    with pytest.raises(MutaConError, match=r"a\.csv, line 2: "):
        read(tmp_path, row)
