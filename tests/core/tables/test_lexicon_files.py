import gzip

import pytest

from mutacon.core.tables.sheets import write_sheet
from mutacon.errors import MutaConError
from mutacon.strategies.lexicon import files
from mutacon.strategies.lexicon.files import read_lexicon

ENTRIES = [{"word": "null", "opposite": "valid"}, {"word": "naïve", "opposite": "worldly wise"}]


@pytest.mark.parametrize(
    "content",
    [
        "# Law, mostly\nword\topposite\nnull\tvalid\n\n# more\nnaïve\tworldly wise\n".encode(),
        "My words\r\n Word ;OPPOSITE\r\nnull; valid\r\n;\r\nnaïve;worldly wise".encode("cp1252"),
        "word,opposite\rnull,valid\rnai\u0308ve,worldly\xa0wise".encode("utf-16"),
    ],
    ids=["commented", "windows", "mac"],
)
def test_a_lexicon_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "words.tsv").write_bytes(content)
    assert [row.cells for row in read_lexicon(tmp_path / "words.tsv")] == ENTRIES


def test_a_folder_may_mix_formats_and_columns(tmp_path):
    write_sheet(tmp_path / "a.xlsx", ["word", "opposite"], ENTRIES)
    (tmp_path / "b.csv").write_text("# mine\nword,opposite,pos\n\nhot,cold,ADJ")
    *first, last = read_lexicon(tmp_path)
    assert [row.cells for row in first] == ENTRIES
    assert last.cells["pos"] == "ADJ"
    assert str(last.error("wrong")) == f"{tmp_path / 'b.csv'}, line 4: wrong"


def test_a_lexicon_without_entries_warns(tmp_path, capsys):
    (tmp_path / "a.tsv").write_text("hot\tcold\n")
    assert read_lexicon(tmp_path / "a.tsv") == []
    assert "read as the header" in capsys.readouterr().err


def test_the_limits_are_named(tmp_path, monkeypatch):
    path = tmp_path / "a.tsv.gz"
    path.write_bytes(gzip.compress(b"word\topposite\n" + b"hot\tcold\n" * 2_500_000, 1))
    with pytest.raises(MutaConError, match=r"too large.*100,000 rows and 20 MB"):
        read_lexicon(path)
    path.write_bytes(gzip.compress(b"word\topposite\n" + b"hot\tcold\n" * 4))
    monkeypatch.setattr(files, "MAX_ROWS", 3)
    with pytest.raises(MutaConError, match="line 5: a lexicon may hold"):
        read_lexicon(path)
