from collections import Counter
from operator import itemgetter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from mutacon.analysis.audit.examples import NLI, AuditRow
from mutacon.analysis.audit.prediction import fit_temperature
from mutacon.analysis.audit.settings import AuditCommandSettings
from mutacon.analysis.audit.splits import AuditSet, join_sources, make_folds, sample_by_source
from mutacon.core.config.compose import load_settings


@pytest.fixture(scope="module")
def settings():
    return load_settings(AuditCommandSettings, "audit").audit


@given(st.lists(st.sampled_from("abcdefghij"), max_size=60), st.integers(1, 40), st.randoms())
def test_a_sample_holds_whole_sources_whatever_the_order(sources, limit, random):
    rows = list(enumerate(sources))
    sample, seen = sample_by_source(rows, itemgetter(1), limit, 0)
    again, _ = sample_by_source(random.sample(rows, len(rows)), itemgetter(1), limit, 0)
    assert sorted(sample) == sorted(again)
    assert seen == len(rows)
    assert len(sample) <= limit
    assert len(sample) == len(rows) or len(rows) > limit
    assert Counter(map(itemgetter(1), sample)).items() <= Counter(sources).items()


@given(st.lists(st.integers(0, 40), min_size=3, unique=True), st.integers(0, 9))
def test_folds_test_every_row_once_and_never_part_a_source(settings, sources, seed):
    examples = [
        AuditRow(str(source), f"{source}-{copy}", ("p", "h"), "neutral")
        for source in sources
        for copy in range(source % 3 + 1)
    ]
    folds = make_folds(AuditSet(NLI, examples, len(examples)), settings, seed)
    assert sorted(example for fold in folds for example in fold.test) == sorted(examples)
    for fold in folds:
        parts = [{example.source for example in part} for part in (fold.train, fold.dev, fold.test)]
        assert all(parts)
        assert sum(map(len, parts)) == len(sources)


def test_groups_with_a_sentence_in_common_become_one():
    premises = [("a", "It rains."), ("b", "it rains"), ("b", "It snows."), ("c", "It snows.")]
    examples = [
        AuditRow(group, "", (premise, "h"), "neutral")
        for group, premise in [*premises, ("d", "It thaws.")]
    ]
    assert [example.source for example in join_sources(examples)] == [*"aaaad"]


def test_calibration_undoes_overconfidence():
    generator = np.random.default_rng(0)
    logits = generator.normal(size=(4000, 3))
    gold = generator.multinomial(1, softmax(logits, axis=1)).argmax(axis=1)
    assert fit_temperature(4 * logits, gold) == pytest.approx(4, rel=0.1)


def test_folds_hold_the_labels_in_equal_shares(settings):
    examples = [AuditRow(str(row), "", ("p", "h"), NLI.labels[row % 3]) for row in range(150)]
    for fold in make_folds(AuditSet(NLI, examples, 150), settings, 0):
        assert set(Counter(example.label for example in fold.test).values()) == {10}
