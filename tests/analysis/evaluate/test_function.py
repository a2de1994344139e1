import json
import subprocess
import sys

import pytest

import mutacon
from mutacon.errors import GateError, MutaConError

pytestmark = pytest.mark.usefixtures("claims_only", "no_report")

RIGHT = "hypothesis in premise"
UNFINISHED = "unfinished_predictions.parquet"


@pytest.mark.parametrize(
    "source",
    [
        f"def check(premise, hypothesis): return {RIGHT}",
        f"def check(premise, hypothesis, model=None): return 7 * ({RIGHT}) - 3",
        f"import numpy\ndef check(premise, hypothesis): return numpy.float32({RIGHT})",
        f"def check(premise, hypothesis): return 'Supported' if {RIGHT} else 'NOT SUPPORTED'",
        f"async def check(premise, hypothesis): return {RIGHT}",
        f"def check(pairs): return [{RIGHT} for premise, hypothesis in pairs]",
        f"async def check(pairs): return ({RIGHT} for premise, hypothesis in pairs)",
        "def check(premises, claims): return list(map(str.__contains__, premises, claims))",
        "def check(a: list[str], b: list[str]): return list(map(str.__contains__, a, b))",
        "import sqlite3\ndb = sqlite3.connect(':memory:')\n"
        "def check(a, b): return db.execute('select instr(?, ?)', (a, b)).fetchone()[0]",
    ],
)
def test_every_shape_of_function_and_answer(evaluate, checker, source):
    metrics = evaluate(*checker(source), "config=claims")
    assert (metrics["balanced_accuracy"], metrics["auc"], metrics["rows"]) == (1, 1, 36)
    assert (metrics["accuracy"], metrics["group_accuracy"]) == (None, None)


def test_three_labels_give_three_way_figures(evaluate, checker):
    source = f"def check(premise, hypothesis): return 'entailment' if {RIGHT} else 'neutral'"
    metrics = evaluate(*checker(source), "config=challenge")
    assert (metrics["balanced_accuracy"], metrics["accuracy"]) == (1, 2 / 3)
    assert (metrics["group_accuracy"], metrics["threshold"]) == (0, None)


def test_calls_overlap_up_to_the_limit(evaluate, checker):
    source = (
        "import asyncio\ntogether = asyncio.Barrier(4)\nrunning = []\n"
        "async def check(premise, hypothesis):\n"
        "    running.append(1)\n    await together.wait()\n    assert len(running) <= 4\n"
        f"    running.pop()\n    return {RIGHT}"
    )
    assert evaluate(*checker(source), "model.concurrency=4")["balanced_accuracy"] == 1


@pytest.mark.parametrize("concurrency", [1, 2])
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("raise KeyError('oops')", "raised KeyError: 'oops' ("),
        ("sys.exit(0)", "raised SystemExit: 0"),
        ("time.sleep(60)", "gave no answer within 1 s"),
        ("return float('nan')", "answered nan"),
        ("return None", "answered None"),
        ("return {'score': 1}", "answered {'score': 1}"),
        ("return 'perhaps'", "answered 'perhaps'"),
    ],
)
def test_a_fault_shows_its_row_and_costs_no_answer(
    evaluate, checker, predictions, fault, message, concurrency
):
    source = f"import sys, time\ndef check(p, h):\n    if 'May 1803' in h: {fault}\n    return 1"
    settings = [f"model.concurrency={concurrency}", "model.timeout=1"]
    error = evaluate(*checker(source), *settings, fails=True)
    assert message in error
    assert "Mill 2 opened in May 1803." in error
    assert len(predictions(UNFINISHED)) >= 7
    assert UNFINISHED in error


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("", "nowhere:check", "No module named 'nowhere'"),
        ("", "nowhere.py:check", "nowhere.py does not exist"),
        ("", "my_checker.check", "Write module:function"),
        ("def chek(a, b): pass", "my_checker:check", "Did you mean 'chek'?"),
        ("check = 3", "my_checker:check", "is a int"),
        ("\nimport absent_library", "my_checker:check", "my_checker.py, line 2"),
        ("def check(:", "./my_checker.py:check", "SyntaxError"),
        ("def check(a, b, c): pass", "my_checker:check", "cannot be called with a pair"),
        ("def check(pairs): return [1]", "my_checker:check", "answered [1] to 32 pairs"),
        ("async def check(a, b): exit(3)", "my_checker:check", "sys.exit(3)"),
    ],
)
def test_a_checker_that_cannot_be_used_is_explained(evaluate, checker, source, target, message):
    assert message in evaluate(*checker(source), f"model.target={target}", fails=True)


def test_answers_are_cached_only_on_request_and_until_the_file_changes(evaluate, checker, tmp_path):
    source = "import pathlib\ndef check(a, b): return int(pathlib.Path('answer').read_text())"

    def missed(answer, *settings):
        (tmp_path / "answer").write_text(answer)
        return evaluate(*checker(source), *settings)["missed_error_rate"]

    assert [missed("1"), missed("0")] == [1, 0]
    assert [missed("1", "model.cache=true"), missed("0", "model.cache=true")] == [1, 1]
    assert "all 36 answers came from the cache" in evaluate.printed.out
    source += " + 0"
    assert missed("0", "model.cache=true") == 0


def test_the_python_api_returns_what_the_command_writes(run_dir):
    settings = [f"output_dir={run_dir}", "config=claims"]
    metrics = mutacon.evaluate_checker(lambda premise, claim: claim in premise, settings)
    assert metrics["balanced_accuracy"] == 1
    assert metrics == json.loads((run_dir / "evaluate/metrics.json").read_text())
    with pytest.raises(GateError, match=r"auc is 0\.5, and the floor is 0\.6"):
        mutacon.evaluate_checker(lambda premise, claim: 1, [*settings, "gate.auc=0.6"])
    for arguments in [("my_checker:check",), (max, None), (max, ["model=minilm"])]:
        with pytest.raises(MutaConError):
            mutacon.evaluate_checker(*arguments)


def test_a_function_checker_loads_no_heavy_library(run_dir):
    program = (
        "import mutacon, sys\n"
        f"mutacon.evaluate_checker(lambda a, b: len(b), ['output_dir={run_dir}'])\n"
        "print({'torch', 'spacy', 'transformers', 'matplotlib', 'sklearn'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "set()\n", done.stderr
    assert (run_dir / "evaluate/report.html").is_file()
