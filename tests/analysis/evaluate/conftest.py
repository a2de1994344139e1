import json
import sys
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mutacon.cli import main
from mutacon.core import schemas
from mutacon.core.hashing import content_id
from mutacon.records import LABELS, Edit, splice

MARKUP = "Is </script><img src=x onerror=document.title=1><b>{{ 7*7 }} ${x} big &amp; bold?"
# (text, old, new, strategy, score). The first four also form squares.
PAIRS = [
    ("The shop is open today.", "open", "closed", "state_flip", 0.99),
    ("The river is wide today.", "wide", "narrow", "word_flip", 0.97),
    ("Mia won the match today.", "won", "lost", "verb_flip", 0.9),
    ("Tom outran Ann today.", "Tom outran Ann", "Ann outran Tom", "role_swap", 0.57),
    ("The 🐕 and the 𝒳 were hot.", "hot", "cold", "word_flip", 1.0),
    (MARKUP, "big", "<i>small", "<u>own</u>", 0.5),
    ("The dog bit the postman.", "dog bit the postman", "postman bit the dog", "role_swap", 0.29),
]
REJECT = ("The bell rang after noon.", "after", "without", "preposition_tweak", None)


def pair_row(text, old, new, strategy, score):
    edit = Edit(text.index(old), text.index(old) + len(old), old, new)
    return {
        "text": text,
        "mutant": splice(text, [edit]),
        "strategy": strategy,
        "contradiction_score": score,
        "id": content_id(text, new),
        "source_id": content_id(text),
        "edits": [asdict(edit)],
    }


def square_rows(pair):
    text, mutant = pair["text"], pair["mutant"]
    text2, mutant2 = (sentence.replace("today", "on this day") for sentence in (text, mutant))
    sides = [(text, mutant), (text2, mutant2), (text, text2), (mutant, mutant2)]
    for (a, b), label in zip(sides, ["contradiction"] * 2 + ["entailment"] * 2, strict=True):
        for premise, hypothesis in ((a, b), (b, a)):
            yield pair | {
                "premise": premise,
                "hypothesis": hypothesis,
                "label": label,
                "rewrite": "synonym",
                "group_id": pair["id"],
                "id": content_id(premise, hypothesis),
            }


def claim_rows(config, number):
    """One group on the mill of that number. Every passage is its own source."""
    year = 1801 + number
    start = f"Mill {number} opened in "
    passage = f"{start}{year}. It made cloth."
    values = {"entailment": str(year), "neutral": f"May {year}", "contradiction": str(year + 100)}
    if config == "challenge":
        values["neutral"] = "the 19th century"
    for label, kind in zip(LABELS, ("bound", "detail", "period"), strict=True):
        edit = Edit(len(start), len(start) + 4, str(year), values[label])
        edits = [edit] if config == "challenge" and label != "entailment" else []
        premise = splice(passage, edits)
        claim = f"{start}{year if config == 'challenge' else values[label]}."
        yield {
            **{"premise": premise, "hypothesis": claim, "label": label, "kind": kind},
            "why": f"The passage of mill {number} makes it {label}.",
            "group_id": content_id(config, passage),
            "id": content_id(premise, claim, label),
            "source_id": content_id(passage),
            "premise_edits": [asdict(edit) for edit in edits],
            "evidence": [{"start": 0, "end": premise.index(".")}],
            "source_file": "odd.md" if number % 2 else "even.md",
        }


def write_rows(path, rows, schema):
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.Table.from_pylist(rows, schema), path)


@pytest.fixture
def run_dir(tmp_path):
    """A run's folder: 6 default rows, 1 disputed, 4 squares and 1 reject."""
    folder = tmp_path / "out"
    pairs = [pair_row(*pair) for pair in PAIRS]
    configs = {
        "default": pairs[:-1],
        "disputed": pairs[-1:],
        "balanced": [row for pair in pairs[:4] for row in square_rows(pair)],
    }
    for name, rows in configs.items():
        schema = schemas.BALANCED if name == "balanced" else schemas.PAIRS
        write_rows(folder / "release" / f"{name}.parquet", rows, schema)
    reject = pair_row(*REJECT) | {"reason": "ungrammatical"}
    write_rows(folder / "filter/rejects/part-0.parquet", [reject], schemas.CANDIDATE_REJECTS)
    manifest = {
        "format_version": 1,
        "config": {"release": {"threshold": 0.5}},
        "models": {"nli": {"checkpoint": "cross-encoder/nli-deberta-v3-small", "revision": "0"}},
        "files": {},
        "data": {
            name: {"train": {"rows": len(rows), "files": [f"{name}.parquet"]}}
            for name, rows in configs.items()
        },
    }
    steps = ("proposed", "candidates", "grammatical", "scored", "released")
    metrics = {
        **{"sentences": 8, "rows": 6, "disputed_rows": 1, "balanced_rows": 32},
        "sentence_coverage": 0.75,
        "by_strategy": {
            name: dict.fromkeys(steps, count) | {"disputed": 0}
            for name, count in Counter(row["strategy"] for row in configs["default"]).items()
        },
        "dropped": {"filter": {"ungrammatical": 1}},
        "dropped_by_strategy": {},
    }
    (folder / "release/manifest.json").write_text(json.dumps(manifest))
    (folder / "release/metrics.json").write_text(json.dumps(metrics))
    return folder


@pytest.fixture
def claims_only(run_dir):
    """Makes that release one of 12 groups in each of `claims` and `challenge`, and no mutants."""
    release = run_dir / "release"
    manifest = json.loads((release / "manifest.json").read_text()) | {"models": {}, "data": {}}
    for config in ("claims", "challenge"):
        rows = [row for number in range(12) for row in claim_rows(config, number)]
        write_rows(release / f"{config}.parquet", rows, None)
        manifest["data"][config] = {"train": {"rows": len(rows), "files": [f"{config}.parquet"]}}
    (release / "manifest.json").write_text(json.dumps(manifest))
    (release / "metrics.json").unlink()


@pytest.fixture
def checker(tmp_path, monkeypatch):
    """Saves a module in the working directory, and gives the settings that test its `check`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def save(source):
        (tmp_path / "my_checker.py").write_text(source)
        return "model=function", "model.target=my_checker:check"

    return save


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request | {"headers": self.headers})
        messages = request.get("messages")
        status, body = self.server.answer(messages[-1]["content"] if messages else request)
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """Set its `answer`: from a chat's last message, or any other request, to (status, body)."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.requests = []
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


@pytest.fixture
def evaluate(run_dir, cache_dir, capsys):
    """Runs `mutacon evaluate` on `run_dir`, and gives its metrics, or its error if it fails.

    `fails` is true for the exit status 1, or else the status itself.
    """

    def run(*arguments, fails=False, cache=cache_dir):
        status = main(["evaluate", f"output_dir={run_dir}", f"cache_dir={cache}", *arguments])
        run.printed = capsys.readouterr()
        assert status == int(fails), run.printed.err
        if fails:
            return run.printed.err
        return json.loads((run_dir / "evaluate/metrics.json").read_text(encoding="utf-8"))

    return run


@pytest.fixture
def predictions(run_dir):
    return lambda name="predictions.parquet": pq.read_table(run_dir / "evaluate" / name).to_pylist()


@pytest.fixture
def no_report(monkeypatch):
    """Drawing the report is most of a small run's work, and has tests of its own."""
    monkeypatch.setattr("mutacon.analysis.evaluate.page.write_page", lambda *_: None)
