import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

pytestmark = pytest.mark.usefixtures("no_report")

KEY = "sk-made-up-for-this-test"
DISTINCT_PAIRS = 35


def completion(text):
    return 200, {"choices": [{"message": {"role": "assistant", "content": text}}]}


def failure(status, message, code=None):
    return status, {"error": {"message": message, "code": code}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request | {"authorization": self.headers["Authorization"]})
        status, body = self.server.answer(request["messages"][-1]["content"])
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.requests = []
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


@pytest.fixture
def ask(evaluate, server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def run(*overrides, port=server.server_port, fails=False):
        model = ["model=endpoint", f"model.base_url=http://127.0.0.1:{port}/v1", "model.name=mock"]
        return evaluate(*model, "prompt=yes_no", *overrides, fails=fails, cache=tmp_path / "cache")

    return run


def test_replies_are_read_counted_and_cached(ask, server, predictions):
    odd = {
        "🐕": completion("Woof."),
        "script": failure(400, "Filtered.", "content_filter"),
        "postman": failure(400, "This model's maximum context length is 9 tokens."),
    }
    server.answer = lambda prompt: next((odd[k] for k in odd if k in prompt), completion("Yes."))
    metrics = ask("model.request.temperature=null")
    assert metrics["unanswered"] == {"too_long": 1, "unparseable": 1, "refused": 1}
    assert (metrics["detection_rate"], metrics["accuracy"]) == (4 / 6, 0.5)
    assert (metrics["false_alarm_rate"], metrics["calibration"]) == (1, None)
    assert (predictions()[4]["prediction"], predictions()[4]["reply"]) == ("unparseable", "Woof.")
    assert len(server.requests) == DISTINCT_PAIRS
    assert server.requests[0]["max_tokens"] == 16
    assert "temperature" not in server.requests[0]
    assert ask("model.request.temperature=null") == metrics
    assert len(server.requests) == DISTINCT_PAIRS + 1  # only the one that was too long


def test_a_server_that_dies_costs_no_finished_prediction(ask, server, predictions, run_dir):
    server.answer = lambda _: (
        completion("No") if len(server.requests) <= 3 else failure(500, "Down")
    )
    error = ask("model.concurrency=1", "model.retries=2", fails=True)
    assert "The first 3 of 39 predictions are in" in error
    assert len(predictions("unfinished_predictions.parquet")) == 3
    assert len(server.requests) == 3 + 1 + 2
    server.requests.clear()
    server.answer = lambda _: completion("Yes")
    assert ask()["detection_rate"] == 0.5
    assert len(server.requests) == DISTINCT_PAIRS - 3
    assert not (run_dir / "evaluate/unfinished_predictions.parquet").exists()


def test_a_rate_limit_is_retried(ask, server):
    server.answer = lambda _: (
        failure(429, "Slow") if len(server.requests) % 2 else completion("Yes")
    )
    assert ask("model.concurrency=1", "limit=1")["detection_rate"] == 1


def test_requests_overlap_but_never_beyond_the_limit(ask, server):
    together, running, peaks = threading.Barrier(5, timeout=30), [], []

    def answer(prompt):
        running.append(prompt)
        together.wait()
        peaks.append(len(running))
        running.remove(prompt)
        return completion("Yes")

    server.answer = answer
    ask("model.concurrency=5")
    assert max(peaks) == 5


def test_a_silent_server_times_out(ask, server):
    finished = threading.Event()
    server.answer = lambda _: finished.wait(30) and completion("Yes")
    error = ask("model.timeout=0.05", "model.retries=0", fails=True)
    finished.set()
    assert "gave no answer within 0.05 s" in error


def test_a_dead_endpoint_is_explained(ask):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        error = ask("model.retries=0", port=deaf.getsockname()[1], fails=True)
    assert "Cannot reach http://127.0.0.1" in error


@pytest.mark.parametrize("body", ["<html>Welcome</html>", {"choices": []}, {}])
def test_a_server_of_another_kind_is_explained(ask, server, body):
    server.answer = lambda _: (200, body)
    assert "something other than a chat completion" in ask(fails=True)


def test_the_key_goes_to_the_server_and_nowhere_else(ask, server, tmp_path, predictions):
    server.answer = lambda _: failure(401, f"Wrong key: {KEY}")
    error = ask(fails=True)
    assert "Check the key in $OPENAI_API_KEY" in error
    assert server.requests[0]["authorization"] == f"Bearer {KEY}"
    error += ask(f"model.api_key_env={KEY}", fails=True)
    error += ask(f"model.base_url=http://me:{KEY}@127.0.0.1:{server.server_port}", fails=True)
    assert KEY not in error
    server.answer = lambda _: completion(f"Yes. {KEY}")
    ask("limit=1")
    assert predictions()[0]["reply"] == "Yes. [key]"
    assert not any(KEY.encode() in p.read_bytes() for p in tmp_path.rglob("*") if p.is_file())


def test_against_transformers_serve(ask, predictions, tmp_path):
    model = "HuggingFaceTB/SmolLM2-135M-Instruct"
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", model, *options]
    log = tmp_path / "serve.log"
    environment = os.environ | {"HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    with (
        log.open("w") as file,
        subprocess.Popen(command, stdout=file, stderr=file, env=environment) as process,
    ):
        try:
            while not _is_listening(port):
                assert process.poll() is None, log.read_text()
                time.sleep(0.5)
            ask(
                f"model.name={model}",
                "limit=1",
                "model.request.max_tokens=2",
                "model.timeout=600",
                port=port,
            )
        finally:
            process.kill()
    assert all(row["reply"] for row in predictions())
    assert {row["prediction"] for row in predictions()} & {"contradiction", "not_contradiction"}


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
