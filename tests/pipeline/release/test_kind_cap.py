from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from mutacon.pipeline.release.kind_cap import FEWEST_GROUPS, Mix, quotas

kinds = st.lists(st.sampled_from("abcdef"), min_size=3, max_size=3).map(sorted).map(tuple)
mixes = st.dictionaries(st.builds(Mix, kinds, st.booleans()), st.integers(1, 60), max_size=12)


def mix(kinds, is_first=True):
    return Mix(tuple(kinds), is_first)


@given(mixes, st.sampled_from([0.2, 0.3, 0.4, 0.5, 1.0]))
def test_the_cap_holds_or_is_not_applied(groups, share):
    kept = quotas(groups, share)
    if kept is None:
        assert share < 1
        return
    assert all(0 <= kept[each] <= count for each, count in groups.items())
    rows = Counter(kind for each, count in kept.items() for kind in each.kinds * count)
    assert max(rows.values(), default=0) <= share * rows.total() + 1e-6
    assert sum(kept.values()) >= min(FEWEST_GROUPS, sum(groups.values()) / 2)
    assert quotas(dict(reversed(groups.items())), share) == kept


def test_the_fewest_groups_go():
    groups = {mix("aaa"): 50, mix("abc"): 50, mix("def"): 50}
    assert quotas(groups, 0.3) == groups | {mix("aaa"): 19}


def test_a_second_group_of_a_passage_goes_before_a_first():
    groups = {mix("aab"): 40, mix("aab", is_first=False): 40, mix("cde"): 50}
    assert quotas(groups, 0.3) == groups | {mix("aab", is_first=False): 0}


def test_a_small_set_is_not_emptied():
    assert quotas({mix("abc"): 1}, 0.3) is None
    assert quotas({mix("aab"): 9, mix("cde"): 1}, 0.3) is None
