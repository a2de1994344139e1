import json
from collections import Counter
from dataclasses import asdict

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from mutacon.cli import main
from mutacon.core import schemas
from mutacon.core.hashing import content_id
from mutacon.records import Edit, splice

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
def evaluate(run_dir, cache_dir, capsys):
    """Runs `mutacon evaluate` on `run_dir`, and gives its metrics, or its error if it fails."""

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
    monkeypatch.setattr("mutacon.analysis.evaluate.standings.write_page", lambda *_: None)
