import ast
import shutil
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.errors import MutaConError
from mutacon.pipeline.engine.encoding import process
from mutacon.pipeline.engine.store import FinishedStage, StageDraft
from mutacon.pipeline.release.build import build_release
from mutacon.pipeline.runner import SHARDED_STAGES
from mutacon.pipeline.sources.sharding import write_source
from mutacon.pipeline.stages import imports
from mutacon.pipeline.stages.filter import FilterTask
from mutacon.pipeline.stages.fingerprints import ENTRY_MODULES, STAGES, fingerprint
from mutacon.pipeline.stages.mutate import MutateTask
from mutacon.pipeline.stages.score import ScoreTask
from mutacon.pipeline.stages.shard import no_progress

PACKAGE = imports.PACKAGE
TASKS = {"mutate": MutateTask, "filter": lambda it: FilterTask(it, 1.0), "score": ScoreTask}


def configured(*overrides):
    return load_settings(RunSettings, CONFIG_NAME, overrides)


def fingerprints(settings):
    return {stage: fingerprint(stage, settings) for stage in STAGES}


def differing(before, after):
    return " ".join(stage for stage in STAGES if before[stage] != after[stage])


def forget_the_package():
    imports.find_module.cache_clear()


@pytest.fixture(scope="module")
def settings():
    return configured()


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A copy to edit."""
    copy = tmp_path / PACKAGE.name
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setattr(imports, "PACKAGE", copy)
    forget_the_package()
    yield copy
    forget_the_package()


def append(path):
    path.write_bytes(path.read_bytes() + b"\n")
    imports._file_hash.cache_clear()


def files_that_run(work):
    called = set()
    sys.setprofile(lambda frame, *_: called.add(frame.f_code))
    try:
        work()
    finally:
        sys.setprofile(None)
    files = {Path(code.co_filename) for code in called if code.co_name != "<module>"}
    return {path.relative_to(PACKAGE) for path in files if path.is_relative_to(PACKAGE)}


@pytest.mark.parametrize("stage", STAGES[:-1])
def test_an_edit_to_any_module_that_a_stage_runs_is_seen(stage, built, monkeypatch):
    settings = configured(*built.settings)
    stages = {name: FinishedStage.find(built.path / name, "") for name in SHARDED_STAGES}

    def work():
        if stage == "source":
            write_source(settings, StageDraft(built.path, stage, "draft"))
        elif stage == "release":
            build_release(stages, settings, {})
        else:
            before = stages[SHARDED_STAGES[SHARDED_STAGES.index(stage) - 1]]
            tables = before.read("part-00000", ("rows", "squares", "passages"))
            process(TASKS[stage](settings), tables, no_progress)

    if stage == "mutate":
        work()  # the parser and the word lists take long to load under a profiler
    ran = files_that_run(work)
    assert len(ran) > 5
    unseen, hashed = [], imports._file_hash
    unedited = fingerprint(stage, settings)
    for name in sorted(ran):
        with monkeypatch.context() as patch:
            patch.setattr(
                imports, "_file_hash", lambda it, at=PACKAGE / name: hashed(it) * (it != at)
            )
            unseen += [name] * (fingerprint(stage, settings) == unedited)
    assert unseen == []


def test_an_edit_reruns_only_the_stages_that_use_the_file(package, settings):
    expected = {
        "strategies/role_swap.py": "mutate",
        "challenge/kinds/bound.py": "mutate",
        "pipeline/stages/filter.py": "filter",
        "pipeline/stages/score.py": "score",
        "pipeline/release/card.md.jinja": "release",
        "analysis/report/templates/report.css": "audit",
        "models/llm.py": "",
        "cli/commands/run.py": "",
        "core/hashing.py": " ".join(STAGES),
    }
    found = {}
    for name in expected:
        before = fingerprints(settings)
        append(package / name)
        found[name] = differing(before, fingerprints(settings))
    assert found == expected
    before = fingerprints(settings)
    append(package / "english/data/scope.txt")
    assert "mutate" in differing(before, fingerprints(settings))


def test_every_data_file_is_named_by_a_module():
    files = {it for it in PACKAGE.rglob("*.*") if it.suffix not in (".py", ".pyc", ".typed")}
    assert len(files) > 10
    assert files == set().union(*map(imports._data_files, PACKAGE.rglob("*.py")))


def test_a_missing_module_is_an_error(package, settings):
    (package / "english/sentence.py").unlink()
    with pytest.raises(MutaConError, match=r"english\.sentence is missing"):
        fingerprint("mutate", settings)


def test_a_library_counts_for_the_stages_that_use_it():
    used = {stage: imports.dependencies(*names)[1] for stage, names in ENTRY_MODULES.items()}
    assert {"openpyxl", "datasets", "lemminflect"} <= used["source"]
    assert {"spacy", "lemminflect"} <= used["mutate"]
    assert {"torch", "tokenizers", "onnxruntime"} <= used["score"]
    assert "scikit-learn" in used["audit"]
    assert "torch" not in used["source"] | used["mutate"]
    everything = set().union(*used.values())
    assert everything == imports.library_versions(*everything).keys()


def test_the_patterns_find_every_import_that_a_parser_does():
    libraries = packages_distributions().keys() | sys.stdlib_module_names | {PACKAGE.name}
    for path in PACKAGE.rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        tree.body = [node for node in tree.body if not isinstance(node, ast.If)]
        found = imports._imports(path)
        assert {name.partition(".")[0] for name in found} <= libraries, path
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                assert {alias.name for alias in node.names} <= set(found), path
            elif isinstance(node, ast.ImportFrom):
                assert any(name.startswith(node.module) for name in found), path


def test_a_setting_reruns_only_the_stages_that_read_it(settings):
    expected = {
        "claims.max_share=0.5": "release",
        "claims.max_groups=1": "mutate release",
        "claims.max_words=50": "source mutate release",
        "exclude=[role_swap]": "mutate release",
        "audit.full=nli": "release audit",
        "engine.workers=1": "",
    }
    before = fingerprints(settings)
    assert {it: differing(before, fingerprints(configured(it))) for it in expected} == expected
