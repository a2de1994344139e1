"""A user's project, from `mutacon init` on. Each test leaves it built and committed."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from mutacon.cli import main

STAGES = ["source", "mutate", "filter", "score", "release", "audit"]
SHOUT = """
class Shout:
    def propose(self, sentence, rng):
        for token in sentence.tokens:
            if token.text == "Rain":
                yield [sentence.replace(token, "No rain")]
"""


class Project:
    def __init__(self, path, cache_dir):
        self.path = path
        identity = {
            f"GIT_{role}_{key}": "test@example.org"
            for role in ("AUTHOR", "COMMITTER")
            for key in ("NAME", "EMAIL")
        }
        self.environment = os.environ | identity
        self.environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.environment["DVC_SITE_CACHE_DIR"] = str(path.with_name("dvc-site"))

    def call(self, *command, succeeds=True, env=None):
        result = subprocess.run(
            command,
            cwd=self.path,
            env=self.environment | (env or {}),
            capture_output=True,
            text=True,
        )
        assert (result.returncode == 0) == succeeds, result.stdout + result.stderr
        assert "Traceback" not in result.stderr
        return result.stdout if succeeds else result.stderr

    def repro(self, *arguments):
        """The stages that ran, besides `configure`."""
        return re.findall(r"Running stage '(\w+)'", self.call("dvc", "repro", *arguments))[1:]

    def commit(self):
        self.call("git", "add", "--all")
        self.call("git", "commit", "--allow-empty", "--message", "Build")

    def edit(self, name, old, new):
        text = (self.path / name).read_text()
        assert old in text
        (self.path / name).write_text(text.replace(old, new, 1))

    def read(self, name):
        return json.loads((self.path / "build" / "release" / name).read_text())

    @property
    def threshold(self):
        return self.read("manifest.json")["config"]["release"]["threshold"]


@pytest.fixture(scope="module")
def project(tmp_path_factory, reference, source, cache_dir):
    project = Project(tmp_path_factory.mktemp("dvc") / "my project", cache_dir)
    assert main(["init", str(project.path)]) == 0
    (project.path / "text.txt").write_text(source.read_text())
    (project.path / "mine.py").write_text(SHOUT)
    (project.path / "conf/strategies/mine.yaml").write_text("mine: {_target_: mine.Shout}\n")
    project.edit("conf/config.yaml", "source: sample", "source: file")
    project.edit("conf/config.yaml", "nli: roberta_large", "nli: deberta_small")
    project.edit("conf/config.yaml", "- word_flip", "- word_flip\n      - mine")
    project.edit("conf/balanced/default.yaml", "max_squares: 200", "max_squares: 0")
    project.edit("conf/source/file.yaml", "path: ???", "path: text.txt")
    project.edit("conf/common.yaml", "cache_dir: null", f"cache_dir: {cache_dir}")
    assert project.repro() == STAGES
    project.commit()
    return project


def test_dvc_builds_what_the_command_line_does(project, reference, folder_at):
    rows = folder_at(project.path / "build").rows()
    assert [row for row in rows if row["strategy"] != "mine"] == reference.rows()
    assert "No rain fell on the fields." in {row["mutant"] for row in rows}
    assert (project.path / "build" / "report.html").exists()
    assert project.repro() == []


def test_a_stage_finds_the_environment_or_says_what_to_do(project, tmp_path):
    command = [shutil.which("sh"), ".dvc/stage.sh", "configure"]
    bare = {"PATH": str(tmp_path)}
    assert "Activate the environment" in project.call(*command, env=bare, succeeds=False)
    (project.path / ".venv").symlink_to(sys.prefix)
    project.call(*command, env=bare)
    (project.path / ".venv").unlink()


def test_metrics_plots_and_a_remote(project, tmp_path):
    shown = json.loads(project.call("dvc", "metrics", "show", "--json"))[""]["data"]
    assert (
        shown["build/release/metrics.json"]["data"]["rows"] == project.read("metrics.json")["rows"]
    )
    plots = json.loads(project.call("dvc", "plots", "show", "--json", "--out", tmp_path))
    assert not plots.get("errors")
    assert "build/release/plots/release_funnel.csv" in plots["data"]
    project.call("dvc", "remote", "add", "--default", "shelf", tmp_path / "remote")
    project.commit()
    project.call("git", "tag", "v1")
    project.call("dvc", "push")
    project.call("dvc", "get", ".", "build/release", "--rev", "v1", "--out", tmp_path / "release")
    for name in ("manifest.json", *project.read("manifest.json")["files"]):
        built = project.path / "build" / "release" / name
        assert (tmp_path / "release" / name).read_bytes() == built.read_bytes()


def test_an_experiment_overrides_a_setting(project, median_score):
    rows = project.read("metrics.json")["rows"]
    output = project.call("dvc", "exp", "run", "-S", f"release.threshold={median_score}")
    assert re.findall(r"Running stage '(\w+)'", output) == ["configure", "release", "audit"]
    assert project.threshold == median_score
    changes = json.loads(project.call("dvc", "metrics", "diff", "--json"))
    assert changes["build/release/metrics.json"]["rows"]["old"] == rows
    assert changes["build/release/metrics.json"]["rows"]["diff"] < 0
    assert project.repro() == []
    assert project.threshold == median_score
    project.call("git", "checkout", ".")
    project.call("dvc", "checkout", "--force")


def test_an_edit_applies_or_stops_the_run(project):
    project.edit("params.yaml", "  threshold: 0.5\n  max_share", "  threshold: 0.8\n  max_share")
    assert "release.threshold" in project.call("dvc", "exp", "run", succeeds=False)
    assert project.repro("release") == ["release"]
    assert project.threshold == 0.8
    project.edit("conf/config.yaml", "  threshold: 0.5", "  threshold: 0.7")
    assert "release.threshold" in project.call("dvc", "repro", succeeds=False)
    (project.path / "params.yaml").unlink()
    assert project.repro("release") == ["release"]
    assert project.threshold == 0.7
    project.commit()


@pytest.mark.parametrize(
    ("name", "addition", "first"),
    [
        ("conf/lexicons/word_flip.tsv", "# A remark\n", "mutate"),
        ("mine.py", "# A remark\n", "mutate"),
        ("text.txt", "The dog bit the postman.\n", "source"),
    ],
)
def test_a_changed_file_reruns_from_its_stage(project, name, addition, first):
    with (project.path / name).open("a") as file:
        file.write(addition)
    try:
        project.call("sh", ".dvc/stage.sh", "configure")
        stale = json.loads(project.call("dvc", "status", "--json"))
        assert next(stage for stage in STAGES if stage in stale) == first
    finally:
        project.call("git", "checkout", ".")


def test_a_killed_repro_resumes(project, interrupted, folder_at):
    folder = folder_at(project.path / "build")
    before = folder.files()
    project.edit("conf/config.yaml", "shard_size: 1000", "shard_size: 8")
    project.call("dvc", "repro", succeeds=False, env=interrupted("filter", signal.SIGKILL))
    assert folder.files() == before
    assert project.repro("release") == ["filter", "score", "release"]
    assert folder.files("data/**/*") == {n: b for n, b in before.items() if n.startswith("data/")}
    project.commit()
