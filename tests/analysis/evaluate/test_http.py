import socket
import threading

import pytest

pytestmark = pytest.mark.usefixtures("claims_only", "no_report")

KEY = "made-up-for-this-test"


def is_right(request):
    return request["hypothesis"] in request["premise"]


@pytest.fixture
def ask(evaluate, server):
    def run(*overrides, port=server.server_port, fails=False):
        url = f"http://127.0.0.1:{port}/check"
        return evaluate("model=http", f"model.url={url}", *overrides, fails=fails)

    return run


@pytest.mark.parametrize(
    "reply",
    [
        lambda right: {"score": 0.9 if right else 0.1, "took": 3},
        lambda right: {"label": "entailment" if right else "contradiction"},
        lambda right: {"supported": right},
        lambda right: "supported\n" if right else "unsupported\n",
        float,
    ],
)
def test_the_usual_replies_need_no_setting(ask, server, reply):
    server.answer = lambda request: (200, reply(is_right(request)))
    assert ask()["balanced_accuracy"] == 1
    assert "Authorization" not in server.requests[0]["headers"]


def test_field_names_are_settings_and_nothing_is_cached(ask, server):
    server.answer = lambda request: (
        200,
        {"out": [{"p": request["claim"] in request["in"]["doc"]}]},
    )
    fields = ["model.premise_field=in.doc", "model.hypothesis_field=claim", "model.request.v=2"]
    for _ in range(2):
        assert ask(*fields, "model.reply_field=out.0.p")["balanced_accuracy"] == 1
    assert (len(server.requests), server.requests[0]["v"]) == (72, 2)


def test_the_key_goes_to_the_service_and_nowhere_else(ask, server, monkeypatch):
    monkeypatch.setenv("CHECKER_API_KEY", KEY)
    server.answer = lambda _: (401, {"detail": f"Wrong key {KEY}"})
    error = ask(fails=True)
    assert server.requests[0]["headers"]["Authorization"] == f"Bearer {KEY}"
    assert "Wrong key [key]" in error
    ask("model.api_key_header=X-Key", fails=True)
    assert server.requests[-1]["headers"]["X-Key"] == KEY


def test_a_busy_service_is_asked_again_and_a_long_row_counts_as_wrong(ask, server):
    server.answer = lambda request: {1: (503, ""), 2: (413, "")}.get(
        len(server.requests), (200, is_right(request))
    )
    metrics = ask("model.concurrency=1")
    assert (metrics["unanswered"]["too_long"], metrics["false_alarm_rate"]) == (1, 1 / 12)


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((500, "Traceback: boom"), "status 500 (Traceback: boom)"),
        ((307, ""), "Redirects are not followed"),
        ((200, {"hallucinated": 0.2}), "Name the answer's field in model.reply_field"),
        ((200, '{"score": NaN}'), "answered {'score': nan}"),
        ((200, "<html>Welcome</html>"), "answered '<html>Welcome</html>'"),
    ],
)
def test_a_bad_reply_is_shown_with_its_row(ask, server, predictions, reply, message):
    server.answer = lambda request: reply if "May 1803" in request["hypothesis"] else (200, 1)
    error = ask("model.retries=0", fails=True)
    assert message in error
    assert "Mill 2 opened in May 1803." in error
    assert len(predictions("unfinished_predictions.parquet")) == len(server.requests) - 1


def test_a_silent_or_dead_service_is_explained(ask, server):
    finished = threading.Event()
    server.answer = lambda _: finished.wait(30) and (200, 1)
    error = ask("model.timeout=0.05", "model.retries=0", fails=True)
    finished.set()
    assert "gave no answer within 0.05 s" in error
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "Cannot reach" in ask("model.retries=0", port=deaf.getsockname()[1], fails=True)
