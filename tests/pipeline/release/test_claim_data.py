import pytest

from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.pipeline.engine.encoding import CLAIM_TABLES, encode
from mutacon.pipeline.engine.store import StageDraft, shard_name
from mutacon.pipeline.release.claim_data import ClaimData
from mutacon.pipeline.release.selection import Selection
from mutacon.pipeline.stages.shard import Shard


@pytest.fixture(scope="module")
def selection():
    return Selection(load_settings(RunSettings, CONFIG_NAME, ["claims.max_share=null"]), {})


def written(folder, selection, groups):
    """Each group is a string of premises, which is also its id."""
    draft = StageDraft(folder, "mutate", "key")
    for number, group in enumerate(groups):
        shared = {"hypothesis": "claim", "kind": "bound", "group_id": group, "source_id": group}
        rows = [shared | {"premise": premise, "id": premise, "order": 0} for premise in group]
        draft.add(shard_name(number), encode(Shard(challenge=rows), CLAIM_TABLES))
    data = ClaimData(folder, "challenge", selection)
    return data.write(draft.publish()).finish(), data.dropped_groups


def test_a_pair_stands_in_one_group_whatever_the_order(tmp_path, selection):
    files, dropped = written(tmp_path / "one", selection, ["abc", "cde", "xyz"])
    assert sum(split["rows"] for split in files.values()) == 6
    assert dropped == {"duplicate": 1}
    assert written(tmp_path / "two", selection, ["cde", "abc", "xyz"]) == (files, dropped)


def test_no_groups_give_no_files(tmp_path, selection):
    assert written(tmp_path, selection, [""]) == ({}, {})
