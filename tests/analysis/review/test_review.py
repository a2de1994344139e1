import csv
import json
import resource
import shutil
import subprocess
import sys
import unicodedata
from collections import Counter

import pytest

from mutacon.cli import main
from mutacon.core.parquet import read_rows
from mutacon.core.tables.sheets import read_sheet, write_sheet
from mutacon.pipeline.release.folder import Release
from mutacon.pipeline.release.review_sheet import COLUMNS

SENTENCES = """\
In 1932, the café opened its doors.
@ana bought 14 paintings in the spring.
The family moved from Lisbon to Lima.
The farmer chased the thief.
All the passengers survived the crash.
The railway reached the coast in 1871.
"""
RIGHT = {"wellformed": "yes", "relation": "contradiction"}


@pytest.fixture(scope="module")
def build(tmp_path_factory, cache_dir):
    source = tmp_path_factory.mktemp("source") / "a.txt"
    source.write_text(SENTENCES, encoding="utf-8")
    small = ["nli=deberta_small", "balanced.max_squares=2", "engine.workers=1"]

    def build(folder, *settings):
        places = [f"source.path={source}", f"cache_dir={cache_dir}", f"output_dir={folder}"]
        assert main(["run", "source=file", "stop_after=release", *small, *places, *settings]) == 0
        return Release.open(folder / "release")

    return build


@pytest.fixture(scope="module")
def built(build, tmp_path_factory):
    return build(tmp_path_factory.mktemp("built"))


@pytest.fixture
def out(built, tmp_path):
    return shutil.copytree(built.path.parent, tmp_path / "out")


@pytest.fixture
def review(out, capsys):
    """Gives the command's metrics, or its error if it fails."""

    def review(*settings, fails=False):
        status = main(["review", f"output_dir={out}", *settings])
        error = capsys.readouterr().err
        assert status == int(fails), error
        return error if fails else json.loads((out / "review/metrics.json").read_text())

    return review


@pytest.fixture
def drawn(review, out):
    def drawn(config="default"):
        review(f"config={config}", f"sheet={out / 'review' / config}.csv")
        tested = json.loads((out / "review" / f"{config}.key.json").read_text())["rows"]
        return [row for row in read_sheet(out / "review" / f"{config}.csv") if row["key"] in tested]

    return drawn


def filled(path, rows):
    write_sheet(path, COLUMNS, rows)
    return path


def test_a_sheet_is_blind_and_never_overwritten(review, built, out):
    review("decoy_share=0")
    rows = list(read_sheet(out / "review/sheet.csv"))
    assert {(row["a"], row["b"], row["wellformed"], row["relation"]) for row in rows} == {
        (row["text"], row["mutant"], "", "") for row in built.rows("default")
    }
    assert tuple(rows[0]) == COLUMNS
    assert (out / "review/sheet.rubric.md").exists()
    assert "may hold your work" in review(fails=True)
    assert "would replace" in review(f"sheet={out / 'release/a.csv'}", fails=True)


def test_decoys_look_like_the_rest_and_count_towards_no_figure(review, out, tmp_path):
    assert review("size=6")["decoys"] == 2
    rows = list(read_sheet(out / "review/sheet.csv"))
    decoys = json.loads((out / "review/sheet.key.json").read_text())["decoys"]
    assert set(decoys.values()) == {"entailment", "neutral"}
    assert (len(rows), {row["key"][:2] for row in rows}) == (8, {"p-"})
    metrics = review(f"filled={filled(tmp_path / 'a.csv', [row | RIGHT for row in rows])}")
    assert (metrics["labelled"], metrics["raw"]["valid"]["value"]) == (6, 1)
    assert (metrics["decoys_recognised"]["value"], metrics["decoys_recognised"]["rows"]) == (0, 2)


@pytest.mark.parametrize("name", ["first.csv", "first.xlsx"])
def test_the_same_command_finishes_once_the_disk_has_room(review, out, name):
    sheet = f"sheet={out / 'mine' / name}"
    done = subprocess.run(
        [sys.executable, "-B", "-m", "mutacon", "review", f"output_dir={out}", sheet],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "disk is full" in done.stderr
    review(sheet)
    assert {it.name for it in out.glob("mine/*")} == {name, "first.key.json", "first.rubric.md"}


def test_candidates_are_drawn_before_any_filter(drawn, out):
    made = {row["mutant"] for it in out.glob("mutate/*.parquet") for row in read_rows(it)}
    assert {row["b"] for row in drawn("candidates")} == made


def test_validity_and_agreement_are_counted(review, drawn, built, out, tmp_path):
    rows = [row | RIGHT for row in drawn()[:4]]
    rows[0]["relation"] = "neutral"
    first = filled(tmp_path / "ana.xlsx", rows)
    rows[1]["wellformed"] = "odd"
    metrics = review(f"filled=[{first},{filled(tmp_path / 'ben.tsv', rows)}]")
    assert (metrics["labelled"], metrics["unlabelled"]) == (4, built.count("default") - 4)
    assert {name: it["value"] for name, it in metrics["raw"].items()} == {
        "valid": 0.5,
        "wellformed": 0.75,
        "right_label": 0.75,
    }
    assert metrics["raw"]["valid"]["low"] == pytest.approx(0.15, abs=0.001)
    assert metrics["agreement"][0]["valid"] == {"agreed": 0.75, "kappa": 0.5}
    strategy = {row["mutant"]: row["strategy"] for row in built.rows("default")}
    by_strategy = {name: it["valid"]["rows"] for name, it in metrics["by_strategy"].items()}
    assert by_strategy == Counter(strategy[row["b"]] for row in rows)
    wrong = read_sheet(out / "review/judged_wrong.csv")
    assert {row["b"] for row in wrong} == {row["b"] for row in rows[:2]}


def test_the_weighted_figure_follows_the_release_and_not_the_sheet(review, drawn, built, tmp_path):
    strategy = {row["mutant"]: row["strategy"] for row in built.rows("default")}
    sizes = Counter(strategy.values())
    largest, size = sizes.most_common(1)[0]
    one_each = {strategy[row["b"]]: row | RIGHT for row in drawn()}
    one_each[largest]["wellformed"] = "no"
    metrics = review(f"filled={filled(tmp_path / 'a.csv', one_each.values())}")
    raw, weighted = (metrics[name]["valid"]["value"] for name in ("raw", "weighted"))
    assert weighted == pytest.approx(1 - size / sizes.total(), abs=1e-4)
    assert weighted < raw


def test_a_sheet_may_come_back_as_a_spreadsheet_saves_it(review, drawn, tmp_path):
    rows = drawn()
    with (tmp_path / "mes réponses, 1.csv").open("w", encoding="utf-16", newline="") as stream:
        writer = csv.writer(stream, delimiter=";")
        writer.writerows(
            [["My labels"], [], ["Key", " A", "B ", "WellFormed", "RELATION", "notes"]]
        )
        for row in rows[::-1]:
            sentences = (unicodedata.normalize("NFD", row[side]) for side in "ab")
            writer.writerow([row["key"], *sentences, " Y", "Contradiction.", "fine"])
    valid = review(f"filled={stream.name}")["raw"]["valid"]
    assert (valid["value"], valid["rows"]) == (1, len(rows))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"relation": "maybe"}, "line 2: `relation` cannot be 'maybe'"),
        ({"wellformed": ""}, "line 2: `wellformed` is empty"),
        ({"b": "It is mended."}, "line 2: `key`, `a` or `b` has changed"),
        ({"wellformed": "", "relation": ""}, "No row of"),
        ({"key": "", "b": "It is new."}, "No key covers"),
    ],
)
def test_a_faulty_sheet_is_refused(review, drawn, tmp_path, change, message):
    sheet = filled(tmp_path / "a.csv", [drawn()[0] | RIGHT | change])
    assert message in review(f"filled={sheet}", fails=True)


@pytest.mark.parametrize(("config", "group"), [("balanced", 8), ("claims", 3), ("challenge", 3)])
def test_a_row_is_judged_by_its_hidden_label_and_takes_its_group_along(
    review, drawn, build, built, out, tmp_path, config, group
):
    label = {(pair.premise, pair.hypothesis): pair.label for pair in built.pairs(config)}
    rows = [row | RIGHT | {"relation": label[row["a"], row["b"]]} for row in drawn(config)]
    assert len(rows) == built.count(config) // group
    rows[0]["relation"] = "neutral" if rows[0]["relation"] == "entailment" else "entailment"
    sheet = filled(tmp_path / "a.csv", rows)
    assert review(f"filled={sheet}")["judged_wrong"] == 1
    kept = {
        (it.premise, it.hypothesis) for it in build(out, f"release.reviews=[{sheet}]").pairs(config)
    }
    assert (rows[0]["a"], rows[0]["b"]) not in kept
    assert len(kept) <= built.count(config) - group


def test_reviews_remove_and_promote_rows(review, drawn, build, built, out, tmp_path):
    scores = sorted(row["contradiction_score"] for row in built.rows("default"))
    threshold = f"release.threshold={scores[-3]!r}"
    build(out, threshold)
    (wrong, right, *_), (promoted, *_) = drawn(), drawn("disputed")
    first = filled(tmp_path / "a.csv", [wrong | RIGHT | {"relation": "n"}, right | RIGHT])
    second = filled(tmp_path / "b.xlsx", [promoted | RIGHT])
    release = build(out, threshold, f"release.reviews=[{first},{second}]")
    marks = {row["mutant"]: row["review"] for row in release.rows("default") if row["review"]}
    assert marks == {right["b"]: "confirmed", promoted["b"]: "promoted"}
    kept = [row["mutant"] for config in ("default", "disputed") for row in release.rows(config)]
    assert (kept.count(wrong["b"]), kept.count(promoted["b"])) == (0, 1)
    assert review(f"filled={first}")["judged_wrong"] == 1
