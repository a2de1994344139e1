import ast
import os
import re
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from mutacon.cli import main

CHECKOUT = Path(__file__).parents[2]


def call(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def test_the_wheel_works_offline_in_an_empty_folder(tmp_path, reference, cache_dir):
    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, CHECKOUT)
    environment = tmp_path / "venv"
    call(sys.executable, "-m", "venv", "--without-pip", environment)
    pip = [sys.executable, "-m", "pip", "--python", environment / "bin" / "python"]
    call(*pip, "install", "--no-deps", "--no-index", "--no-compile", *tmp_path.glob("*.whl"))
    # Borrows the dependencies. The link to the checkout is a .pth file there, so it is not read.
    (site,) = environment.glob("lib/*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    folder = tmp_path / "empty"
    folder.mkdir()
    options = {"cwd": folder, "env": os.environ | {"HF_HUB_OFFLINE": "1", "PYTHONPATH": ""}}
    where = call(environment / "bin" / "python", "-c", "import mutacon; print(mutacon)", **options)
    assert str(site) in where.stdout

    mutacon = environment / "bin" / "mutacon"
    small = ["nli=deberta_small", "source.limit=10", "balanced.max_squares=1"]
    small += ["release.split.test=0", "release.split.validation=0"]
    run = call(mutacon, "run", *small, f"cache_dir={cache_dir}", **options)
    assert run.stderr.lower().count("warning") == 0
    assert (folder / "build" / "report.html").exists()
    call(mutacon, "verify", **options)
    call(mutacon, "init", "project", **options)
    for name in ("dvc.yaml", "conf/lexicons/word_flip.tsv", ".dvc/config", ".dvc/stage.sh"):
        assert (folder / "project" / name).read_bytes() == (CHECKOUT / name).read_bytes()


def test_every_import_is_a_declared_dependency():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    requirements = [*project["dependencies"], *extras["fast"], *extras["ray"]]
    declared = {re.split(r"[<>=\[]", requirement)[0] for requirement in requirements}
    imported = set()
    for path in (CHECKOUT / "mutacon").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                imported.add(node.module.partition(".")[0])
    distributions = packages_distributions()
    undeclared = {
        module
        for module in imported - sys.stdlib_module_names - {"mutacon"}
        if not declared & {name.lower().replace("_", "-") for name in distributions[module]}
    }
    assert not undeclared


def test_init_overwrites_nothing(tmp_path, capsys):
    (tmp_path / ".gitignore").write_text("mine")
    assert main(["init", str(tmp_path)]) == 0
    (tmp_path / "conf" / "config.yaml").write_text("mine")
    assert main(["init", str(tmp_path)]) == 0
    assert (tmp_path / ".gitignore").read_text() == "mine"
    assert (tmp_path / "conf" / "config.yaml").read_text() == "mine"
    assert "Kept your own conf/config.yaml" in capsys.readouterr().out


def test_init_refuses_another_dvc_project(tmp_path, capsys):
    (tmp_path / "dvc.yaml").write_text("stages: {}\n")
    assert main(["init", str(tmp_path)]) == 1
    assert "dvc.yaml belongs to another project" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["dvc.yaml"]
