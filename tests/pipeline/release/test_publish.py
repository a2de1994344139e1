import json
import shutil

import pytest
from huggingface_hub import DatasetCard

from mutacon.cli import main
from mutacon.pipeline.release.verify import verify_release


@pytest.fixture(scope="module")
def releases(tmp_path_factory, cache_dir):
    """Two real releases of one source, whose data files differ."""
    folder = tmp_path_factory.mktemp("releases")
    (folder / "a.txt").write_text("The bridge opened in 1932.\nThe mill had 14 workers.\n")
    settings = ["source=file", f"source.path={folder / 'a.txt'}", "source.licence=CC BY 4.0"]
    settings += ["nli=deberta_small", "balanced.max_squares=0", "engine.workers=1"]
    settings += ["stop_after=release", f"cache_dir={cache_dir}", f"output_dir={folder}"]
    for name, share in (("first", 0), ("second", 0.8)):
        assert main(["run", *settings, f"release.split.test={share}"]) == 0
        shutil.copytree(folder / "release", folder / name)
    return folder / "first", folder / "second"


@pytest.fixture
def publish(hub, releases, tmp_path, capsys):
    def publish(*settings, release=releases[0], repo="me/pairs", fails=False):
        places = [f"release_dir={release}", f"output_dir={tmp_path}", f"endpoint={hub.url}"]
        status = main(["publish", f"repo={repo}", *places, *settings])
        printed = capsys.readouterr()
        assert status == int(fails), printed.err
        return printed.out + printed.err

    return publish


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_dry_run_lists_the_files_and_sends_nothing(publish, hub, releases, tmp_path):
    assert "would upload to me/pairs (private)" in publish("dry_run=true")
    listed = json.loads((tmp_path / "publish/metrics.json").read_text())["files"]
    assert listed == {name: len(data) for name, data in contents(releases[0]).items()}
    assert hub.requests == 0


def test_the_hub_gets_the_release_and_nothing_else(publish, hub, releases, tmp_path):
    copy = shutil.copytree(releases[0], tmp_path / "release")
    (copy / "my notes.txt").write_text("private")
    publish(release=copy)
    assert (hub.files, hub.private, hub.commits) == (contents(releases[0]), True, 1)
    card = DatasetCard(hub.files["README.md"].decode()).data
    assert card.license == "cc-by-4.0"
    paths = [path for it in card.configs for split in it["data_files"] for path in split["path"]]
    assert set(paths) == {name for name in hub.files if name.startswith("data/")}


def test_a_second_release_replaces_only_the_first(publish, hub, releases):
    first, second = map(contents, releases)
    assert first.keys() - second.keys()
    publish("private=false")
    hub.files["CITATION.cff"] = b"mine"
    publish("private=false", release=releases[1])
    assert (hub.files, hub.private) == (second | {"CITATION.cff": b"mine"}, False)


def test_another_dataset_is_not_overwritten_unasked(publish, hub):
    hub.private, hub.files = True, {"README.md": b"mine", "train.csv": b"rows"}
    assert "overwrite=true" in publish(fails=True)
    assert hub.commits == 0
    assert "stays private" in publish("overwrite=true", "private=false")
    assert hub.files["train.csv"] == b"rows"


def test_a_private_upload_never_goes_to_a_public_repository(publish, hub):
    hub.private = False
    assert "is public" in publish(fails=True)
    assert hub.files == {}


def test_a_refused_token_says_how_to_log_in(publish, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "another")
    assert "hf auth login" in publish(fails=True)


def test_bad_input_stops_before_any_request(publish, hub, releases, tmp_path):
    copy = shutil.copytree(releases[0], tmp_path / "release")
    next(copy.glob("data/default/*.parquet")).write_bytes(b"cut")
    assert verify_release(copy)[0] in publish(release=copy, fails=True)
    assert "is not a release" in publish(release=tmp_path, fails=True)
    assert "names no owner" in publish(repo="pairs", fails=True)
    assert "is not valid" in publish(repo="me/my pairs", fails=True)
    assert hub.requests == 0
