"""Each kind of row has three words of its own, and the word alone gives the label."""

import csv
import json

import pyarrow.parquet as pq
import pytest
from safetensors.torch import load_file
from sklearn.metrics import balanced_accuracy_score

import mutacon
from mutacon.models import finetune, training_state
from mutacon.pipeline.release.folder import Release
from mutacon.records import LABELS

WORDS = {
    "colour": ("red", "green", "blue"),
    "animal": ("cat", "dog", "horse"),
    "metal": ("iron", "gold", "tin"),
}


def rows_of(kind, numbers, premise="Look"):
    return [
        {
            "premise": f"{premise} {n}",
            "hypothesis": f"A {word} {word}",
            "label": label,
            "kind": kind,
        }
        for n in numbers
        for word, label in zip(WORDS[kind], LABELS, strict=True)
    ]


@pytest.fixture
def write(tmp_path):
    def save(name, rows):
        path = tmp_path / f"{name}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path

    return save


@pytest.fixture
def train(command, write, tiny_nli):
    own = write("own", rows_of("colour", range(12)) + rows_of("animal", range(10)))
    tests = [str(write(kind, rows_of(kind, range(100, 110)))) for kind in WORDS]
    settings = ["task=nli", f"file={own}", f"tests={json.dumps(tests)}", "seeds=1"]
    settings += [f"replay={write('replay', rows_of('metal', range(50)))}"]
    settings += [f"finetune.checkpoint={tiny_nli}", "finetune.learning_rate=0.01"]
    return lambda *more, status=0: command("train", *settings, *more, status=status)


@pytest.fixture
def steps(monkeypatch):
    """The learning rate of each step that is taken."""
    taken, step = [], finetune._step

    def counted(optimizer, rate):
        taken.append(rate)
        step(optimizer, rate)

    monkeypatch.setattr(finetune, "_step", counted)
    return taken


def test_only_the_trained_model_gains_and_each_kind_adds_its_own(train, metrics, steps, tmp_path):
    printed = train("seeds=2", "finetune.epochs=6", "-m", "exclude=[colour],[animal]")
    tests = metrics()["tests"]
    assert tests["colour"]["trained"] == tests["metal"]["trained"] == 1
    assert tests["metal"]["control"] == 1 > max(tests["colour"][m] for m in ("before", "control"))
    assert tests["colour"]["intervals"]["gain"][0] > 0 == tests["metal"]["gain"]
    assert tests["colour"]["intervals"]["trained"][0] < 1
    assert len(tests["colour"]["by_seed"]["control"]) == 2
    # Two seeds each of the trained model, the control and two ablations, all as long.
    assert steps == steps[: metrics()["steps"]] * 8
    assert (metrics()["rows"], metrics()["replay_rows"]) == (66, 66)

    with (tmp_path / "train/ablation/summary.csv").open() as stream:
        table = {row["kind"]: row for row in csv.DictReader(stream)}
    assert float(table["colour"]["colour"]) > 0 == float(table["colour"]["animal"])
    assert float(table["animal"]["animal"]) > 0 == float(table["animal"]["colour"])
    assert "What each kind adds" in printed.out
    for plot in ("tests.png", "ablation/summary.png"):
        assert (tmp_path / "train" / plot).read_bytes().startswith(b"\x89PNG")

    steps.clear()
    again = train("seeds=2", "finetune.epochs=6", "ablation=true")
    assert not steps
    assert again.out.partition("What each")[2] == printed.out.partition("What each")[2]


def test_an_interrupted_run_goes_on_to_the_same_weights(train, steps, monkeypatch, tmp_path):
    train(f"output_dir={tmp_path / 'whole'}")
    whole, counted = len(steps), finetune._step
    steps.clear()

    def interrupted(optimizer, rate):
        if len(steps) == 4:
            raise KeyboardInterrupt
        counted(optimizer, rate)

    with monkeypatch.context() as patch:
        patch.setattr(training_state, "_SAVE_SECONDS", 0)
        patch.setattr(finetune, "_step", interrupted)
        train(status=130)
    assert not (tmp_path / "train").exists()
    assert "Resuming after step 4" in train().out
    assert len(steps) == whole
    one, other = (load_file(tmp_path / x / "train/model/model.safetensors") for x in ("", "whole"))
    assert all(one[name].allclose(other[name], atol=1e-5) for name in one)


def test_what_is_tuned_on_is_never_reported(train, write, tmp_path):
    tests = [str(write(kind, rows_of(kind, range(100, 130)))) for kind in ("colour", "metal")]

    def premises(*more):
        train(f"tests={json.dumps(tests)}", "replay=null", *more)
        rows = pq.read_table(tmp_path / "train/predictions.parquet").to_pylist()
        return [[row["premise"] for row in rows if row["test"] == n] for n in ("colour", "metal")]

    tuned, few = premises("test_part=tune", "test_limits={metal:4}")
    reported, _ = premises("test_part=report", "seed=7")
    assert not set(tuned) & set(reported)
    assert len(few) == 4 < len(tuned) < len(reported) == 90 - len(tuned)


def test_with_no_replay_there_is_no_control(train, metrics):
    assert "there is no control" in train("replay=null").err
    found = metrics()["tests"]["colour"]
    assert (found["control"], found["gain_over"]) == (None, "before")
    assert found["gain"] == pytest.approx(found["trained"] - found["before"])


def test_two_label_files_teach_and_test_on_their_own_labels(train, write, metrics, tmp_path):
    def numbered(rows):
        return [row | {"label": int(row["label"] == "entailment")} for row in rows]

    files = [f"replay={write('two', numbered(rows_of('metal', range(50))))}", "finetune.epochs=6"]
    files += [f"tests={write('flags', numbered(rows_of('metal', range(100, 110))))}"]
    meaning = "labels={1:entailment,0:not_entailment}"
    assert "'replay_labels={" in train(*files, meaning, status=1).err
    train(*files, meaning, f"replay_{meaning}")
    found = metrics()["tests"]["flags"]
    assert (found["labels"], found["control"]) == (["entailment", "not_entailment"], 1)
    rows = pq.read_table(tmp_path / "train/predictions.parquet").to_pydict()
    assert found["before"] == pytest.approx(balanced_accuracy_score(rows["label"], rows["before"]))


def test_long_pairs_are_read_in_windows_or_counted(train, write, metrics):
    long = rows_of("colour", [1], premise="It was a long day. " * 40)
    files = [f"tests={write('long', long + rows_of('colour', [1]))}", "replay=null"]
    files += [f"file={write('mixed', long + rows_of('colour', range(5)))}"]
    printed = train(*files, "window=null")
    assert "3 rows of the release are over the 128 tokens" in printed.err
    assert "3 rows of long are too long" in printed.err
    assert "3 rows of long are also trained on" in printed.err
    assert (metrics()["too_long"]["release"], metrics()["tests"]["long"]["too_long"]) == (3, 3)
    train(*files, "window=60")
    found = metrics()["tests"]["long"]
    assert (found["rows"], found["read_in_windows"], found["too_long"]) == (6, 3, 0)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (["exclude=[color]"], "colour"),
        (["exclude=[colour,animal]"], "leaves no row"),
        (["-m", "exclude=[animal],[color]"], "colour"),
        (["test_limits={color:5}"], "colour"),
        (["test_part=tune", "tune_share=1e-9"], "too few passages"),
        (["tests=[]"], "nothing to test on"),
        (["tests=[gone.jsonl]"], "gone.jsonl"),
        (["task=intensity"], "a setting of task=nli"),
        (["finetune.checkpoint=sentence-transformers/all-MiniLM-L6-v2"], "not a trained"),
    ],
)
def test_bad_input_is_refused_before_any_training(settings, message, train, steps):
    assert message in train(*settings, status=1).err
    assert not steps


def test_a_release_of_claims_trains_a_checker_and_scorer(command, metrics, write, tmp_path):
    source = tmp_path / "mills.txt"
    source.write_text(
        "".join(
            f"The mill opened in {1803 + 7 * n}. It employed {340 + 10 * n} weavers.\n\n"
            for n in range(12)
        )
    )
    run = ["experiment=claims", "source=file", f"source.path={source}", "stop_after=release"]
    command("run", *run, "release.split.test=0.3", "engine.workers=1")
    assert "task=nli" in command("train", status=1).err

    replay = write("replay", rows_of("metal", range(10)))
    command("train", "task=nli", f"replay={replay}", "limit=9", "seeds=1")
    assert 0 < metrics()["rows"] <= 9
    rows = pq.read_table(tmp_path / "train/predictions.parquet").to_pylist()
    held_out = Release.open(tmp_path / "release").pairs("challenge", ["test"])
    assert {row["id"] for row in rows} == {pair.id for pair in held_out}

    model = tmp_path / "train/model"
    command(
        "evaluate", "config=challenge", "splits=[test]", "model=nli", f"model.checkpoint={model}"
    )
    evaluated = json.loads((tmp_path / "evaluate/metrics.json").read_text())
    assert evaluated["accuracy"] == pytest.approx(metrics()["tests"]["challenge"]["trained"], 1e-3)
    pairs = [("The shop is open.", "The shop is closed."), ("A man sleeps.", "A man is asleep.")]
    high, low = mutacon.score(pairs, [f"nli.checkpoint={model}", f"cache_dir={tmp_path}"])
    assert high > 0.5 > low
