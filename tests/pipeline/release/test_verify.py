import json
import shutil
from pathlib import Path

import pytest

from mutacon.cli import main


@pytest.fixture
def copies(reference, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("good", "bad", "seed=1/release", "sweep/release.threshold=0.9/release"):
        shutil.copytree(reference.release, name)
    next(Path("bad").glob("data/default/*.parquet")).unlink()


@pytest.mark.parametrize("first", ["bad", "missing", "release_dir=bad"])
def test_every_folder_is_checked(copies, first, capsys):
    assert main(["verify", first, "good"]) == 1
    printed = capsys.readouterr()
    assert "good matches" in printed.out
    assert first.rpartition("=")[2] in printed.err
    assert not json.loads(Path("build/verify/metrics.json").read_text())["intact"]


def test_a_folder_may_have_an_equals_sign_in_its_name(copies, capsys):
    folders = ["sweep/release.threshold=0.9/release", "seed=1/release"]
    assert main(["verify", *folders, "output_dir=out"]) == 0
    assert capsys.readouterr().out.count("matches its manifest") == 2
    assert Path("out/verify/metrics.json").exists()
