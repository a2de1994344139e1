"""The two promises: programs written for 0.1.0 still run, and what it stored still opens."""

import importlib
import inspect
import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import yaml

import mutacon
from mutacon.cli import main
from mutacon.models import cache
from mutacon.pipeline.release.folder import Release

FROZEN = Path(__file__).with_name("v0_1_0")
ROWS = {"default": 43, "disputed": 9, "balanced": 16}
# Each public name, with the arguments that it had.
PUBLIC = {
    "mutacon:mutate": "texts overrides",
    "mutacon:score": "pairs overrides",
    "mutacon:Edit": "start end old new",
    "mutacon:Mutant": "text mutant strategy edits",
    "mutacon.cli:main": "argv",
    "mutacon.errors:valid_names": "name names",
    "mutacon.pipeline.params:unapplied_edits": "project",
    "mutacon.records:LexiconRow": "file line cells",
    "mutacon.english.inflection:inflect": "lemma tag",
    "mutacon.english.agreement:agree": "sentence verb number",
    "mutacon.english.noun_phrases:movable_phrase": "sentence head",
    "mutacon.english.swapping:swap": "sentence first second",
    "mutacon.english.polarity:takes_negative": "sentence verb ignoring",
}
SENTENCE_MEMBERS = """is_asserted scope is_protected replace replace_word insert_before
    insert_after delete"""
COMMANDS = """agreement audit context doctor evaluate init lexicon publish report review run stage
    train try verify"""
TIDES = "+strategies.tides={_target_:tides.TideFlip,pairs:{ebbing:flooding}}"


@pytest.fixture
def frozen(tmp_path, monkeypatch):
    shutil.copytree(FROZEN, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def project(frozen):
    with tarfile.open("project.tar.gz") as archive:
        archive.extractall(filter="data")
    return frozen


def call(project, *command):
    env = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "MUTACON_CACHE_DIR": str(project / "cache"),
        "DVC_SITE_CACHE_DIR": str(project / ".dvc/tmp/site"),
    }
    for role in ("AUTHOR", "COMMITTER"):
        env |= {f"GIT_{role}_NAME": "test", f"GIT_{role}_EMAIL": "test@example.org"}
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def metrics(command):
    return json.loads(Path("build", command, "metrics.json").read_text())


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_takes_its_old_arguments(name):
    module, _, attribute = name.partition(":")
    signature = inspect.signature(getattr(importlib.import_module(module), attribute))
    old = PUBLIC[name].split()
    assert list(signature.parameters)[: len(old)] == old
    signature.bind(*old)


def test_the_error_the_sentence_and_the_commands_are_still_there():
    from mutacon.english.sentence import Sentence

    assert mutacon.MutaConError is mutacon.errors.MutaConError
    assert set(SENTENCE_MEMBERS.split()) <= set(dir(Sentence))
    assert {main([command, "--help"]) for command in COMMANDS.split()} == {0}


def test_the_release_opens_whole(frozen):
    import datasets

    assert main(["verify", "release"]) == 0
    for config, count in ROWS.items():
        assert len(list(Release.open(Path("release")).rows(config))) == count
        loaded = datasets.load_dataset("release", config, cache_dir="datasets")
        assert sum(loaded.num_rows.values()) == count


def test_the_release_can_be_audited_reported_and_reviewed(frozen):
    for command in ("audit", "report", "review"):
        assert main([command, "release_dir=release"]) == 0
    assert "The postman bit the dog." in Path("build/review/sheet.csv").read_text()


def test_the_score_cache_answers_for_the_release(frozen):
    rows = list(Release.open(Path("release")).rows("default"))
    before = cache.COMPUTED.copy()
    pairs = [(row["text"], row["mutant"]) for row in rows]
    scores = mutacon.score(
        pairs, ["nli=deberta_small", f"cache_dir={frozen / 'cache'}", "device=cpu"]
    )
    assert scores == [row["contradiction_score"] for row in rows]
    assert before == cache.COMPUTED


def test_the_filled_sheet_is_scored(frozen):
    assert main(["review", "filled=review/sheet.csv"]) == 0
    wrong = Path("build/review/judged_wrong.csv").read_text(encoding="utf-8-sig").splitlines()
    assert len(wrong) == 3
    assert "long after" in "".join(wrong)


def test_a_users_strategy_runs(project):
    found = mutacon.mutate(["The tide is ebbing."], [TIDES])
    assert ("tides", "The tide is flooding.") in [(it.strategy, it.mutant) for it in found]


def test_every_rule_of_the_project_builds_from_its_own_files(project):
    from mutacon.core.config.rules import RuleSettings
    from mutacon.strategies.loading import build_rule

    paths = [*Path("conf/strategies").glob("*.yaml"), *Path("conf/rewrites").glob("*.yaml")]
    assert len(paths) == 30
    for path in paths:
        config = yaml.safe_load(path.read_text())
        keys = RuleSettings.model_validate(config.get(path.stem, config))
        assert type(build_rule(path.stem, keys)).__name__ == keys.target.rpartition(".")[2]


def test_the_project_builds_under_dvc_and_its_commands_run(project):
    config = Path("conf/config.yaml")
    text = config.read_text().replace("nli: roberta_large", "nli: deberta_small")
    text = text.replace("source: sample", "source: file").replace("squares: 200", "squares: 4")
    config.write_text(text.replace("reviews: []", "reviews: [review/sheet.csv]"))
    source = Path("conf/source/file.yaml")
    source.write_text(source.read_text().replace("path: ???", "path: sentences.txt"))
    call(project, "git", "init")
    call(project, "dvc", "repro")
    assert metrics("release")["claims_rows"]
    mutants = {row["mutant"] for row in Release.open(Path("build/release")).rows("default")}
    assert "The postman bit the dog." in mutants
    assert "The festival ended on 3 May 1995." not in mutants
    assert main(["evaluate", "model=deberta_small", f"cache_dir={project / 'cache'}"]) == 0
    assert metrics("evaluate")["detection_rate"] > 0.9
    for command in ("audit", "report", "review", "verify"):
        assert main([command]) == 0


def test_an_experiment_of_the_project_overrides_new_settings(project):
    assert main(["init", "."]) == 0
    for command in (["init"], ["add", "--all"], ["commit", "--message", "Start"]):
        call(project, "git", *command)
    overrides = ["-S", "experiment=claims", "-S", "+claims.max_groups=1"]
    call(project, "dvc", "exp", "run", "mutate", *overrides)
    params = yaml.safe_load(Path("params.yaml").read_text())
    assert params["make"] == {"mutants": False, "claims": True}
    assert (params["claims"]["max_groups"], params["claims"]["max_words"]) == (1, 120)
    assert pq.read_metadata("build/mutate/claims/part-00000.parquet").num_rows
    assert not pq.read_metadata("build/mutate/part-00000.parquet").num_rows
