import csv
import json
import random
from itertools import product

import pytest

from mutacon.cli import main

PEOPLE = [
    "farmer",
    "nurse",
    "pilot",
    "baker",
    "singer",
    "tailor",
    "judge",
    "sailor",
    "poet",
    "cook",
]
THINGS = ["ladder", "basket", "violin", "parcel", "lantern", "kettle", "mirror", "barrel"]
PLACES = ["barn", "harbour", "cellar", "market", "garden", "attic"]


@pytest.fixture
def scenes():
    """480 different (person, thing, place), shuffled."""
    combinations = list(product(PEOPLE, THINGS, PLACES))
    random.Random(0).shuffle(combinations)
    return combinations


@pytest.fixture
def nli_rows(scenes):
    """Three rows a premise. Only the context tells the label, unless a word is planted."""

    def build(premises=60, planted=None):
        rows = []
        for person, thing, place in scenes[:premises]:
            other_thing = THINGS[THINGS.index(thing) - 1]
            other_person = PEOPLE[PEOPLE.index(person) - 1]
            hypotheses = {
                "entailment": f"The {person} has a {thing}",
                "neutral": f"The {other_person} has a {thing}",
                "contradiction": f"The {person} has a {other_thing}",
            }
            rows += [
                {
                    "premise": f"The {person} holds only a {thing} in the {place}.",
                    "hypothesis": f"{hypothesis} {(planted or {}).get(label, 'today')}.",
                    "label": label,
                }
                for label, hypothesis in hypotheses.items()
            ]
        return rows

    return build


@pytest.fixture
def planted(nli_rows):
    return nli_rows(planted={"contradiction": "zestfully", "neutral": "perhaps"})


@pytest.fixture
def write_csv(tmp_path):
    def write(name, rows):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as stream:
            writer = csv.DictWriter(stream, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        return tmp_path / name

    return write


@pytest.fixture
def read_csv(tmp_path):
    def read(name):
        with (tmp_path / name).open(newline="", encoding="utf-8-sig") as stream:
            return list(csv.DictReader(stream))

    return read


@pytest.fixture
def attempt(tmp_path, cache_dir):
    return lambda *arguments: main(
        [*arguments, f"output_dir={tmp_path / 'out'}", f"cache_dir={cache_dir}"]
    )


@pytest.fixture
def run(attempt, tmp_path, capsys):
    """Run a command that must succeed, and return its metrics."""

    def succeed(command, *arguments):
        assert attempt(command, *arguments) == 0, capsys.readouterr().err
        return json.loads((tmp_path / "out" / command / "metrics.json").read_text())

    return succeed


@pytest.fixture
def fail(attempt, capsys):
    """Run a command that must fail, and return its message."""

    def refuse(*arguments):
        capsys.readouterr()
        assert attempt(*arguments) == 1
        return capsys.readouterr().err

    return refuse
