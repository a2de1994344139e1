import io
import json
import os
import subprocess
import sys

import pytest

from mutacon.cli import main


@pytest.fixture
def tried(tmp_path, capsys):
    """Gives what the command printed, or its error if it fails."""

    def tried(*arguments, fails=False):
        status = main(["try", *arguments, f"output_dir={tmp_path}"])
        printed = capsys.readouterr()
        assert status == int(fails), printed.err
        return printed.err if fails else printed.out

    return tried


def test_a_sentence_is_taken_as_typed(tried, tmp_path):
    odd = 'The dog bit the postman, wrote "x=1, ${y}" and [bold]left.'
    assert odd in tried(odd)
    assert "-40 degrees is cold." in tried("-40 degrees is cold.")
    assert "The postman bit the dog." in tried("The dog bit the postman.")
    assert json.loads((tmp_path / "try" / "metrics.json").read_text())["by_strategy"]["role_swap"]


def test_a_sentence_without_quotes_is_one_sentence(tried):
    assert tried("The", "dog", "bit", "the", "postman.") == tried("The dog bit the postman.")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["--scor"], "Did you mean '--score'?"),
        (["--json"], "Unknown option"),
        (["--seed", "3"], "Write seed=VALUE"),
        (["--nli=deberta_small"], "Write nli=deberta_small"),
    ],
)
def test_an_unknown_flag_is_no_sentence(tried, words, advice):
    assert advice in tried("The dog bit the postman.", *words, fails=True)


def test_why_names_the_word_and_the_reason(tried):
    assert "role_swap: 'bite' is in a question" in tried("--why", "Did the dog bite the postman?")


def test_claims_are_shown_under_their_labels(tried, tmp_path):
    printed = tried("--claims", "--why", "The bridge opened in 1820. It has 12 arches.")
    first_words = {line.split()[0] for line in printed.splitlines() if line}
    assert {"entailment", "neutral", "contradiction"} <= first_words
    assert "The passage says" in printed
    assert "1820 -> " in printed
    assert json.loads((tmp_path / "try" / "metrics.json").read_text())["by_kind"]["bound"]
    assert "No rule found a safe claim" in tried("--claims", "Is the bridge open?")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_standard_input_is_read_like_a_file(tried, monkeypatch, encoding):
    piped = io.BytesIO("The café is larger than the shop.\r\n".encode(encoding))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped, "utf-8"))
    assert "The shop is larger than the café." in tried()


def test_a_terminal_that_lacks_a_letter_still_gets_the_mutant(tmp_path):
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "mutacon",
            "try",
            "The café is larger than the shop.",
            f"output_dir={tmp_path}",
        ],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "The shop is larger than the caf?." in done.stdout
