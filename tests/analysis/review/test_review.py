import csv
import json
import shutil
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
        return list(read_sheet(out / "review" / f"{config}.csv"))

    return drawn


def filled(path, rows):
    write_sheet(path, COLUMNS, rows)
    return path


def test_a_sheet_is_blind_and_never_overwritten(review, built, out):
    review()
    rows = list(read_sheet(out / "review/sheet.csv"))
    assert {(row["a"], row["b"], row["wellformed"], row["relation"]) for row in rows} == {
        (row["text"], row["mutant"], "", "") for row in built.rows("default")
    }
    assert tuple(rows[0]) == COLUMNS
    assert (out / "review/sheet.rubric.md").exists()
    assert "may hold your work" in review(fails=True)
    assert "would replace" in review(f"sheet={out / 'release/a.csv'}", fails=True)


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


def test_a_balanced_row_is_judged_by_its_hidden_label(review, drawn, build, built, out, tmp_path):
    rows = drawn("balanced")
    sheet = filled(tmp_path / "a.csv", [row | RIGHT for row in rows])
    assert review(f"filled={sheet}")["raw"]["valid"]["value"] == 0.5
    label = {(row["premise"], row["hypothesis"]): row["label"] for row in built.rows("balanced")}
    rows = [row | RIGHT | {"relation": label[row["a"], row["b"]]} for row in rows]
    rows[0]["wellformed"] = "no"
    release = build(out, f"release.reviews=[{filled(sheet, rows)}]")
    assert release.count("balanced") == built.count("balanced") - 8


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
