import warnings

import pytest

import mutacon
from mutacon.api import outcomes


@pytest.fixture(scope="session")
def mutants():
    """`mutants(text, strategy=None)`: the mutants of one strategy, or of the default 13."""

    def find(text, strategy=None):
        extended = strategy in ("negation", "cohyponym_swap")
        with warnings.catch_warnings():
            warnings.filterwarnings("error", message=".* raised on ")
            found = mutacon.mutate([text], ["experiment=extended"] if extended else [])
        return [m.mutant for m in found if strategy in (None, m.strategy)]

    return find


@pytest.fixture(scope="session")
def reasons():
    """`reasons(text, strategy)`: the names of the reasons why it passed words over."""

    def find(text, strategy):
        ((_, outcome),) = outcomes([text])
        return [refusal.reason.name for refusal in outcome.refusals.get(strategy, [])]

    return find
