"""The kinds bound, period, unit, derived, confusable and detail, on model-written passages."""

import re
from collections import defaultdict

import pytest

import mutacon
from mutacon.challenge.details.lexicon import DetailLexicon
from mutacon.challenge.kinds.unit import Unit
from mutacon.challenge.siblings.lexicon import SiblingLexicon
from mutacon.records import CONTRADICTION, ENTAILMENT, NEUTRAL, LexiconError, LexiconRow

CANAL = "The canal opened in 1763."
CROWD = "More than 500 people signed the petition."
PRIORY = "The priory was founded in 1258."
RATE = "Turnout went from 52% to 61% that year."
LIFE = "Nora Quill was born in 1843. She died in 1917."
SALES = "Net sales were $64 million in fiscal 2021."
COSTS = "Advertising expense was $12 million in 2021."
ARRAYS = "Arrays are stored on the stack. The compiler knows each size."
PRACTICES = (
    "We store your billing address. We encrypt your backups. We monitor our servers. "
    "We delete old logs. We publish a privacy report. We verify each user."
)
TOWERS = "The east tower opened in 1902, and the west tower opened in 1928."

# Each is a kind, a label, an untouched passage, and what a claim under that label must hold.
WANTED = [
    ("bound", ENTAILMENT, CANAL, r"before .*17(6[4-9]|7\d)"),
    ("bound", ENTAILMENT, CANAL, r"after .*17(5\d|6[0-2])"),
    ("bound", CONTRADICTION, CANAL, r"after .*17(6[4-9]|7\d)"),
    ("bound", ENTAILMENT, CROWD, r"(More than|At least) 4\d\d people"),
    ("bound", NEUTRAL, CROWD, r"\b[5-9]\d\d people"),
    ("period", ENTAILMENT, PRIORY, "in the 13th century"),
    ("period", ENTAILMENT, PRIORY, "in the 1250s"),
    ("period", CONTRADICTION, PRIORY, "in the 12th century"),
    ("period", NEUTRAL, PRIORY, "in the first half of 1258"),
    ("period", NEUTRAL, SALES, r"(more|less) than \$\d+ million in fiscal 201[7-9]"),
    ("period", NEUTRAL, COSTS, r"more than \$\d million in the \w+ half of 2021"),
    ("period", CONTRADICTION, COSTS, r"more than \$1[3-9] million in the \w+ half of 2021"),
    ("unit", ENTAILMENT, "The strike lasted three weeks.", "lasted 21 days"),
    ("unit", CONTRADICTION, "The strike lasted three weeks.", "lasted (28|35) days"),
    ("unit", ENTAILMENT, "The region has 2.4 million residents.", "has 2,400,000 residents"),
    ("derived", ENTAILMENT, RATE, r"^Turnout (rose|increased)\.$"),
    ("derived", CONTRADICTION, RATE, r"^Turnout (fell|decreased)\.$"),
    ("derived", ENTAILMENT, TOWERS, "east tower opened before the west tower"),
    ("confusable", CONTRADICTION, LIFE, "born in 1917|died in 1843"),
    ("confusable", NEUTRAL, ARRAYS, r"^(?!Arrays)[\w ]+s are stored on the stack\.$"),
    ("detail", NEUTRAL, CANAL, r"[A-Z][a-z]+ 1763"),
]
# What no claim under that label may hold, of any kind.
BARRED = [
    (ENTAILMENT, CANAL, r"after 17(6[3-9]|[7-9]\d)|before 17([0-5]\d|6[0-3])"),
    (CONTRADICTION, CROWD, r"^((More than|At least) )?[5-9]\d\d people"),
    (CONTRADICTION, "The climb takes about 400 minutes.", r"\b(39\d|40[1-9]) minutes"),
    (ENTAILMENT, "The wall was built in 450 BC.", r"after ([1-3]\d\d|4[0-4]\d) BC"),
    (CONTRADICTION, "The club was founded in 1800.", "in the (18|19)th century"),
    (CONTRADICTION, "The lock opened in July 1931.", "summer|winter"),
    (ENTAILMENT, "The family ruled for 200 years.", "months|weeks|days"),
    (ENTAILMENT, "Delivery takes seven business days.", "hours|week"),
    (ENTAILMENT, RATE, r"by 9 ?(%|percent\b)"),
    (ENTAILMENT, "You must reply within 20 days.", r"within (2[1-9]|[3-9]\d) days"),
    (CONTRADICTION, "Quill visited Oslo in 1871. She visited Bern in 1880.", "Oslo in 1880"),
    (CONTRADICTION, "The kiosk sells maps. The inn sells beer.", "kiosk sells beer"),
    (NEUTRAL, "The hall opened in 1922. The ceremony was held in June.", "June 1922"),
    (NEUTRAL, "Oxygen is the most common element in the crust.", "(?i)nitrogen|hydrogen|helium"),
    (NEUTRAL, "The compiler checks arrays and traits.", "not check .* and "),
    (NEUTRAL, "Marsh was raised a Quaker.", "%"),
]
# Passages that are edited, by a sentence added after the claim's own.
CONTINUED = [
    ("unit", PRACTICES, "practice began"),
    ("detail", "The samples were analyzed by the clinic.", "This took"),
    ("period", "The duke captured the fortress in 1412.", "This happened between"),
]
POINTING = "In 1412 the duke captured the fortress. It was empty."


@pytest.fixture(scope="module")
def pairs():
    passages = {*(case[2] for case in WANTED), *(case[1] for case in BARRED + CONTINUED), POINTING}
    found = defaultdict(list)
    for passage in sorted(passages):
        found[passage] = mutacon.claim_pairs([passage])
    return found


def untouched(pairs, label):
    return [pair for pair in pairs if pair.label == label and not pair.premise_edits]


@pytest.mark.parametrize(("kind", "label", "passage", "pattern"), WANTED)
def test_a_kind_offers_the_claim(pairs, kind, label, passage, pattern):
    claims = [pair.hypothesis for pair in untouched(pairs[passage], label) if pair.kind == kind]
    assert any(re.search(pattern, claim) for claim in claims), claims


@pytest.mark.parametrize(("label", "passage", "pattern"), BARRED)
def test_no_kind_offers_a_wrong_or_doubtful_claim(pairs, label, passage, pattern):
    assert pairs[passage]
    claims = [pair.hypothesis for pair in untouched(pairs[passage], label)]
    denied = re.compile(r"\b(not|false)\b" if "not" not in pattern else "$^")
    assert not [c for c in claims if re.search(pattern, c) and not denied.search(c)]


@pytest.mark.parametrize(("kind", "passage", "pattern"), CONTINUED)
def test_an_added_sentence_puts_one_claim_under_every_label(pairs, kind, passage, pattern):
    labels = defaultdict(set)
    for pair in pairs[passage]:
        if pair.kind == kind and any(re.search(pattern, edit.new) for edit in pair.premise_edits):
            labels[pair.hypothesis].add(pair.label)
            assert any(re.search(pattern, pair.premise[start:end]) for start, end in pair.evidence)
    assert {ENTAILMENT, NEUTRAL, CONTRADICTION} in labels.values()


def test_no_sentence_is_added_between_a_pronoun_and_its_noun(pairs):
    assert pairs[POINTING]
    assert not [pair for pair in pairs[POINTING] if "fortress. This" in pair.premise]


def test_a_converted_span_of_time_is_labelled_by_arithmetic(pairs):
    years = {"two": 24, "three": 36}
    checked = 0
    for pair in pairs[CONTINUED[0][1]]:
        told = re.search(r"began (\d+) months ago", pair.premise)
        if told and (claimed := re.search(r"(more|less) than (\w+) years", pair.hypothesis)):
            is_true = (int(told[1]) > years[claimed[2]]) == (claimed[1] == "more")
            assert pair.label == (ENTAILMENT if is_true else CONTRADICTION)
            checked += 1
    assert checked >= 2


def test_an_edited_year_keeps_its_place_among_the_other_dates(pairs):
    births = {int(year) for p in pairs[LIFE] for year in re.findall(r"born in (\d{4})", p.premise)}
    assert len(births) > 1
    assert max(births) < 1917


@pytest.mark.parametrize(
    ("build", "cells", "message"),
    [
        (SiblingLexicon, {"words": "oak", "form": "noun"}, "two `words` or more"),
        (SiblingLexicon, {"words": "oak, elm", "form": "noun", "topic": "mony"}, "money"),
        (DetailLexicon, {"word": "oak", "pos": "noun"}, "`details`"),
        (DetailLexicon, {"word": "oak", "pos": "noun", "details": "of {9-2} m"}, "low to high"),
        (lambda rows: Unit(lexicons=rows), {"large": "yard", "small": "foot"}, "`size`"),
    ],
)
def test_a_bad_lexicon_row_is_named(build, cells, message):
    with pytest.raises(LexiconError, match=f"own.tsv, line 4: .*{message}"):
        build([LexiconRow("own.tsv", 4, cells)])
