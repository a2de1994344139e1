import csv
import json
from collections import Counter

import datasets
import pyarrow.parquet as pq
import pytest
from huggingface_hub import DatasetCard
from hypothesis import given
from hypothesis import strategies as st

from mutacon.cli import main
from mutacon.pipeline.release.selection import largest_cap
from mutacon.records import Edit, splice

COLUMNS = [
    "text", "mutant", "strategy", "contradiction_score", "id", "source_id", "edits",
    "grammar_score", "neutral_score", "entailment_score",
]  # fmt: skip


def loaded_ids(folder, config, cache):
    splits = datasets.load_dataset(str(folder.release), config, cache_dir=str(cache))
    return sorted(row_id for split in splits.values() for row_id in split["id"])


def rejects(folder, stage):
    paths = sorted((folder.path / stage / "rejects").glob("*.parquet"))
    return [row for path in paths for row in pq.read_table(path).to_pylist()]


def test_rows_follow_the_contract(reference):
    rows = reference.rows()
    assert len({row["strategy"] for row in rows}) >= 8
    for row in rows:
        assert list(row) == [*COLUMNS, "split"]
        assert row["contradiction_score"] >= 0.5
        assert splice(row["text"], [Edit(**edit) for edit in row["edits"]]) == row["mutant"]


def test_each_sentence_of_a_square_stands_once_under_each_label_on_each_side(reference):
    rows = reference.rows("balanced")
    assert rows
    assert set(Counter(row["group_id"] for row in rows).values()) == {8}
    for side in ("premise", "hypothesis"):
        assert len({(row[side], row["label"]) for row in rows}) == len(rows)
        assert len({row[side] for row in rows}) == len(rows) // 2


def test_every_proposal_is_kept_or_rejected_with_a_reason(built, median_score):
    built.run("grammar.threshold=-4", f"release.threshold={median_score}", "release.max_share=0.5")
    dropped = [row for s in ("mutate", "filter", "score", "release") for row in rejects(built, s)]
    assert "ungrammatical" in {row["reason"] for row in dropped}
    proposed = sum(steps["proposed"] for steps in built.metrics()["by_strategy"].values())
    assert proposed == len(built.rows()) + len(built.rows("disputed")) + len(dropped)


def test_datasets_opens_each_rebuild_afresh(built, median_score, tmp_path):
    first = loaded_ids(built, "default", tmp_path / "datasets")
    assert first == sorted(row["id"] for row in built.rows())
    assert loaded_ids(built, "balanced", tmp_path / "datasets")
    built.run(f"release.threshold={median_score}", "release.split.test=0", "balanced.max_squares=0")
    second = loaded_ids(built, "default", tmp_path / "datasets")
    assert set(second) < set(first)
    assert set(first) - set(second) <= set(loaded_ids(built, "disputed", tmp_path / "datasets"))
    manifest = json.loads((built.release / "manifest.json").read_text())
    assert {"balanced", "default/test"} <= set(manifest["empty"])


def test_two_clean_builds_are_the_same_bytes(empty, reference, tmp_path, model_work):
    with model_work() as sent:
        empty.run(f"cache_dir={tmp_path / 'cold'}", "engine.workers=2")
    assert sent["nli"]
    assert empty.files() == reference.files()


def test_order_and_shards_change_no_row(empty, reference, sentences, tmp_path):
    (tmp_path / "reversed.txt").write_text("\n".join(sentences[::-1] + sentences[:3]))
    empty.run(f"source.path={tmp_path / 'reversed.txt'}", "shard_size=5")
    for config in ("default", "disputed", "balanced"):
        assert sorted(map(repr, empty.rows(config))) == sorted(map(repr, reference.rows(config)))
    assert empty.metrics()["dropped"]["source"] == {"duplicate": 3}


def test_only_new_pairs_reach_the_models(built, sentences, tmp_path, model_work):
    extra = "The lighthouse has 117 steps."
    (tmp_path / "more.txt").write_text("\n".join([extra, *sentences]))
    with model_work() as sent:
        built.run(f"source.path={tmp_path / 'more.txt'}", "balanced.max_squares=0")
    new = [row for row in built.rows() + built.rows("disputed") if row["text"] == extra]
    assert sent["nli"] == len(new) > 0


def test_a_source_column_is_carried_and_groups_the_splits(empty, sentences, tmp_path):
    with (tmp_path / "docs.csv").open("w", newline="") as file:
        rows = [(f"00{index % 6}", text) for index, text in enumerate(sentences)]
        csv.writer(file).writerows([("doc", "text"), *rows])
    split = ["release.split.group_by=doc", "release.split.test=0.5"]
    empty.run(f"source.path={tmp_path / 'docs.csv'}", "source.carry=[doc]", *split)
    rows = empty.rows() + empty.rows("disputed") + empty.rows("balanced")
    assert len({row["split"] for row in rows}) > 1
    assert len({(row["doc"], row["split"]) for row in rows}) == len({row["doc"] for row in rows})
    assert {row["doc"] for row in rows} == {f"00{index}" for index in range(6)}


def test_max_share(built):
    built.run("release.max_share=0.15")
    counts = Counter(row["strategy"] for row in built.rows())
    assert max(counts.values()) <= 0.15 * counts.total()
    assert built.metrics()["dropped"]["release"]["over_max_share"]


@given(st.lists(st.integers(1, 200), min_size=1, max_size=13), st.floats(0.05, 1))
def test_the_cap_is_the_largest_that_meets_the_share(sizes, share):
    def fits(cap):
        return cap <= share * sum(min(size, cap) for size in sizes) + 1e-9

    assert largest_cap(sizes, share) == max(filter(fits, range(max(sizes) + 1)))


def test_a_review_removes_and_promotes(built, median_score, tmp_path):
    built.run(f"release.threshold={median_score}")
    wrong, right = built.rows()[0], built.rows("disputed")[0]
    with (tmp_path / "sheet.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [
                ("a", "b", "wellformed", "relation"),
                (wrong["text"], wrong["mutant"], "yes", "neutral"),
                (right["text"], right["mutant"], "yes", "contradiction"),
            ]
        )
    built.run(f"release.threshold={median_score}", f"release.reviews=[{tmp_path / 'sheet.csv'}]")
    marks = {row["id"]: row["review"] for row in built.rows()}
    assert wrong["id"] not in marks
    assert marks[right["id"]] == "promoted"
    assert [row["reason"] for row in rejects(built, "release")] == ["judged_wrong"]


def test_exports_hold_the_same_rows(built):
    built.run("release.exports=[jsonl,csv]")
    expected = [row["mutant"] for row in built.rows() if row["split"] == "train"]
    stem = built.release / "exports" / "default" / "train"
    lines = stem.with_suffix(".jsonl").read_text().splitlines()
    assert [json.loads(line)["mutant"] for line in lines] == expected
    with stem.with_suffix(".csv").open(newline="") as file:
        assert [row["mutant"] for row in csv.DictReader(file)] == expected


def test_the_card_carries_the_licence_and_keeps_text_as_text(built):
    built.run("source.licence=cc-by-4.0", "source.credit=<b>Ada</b> | [x](y)")
    card = DatasetCard.load(built.release / "README.md")
    assert card.data.license == "cc-by-4.0"
    assert r"\<b\>Ada\</b\> \| \[x\](y)" in card.text


@pytest.mark.parametrize("harm", ["changed", "missing", "not in the manifest"])
def test_verify_finds_harm(built, harm, capsys):
    verify = ["verify", f"output_dir={built.path}"]
    assert main(verify) == 0
    data = next(built.release.glob("data/default/*.parquet"))
    if harm == "changed":
        data.write_bytes(data.read_bytes()[:-1])
    elif harm == "missing":
        data.unlink()
    else:
        data.with_name("extra.parquet").write_bytes(data.read_bytes())
    assert main(verify) == 1
    assert harm in capsys.readouterr().err


@pytest.mark.parametrize(
    ("override", "named"),
    [
        ("release.threshold=1.0", "below release.threshold"),
        ("grammar.threshold=99", "ungrammatical in filter"),
        ("nli.checkpoint=./absent", "absent"),
    ],
)
def test_a_failed_run_says_why_and_keeps_the_release(built, reference, override, named, capsys):
    assert built.attempt(override) == 1
    assert named in capsys.readouterr().err
    assert built.files() == reference.files()


def test_an_empty_source_keeps_the_release(built, reference, tmp_path, capsys):
    (tmp_path / "empty.txt").write_text("\n")
    assert built.attempt(f"source.path={tmp_path / 'empty.txt'}") == 1
    assert "empty" in capsys.readouterr().err
    assert built.files() == reference.files()


def test_a_users_files_survive_a_rebuild(built):
    mine = [built.path / name for name in ("a.txt", "source/a.txt", "release/data/a.txt")]
    for path in mine:
        path.write_text("mine")
    built.run("seed=1")
    assert [path.read_text() for path in mine] == ["mine"] * 3


@pytest.mark.parametrize("name", ["release/README.md", "source/part-00000.parquet", "report.html"])
def test_a_users_file_in_the_way_stops_the_run(empty, name, capsys):
    (empty.path / name).parent.mkdir(parents=True)
    (empty.path / name).write_text("mine")
    assert empty.attempt("stop_after=null") == 1
    assert "not written by MutaCon" in capsys.readouterr().err
    assert (empty.path / name).read_text() == "mine"


def test_stop_after_leaves_shards_with_text(empty, sentences):
    empty.run("stop_after=source")
    assert not (empty.path / "mutate").exists()
    paths = sorted((empty.path / "source").glob("*.parquet"))
    assert [text for path in paths for text in pq.read_table(path)["text"].to_pylist()] == sentences


def test_a_dry_run_of_every_sentence_predicts_the_rows(empty, reference):
    empty.run("dry_run=true")
    estimate = json.loads((empty.path / "dry_run" / "metrics.json").read_text())
    assert estimate["rows"] == len(reference.rows())
    assert not empty.release.exists()
