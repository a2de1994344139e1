from collections import Counter
from importlib.resources import files
from random import Random

import pytest

from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.core.hashing import content_id
from mutacon.english.repair import apply_edits
from mutacon.english.sentence import Sentence
from mutacon.models.parser import load_parser
from mutacon.pipeline.stages.mutate import MutateTask
from mutacon.pipeline.stages.shard import Shard, no_progress
from mutacon.pipeline.stages.squares import square_pairs
from mutacon.records import splice
from mutacon.strategies.loading import build_rule

SETTINGS = load_settings(RunSettings, CONFIG_NAME)
EXAMPLES = {
    "abbreviation": ("The road is 40km long.", "The road is 40 kilometres long."),
    "conjunct_order": ("It grows in India and Kenya.", "It grows in Kenya and India."),
    "contraction": ("She did not stay.", "She didn't stay."),
    "converse": ("Jupiter is larger than Saturn.", "Saturn is smaller than Jupiter."),
    "date_order": ("It fell on 9 November 1989.", "It fell on November 9, 1989."),
    "function_word": ("He left in order to study.", "He left to study."),
    "moved_adjunct": ("She won the prize in 1911.", "In 1911, she won the prize."),
    "number_form": ("The country has 26 cantons.", "The country has twenty-six cantons."),
    "optional_that": ("She said it had rained.", "She said that it had rained."),
    "possessive": ("The city's population grew.", "The population of the city grew."),
    "relative_clause": ("It is a mill built in 1820.", "It is a mill that was built in 1820."),
    "repeated_subject": (
        "She studied law in Paris and became a judge.",
        "She studied law in Paris, and she became a judge.",
    ),
    "spelling": ("The shop is in the centre.", "The shop is in the center."),
    "synonym": ("They bought the farm.", "They purchased the farm."),
    "voice": ("Germany invaded Poland.", "Poland was invaded by Germany."),
}


def rewritten(name, text):
    sentence = Sentence(load_parser(SETTINGS.parser, SETTINGS.cache_path)(text))
    proposals = build_rule(name, SETTINGS.rewrites[name]).propose(sentence, Random(0))
    return [splice(text, apply_edits(sentence, edits)) for edits in proposals if edits]


@pytest.mark.parametrize("name", sorted(SETTINGS.rewrites))
def test_each_rewrite_keeps_the_meaning(name):
    text, expected = EXAMPLES[name]
    assert expected in rewritten(name, text)


@pytest.mark.parametrize(
    ("name", "twin", "text"),
    [
        (
            "conjunct_order",
            "He visited India and Kenya.",
            "He visited India and Kenya, in that order.",
        ),
        ("number_form", "The coach carries 66 pupils.", "The coach follows Route 66 westwards."),
        ("spelling", "She works at the centre.", "She works at the Barbican Centre."),
        ("voice", "Germany invaded Poland.", "Every country invaded a neighbour."),
    ],
)
def test_a_rewrite_that_could_change_the_meaning_is_not_made(name, twin, text):
    assert rewritten(name, twin)
    assert rewritten(name, text) == []


def test_each_sentence_of_a_square_stands_once_under_each_label_on_each_side():
    sample = files("mutacon.pipeline.sources").joinpath("sample.txt").read_text(encoding="utf-8")
    sources = [{"text": text, "source_id": content_id(text)} for text in sample.splitlines()]
    squares = MutateTask(SETTINGS)(Shard(sources), no_progress).squares
    assert len({square["source_id"] for square in squares}) == len(squares) > 50
    for square in squares:
        for side in (0, 1):
            counts = Counter((pair[side], pair[2]) for pair in square_pairs(square))
            assert sorted(counts.values()) == [1] * 8
