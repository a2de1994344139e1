import pytest

from mutacon.core.config.table import default_options
from mutacon.core.tables.pairs import read_labelled_pairs, read_pair_file, read_scored_pairs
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


def labelled(folder, text, labels=None):
    (folder / "a.csv").write_text(text)
    return read_labelled_pairs(folder / "a.csv", default_options(), labels)


@pytest.mark.parametrize(
    ("header", "cells", "expected"),
    [
        ("premise,hypothesis,label", "Entailment|NEUTRAL|contradiction", "enc"),
        ("Evidence,Claim,Verdict", "SUPPORTS|NOT ENOUGH INFO|REFUTES", "enc"),
        ("sentence1,sentence2,gold_label", "entailment|-|not-entailment", "ex"),
        ("context,response,label", "TRUE|false|Not Supported", "exx"),
        ("doc,summary,is_faithful", "1.0|0", "ex"),
        ("passage,answer,hallucinated", "yes|0", "xe"),
    ],
)
def test_usual_spellings_are_read(tmp_path, header, cells, expected):
    rows = "".join(f"It is hot.,It is warm.,{cell}\n" for cell in cells.split("|"))
    pairs = labelled(tmp_path, f"{header}\n{rows}")
    names = {"e": "entailment", "n": "neutral", "c": "contradiction", "x": "not_entailment"}
    assert [pair.label for pair in pairs] == [names[letter] for letter in expected]
    assert {(pair.premise, pair.hypothesis) for pair in pairs} == {("It is hot.", "It is warm.")}
    assert len({pair.id for pair in pairs}) == len(pairs)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("premise,hypothesis,label\nIt is.,It was.,1\n", "line 2: the label 1 is ambiguous"),
        ("premise,hypothesis,label\nIt is.,It was.,so-so\n", "line 2: 'so-so' .* no known label"),
        ("premise,hypothesis,label\nIt is.,It was.,\n", "line 2: label is empty"),
        ("premise,hypothesis,label\nIt is.,,neutral\n", "line 2: premise or hypothesis is empty"),
        ("premise,hypothesis\nIt is.,It was.\n", "no column for the label"),
        ("premise,hypothesis,label\n", "has no labelled rows"),
    ],
)
def test_an_unclear_file_is_explained(tmp_path, text, message):
    with pytest.raises(MutaConError, match=message):
        labelled(tmp_path, text)


def test_the_user_can_say_what_a_label_means(tmp_path):
    text = "premise,hypothesis,label\nIt is.,It was.,1\nIt is.,It is not.,true\n"
    pairs = labelled(tmp_path, text, {1: "supported", "True": "refuted"})
    assert pairs[1].label == "contradiction"
    assert labelled(tmp_path, text, {1: "supported"})[0].label == "entailment"


@pytest.mark.parametrize(("label", "config"), [("entailment", "labelled"), ("sports", "default")])
def test_labels_outrank_scores_unless_they_are_of_another_sort(tmp_path, label, config):
    header = "text,mutant,strategy,contradiction_score,label"
    (tmp_path / "a.csv").write_text(f"{header}\nIt is hot.,It is warm.,mine,0.9,{label}\n")
    assert read_pair_file(tmp_path / "a.csv", default_options(), 0.5).count(config) == 1
