import csv
import json

import pytest

import mutacon
from mutacon.cli import main


@pytest.fixture
def check(tmp_path):
    corpus = tmp_path / "corpus.txt"
    corpus.write_text("The drug is inotropic.\nThe second drug is inotropic.\nThe dose is small.\n")

    def run(lexicon=None, *overrides):
        arguments = ["source=file", f"source.path={corpus}", f"output_dir={tmp_path}", *overrides]
        if lexicon:
            (tmp_path / "mine.tsv").write_text(lexicon)
            arguments.append(f"file={tmp_path / 'mine.tsv'}")
        return main(["lexicon", *arguments])

    return run


def words(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return {row["word"]: row for row in csv.DictReader(stream)}


def test_a_frequent_word_is_listed_until_a_lexicon_has_it(check, tmp_path):
    assert check() == 0
    assert words(tmp_path / "lexicon/uncovered.csv")["inotropic"]["count"] == "2"
    assert json.loads((tmp_path / "lexicon/metrics.json").read_text())["warnings"] == []

    assert check("word\topposite\ninotropic\tnoninotropic\n") == 0
    assert "inotropic" not in words(tmp_path / "lexicon/uncovered.csv")
    assert words(tmp_path / "lexicon/covered.csv")["inotropic"]["edited"] == "2"


def test_the_reasons_for_passing_over_are_counted(check, tmp_path, capsys):
    (tmp_path / "corpus.txt").write_text("The fee may be small.\nThe new room may be large.\n")
    assert check() == 0
    metrics = json.loads((tmp_path / "lexicon/metrics.json").read_text())
    assert metrics["refusals"]["word_flip"]["possibility"] == 2
    with (tmp_path / "lexicon/refusals.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = {(row["strategy"], row["reason"]): row for row in csv.DictReader(stream)}
    assert rows["word_flip", "possibility"]["example"] == "'small' is only said to be possible"
    assert rows["word_flip", "possibility"]["sentence"] == "The fee may be small."
    assert "possibility" in capsys.readouterr().out


def test_every_bad_line_is_named(check, capsys):
    lines = ["word\topposite\tpos\twhen", "a\tb\tadverbial\t", "c\td\tadj\t", "e\tf\tadj\tnuon=x"]
    assert check("\n".join(lines)) == 1
    message = capsys.readouterr().err
    assert "mine.tsv, line 2: unknown pos" in message
    assert "mine.tsv, line 4: Unknown condition 'nuon'. Did you mean 'noun'?" in message
    assert "line 3" not in message


def test_repeated_and_shared_pairs_are_warned_of(check, capsys):
    assert check("word\topposite\tpos\nopen\tclosed\tadj\nopen\tclosed\tadj\n") == 0
    warnings = capsys.readouterr().err
    assert "line 3: the same as" in warnings
    assert "state_flip has open -> closed too" in warnings


def test_a_strategy_without_a_lexicon_is_refused(check, capsys):
    assert check("word\topposite\na\tb\n", "strategy=number_change") == 1
    assert "'number_change' reads no lexicon" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "text", "expected"),
    [
        ("dope\tundope\tverb\t", "She doped the wafer.", ["She undoped the wafer."]),
        ("dope\tundope\tverb\tobject=horse", "She doped the wafer.", []),
        ("dope\tundope\tverb\tobject=@animal", "She doped the horse.", ["She undoped the horse."]),
        ("dope\tundope\tverb\t!dated", "She doped the wafer in 1990.", []),
        ("dope\tfail to *\tverb\t", "She doped the wafer.", ["She failed to dope the wafer."]),
    ],
)
def test_conditions(tmp_path, line, text, expected):
    (tmp_path / "mine.tsv").write_text(f"word\topposite\tpos\twhen\n{line}\n")
    overrides = ["strategies=[verb_flip]", f"strategies.verb_flip.lexicons=[{tmp_path}/mine.tsv]"]
    assert [found.mutant for found in mutacon.mutate([text], overrides)] == expected
