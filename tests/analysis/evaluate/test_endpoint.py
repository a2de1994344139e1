import os
import socket
import subprocess
import sys
import threading
import time

import pytest

pytestmark = pytest.mark.usefixtures("no_report")

KEY = "sk-made-up-for-this-test"
DISTINCT_PAIRS = 35


def completion(text, **choice):
    return 200, {"choices": [{"message": {"role": "assistant", "content": text}, **choice}]}


def failure(status, message, code=None):
    return status, {"error": {"message": message, "code": code}}


@pytest.fixture
def ask(evaluate, server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)

    def run(*overrides, port=server.server_port, fails=False):
        model = ["model=endpoint", f"model.base_url=http://127.0.0.1:{port}/v1", "model.name=mock"]
        return evaluate(*model, "prompt=yes_no", *overrides, fails=fails, cache=tmp_path / "cache")

    return run


def test_replies_are_read_counted_and_cached(ask, server, predictions, evaluate):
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
    assert "came from the cache" not in evaluate.printed.out
    assert "The reply was" in evaluate.printed.out
    assert ask("model.request.temperature=null") == metrics
    assert len(server.requests) == DISTINCT_PAIRS + 2  # the long one and the unreadable one
    assert "37 of 39 answers came from the cache" in evaluate.printed.out


def test_answers_from_the_cache_alone_are_said_to_be(ask, server, evaluate):
    server.answer = lambda _: completion("No")
    ask()
    server.answer = lambda _: failure(404, "Gone")
    ask()
    assert "all 39 answers came from the cache" in evaluate.printed.out
    assert "Gone" in ask("model.cache=false", fails=True)


def test_a_model_with_no_readable_answer_fails_and_is_asked_again(ask, server):
    server.answer = lambda _: completion("Let me think.")
    error = ask(fails=True)
    assert "no readable answer to any of 39 rows" in error
    assert "'Let me think.'" in error
    assert "The shop is closed today." in error
    server.answer = lambda _: completion("No")
    assert ask()["unanswered"]["unparseable"] == 0


def test_a_reply_that_was_cut_off_counts_only_as_far_as_it_is_whole(ask, server, predictions):
    replies = {"🐕": "Yes, so I must think about whether", "script": "", "postman": "Yes. As the"}
    server.answer = lambda prompt: completion(
        next((replies[key] for key in replies if key in prompt), "No"), finish_reason="length"
    )
    assert ask()["unanswered"]["unparseable"] == 2
    assert [row["prediction"] for row in predictions()[3:7]] == [
        *("not_contradiction", "unparseable", "unparseable", "contradiction")
    ]
    server.answer = lambda _: completion("", finish_reason="length")
    assert "Raise model.request.max_tokens" in ask("model.cache=false", fails=True)


@pytest.mark.parametrize(
    "refusal",
    [
        failure(400, "Invalid prompt.", "invalid_prompt"),
        failure(403, "This model requires moderation. Your input was flagged.", 403),
        failure(200, "Your input was flagged.", 403),
    ],
)
def test_one_flagged_prompt_stops_nothing(ask, server, refusal):
    server.answer = lambda prompt: refusal if "🐕" in prompt else completion("Yes")
    assert ask()["unanswered"]["refused"] == 1


@pytest.mark.parametrize(
    "broken",
    [
        failure(200, "Provider is down", 502),
        completion("", finish_reason="error", error={"code": 502, "message": "Provider is down"}),
    ],
)
def test_an_error_inside_a_success_is_retried_and_never_cached(ask, server, broken):
    server.answer = lambda _: broken
    assert "Provider is down" in ask("model.retries=0", fails=True)
    server.requests.clear()
    server.answer = lambda _: completion("Yes") if server.requests[1:] else broken
    assert ask("model.concurrency=1")["detection_rate"] == 1
    assert len(server.requests) == DISTINCT_PAIRS + 1


def test_a_reply_in_chunks_is_read(ask, server):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "No, wait."}]}
    server.answer = lambda _: completion([thinking, {"type": "text", "text": "Yes"}])
    assert ask()["predicted_labels"] == {"contradiction": 39}


def test_a_reply_limit_that_fills_the_context_is_blamed(ask, server):
    said = "This model's maximum context length is 4096 tokens. However, you requested 9050."
    server.answer = lambda _: failure(400, said)
    error = ask("model.request.max_tokens=9000", fails=True)
    assert said in error
    assert "Lower model.request.max_tokens" in error


def test_a_server_that_wants_max_completion_tokens_gets_it(ask, server):
    said = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
    server.answer = lambda _: (
        failure(400, said) if "max_tokens" in server.requests[-1] else completion("Yes")
    )
    assert ask("model.concurrency=1")["detection_rate"] == 1
    assert [it.get("max_completion_tokens") for it in server.requests[:3]] == [None, 16, 16]


@pytest.mark.usefixtures("claims_only")
def test_claims_get_the_groundedness_prompt_unless_another_is_typed(evaluate, server, tmp_path):
    url = f"http://127.0.0.1:{server.server_port}/v1"
    model = ["model=endpoint", f"model.base_url={url}", "model.name=mock", "model.cache=false"]
    server.answer = lambda prompt: completion("No" if "May" in prompt else "Yes")
    metrics = evaluate(*model, "config=claims")
    assert "supported by the document?" in server.requests[-1]["messages"][-1]["content"]
    assert (metrics["balanced_accuracy"], metrics["accuracy"]) == (0.75, None)
    assert evaluate(*model, "config=claims", "prompt=three_way")["accuracy"] == 1 / 3


def test_a_server_that_dies_costs_no_finished_prediction(ask, server, predictions, run_dir):
    server.answer = lambda _: (
        completion("No") if len(server.requests) <= 3 else failure(500, "Down")
    )
    error = ask("model.concurrency=1", "model.retries=2", fails=True)
    assert "The 6 of 39 predictions so far are in" in error  # balanced repeats those three pairs
    assert len(predictions("unfinished_predictions.parquet")) == 6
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
    assert server.requests[0]["headers"]["Authorization"] == f"Bearer {KEY}"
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
                "model.request.max_tokens=1",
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
