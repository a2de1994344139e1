import json

import pytest

from mutacon.cli import main

pytestmark = pytest.mark.usefixtures("claims_only", "no_report")


@pytest.fixture
def rows(run_dir):
    assert main(["evaluate", f"output_dir={run_dir}", "config=claims", "model=scores"]) == 0
    return list(map(json.loads, (run_dir / "evaluate/rows.jsonl").read_text().splitlines()))


@pytest.fixture
def submit(evaluate, tmp_path):
    def run(lines, *overrides, fails=False):
        (tmp_path / "scores.csv").write_text("\n".join(["ID;Score", *lines]), encoding="utf-8-sig")
        model = ["model=scores", f"model.file={tmp_path / 'scores.csv'}"]
        return evaluate("config=claims", *model, *overrides, fails=fails)

    return run


def scored(rows):
    return [f"{row['id']};{'0,9' if row['hypothesis'] in row['premise'] else -2}" for row in rows]


def test_exported_rows_hold_no_label_and_come_back_in_any_order(rows, submit):
    assert list(rows[0]) == ["id", "premise", "hypothesis"]
    assert submit(scored(rows[::-1]))["balanced_accuracy"] == 1
    assert submit(scored(rows), "limit=6")["rows"] == 6


def test_wrong_ids_and_scores_are_explained(rows, submit, predictions):
    lines, last = scored(rows), rows[-1]
    assert "line 38: the id 'x' belongs to no row" in submit([*lines, "x;1"], fails=True)
    assert "is repeated from line 2" in submit([*lines, lines[0]], fails=True)
    for cell in ("nan", "", "1,250", "high"):
        error = submit([*lines[:-1], f"{last['id']};{cell}"], fails=True)
        assert f"line 37: the score is '{cell}'" in error
    error = submit(lines[1:], fails=True)
    assert "missing the scores of 1 of 36 rows" in error
    assert rows[0]["id"] in error
    assert len(predictions("unfinished_predictions.parquet")) == 35


def test_a_gate_does_not_pass_for_want_of_scores(evaluate):
    assert "no scores for the gate" in evaluate("model=scores", "gate.auc=0.5", fails=True)
