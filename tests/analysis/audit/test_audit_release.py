import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import yaml

FILES = {
    *("metrics.json", "accuracy.png", "confidence_shift.png"),
    *("giveaway_words.csv", "artifact_scores.csv"),
    *("plots/accuracy.csv", "plots/strategies.csv", "plots/confidence_shift.csv"),
}


@pytest.fixture
def release(tmp_path, scenes):
    """Each sentence has a mutant that "never" gives away, one that nothing does, and a square."""

    def build(sentences, squares, order=1):
        configs = {"default": [], "balanced": []}
        for number, (person, thing, place) in enumerate(scenes[:sentences]):
            old, new = ("before", "after") if number % 2 else ("after", "before")
            text = f"The {person} sells a {thing} in the {place} {old} noon."
            flipped = text.replace(old, new)
            keys = {"source_id": f"s{number}", "strategy": "preposition_tweak"}
            keys |= {"contradiction_score": 1.0, "group_id": f"g{number}", "rewrite": "synonym"}
            negated = {"mutant": text.replace("sells", "never sells"), "strategy": "negation"}
            configs["default"] += [
                keys | {"id": f"{number}a", "text": text, "mutant": flipped},
                keys | {"id": f"{number}b", "text": text} | negated,
            ]
            same, same_flipped = (each.replace("noon", "midday") for each in (text, flipped))
            pairs = {
                "contradiction": [(text, flipped), (same, same_flipped)],
                "entailment": [(text, same), (flipped, same_flipped)],
            }
            configs["balanced"] += [
                keys | {"id": a + b, "premise": a, "hypothesis": b, "label": label}
                for label in pairs
                for pair in pairs[label]
                for a, b in (pair, pair[::-1])
                if number < squares
            ]
        folder = tmp_path / "out" / "release"
        folder.mkdir(parents=True, exist_ok=True)
        data = {}
        for name, rows in configs.items():
            if rows:
                pq.write_table(pa.Table.from_pylist(rows[::order]), folder / f"{name}.parquet")
                data[name] = {"train": {"rows": len(rows), "files": [f"{name}.parquet"]}}
        manifest = {"format_version": 1, "data": data, "files": {}, "models": {}, "config": {}}
        (folder / "manifest.json").write_text(json.dumps(manifest))

    return build


@pytest.fixture
def written(tmp_path):
    folder = tmp_path / "out" / "audit"
    return lambda: {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")
    }


def test_squares_hold_one_sided_models_at_chance_and_mutants_do_not(run, release, written):
    release(sentences=80, squares=25)
    metrics = run("audit")
    balanced, default = metrics["balanced"], metrics["default"]
    assert (balanced["rows"], balanced["sampled"]) == (200, False)
    assert balanced["accuracy"]["hypothesis_only"]["value"] == 0.5
    assert balanced["accuracy"]["premise_only"]["value"] == 0.5
    assert balanced["accuracy"]["full_input"]["value"] > 0.9
    assert not balanced["artifact_found"]
    assert "partial_right" not in balanced["confidence_shift"]
    assert default["artifact_found"]
    assert default["by_strategy"]["negation"]["value"] > 0.9
    assert default["by_strategy"]["preposition_tweak"]["value"] == pytest.approx(0.5, abs=0.1)
    assert default["giveaways_by_strategy"] == {"negation": {"mutant": ["never"]}}

    first = written()
    assert set(first) == FILES
    release(sentences=80, squares=25, order=-1)
    run("audit")
    assert written() == first


@pytest.mark.parametrize("squares", [0, 3])
def test_too_few_rows_give_the_same_files_and_no_figure(run, release, written, capsys, squares):
    release(sentences=5, squares=squares)
    for found in run("audit").values():
        assert found["status"] == "too few rows"
        assert "accuracy" not in found
    assert f"too few rows: {8 * squares} rows" in capsys.readouterr().out
    assert set(written()) == FILES
    pipeline = yaml.safe_load((Path(__file__).parents[3] / "dvc.yaml").read_text())
    listed = [*pipeline["metrics"], *(name for plot in pipeline["plots"] for name in plot)]
    expected = {name.removeprefix("build/audit/") for name in listed if "/audit/" in name}
    assert {"metrics.json"} < expected <= FILES
    assert written()["plots/accuracy.csv"].strip() == b"model,accuracy,low,high"


def test_a_large_release_is_sampled_by_whole_squares(run, release, capsys):
    release(sentences=60, squares=60)
    balanced = run("audit", "audit.max_rows=150")["balanced"]
    assert (balanced["rows"], balanced["total_rows"], balanced["sampled"]) == (144, 480, True)
    assert balanced["accuracy"]["hypothesis_only"]["value"] == 0.5
    assert "Measured on a sample: 144 of 480 rows" in capsys.readouterr().out


def test_a_missing_release_is_explained(fail):
    assert "is not a release" in fail("audit")


def test_files_of_the_user_are_kept(run, fail, release, written, tmp_path):
    release(sentences=2, squares=0)
    folder = tmp_path / "out" / "audit"
    folder.mkdir()
    (folder / "metrics.json").write_text("mine")
    assert "was not written by MutaCon" in fail("audit")
    (folder / "metrics.json").rename(folder / "notes.txt")
    run("audit")
    assert written()["notes.txt"] == b"mine"


def test_each_claim_config_is_audited_on_the_side_that_varies(run, tmp_path, scenes):
    tells = {"entailment": "truly", "neutral": "perhaps", "contradiction": "never"}
    folder, data = tmp_path / "out" / "release", {}
    folder.mkdir(parents=True)
    for config, sides in {
        "claims": ("premise", "hypothesis"),
        "challenge": ("hypothesis", "premise"),
    }.items():
        rows = [
            dict(zip(sides, (text, f"{text} {tell}"), strict=True))
            | {"label": label, "kind": "stance", "why": "", "id": text + label}
            | {"group_id": text, "source_id": text}
            for text in map(" ".join, scenes[:40])
            for label, tell in tells.items()
        ]
        pq.write_table(pa.Table.from_pylist(rows), folder / f"{config}.parquet")
        data[config] = {"train": {"rows": len(rows), "files": [f"{config}.parquet"]}}
    manifest = {"format_version": 1, "data": data, "files": {}, "models": {}, "config": {}}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    metrics = run("audit")
    assert list(metrics) == ["claims", "challenge"]
    for found, varies, fixed in zip(
        metrics.values(), ("hypothesis", "premise"), ("premise", "hypothesis"), strict=True
    ):
        assert found["accuracy"][f"{varies}_only"]["value"] > 0.9
        assert found["accuracy"][f"{fixed}_only"]["value"] == pytest.approx(1 / 3, abs=0.01)
        assert found["artifact_found"]
        assert found["giveaways"] == {label: [tell] for label, tell in tells.items()}
