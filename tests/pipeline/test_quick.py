"""`experiment=quick`, which is also the one shipped build with no grammar filter."""

from mutacon.cli import main
from mutacon.models.cache import COMPUTED
from mutacon.pipeline.release.folder import Release


def test_quick_builds_with_the_small_scorer_alone(tmp_path, cache_dir):
    before = COMPUTED["lm"]
    folders = [f"output_dir={tmp_path}", f"cache_dir={cache_dir}"]
    small = ["source.limit=30", "balanced.max_squares=3", "engine.workers=1"]
    assert main(["run", "experiment=quick", *small, *folders]) == 0

    release = Release.open(tmp_path / "release")
    assert {row["grammar_score"] for row in release.rows("default")} == {None}
    assert release.count("balanced") > 0
    assert COMPUTED["lm"] == before
    assert "grammar" not in release.manifest["models"]
    card = (release.path / "README.md").read_text()
    assert "cross-encoder/nli-MiniLM2-L6-H768" in card
    assert "int8" in card
    assert "distilgpt2" not in card + (tmp_path / "report.html").read_text()
