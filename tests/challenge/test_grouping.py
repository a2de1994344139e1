import re
from collections import Counter

import pytest

from mutacon.challenge.maker import ClaimMaker
from mutacon.challenge.reading import parse_passages, sentence_extents
from mutacon.challenge.sequels import adds_a_sentence
from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.models.parser import load_parser
from mutacon.records import LABELS, splice

TEXTS = [
    "The ferry company was founded in 1884. It carried 5,200 passengers. The pier opened in 1931.",
    "Revenue was $48 million in 2019. The trial lasted three weeks.",
    "You must return the key. Guests can use the pool. We store your email address.",
    "More than 600 runners finished the race. The course was redesigned in 1994.",
    "Arrays have a fixed length. The compiler checks each index.",
]
ANY_TELLS = "claims.max_tells.first=null"


def settings(*overrides):
    return load_settings(RunSettings, CONFIG_NAME, overrides)


def parsed(*texts):
    parser = load_parser(settings().parser, settings().cache_path)
    return list(parse_passages(parser, ((text, sentence_extents(text)) for text in texts)))


def made_by(passages, *overrides):
    maker = ClaimMaker(settings(*overrides))
    return [maker.groups(passage) for passage in passages]


def groups_of(made, config):
    return [group for one in made for group in one.groups[config]]


@pytest.fixture(scope="module")
def passages():
    return parsed(*TEXTS)


@pytest.fixture(scope="module")
def made(passages):
    return made_by(passages, ANY_TELLS)


def test_a_claims_group_is_one_untouched_passage_under_three_labels(made):
    assert [one.errors for one in made] == [{}] * len(TEXTS)
    assert len(groups_of(made, "claims")) >= len(TEXTS)
    for text, one in zip(TEXTS, made, strict=True):
        for group in one.groups["claims"]:
            assert tuple(pair.label for pair in group) == LABELS
            assert {(pair.premise, pair.premise_edits) for pair in group} == {(text, ())}
            assert len({pair.hypothesis for pair in group}) == len(LABELS)


def test_a_challenge_group_is_one_claim_and_three_versions_of_its_passage(made):
    assert len(groups_of(made, "challenge")) >= len(TEXTS)
    for text, one in zip(TEXTS, made, strict=True):
        for group in one.groups["challenge"]:
            assert tuple(pair.label for pair in group) == LABELS
            assert len({pair.hypothesis for pair in group}) == 1
            assert len({pair.premise for pair in group}) == len(LABELS)
            assert all(splice(text, pair.premise_edits) == pair.premise for pair in group)


@pytest.mark.parametrize("config", ["claims", "challenge"])
def test_every_row_is_new_and_has_a_reason_and_evidence(made, config):
    pairs = [pair for group in groups_of(made, config) for pair in group]
    assert set(Counter((pair.premise, pair.hypothesis) for pair in pairs).values()) == {1}
    for pair in pairs:
        assert re.fullmatch(r"[A-Z].+\.", pair.why)
        assert pair.evidence
        assert all(0 <= start < end <= len(pair.premise) for start, end in pair.evidence)


def test_the_seed_decides_the_groups(passages, made):
    assert made_by(passages[::-1], ANY_TELLS)[::-1] == made
    assert made_by(passages, ANY_TELLS, "seed=99") != made


@pytest.mark.parametrize("config", ["claims", "challenge"])
def test_excluding_a_kind_changes_only_its_own_groups(passages, made, config):
    before = groups_of(made, config)
    kind = before[0][0].kind
    after = groups_of(made_by(passages, ANY_TELLS, f"claims.exclude=[{kind}]"), config)
    assert all(pair.kind != kind for group in after for pair in group)
    assert {group for group in before if all(p.kind != kind for p in group)} <= set(after)


def test_a_passage_gives_no_more_groups_than_the_limit(passages, made):
    assert max(len(one.groups["challenge"]) for one in made) > 1
    limited = made_by(passages, ANY_TELLS, "claims.max_groups=1")
    assert max(len(one.groups["challenge"]) for one in limited) == 1


def test_a_sentence_is_added_only_as_a_last_resort_and_can_be_switched_off(passages, made):
    def adding(one):
        groups = one.groups["challenge"]
        return [any(adds_a_sentence(pair.premise_edits) for pair in group) for group in groups]

    assert not any(adding(made[0]))
    bare = parsed(
        "Blood was collected and stored. Nurses carefully reviewed the charts at night.",
        "The duke swiftly captured the fortress.",
    )
    assert [True] in map(adding, made_by(bare))
    assert not any(any(adding(one)) for one in made_by(bare, "claims.add_sentences=false"))


def test_a_passage_with_no_group_says_why(passages):
    question, plain = made_by(parsed("Who left the gate open?", "The soup was cold."))
    assert question.missing == {"claims": "no_claim", "challenge": "no_claim"}
    assert plain.missing["claims"] == "no_neutral"
    assert plain.missing["challenge"] in ("no_safe_edit", "edits_reach_too_few_labels")
    (strict,) = made_by(passages[:1], "claims.max_tells.first=-99")
    assert strict.missing == dict.fromkeys(("claims", "challenge"), "wording_gives_labels_away")


def test_a_kind_of_ones_own_is_run_and_its_error_is_kept(passages, tmp_path, monkeypatch):
    (tmp_path / "own_kinds.py").write_text(
        "from mutacon.challenge.kind import Offer\n"
        "class Rumour:\n"
        "    def propose(self, reading, rng):\n"
        "        for claim in reading.claims:\n"
        "            yield Offer(claim, f'Few know this: {claim.text}', 'neutral', 'Not said.')\n"
        "class Broken:\n"
        "    def propose(self, reading, rng):\n"
        "        yield Offer(reading.claims[0], 'It is so.', 'maybe', 'Why not.')\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    kinds = (f"+claims.kinds.{k.lower()}={{_target_:own_kinds.{k}}}" for k in ("Rumour", "Broken"))
    found = ClaimMaker(settings(*kinds)).pairs(passages[0])
    own = [pair.hypothesis for pair in found.pairs if pair.kind == "rumour"]
    assert "Few know this: The pier opened in 1931." in own
    assert list(found.errors) == ["broken"]
    assert "'maybe' is not one of" in found.errors["broken"]
