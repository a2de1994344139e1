import json
import os
import subprocess
import sys
import warnings
from importlib.resources import files
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mutacon
from mutacon import api
from mutacon.errors import MutaConError
from mutacon.records import LABELS, splice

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


def test_claims_come_under_all_three_labels_with_their_evidence():
    passage = "The bridge opened in 1820. It has 12 arches."
    pairs = mutacon.claim_pairs([passage])
    assert {pair.label for pair in pairs if pair.premise == passage} == set(LABELS)
    assert any(pair.premise_edits for pair in pairs)
    for pair in pairs:
        assert splice(passage, pair.premise_edits) == pair.premise
        assert all(0 <= start <= end <= len(pair.premise) for start, end in pair.evidence)
    rest = [pair for pair in pairs if pair.kind != "bound"]
    assert mutacon.claim_pairs(passage, ["claims.exclude=[bound]"]) == rest != pairs


def test_a_long_text_is_cut_into_passages():
    first, second = "The bridge opened in 1820.", "The mill closed in 1931."
    pairs = mutacon.claim_pairs([f"{first} {second}"], ["claims.max_words=6"])
    assert {pair.premise for pair in pairs if not pair.premise_edits} == {first, second}


@given(st.lists(st.text() | damaged_sentences(), min_size=3, max_size=6))
def test_any_text_gives_sound_claims_or_none(texts):
    with warnings.catch_warnings():
        warnings.filterwarnings("error", message=".* raised on ")
        outcomes = list(api.claim_outcomes([" ".join(texts), *texts]))
    for passage, made in outcomes:
        assert all(splice(passage, pair.premise_edits) == pair.premise for pair in made.pairs)


@pytest.mark.parametrize("function", [mutacon.mutate, mutacon.claim_pairs])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((None,), "must be a list, not NoneType"),
        ((Path("my.txt"),), "source=file"),
        ((b"The door is open.",), "not bytes"),
        (({"text": ["The door is open."]},), "values or columns"),
        ((pd.DataFrame({"text": ["The door is open."]}),), "values or columns"),
        ((["The door is open.", float("nan")],), r"\[1\] is not text"),
        ((["word " * 250000],), "100,000 characters"),
        ((["The door is open."], None), "`overrides` must be a list"),
        ((["The door is open."], {"seed": 1}), "`overrides` must be a list"),
    ],
)
def test_wrong_texts_are_explained(function, arguments, message):
    with pytest.raises(MutaConError, match=message):
        function(*arguments)


def test_texts_may_be_a_column_or_a_generator():
    texts = ["The door is open."]
    expected = mutacon.mutate(texts)
    assert mutacon.mutate(pd.Series(texts)) == mutacon.mutate(iter(texts)) == expected != []


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        (None, "must be a list, not NoneType"),
        ("The door is open.", "must be a list, not str"),
        ([None], r"pairs\[0\] is not a pair"),
        ([{"premise": "It is open.", "hypothesis": "It is shut."}], "not a pair"),
        ([{"It is open.", "It is shut."}], "not a pair"),
        ([("It is open.", "It is shut.", "It is ajar.")], "not a pair"),
        ([mutacon.Mutant("It is open.", "It is shut.", "state_flip", ())], "m.mutant"),
    ],
)
def test_wrong_pairs_are_explained(pairs, message):
    with pytest.raises(MutaConError, match=message):
        mutacon.score(pairs)
