import json
import os
import shutil
import subprocess
import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
import torch
import yaml
from huggingface_hub import constants
from safetensors.torch import load_file

from mutacon.core.config.root import shipped_root
from mutacon.errors import MutaConError
from mutacon.models.checkpoints import resolve_revision
from mutacon.models.grammar import grammar_scorer
from mutacon.models.nli import NliScorer

COMMIT = "ab" * 20
REFUSALS = {"GatedRepo": HTTPStatus.FORBIDDEN, "RevisionNotFound": HTTPStatus.NOT_FOUND}


@pytest.fixture
def score(configure, pairs):
    def run(checkpoint, **more):
        settings = configure(nli={"checkpoint": checkpoint, **more})
        return NliScorer(settings.nli, settings).score(pairs)

    return run


@pytest.fixture
def copy(nli_folder, tmp_path):
    return shutil.copytree(nli_folder, tmp_path / "my model, é")


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """An empty hub cache, and a hub on loopback that has no model at all."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            code = next((code for code in REFUSALS if code in self.path), "RepoNotFound")
            self.send_response(REFUSALS.get(code, HTTPStatus.NOT_FOUND))
            self.send_header("X-Error-Code", code)
            self.end_headers()

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url, cache = f"http://127.0.0.1:{server.server_port}", tmp_path / "hub"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(cache))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        yield SimpleNamespace(requests=requests, cache=cache, url=url)
        server.shutdown()


def put_in_cache(hub, name, folder):
    repository = hub.cache / f"models--{name.replace('/', '--')}"
    shutil.copytree(folder, repository / "snapshots" / COMMIT)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(COMMIT)


@pytest.mark.parametrize("revision", [None, COMMIT])
def test_an_unreachable_model_is_one_clear_line(revision, hub, score):
    with pytest.raises(MutaConError, match="Cannot get the checkpoint 'nobody/model'") as caught:
        score("nobody/model", revision=revision)
    assert "\n" not in str(caught.value)
    assert hub.requests


@pytest.mark.parametrize("revision", [None, COMMIT])
@pytest.mark.parametrize(
    ("name", "message"),
    [("GatedRepo", "is gated. Accept its terms"), ("RevisionNotFound", "has no revision")],
)
def test_the_hubs_reason_is_given(name, message, revision, hub, score):
    with pytest.raises(MutaConError, match=message):
        score(f"somebody/{name}", revision=revision)


def test_offline_a_cached_model_runs_and_another_is_refused(hub, score, nli_folder, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    put_in_cache(hub, "somebody/unpinned", nli_folder)
    assert score("somebody/unpinned") == score(nli_folder)
    with pytest.raises(MutaConError, match="HF_HUB_OFFLINE"):
        score("somebody/else")
    assert hub.requests == []


def test_pinned_models_run_without_network_or_chatter(hub, nli_folder, lm_folder, tmp_path):
    put_in_cache(hub, "somebody/nli", nli_folder)
    program = f"""
import mutacon
overrides = ["nli.checkpoint=somebody/nli", "nli.revision={COMMIT}", "device=cpu"]
assert 0 < mutacon.score([("It is open.", "It is shut.")], overrides)[0] < 1
"""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "TRANSFORMERS"))}
    ours = {"HF_ENDPOINT": hub.url, "HF_HUB_CACHE": hub.cache, "MUTACON_CACHE_DIR": tmp_path}
    done = subprocess.run(
        [sys.executable, "-c", program], env=inherited | ours, capture_output=True
    )
    assert (done.returncode, done.stdout, done.stderr, hub.requests) == (0, b"", b"", [])


def test_the_shipped_checkpoints_are_pinned(hub, defaults):
    options = [*shipped_root().glob("nli/*.yaml"), shipped_root() / "grammar/lm.yaml"]
    for option in options:
        name = yaml.safe_load(option.read_text())["checkpoint"]
        assert len(resolve_revision(defaults.nli.model_copy(update={"checkpoint": name}))) == 40
    assert len(options) > 5
    assert hub.requests == []


def test_a_folder_is_known_by_its_content(copy, configure, score):
    revision = resolve_revision(configure().nli)
    assert score(copy, revision=revision)
    (copy / "notes.txt").write_text("changed")
    with pytest.raises(MutaConError, match=f"not {revision}"):
        score(copy, revision=revision)


def test_a_pickle_is_loaded_only_when_allowed(copy, score, nli_folder):
    torch.save(load_file(copy / "model.safetensors"), copy / "pytorch_model.bin")
    (copy / "model.safetensors").unlink()
    with pytest.raises(MutaConError, match="allow_pickle=true"):
        score(copy)
    assert score(copy, allow_pickle=True)[0] == pytest.approx(score(nli_folder)[0], abs=1e-6)


def test_code_in_a_checkpoint_is_never_run(copy, score, tmp_path):
    (copy / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = json.loads((copy / "config.json").read_text())
    config |= {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (copy / "config.json").write_text(json.dumps(config))
    with pytest.raises(MutaConError, match="code of its own"):
        score(copy)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("config.json", None, "holds no config.json"),
        ("config.json", "{", "missing or damaged"),
        ("model.safetensors", None, "no complete model.safetensors"),
        ("model.safetensors", "cut", "Cannot load the checkpoint"),
        ("tokenizer.json", None, "no tokenizer files"),
        ("tokenizer.json", "{", "Cannot load the checkpoint"),
    ],
)
def test_a_damaged_folder_is_a_clear_error(name, content, message, copy, score):
    (copy / name).unlink()
    if content:
        (copy / name).write_text(content)
    with pytest.raises(MutaConError, match=message):
        score(copy)


def test_a_missing_folder_and_the_wrong_kind(score, configure, nli_folder, lm_folder, tmp_path):
    with pytest.raises(MutaConError, match="neither a folder that exists nor a hub name"):
        score(tmp_path / "gone")
    with pytest.raises(MutaConError, match="neither a folder that exists nor a hub name"):
        score("~no-such-user")
    with pytest.raises(MutaConError, match="not a trained sequence classifier"):
        score(lm_folder)
    settings = configure(grammar={"checkpoint": nli_folder})
    with pytest.raises(MutaConError, match="not a causal language model"):
        grammar_scorer(settings.grammar, settings)
