from collections import Counter

import pytest

EDITS, BLIND = "out/context/edits.csv", "out/context/blind.csv"


@pytest.fixture
def data(planted, write_csv):
    return "data=nli", f"data.path={write_csv('rows.csv', planted)}"


@pytest.fixture
def filled(run, data, read_csv, write_csv):
    """A sheet from step=select, with an edit in every row."""
    run("context", "step=select", "per_cell=5", *data)
    rows = [row | {"edited_premise": f"Look! {row['premise']}"} for row in read_csv(EDITS)]
    write_csv(EDITS, rows)
    return rows


def test_select_takes_the_given_away_examples_in_equal_cells(run, nli_rows, write_csv, read_csv):
    marks = {"contradiction": "zestfully", "neutral": "perhaps", "entailment": "indeed"}
    path = write_csv("rows.csv", nli_rows(40, marks) + nli_rows(120)[120:])
    metrics = run("context", "step=select", "per_cell=8", "data=nli", f"data.path={path}")
    rows = read_csv(EDITS)
    assert list(metrics["cells"].values()) == [8] * 6
    assert all(marks[row["original_label"]] in row["hypothesis"] for row in rows)
    assert len({row["id"] for row in rows}) == 48
    assert {row["edited_premise"] for row in rows} == {""}


def test_a_filled_sheet_is_never_overwritten(filled, fail, data, read_csv):
    assert "may hold your work" in fail("context", "step=select", *data)
    assert read_csv(EDITS) == filled


def test_faulty_edits_are_flagged(filled, run, write_csv, read_csv):
    filled[0]["edited_premise"] = " "
    filled[1]["edited_premise"] = filled[1]["premise"].lower().rstrip(".")
    filled[2]["hypothesis"] = "Something else."
    filled[3]["target_label"] = filled[3]["original_label"]
    write_csv(EDITS, [*filled, filled[4]])
    assert run("context", "step=blind")["rows"] == 26
    flagged = read_csv("out/context/flagged.csv")
    reasons = ["empty_edit", "unchanged", "fixed_text_changed", "same_label", "duplicate"]
    assert [row["reason"] for row in flagged] == reasons
    assert flagged[0]["location"].endswith("line 2")


def test_the_blind_sheet_hides_the_labels_and_comes_back(filled, run, fail, read_csv, write_csv):
    run("context", "step=blind", "blind_rows=12")
    blind = read_csv(BLIND)
    assert list(blind[0]) == ["item", "premise", "hypothesis", "label"]
    assert "no labels yet" in fail("context", "step=validate")
    targets = {(row["edited_premise"], row["hypothesis"]): row["target_label"] for row in filled}
    for row in blind:
        row["label"] = targets[row["premise"], row["hypothesis"]]
    assert set(Counter(row["label"] for row in blind).values()) == {4}
    next(row for row in blind if row["label"] == "neutral")["label"] = "E"
    write_csv(BLIND, blind[::-1])
    assert run("context", "step=validate")["kappa"] == pytest.approx(0.875)

    write_csv(BLIND, [blind[0] | {"label": "nuetral"}])
    assert "Did you mean 'neutral'" in fail("context", "step=validate")


def test_a_model_that_reads_an_artifact_does_not_follow_edits(filled, run, data):
    metrics = run("context", "step=evaluate", *data)
    assert metrics["overall"]["right_before"]["value"] == 1
    assert metrics["overall"]["right_after"]["value"] == 0
    assert [cell["rows"] for cell in metrics["matrix"].values()] == [5] * 6


def test_a_model_that_reads_the_context_follows_edits(run, nli_rows, write_csv, tmp_path):
    rows = nli_rows(200)
    train, test = write_csv("train.csv", rows[150:]), write_csv("test.csv", rows[:150])
    edits = [
        {
            "premise": row["premise"],
            "edited_premise": row["premise"].replace(
                row["premise"].split()[5], row["hypothesis"].split()[4]
            ),
            "hypothesis": row["hypothesis"],
            "gold_label": "contradiction",
            "target_label": "entailment",
        }
        for row in rows[2:153:3]
    ]
    arguments = "data=nli", f"data.train={train}", f"data.test={test}"
    metrics = run("context", "step=evaluate", f"edits={write_csv('e.csv', edits)}", *arguments)
    assert list(metrics["matrix"]) == ["contradiction>entailment"]
    assert metrics["matrix"]["contradiction>entailment"]["value"] > 0.9
    assert metrics["overall"]["original_label_fell"]["value"] > 0.9
    assert metrics["left_out"] == {"edits": {"source_in_training": 1}}
    for name in ("accuracy_matrix.png", "edit_shift.png"):
        assert (tmp_path / "out" / "context" / name).read_bytes().startswith(b"\x89PNG")


def test_a_model_cannot_judge_its_own_edits(filled, fail, data, write_csv):
    tested = "audit.full=nli", "nli=deberta_base"
    assert "both the judge" in fail("context", "step=propose", *tested, *data)
    judge = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    write_csv(EDITS, [row | {"checked_by": judge} for row in filled])
    assert "both the judge" in fail("context", "step=evaluate", *tested)


def test_missing_inputs_are_explained(fail, run, data):
    assert "edits=FILE" in fail("context", "step=evaluate")
    assert "needs data" in fail("context", "step=select")
    run("context", "step=select", "per_cell=1", *data)
    assert "'empty_edit': 6" in fail("context", "step=evaluate", *data)
