import json
import os
import subprocess
import sys
import warnings
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mutacon
from mutacon.cli import main
from mutacon.errors import MutaConError
from mutacon.records import splice

EXTENDED = ["experiment=extended"]
SAMPLE = (
    files("mutacon.pipeline.sources")
    .joinpath("sample.txt")
    .read_text(encoding="utf-8")
    .splitlines()
)

_NOISE = st.text(max_size=4) | st.sampled_from(["’", "“", " (", "  ", "\u00a0", "İ", "ß", "²", "٣"])


@st.composite
def damaged_sentences(draw):
    text = draw(st.sampled_from(SAMPLE))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(_NOISE) + text[start + draw(st.integers(0, 6)) :]
    return draw(st.sampled_from([str, str, str.upper, str.lower, str.title]))(text)


def checked_mutants(texts):
    with warnings.catch_warnings():
        warnings.filterwarnings("error", message=".* raised on ")
        mutants = mutacon.mutate(texts, EXTENDED)
    for mutant in mutants:
        assert mutant.mutant != mutant.text
        assert splice(mutant.text, mutant.edits) == mutant.mutant
    return mutants


@given(st.lists(st.text() | damaged_sentences(), min_size=5, max_size=10))
def test_any_text_gives_sound_mutants_or_none(texts):
    for mutant in checked_mutants(texts):
        assert any(mutant.text in text for text in texts)


def test_every_strategy_has_candidates_in_the_sample():
    assert len({mutant.strategy for mutant in checked_mutants(SAMPLE)}) == 15


def test_output_depends_on_neither_hash_seed_nor_order():
    program = (
        "import json, sys, mutacon\n"
        f"print(json.dumps(sorted(map(repr, mutacon.mutate(json.load(sys.stdin), {EXTENDED})))))"
    )
    elsewhere = subprocess.run(
        [sys.executable, "-c", program],
        input=json.dumps(SAMPLE[::-1]),
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(elsewhere.stdout) == sorted(map(repr, mutacon.mutate(SAMPLE, EXTENDED)))


def test_exclude_changes_no_other_mutant():
    rest = [mutant for mutant in mutacon.mutate(SAMPLE) if mutant.strategy != "word_flip"]
    assert mutacon.mutate(SAMPLE, ["exclude=[word_flip]"]) == rest


def test_several_sentences_are_mutated_one_by_one():
    first, second = "The dog bit the postman.", "The bridge opened in 1932."
    assert {mutant.text for mutant in mutacon.mutate([f"{first} {second}"])} == {first, second}


def test_an_edited_lexicon_applies_to_the_next_call(tmp_path):
    lexicon = tmp_path / "mine.tsv"
    overrides = ["strategies=[word_flip]", f"strategies.word_flip.lexicons=[{lexicon}]"]
    for opposite in ("alkaline", "basic"):
        lexicon.write_text(f"word\topposite\nacidic\t{opposite}\n")
        (found,) = mutacon.mutate(["The soil is acidic."], overrides)
        assert found.mutant == f"The soil is {opposite}."


def test_score(tmp_path):
    small = ["nli=deberta_small", f"cache_dir={tmp_path}"]
    shut, same = mutacon.score(
        [("The door is open.", "The door is shut."), ("The door is open.", "A door is open.")],
        small,
    )
    assert shut > 0.9 > 0.1 > same
    assert mutacon.score([], small) == []
    with pytest.raises(MutaConError, match="too long"):
        mutacon.score([("word " * 600, "word")], small)
    with pytest.raises(MutaConError, match="not a pair"):
        mutacon.score(("The door is open.", "The door is shut."), small)


def test_try_takes_a_sentence_as_typed(tmp_path, capsys):
    tail = ', wrote "x=1, ${y}" and [bold]left.'
    assert main(["try", f"The dog bit the postman{tail}", f"output_dir={tmp_path}"]) == 0
    assert f"The dog bit the postman{tail}" in capsys.readouterr().out
    assert main(["try", "The dog bit the postman.", f"output_dir={tmp_path}"]) == 0
    assert "The postman bit the dog." in capsys.readouterr().out
    assert json.loads((tmp_path / "try" / "metrics.json").read_text())["by_strategy"]["role_swap"]
