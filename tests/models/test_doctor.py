import json

import pytest

from mutacon.cli import main
from mutacon.models import classifier, parser
from mutacon.models.cache import CACHE_FILE, ScoreCache


@pytest.fixture
def doctor(nli_folder, lm_folder, tmp_path, capsys):
    parser.parser_folder("en_core_web_sm", tmp_path)

    def run(*overrides):
        models = [f"nli.checkpoint={nli_folder}", f"grammar.checkpoint={lm_folder}"]
        folders = [f"output_dir={tmp_path}", f"cache_dir={tmp_path / 'cache'}"]
        status = main(["doctor", *models, *folders, *overrides])
        metrics = json.loads((tmp_path / "doctor/metrics.json").read_text())
        return status, metrics, capsys.readouterr()

    return run


def test_all_is_well_and_no_model_is_loaded(doctor, tmp_path):
    ScoreCache(tmp_path / "cache", "test").put({"a": 1, "b": 2})
    status, metrics, printed = doctor()
    assert (status, metrics["problems"], metrics["works_offline"], printed.err) == (0, [], True, "")
    assert all(words in printed.out for words in ("torch", "device", "en_core_web_sm", "2 cached"))
    assert classifier._runner.cache_info().currsize == 0


def test_what_a_run_fetches_or_mends_is_only_missing(doctor, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache" / CACHE_FILE).write_text("damaged" * 100)
    status, metrics, printed = doctor("nli.checkpoint=nobody/not-downloaded")
    assert (status, metrics["works_offline"]) == (0, False)
    assert [metrics["checks"][name]["status"] for name in ("nli", "scores")] == ["missing"] * 2
    assert "needs a network" in printed.out


def test_a_parser_that_lacks_a_package_is_a_problem(doctor, tmp_path):
    (tmp_path / "config.cfg").write_text("")
    (tmp_path / "meta.json").write_text('{"version": "1", "requirements": ["spacy-absent"]}')
    status, metrics, printed = doctor(f"parser={tmp_path}")
    assert (status, metrics["problems"]) == (1, ["parser"])
    assert "pip install spacy-absent" in printed.out


def test_every_problem_is_named_at_once(doctor, lm_folder, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    status, metrics, printed = doctor("device=cuda:99", f"nli.checkpoint={lm_folder}")
    assert (status, metrics["problems"]) == (1, ["device", "nli", "cache_dir"])
    assert "device, nli, cache_dir" in printed.err
