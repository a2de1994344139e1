import pytest

import mutacon


@pytest.fixture(scope="session")
def labels():
    """`labels(text, kind)`: the label of each claim that the kind makes on the untouched text."""

    def made(text, kind):
        pairs = mutacon.claim_pairs([text])
        return {p.hypothesis: p.label for p in pairs if p.kind == kind and not p.premise_edits}

    return made


@pytest.fixture(scope="session")
def versions():
    """`versions(text, claim)`: the label of the claim on each edited version of the text."""

    def made(text, claim):
        pairs = mutacon.claim_pairs([text])
        return {p.premise: p.label for p in pairs if p.hypothesis == claim and p.premise_edits}

    return made
