import json

import pytest


def audit_file(run, path, *arguments):
    return run("audit", "data=nli", f"data.path={path}", *arguments)["data"]


def test_a_planted_artifact_is_found(run, nli_rows, write_csv, read_csv):
    path = write_csv("rows.csv", nli_rows(planted={"contradiction": "zestfully"}))
    found = audit_file(run, path)
    assert found["artifact_found"]
    assert found["accuracy"]["hypothesis_only"]["low"] > 0.55
    assert found["accuracy"]["premise_only"]["value"] == pytest.approx(1 / 3, abs=1e-3)
    assert found["giveaways"]["contradiction"] == ["zestfully"]
    scores = read_csv("out/audit/artifact_scores.csv")
    assert len(scores) == 180
    assert all("zestfully" in row["target"] for row in scores[:60])
    words = {row["word"]: row for row in read_csv("out/audit/giveaway_words.csv")}
    assert (words["zestfully"]["rows"], words["zestfully"]["share"]) == ("60", "1.0")


def test_the_same_set_without_the_word_is_clean(run, nli_rows, write_csv):
    found = audit_file(run, write_csv("rows.csv", nli_rows(120)))
    assert not found["artifact_found"]
    assert found["giveaways"] == {}
    assert found["accuracy"]["full_input"]["value"] > 0.9
    assert found["accuracy"]["word_overlap"]["value"] > 0.6
    assert found["confidence_shift"]["all"]["value"] > 0.9


def test_splits_never_share_a_premise_and_every_loss_is_counted(run, nli_rows, write_csv):
    rows = nli_rows(100)
    leaked = [row | {"premise": row["premise"].upper().rstrip(".")} for row in rows[:6]]
    faulty = [rows[0] | {"label": "-"}, rows[0] | {"label": "-1"}, rows[0] | {"hypothesis": " "}]
    train, test = write_csv("a.csv", rows[150:] + leaked), write_csv("b.csv", rows[:150] + faulty)
    found = run("audit", "data=snli", f"data.train={train}", f"data.test={test}")["data"]
    assert found["left_out"] == {
        "test": {"empty_text": 1, "no_gold_label": 2},
        "train": {"source_in_another_split": 6},
    }
    assert (found["rows"], found["train_rows"] + found["dev_rows"]) == (150, 150)


def test_columns_and_labels_can_be_mapped(run, fail, planted, write_csv):
    numbers = {"contradiction": 0, "neutral": 1, "entailment": 2}
    rows = [
        {"p": r["premise"], "hypothesis": r["hypothesis"], "label": numbers[r["label"]]}
        for r in planted
    ]
    arguments = ["audit", "data=nli", f"data.path={write_csv('rows.csv', rows)}"]
    assert "Set data.columns.premise to one of: p, hypothesis, label" in fail(*arguments)
    arguments.append("data.columns.premise=p")
    assert "line 2: the label '2' is none of" in fail(*arguments)
    found = run(*arguments, "data.labels={0:contradiction,1:neutral,2:entailment}")["data"]
    assert found["giveaways"]["contradiction"] == ["zestfully"]


def test_defeasible_rows_have_the_update_as_their_target(run, scenes, tmp_path):
    updates = [("strengthener", "It is heavy."), ("weakener", "It is not."), ("weakener", "")]
    lines = [
        json.dumps(
            {
                "Premise": f"A {person} lifts a {thing} in the {place}.",
                "Hypothesis": f"The {person} is strong.",
                "Update": update,
                "UpdateType": label,
            }
        )
        for person, thing, place in scenes[:50]
        for label, update in updates
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(lines))
    found = run("audit", "data=delta_nli", f"data.path={tmp_path / 'rows.jsonl'}")["data"]
    assert found["accuracy"]["update_only"]["value"] == 1
    assert found["accuracy"]["context_only"]["value"] == 0.5
    assert found["giveaways"] == {"weakener": ["not"], "strengthener": ["heavy"]}
    assert found["left_out"] == {"data": {"empty_text": 50}}


def test_the_snli_preset_reads_a_dataset_with_numbered_labels(run, nli_rows, write_csv, tmp_path):
    numbers = {"entailment": 0, "neutral": 1, "contradiction": 2}
    rows = nli_rows(120, planted={"contradiction": "zestfully"})
    rows = [row | {"label": numbers[row["label"]]} for row in rows]
    (tmp_path / "set").mkdir()
    for start, split in enumerate(("train", "validation", "test")):
        write_csv(f"set/{split}.csv", [*rows[120 * start :][:120], rows[0] | {"label": -1}])
    found = run("audit", "data=snli", f"data.dataset={tmp_path / 'set'}")["data"]
    assert (found["train_rows"], found["dev_rows"], found["rows"]) == (120, 120, 120)
    assert found["left_out"]["test"] == {"no_gold_label": 1}
    assert found["giveaways"]["contradiction"] == ["zestfully"]


def test_unusable_data_is_refused(fail, planted, write_csv, tmp_path):
    path = write_csv("rows.csv", planted)
    same = fail("audit", "data=nli", f"data.train={path}", f"data.test={path}")
    assert "no usable train rows" in same
    assert "data.path=FILE" in fail("audit", "data=nli")
    assert "both data.train and data.test" in fail("audit", "data=snli", f"data.test={path}")
    one_label = write_csv("one.csv", planted[::3])
    assert "nothing to predict" in fail("audit", "data=nli", f"data.path={one_label}")
    (tmp_path / "empty.csv").touch()
    assert "is empty" in fail("audit", f"data.path={tmp_path / 'empty.csv'}")
    (tmp_path / "header.csv").write_text("premise,hypothesis,label\n")
    assert "has no rows" in fail("audit", f"data.path={tmp_path / 'header.csv'}")
    assert "twice" in fail("audit", f"data.path={path}", "data.columns.premise=hypothesis")
    assert "not both" in fail("audit", f"data.path={path}", "release_dir=elsewhere")


def test_a_word_that_marks_a_few_rows_is_reported(run, nli_rows, write_csv, capsys):
    rows = nli_rows(14, planted={"contradiction": "zestfully"}) + nli_rows(200)[42:]
    found = audit_file(run, write_csv("rows.csv", rows))
    assert found["giveaways"] == {"contradiction": ["zestfully"]}
    assert "Possible artifact" in capsys.readouterr().out


def test_group_and_strategy_columns_are_used_when_present(run, fail, planted, write_csv):
    rows = [
        row | {"group_id": number // 6, "strategy": "ab"[number // 90]}
        for number, row in enumerate(planted)
    ]
    path = write_csv("rows.csv", rows)
    found = audit_file(run, path)
    assert (found["sources"], list(found["by_strategy"])) == (30, ["a", "b"])
    assert "no column 'doc'" in fail("audit", f"data.path={path}", "data.columns.group=doc")
