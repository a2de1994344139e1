import json
import subprocess
import sys

import pytest

from mutacon.errors import MutaConError
from mutacon.models import parser

NAME = "xx_tiny_test"
FAILS = [sys.executable, "-c", "raise SystemExit('no route')"]
UNPACKS = f"""
import pathlib, sys
folder = pathlib.Path(sys.argv[1], "lib/{NAME}/{NAME}-1.2.3")
folder.mkdir(parents=True)
(folder / "config.cfg").write_text("")
(folder / "meta.json").write_text('{{"version": "1.2.3"}}')
"""


@pytest.fixture
def clients(monkeypatch, tmp_path):
    """Stands in for the download commands."""
    monkeypatch.setenv("MUTACON_CACHE_DIR", str(tmp_path))
    commands = {}
    monkeypatch.setattr(parser, "_fetch_commands", lambda _: commands.items())
    return commands


def test_the_second_client_fetches_when_the_first_fails_and_only_once(clients, tmp_path):
    clients |= {"spacy": FAILS, "conda": [sys.executable, "-c", UNPACKS]}
    assert parser.parser_version(NAME, tmp_path) == "1.2.3"
    clients.clear()
    assert parser.parser_version(NAME, tmp_path / "another cache") == "1.2.3"


def test_a_failed_fetch_names_the_command_and_the_cause(clients, tmp_path):
    clients["spacy"] = FAILS
    with pytest.raises(MutaConError, match=rf"(?s)python -m spacy download {NAME}.*no route"):
        parser.parser_folder(NAME, tmp_path)
    assert parser.find_parser(NAME, tmp_path) is None


def test_a_path_that_holds_no_pipeline_is_refused(tmp_path):
    for name in (str(tmp_path), "~no-such-user"):
        with pytest.raises(MutaConError, match="neither a folder"):
            parser.parser_folder(name, tmp_path)


@pytest.mark.parametrize(
    ("requirements", "message"),
    [(["numpy", "spacy-absent>=0.2"], "pip install 'spacy-absent>=0.2'`"), ([], "no installed")],
)
def test_a_pipeline_that_needs_another_package_says_so(requirements, message, tmp_path):
    import spacy

    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    pipeline.to_disk(tmp_path)
    config, meta = tmp_path / "config.cfg", tmp_path / "meta.json"
    config.write_text(config.read_text().replace('factory = "sentencizer"', 'factory = "absent"'))
    meta.write_text(json.dumps(json.loads(meta.read_text()) | {"requirements": requirements}))
    with pytest.raises(MutaConError, match=message):
        parser.load_parser(str(tmp_path), tmp_path)


def test_a_pipeline_parses_without_torch_which_can_still_be_imported(tmp_path):
    parser.parser_folder("en_core_web_sm", tmp_path)
    program = f"""
import pathlib, sys
from mutacon.models import parser
where = "en_core_web_sm", pathlib.Path({str(tmp_path)!r})
parser.import_spacy_without_torch(*where)
assert parser.load_parser(*where)("The dog bit him.")[2].dep_ == "ROOT"
assert "torch" not in sys.modules
import torch
"""
    subprocess.run([sys.executable, "-c", program], check=True)
