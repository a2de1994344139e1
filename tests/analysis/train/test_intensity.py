import csv
import json
from itertools import product

import pyarrow.parquet as pq
import pytest

import mutacon
from mutacon.analysis.train.settings import TrainSettings
from mutacon.core.config.compose import load_settings
from mutacon.models.checkpoints import pinned
from mutacon.models.edit_spotting import changed_tokens
from mutacon.models.loading import load_tokenizer
from mutacon.pipeline.release.folder import Release

PLACES = ("bridge", "tower", "mill", "chapel", "school", "dam", "canal", "inn", "fort", "pier")
NAMES = ("Ann", "Bob", "Eve", "Tom", "Ida", "Max")
COLUMNS = ["text", "mutant", "strategy", "contradiction_score"]


def write_pairs(path, rows):
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows([COLUMNS, *rows])
    return path


def test_a_release_trains_a_student_that_scores_the_next(command, metrics, tiny_nli, tmp_path):
    source = tmp_path / "sentences.txt"
    source.write_text(
        "".join(f"The {place} was built in {1900 + n}.\n" for n, place in enumerate(PLACES))
    )
    run = ["source=file", f"source.path={source}", "stop_after=release", "engine.workers=1"]
    run += ["release.split.test=0.4", "balanced.max_squares=1", "grammar=none"]
    command("run", *run, "nli=minilm")
    release = Release.open(tmp_path / "release")
    unseen = {row["text"] for row in release.rows("default", ["validation", "test"])}

    printed = command("train", f"student.checkpoint={tiny_nli}", "student.epochs=1", "controls=1")
    assert "strategy mean" in printed.out
    assert "before training" in printed.out
    assert metrics()["teacher"] == "cross-encoder/nli-MiniLM2-L6-H768"
    assert {"mutant", "identical"} <= set(metrics()["rows_by_kind"])
    rows = pq.read_table(tmp_path / "train/held_out.parquet").to_pylist()
    assert {row["premise"] for row in rows if row["kind"] == "mutant"} == unseen

    student = f"nli.checkpoint={tmp_path / 'train/model'}"
    pairs = [(row["premise"], row["hypothesis"]) for row in rows]
    scores = mutacon.score(pairs, [student, f"cache_dir={tmp_path / 'cache'}", "device=cpu"])
    assert scores == pytest.approx([row["student"] for row in rows], abs=1e-4)
    assert "distilled" not in (release.path / "README.md").read_text()
    command("run", *run, student, "release.threshold=0.01")
    card = " ".join((release.path / "README.md").read_text().split())
    assert "distilled" in card
    assert "scores of cross-encoder/nli-MiniLM2-L6-H768" in card


def test_a_plain_encoder_learns_what_the_strategy_mean_cannot(command, metrics, tmp_path):
    rows = [
        [f"{name} saw a big {place}.", f"{name} saw a {word} {place}.", "word_flip", score]
        for name, place in product(NAMES[:4], PLACES)
        for word, score in (("tiny", 0.999), ("modest", 0.9), ("large", 0.05))
    ]
    rows += [[f"{name} " * 300, "No. " * 300, "word_flip", 0.5] for name in NAMES[:1]]
    file = write_pairs(tmp_path / "pairs.csv", rows)
    student = ["student.checkpoint=sentence-transformers/all-MiniLM-L6-v2", "student.epochs=4"]
    student += ["student.learning_rate=1e-4"]
    printed = command("train", f"file={file}", "controls=0", *student)
    mutants = metrics()["held_out"]["mutants"]
    assert mutants["student"]["spearman"] > 0.8
    assert mutants["student"]["agreement"] == 1 > mutants["baseline"]["agreement"]
    assert metrics()["teacher"] is None
    assert "1 pairs were too long" in printed.err
    assert "untrained" not in mutants


def test_a_sweep_drops_a_strategy_and_an_nli_head_keeps_its_order(command, tiny_nli, tmp_path):
    rows = [
        [f"{name} saw a big {place}.", f"{name} saw {words} {place}.", strategy, score]
        for name, place in product(NAMES, PLACES)
        for words, strategy, score in (("a tiny", "word_flip", 0.99), ("one big", "other", 0.01))
    ]
    settings = [f"file={write_pairs(tmp_path / 'pairs.csv', rows)}", "controls=0"]
    settings += [f"student.checkpoint={tiny_nli}", "student.learning_rate=0.01", "student.epochs=8"]
    command("train", *settings, "-m", "exclude=[],[other]")
    table = json.loads((tmp_path / "train/sweep/summary/summary.json").read_text())
    assert [row["agreement"] for row in table.values()] == [1, 0.5]
    config = json.loads(next(tmp_path.glob("train/sweep/*/model/config.json")).read_text())
    assert config["id2label"] == json.loads((tiny_nli / "config.json").read_text())["id2label"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["It is on.", "It is off.", "state_flip", "high"]], "line 2: contradiction_score"),
        ([["It is on.", "It is off.", "state_flip", 0.9]], "leaves no mutants"),
    ],
)
def test_a_bad_file_is_a_clear_error(rows, message, command, tmp_path):
    file = write_pairs(tmp_path / "pairs.csv", rows)
    assert message in command("train", f"file={file}", status=1).err
    assert not (tmp_path / "train").exists()


def test_a_missing_release_and_a_users_own_model_folder(command, tmp_path):
    assert "is not a release" in command("train", status=1).err
    own = tmp_path / "train/model/config.json"
    own.parent.mkdir(parents=True)
    own.write_text("mine")
    assert "was not written by MutaCon" in command("train", status=1).err
    assert own.read_text() == "mine"


def test_a_scorer_that_is_gone_names_the_way_round(command, tmp_path):
    rows = [[f"The {place} is old.", f"The {place} is new.", "word_flip", 1] for place in PLACES]
    file = write_pairs(tmp_path / "pairs.csv", rows)
    overrides = [f"file={file}", "file_held_out=0.5", "controls=4", f"nli.checkpoint={tmp_path}/x"]
    assert "controls=0" in command("train", *overrides, status=1).err


@pytest.mark.parametrize(
    ("first", "second", "changed"),
    [
        ("the door is open", "the door is shut", ["open", "shut"]),
        ("the door is open", "the door is not open", ["not"]),
        ("the door is open", "the door is open", []),
    ],
)
def test_the_side_task_marks_what_differs(first, second, changed):
    tokenizer = load_tokenizer(pinned(load_settings(TrainSettings, "train").student))
    ids = tokenizer(first, second, padding="max_length", max_length=16).input_ids
    marks = dict(enumerate(changed_tokens(ids, tokenizer)))
    assert [tokenizer.decode(ids[i]).strip() for i, mark in marks.items() if mark == 1] == changed
    assert sum(mark >= 0 for mark in marks.values()) == len(f"{first} {second}".split())
