import shutil
import subprocess
import sys

import pytest

from mutacon.cli import main
from mutacon.core.config.compose import load_settings
from mutacon.core.config.root import shipped_root
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.core.config.sweep import load_jobs

THIRTEEN = {
    "word_flip", "state_flip", "phrase_flip", "verb_flip", "role_swap", "direction_flip",
    "comparative_swap", "number_change", "modality_shift", "quantifier_shift",
    "passive_agent_blind_swap", "temporal_aspect_flip", "preposition_tweak",
}  # fmt: skip


def settings(*overrides):
    return load_settings(RunSettings, CONFIG_NAME, overrides)


def test_experiments_choose_strategies_and_models():
    assert set(settings().strategies) == THIRTEEN
    extended = settings("experiment=extended")
    assert set(extended.strategies) == THIRTEEN | {"negation", "cohyponym_swap"}
    card = settings("experiment=card")
    assert card.source.dataset == "agentlans/high-quality-english-sentences"
    assert card.grammar.checkpoint == "agentlans/snowflake-arctic-xs-grammar-classifier"
    assert set(card.strategies) == THIRTEEN


def test_one_composition_leaves_no_trace_in_the_next(tmp_path, monkeypatch):
    shutil.copytree(shipped_root(), tmp_path / "conf")
    (tmp_path / "conf/balanced").rename(tmp_path / "linked")
    (tmp_path / "conf/balanced").symlink_to(tmp_path / "linked")
    monkeypatch.chdir(tmp_path)
    assert settings("balanced.entailment_threshold=0.25").balanced.entailment_threshold == 0.25
    assert settings().balanced.entailment_threshold != 0.25
    (tmp_path / "linked/default.yaml").write_text("max_squares: 1\nentailment_threshold: 0.75\n")
    assert settings().balanced.entailment_threshold == 0.75


@pytest.mark.parametrize("path", ["my text, é.txt", "007", "a=b (1).csv", "it's.txt"])
def test_a_path_is_taken_as_typed(path):
    assert str(settings("source=file", f"source.path={path}").source.path) == path


def test_each_job_of_a_sweep_has_its_own_folder():
    arguments = ["release.threshold=0.5,0.9", "-m", "exclude=[role_swap],[word_flip,verb_flip]"]
    jobs = load_jobs(RunSettings, CONFIG_NAME, arguments)
    assert len({job.folder_name for job in jobs}) == 4
    assert jobs[-1].settings.exclude == ["word_flip", "verb_flip"]


@pytest.mark.parametrize(
    ("overrides", "named"),
    [
        (["release.treshold=0.9"], "threshold"),
        (["+release.colour=red"], "release.colour"),
        (["release.threshold=1.5"], "release.threshold"),
        (["release.threshold=high"], "release.threshold"),
        (["release.threshold=0.5,0.9"], "-m"),
        (["release.max_share=0.01"], "1/13"),
        (["exclude=[roleswap]"], "role_swap"),
        (["strategies=[word_flop]"], "word_flip"),
        (["source=flie"], "file"),
        (["colour=red"], "colour"),
        (["source=file"], "source.path"),
        (["source=file", "source.path=absent.txt"], "absent.txt"),
        (["stop_after=lunch"], "stop_after"),
        (["strategies.word_flip.lexicons=[absent.tsv]"], "absent.tsv"),
        (["strategies.word_flip._target_=absent.Rule"], "absent.Rule"),
        (["+strategies.word_flip.colour=red"], "colour"),
        (["release.reviews=[absent.csv]"], "absent.csv"),
        (["output_dir=s3://bucket/out"], "URL"),
        (["my.txt"], "key=value"),
    ],
)
def test_a_bad_setting_is_named(overrides, named, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["run", *overrides]) == 1
    assert named in capsys.readouterr().err


def test_a_malformed_lexicon_line_is_located(tmp_path, capsys):
    lexicon = tmp_path / "mine.tsv"
    lexicon.write_text("word\topposite\nacidic\talkaline\nlonely\n")
    overrides = [f"strategies.word_flip.lexicons=[{lexicon}]", f"output_dir={tmp_path}"]
    assert main(["run", *overrides]) == 1
    assert "mine.tsv, line 3" in capsys.readouterr().err


def test_help_and_config_errors_import_nothing_heavy(tmp_path):
    program = """
import sys
from mutacon.cli import main
assert main(["--help"]) == 0
assert main(["run", "release.threshold=2"]) == 1
assert main(["run", "source=file", "source.path=absent.txt"]) == 1
assert main(["run", "strategies.word_flip.lexicons=[absent.tsv]"]) == 1
assert main(["evaluate", "model=absent"]) == 1
print("imported:", sorted({"torch", "spacy", "transformers"} & set(sys.modules)))
"""
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.stdout.endswith("imported: []\n"), result.stderr


def test_every_command_has_help_with_an_example(capsys):
    main(["--help"])
    listing = capsys.readouterr().out.split("commands:\n")[1].split("\n\n")[0]
    names = [line.split()[0] for line in listing.splitlines()]
    assert {"run", "try", "evaluate", "agreement", "lexicon"} <= set(names)
    for name in names:
        assert main([name, "--help"]) == 0
        assert f"mutacon {name}" in capsys.readouterr().out.partition("example")[2]
