"""A project made by 0.1.0 keeps its own files, and gets every newer setting."""

import tarfile
from importlib import import_module
from pathlib import Path

import pytest
import yaml

from mutacon.cli import main
from mutacon.core.config.compose import compose_config, load_settings, validate
from mutacon.core.config.composer import run_hydra
from mutacon.core.config.root import shipped_root
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.core.config.upgrade import with_defaults
from mutacon.errors import MutaConError

ARCHIVE = Path(__file__).parents[2] / "released/v0_1_0/project.tar.gz"
LOCAL_URL = "model.base_url=http://127.0.0.1/v1"  # never called


@pytest.fixture
def project(tmp_path, monkeypatch):
    with tarfile.open(ARCHIVE) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def edit(name, old, new=""):
    path = Path("conf", name)
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def settings(*overrides):
    return load_settings(RunSettings, CONFIG_NAME, overrides)


@pytest.mark.parametrize(
    ("command", "schema", "overrides"),
    [
        ("agreement", "AgreementSettings", ["file=a.csv", "a=x", "b=y"]),
        ("audit", "AuditCommandSettings", []),
        ("context", "ContextCommandSettings", ["step=evaluate"]),
        ("evaluate", "EvaluateSettings", []),
        ("evaluate", "EvaluateSettings", ["model=smollm2"]),
        ("evaluate", "EvaluateSettings", ["model=endpoint", "model.name=mine", LOCAL_URL]),
        ("lexicon", "LexiconSettings", []),
        ("publish", "PublishSettings", ["repo=me/pairs"]),
        ("report", "ReportCommandSettings", []),
        ("review", "ReviewSettings", []),
        ("train", "TrainSettings", []),
    ],
)
def test_every_command_gets_its_new_settings(command, schema, overrides, request):
    home = "analysis.evaluate.settings" if command == "evaluate" else f"cli.commands.{command}"
    schema = getattr(import_module(f"mutacon.{home}"), schema)
    shipped = compose_config(schema, command, overrides)
    request.getfixturevalue("project")
    completed = compose_config(schema, command, overrides)
    assert completed.keys() == shipped.keys()
    validate(schema, completed)


def test_a_key_that_the_project_lacks_gets_its_default_and_can_be_overridden(project):
    edit("config.yaml", "shard_size: 1000")
    edit("sentences/default.yaml", "max_chars: 1000")
    edit("source/hub.yaml", "sampling: first")
    edit("source/hub.yaml", "name: ${.dataset}")
    filled = settings("source=hub", "source.dataset=a/b")
    assert (filled.shard_size, filled.source.max_chars, filled.source.name) == (1000, 1000, "a/b")
    changed = settings("shard_size=5", "+source.max_chars=7")
    assert (changed.shard_size, changed.source.max_chars) == (5, 7)
    with pytest.raises(MutaConError, match="max_chars"):
        settings("source.max_char=7")


def test_a_group_that_the_project_lacks_is_added_and_can_be_chosen(project):
    edit("config.yaml", "  - engine: local\n")
    assert settings().engine.name == "local"
    assert settings("engine=ray", "engine.max_retries=1").engine.max_retries == 1


def test_a_file_of_the_users_own_is_filled_by_its_kind(project):
    Path("conf/source/mine.yaml").write_text("kind: file\npath: my.txt\n")
    assert settings("source=mine").source.licence == "unknown"


def test_rules_and_the_users_mappings_gain_nothing(project):
    edit("config.yaml", "      - role_swap\n")
    edit("grammar/lm.yaml", "  negation: -5.0")
    edit("strategies/word_flip.yaml", "  max_per_sentence: 3\n")
    own = run_hydra(project / "conf", CONFIG_NAME, []).config
    composed = compose_config(RunSettings, CONFIG_NAME)
    assert (composed["strategies"], composed["rewrites"]) == (own.strategies, own.rewrites)
    assert "negation" not in composed["grammar"]["offsets"]


def test_what_dvc_composes_alone_is_completed(project):
    composed = compose_config(RunSettings, CONFIG_NAME)
    alone = yaml.safe_load(Path("params.yaml").read_text())
    del alone["shard_size"], alone["audit"]["nli"]["labels"]
    assert with_defaults(RunSettings, CONFIG_NAME, alone, composed) == composed
    alone["source"] = {"kind": "file", "path": "my.txt"}
    assert with_defaults(RunSettings, CONFIG_NAME, alone, composed)["source"]["column"] is None


def test_init_adds_the_files_that_the_project_lacks(project):
    before = {path: path.read_bytes() for path in Path("conf").rglob("*.*")}
    composed = compose_config(RunSettings, CONFIG_NAME)
    assert main(["init", "."]) == 0
    shipped = {path.relative_to(shipped_root()) for path in shipped_root().rglob("*.*")}
    assert shipped <= {path.relative_to("conf") for path in Path("conf").rglob("*.*")}
    assert before == {path: path.read_bytes() for path in before}
    assert compose_config(RunSettings, CONFIG_NAME) == composed


def test_a_section_that_a_group_overwrites_is_reported(project, capsys):
    edit("config.yaml", "\nstop_after:", "\nsource:\n  limit: 3\nstop_after:")
    assert settings().source.limit is None
    assert "source.limit to no effect" in capsys.readouterr().err


def test_a_section_in_a_new_projects_config_applies(tmp_path, monkeypatch):
    assert main(["init", str(tmp_path)]) == 0
    monkeypatch.chdir(tmp_path)
    edit("config.yaml", "\nstop_after:", "\nsource:\n  limit: 3\nstop_after:")
    assert (settings().source.limit, settings().balanced.max_squares) == (3, 25)
    edit("config.yaml", "limit: 3", "kind: file\n  path: my.txt")
    with pytest.raises(MutaConError, match="`- source: file`"):
        settings()
