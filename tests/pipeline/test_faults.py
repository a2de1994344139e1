import resource
import shutil
import signal
import threading

import pytest

from mutacon.core import folders
from mutacon.models.cache import CACHE_FILE
from mutacon.pipeline.run import exclusive_use

RAISING_RULE = """
class Raising:
    def __init__(self, word):
        self.word = word

    def propose(self, sentence, rng):
        if self.word in sentence.text:
            raise KeyError("no such thing")
        return []
"""


@pytest.mark.parametrize(
    ("stage", "sent"),
    [
        ("source", signal.SIGKILL),
        ("mutate", signal.SIGKILL),
        ("filter", signal.SIGINT),
        ("score", signal.SIGKILL),
        ("release", signal.SIGKILL),
        ("release", signal.SIGINT),
    ],
)
def test_an_interrupted_run_resumes(built, reference, interrupted, stage, sent, capsys):
    built.run("release.threshold=0.9")
    previous = built.files()
    if stage != "release":
        shutil.rmtree(built.path / stage)
    process = built.start(env=interrupted(stage, sent))
    output = process.communicate()[0]
    assert process.returncode == (130 if sent == signal.SIGINT else -sent), output
    assert "Traceback" not in output
    assert built.files() == previous
    built.run()
    assert built.files() == reference.files()
    if stage not in ("source", "release"):
        assert f"{stage}: resuming after 2 finished shards" in capsys.readouterr().out


def test_a_kill_keeps_the_batches_that_were_scored(built, interrupted, tmp_path, model_work):
    built.run("balanced.max_squares=0")
    shutil.rmtree(built.path / "score")
    cold = [f"cache_dir={tmp_path / 'cold'}", "balanced.max_squares=0"]
    process = built.start(*cold, env=interrupted("first nli batch", signal.SIGKILL))
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    with model_work() as sent:
        built.run(*cold)
    assert 0 < sent["nli"] < len(built.rows()) + len(built.rows("disputed"))


def test_a_full_disk_gives_a_message_and_keeps_the_release(built, reference):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    process = built.start("release.threshold=0.9", preexec_fn=little_room)
    output = process.communicate()[0]
    assert process.returncode == 1
    assert "disk is full" in output
    assert "Traceback" not in output
    assert built.files() == reference.files()


@pytest.mark.parametrize("stage", ["source", "mutate", "filter", "score"])
def test_a_truncated_shard_is_built_again(built, reference, stage):
    shard = built.path / stage / "part-00001.parquet"
    whole = shard.read_bytes()
    shard.write_bytes(whole[:100])
    built.run()
    assert shard.read_bytes() == whole
    assert built.files() == reference.files()


def test_a_damaged_cache_is_built_again(built, reference, tmp_path, capsys):
    (tmp_path / CACHE_FILE).write_bytes(b"not a database" * 100)
    shutil.rmtree(built.path / "filter")
    built.run(f"cache_dir={tmp_path}")
    assert "damaged" in capsys.readouterr().err
    assert built.files() == reference.files()


def test_two_runs_share_a_cache(reference, folder_at, tmp_path):
    runs = [folder_at(tmp_path / name) for name in ("one", "two")]
    for run in runs:
        shutil.copytree(reference.path, run.path, ignore=shutil.ignore_patterns("score", "release"))
    for process in [run.start(f"cache_dir={tmp_path}") for run in runs]:
        output = process.communicate()[0]
        assert process.returncode == 0, output
    expected = [row["id"] for row in reference.rows()]
    assert [[row["id"] for row in run.rows()] for run in runs] == [expected, expected]


def test_a_second_run_in_one_folder_is_refused(built, reference):
    with exclusive_use(built.path):
        process = built.start("release.threshold=0.9")
        assert "Another run is writing" in process.communicate()[0]
    assert process.returncode == 1
    assert built.files() == reference.files()


def test_a_reader_always_finds_a_release(built):
    done, found = threading.Event(), set()

    def read():
        while not done.wait(0.0001):
            found.add(built.release.exists())

    reader = threading.Thread(target=read)
    reader.start()
    try:
        for threshold in (0.6, 0.7, 0.8):
            built.run(f"release.threshold={threshold}")
    finally:
        done.set()
        reader.join()
    assert found == {True}


def test_a_swap_works_without_an_atomic_exchange(built, reference, monkeypatch):
    monkeypatch.setattr(folders, "_exchange", lambda *_: False)
    built.run("release.threshold=0.9").run()
    assert built.files() == reference.files()


@pytest.fixture
def raising(tmp_path, monkeypatch):
    (tmp_path / "raising_rule.py").write_text(RAISING_RULE)
    monkeypatch.syspath_prepend(tmp_path)
    return lambda word: f"+strategies.mine={{_target_:raising_rule.Raising,word:{word}}}"


def test_one_raising_sentence_is_a_reject(empty, reference, raising, capsys):
    empty.run(raising("postman"))
    assert empty.metrics()["dropped"]["mutate"]["strategy_error"] == 1
    assert "The dog bit the postman." in capsys.readouterr().err
    assert empty.rows() == reference.rows()


def test_a_strategy_that_mostly_raises_stops_the_run(built, reference, raising, capsys):
    assert built.attempt(raising("The")) == 1
    assert "The strategy mine raised on" in capsys.readouterr().err
    assert built.files() == reference.files()
