"""`claims` and `challenge` in a release. The kinds have tests of their own."""

import csv
import json
import shutil
import signal
from collections import Counter, defaultdict

import datasets
import pytest

from mutacon.cli import main
from mutacon.core.hashing import content_id
from mutacon.english import reading
from mutacon.pipeline.release.folder import CLAIM_CONFIGS
from mutacon.pipeline.release.review_sheet import row_key
from mutacon.records import LABELS, Edit, splice

COLUMNS = [
    "premise", "hypothesis", "label", "kind", "why", "group_id", "id", "source_id",
    "premise_edits", "evidence",
]  # fmt: skip
PROVENANCE = ["source_file", "source_heading", "source_page", "source_line"]
BUILDINGS = ["mill", "bridge", "tower", "chapel", "harbour", "library", "canal", "theatre"]
PASSAGES = [
    f"The {name} opened in {1811 + 7 * number}. It employed {120 + 35 * number} workers."
    for number, name in enumerate(BUILDINGS)
] + ["Who built it all?"]
RAISING = """
class Raising:
    def propose(self, reading, rng):
        raise KeyError("no such thing")
"""


def write_source(path, passages):
    with path.open("w", newline="") as file:
        rows = [(f"doc{PASSAGES.index(text) % 4}", "mine", text) for text in passages]
        csv.writer(file).writerows([("doc", "kind", "text"), *rows])
    return f"source.path={path}"


def claims_folder(folder_at, path, source):
    folder = folder_at(path)
    folder.settings = folder.arguments(source, "shard_size=4")[1:]
    folder.settings += ["experiment=claims", "claims.max_share=null"]
    return folder


def groups(folder, config):
    found = defaultdict(list)
    for row in folder.rows(config):
        found[row["group_id"]].append(row)
    return dict(found)


@pytest.fixture(scope="module")
def passages(tmp_path_factory):
    return write_source(tmp_path_factory.mktemp("passages") / "passages.csv", PASSAGES)


@pytest.fixture(scope="module")
def whole(folder_at, passages, tmp_path_factory):
    return claims_folder(folder_at, tmp_path_factory.mktemp("claims"), passages).run()


@pytest.fixture
def built(folder_at, passages, whole, tmp_path):
    shutil.copytree(whole.path, tmp_path / "out")
    return claims_folder(folder_at, tmp_path / "out", passages)


@pytest.mark.parametrize("config", CLAIM_CONFIGS)
def test_rows_follow_the_contract(whole, config, tmp_path):
    untouched = {content_id(text): text for text in PASSAGES}
    rows = whole.rows(config)
    assert len({row["id"] for row in rows}) == len(rows) >= 12
    for row in rows:
        assert list(row) == [*COLUMNS, *PROVENANCE, "split"]
        assert row["id"] == content_id(row["premise"], row["hypothesis"], row["label"])
        edits = [Edit(**edit) for edit in row["premise_edits"]]
        assert splice(untouched[row["source_id"]], edits) == row["premise"]
        assert all(0 <= it["start"] < it["end"] <= len(row["premise"]) for it in row["evidence"])
    fixed = "premise" if config == "claims" else "hypothesis"
    for group in groups(whole, config).values():
        assert sorted(row["label"] for row in group) == sorted(LABELS)
        assert len({(row[fixed], row["source_id"], row["split"]) for row in group}) == 1
    loaded = datasets.load_dataset(str(whole.release), config, cache_dir=str(tmp_path))
    assert sum(loaded.num_rows.values()) == len(rows)


def test_every_passage_and_group_is_accounted_for(whole):
    metrics = whole.metrics()
    assert metrics["passages"] == len(PASSAGES)
    for config, found in metrics["groups"].items():
        assert found["passages"] + sum(found["no_group"].values()) == len(PASSAGES)
        assert found["made"] == found["released"] == len(groups(whole, config))
        kinds = {kind: rows[config] for kind, rows in metrics["by_kind"].items() if rows[config]}
        assert kinds == Counter(row["kind"] for row in whole.rows(config))


def test_the_experiment_needs_no_model_and_can_be_published(built):
    built.run("nli.checkpoint=./absent", "grammar.checkpoint=./absent", "stop_after=null")
    manifest = json.loads((built.release / "manifest.json").read_text())
    assert (list(manifest["data"]), list(manifest["models"])) == ([*CLAIM_CONFIGS], ["parser"])
    assert "scorer" not in (built.release / "README.md").read_text()
    assert (built.path / "report.html").exists()
    assert main(["publish", "repo=me/claims", "dry_run=true", f"output_dir={built.path}"]) == 0


def test_every_command_copes_without_mutants(whole, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "copy_checker.py").write_text("def check(text, claim):\n    return claim in text\n")
    release = f"release_dir={whole.release}"
    for command in ("verify", "audit", "report", "review"):
        assert main([command, release]) == 0
    assert main(["evaluate", release, "model=function", "model.target=copy_checker:check"]) == 0
    capsys.readouterr()
    assert main(["train", release]) == 1
    assert "task=nli" in capsys.readouterr().err


def test_claims_and_mutants_do_not_change_each_other(built, whole):
    built.run("make.mutants=true", "balanced.max_squares=0")
    assert [built.rows(it) for it in CLAIM_CONFIGS] == [whole.rows(it) for it in CLAIM_CONFIGS]
    mutants = built.rows()
    built.run("make.mutants=true", "balanced.max_squares=0", "make.claims=false")
    assert (built.rows(), built.rows("claims")) == (mutants, [])


def test_a_sentence_is_parsed_once(built, monkeypatch):
    read, typed_text = Counter(), reading.TypedText
    monkeypatch.setattr(
        reading, "TypedText", lambda text, *more: read.update([text]) or typed_text(text, *more)
    )
    built.run("make.mutants=true", "stop_after=mutate")
    assert {read[text.partition(" It")[0]] for text in PASSAGES} == {1}


def test_order_shards_and_workers_change_no_row(built, whole, tmp_path):
    source = write_source(tmp_path / "passages.csv", PASSAGES[::-1] + PASSAGES[:2])
    built.run(source, "shard_size=9", "engine.workers=2")
    for config in CLAIM_CONFIGS:
        ours, theirs = ([[r[c] for c in COLUMNS] for r in f.rows(config)] for f in (built, whole))
        assert sorted(map(repr, ours)) == sorted(map(repr, theirs))


def test_an_interrupted_run_resumes(built, whole, interrupted, capsys):
    shutil.rmtree(built.path / "mutate")
    built.start(env=interrupted("mutate", signal.SIGKILL)).communicate()
    assert built.run().files() == whole.files()
    assert "mutate: resuming after 2 finished shards" in capsys.readouterr().out


def test_columns_are_carried_and_group_the_splits_and_are_exported(built):
    split = ["release.split.group_by=doc", "release.split.test=0.5"]
    built.run("source.carry=[doc,kind]", "release.exports=[csv]", *split)
    rows = built.rows("claims") + built.rows("challenge")
    assert {row["carried_kind"] for row in rows} == {"mine"}
    assert len({row["split"] for row in rows}) > 1
    assert len({(row["doc"], row["split"]) for row in rows}) == len({row["doc"] for row in rows})
    with (built.release / "exports/challenge/test.csv").open(newline="") as file:
        exported = [json.loads(row["premise_edits"]) for row in csv.DictReader(file)]
    assert exported == [r["premise_edits"] for r in built.rows("challenge") if r["split"] == "test"]


def test_a_row_judged_wrong_takes_its_group_along(built, whole, tmp_path):
    row = whole.rows("claims")[0]
    a, b = row["premise"], row["hypothesis"]
    with (tmp_path / "sheet.csv").open("w", newline="") as file:
        header = ("key", "a", "b", "wellformed", "relation")
        csv.writer(file).writerows([header, (row_key(a, b, mixed=True), a, b, "no", "unclear")])
    built.run(f"release.reviews=[{tmp_path / 'sheet.csv'}]")
    assert groups(whole, "claims").keys() - groups(built, "claims").keys() == {row["group_id"]}
    assert built.metrics()["groups"]["claims"]["dropped"] == {"judged_wrong": 1}


@pytest.mark.parametrize(("share", "holds"), [(1.0, True), (0.01, False)])
def test_the_card_claims_the_cap_only_where_it_holds(built, whole, share, holds):
    assert built.run(f"claims.max_share={share}").rows("claims") == whole.rows("claims")
    assert built.metrics()["groups"]["claims"]["capped"] is holds
    assert ("No kind holds" in (built.release / "README.md").read_text()) is holds


def test_an_ablation_drops_each_kind_and_changes_no_other_group(built, whole, folder_at):
    sizes = Counter({kind: sum(n.values()) for kind, n in whole.metrics()["by_kind"].items()})
    exclude = ",".join(kind for kind, _ in sizes.most_common()[4:])
    built.run("ablation=true", "shard_size=100", f"claims.exclude=[{exclude}]")
    whole = folder_at(built.path / "ablation/all")
    summary = json.loads((built.path / "ablation/summary.json").read_text())
    assert [row["kind"] for row in summary] == list(whole.metrics()["by_kind"])
    assert sum(row["claims_rows"] for row in summary) == len(whole.rows("claims"))
    for line in summary:
        job = folder_at(built.path / "ablation" / line["folder"])
        for config in CLAIM_CONFIGS:
            left = groups(job, config)
            assert line["kind"] not in {row["kind"] for row in job.rows(config)}
            for group_id, group in groups(whole, config).items():
                assert line["kind"] in {row["kind"] for row in group} or left[group_id] == group


def test_a_sweep_counts_claims(built, whole):
    built.run("-m", "claims.max_share=null,1.0")
    summary = json.loads((built.path / "sweep/summary.json").read_text())
    assert [row["claims_rows"] for row in summary] == [len(whole.rows("claims"))] * 2


def test_with_no_group_only_the_experiment_fails(built, whole, tmp_path, capsys):
    (tmp_path / "a.txt").write_text("Who built it all?\nIt bit him.\n")
    assert built.attempt(f"source.path={tmp_path / 'a.txt'}") == 1
    assert "Of 2 passages" in capsys.readouterr().err
    assert built.files() == whole.files()
    (tmp_path / "a.txt").write_text("The dog bit the postman.\n")
    rest = ",".join(whole.metrics()["by_kind"].keys() - {"unit"})
    built.run("make.mutants=true", f"source.path={tmp_path / 'a.txt'}", f"claims.exclude=[{rest}]")
    assert "no `claims` and no `challenge` config. Of 1 passages" in capsys.readouterr().err
    assert built.rows()


def test_a_kind_that_mostly_raises_stops_the_run(built, tmp_path, monkeypatch, capsys):
    (tmp_path / "raising_kind.py").write_text(RAISING)
    monkeypatch.syspath_prepend(tmp_path)
    assert built.attempt("+claims.kinds.mine={_target_:raising_kind.Raising}") == 1
    assert "'claims.exclude=[mine]'" in capsys.readouterr().err


def test_a_dry_run_of_every_passage_predicts_the_rows(built, whole):
    built.run("dry_run=true", "nli.checkpoint=./absent")
    estimate = json.loads((built.path / "dry_run" / "metrics.json").read_text())
    assert estimate["challenge_rows"] == len(whole.rows("challenge"))
