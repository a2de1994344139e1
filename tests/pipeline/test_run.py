import pytest

from mutacon.cli import main
from mutacon.pipeline.release.folder import Release


def times(folder):
    outputs = (path for path in folder.path.rglob("*") if ".mutacon" not in path.parts)
    return {path: path.stat().st_mtime_ns for path in outputs if path.is_file()}


def test_a_run_with_nothing_to_do_writes_nothing_and_loads_no_rules(built):
    before = times(built.run("stop_after=null"))
    process = built.start("stop_after=null", env={"PYTHONPROFILEIMPORTTIME": "1"})
    output = process.communicate()[0]
    assert process.returncode == 0, output
    assert times(built) == before
    assert "Funnel of" in output
    assert "report.html" in output
    imported = {line.rpartition("|")[2].strip() for line in output.splitlines()}
    assert "mutacon.pipeline.runner" in imported
    slow = {"torch", "spacy", "sklearn", "scipy", "matplotlib", "mutacon.strategies.mutator"}
    assert not slow & imported


def test_what_was_touched_since_is_built_again(built, reference, capsys):
    built.run("stop_after=null")
    (built.path / "report.html").unlink()
    capsys.readouterr()
    built.run("stop_after=null")
    assert "release: up to date" in capsys.readouterr().out
    assert (built.path / "report.html").exists()
    next(built.release.glob("data/default/*.parquet")).write_bytes(b"cut")
    assert built.run().files() == reference.files()
    built.run("stop_after=null", "release.threshold=0.9")
    assert "up to date\nReport" not in capsys.readouterr().out


def test_the_manifest_follows_an_edit_that_changes_no_row(built, source, tmp_path):
    text = tmp_path / source.name
    hashes = set()
    for ending in ("", "\n"):
        text.write_text(source.read_text() + ending)
        built.run(f"source.path={text}")
        hashes.add(Release.open(built.release).manifest["source"]["hash"])
    assert len(hashes) == 2


def test_an_empty_split_is_named_unless_it_has_no_share(built, capsys):
    built.run("release.split.validation=0.000001", "release.split.test=0")
    (warning,) = (line for line in capsys.readouterr().err.splitlines() if "No row fell" in line)
    assert "default/validation" in warning
    assert "default/test" not in warning


def test_a_source_inside_the_runs_own_output_is_refused(built, reference, capsys):
    assert built.attempt(f"source.path={built.path / 'source/part-00000.parquet'}") == 1
    assert "another output_dir" in capsys.readouterr().err
    assert built.files() == reference.files()


@pytest.mark.parametrize(
    "arguments",
    [
        ["init", "~nobody-at-all"],
        ["run", "source=file", "source.path=~a.txt", "output_dir=~nobody-at-all"],
    ],
)
def test_a_tilde_that_names_no_user_is_part_of_the_name(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~a.txt").write_text("The dog bit the postman.\n")
    assert main(arguments + ["stop_after=source"] * (arguments[0] == "run")) == 0
    assert (tmp_path / "~nobody-at-all").is_dir()
