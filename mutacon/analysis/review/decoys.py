"""Rows of the other two labels, so that a labeller cannot answer "contradiction" throughout."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from mutacon.analysis.review.settings import ReviewSettings
from mutacon.core.hashing import unit_hash
from mutacon.core.parquet import read_rows
from mutacon.core.sampling import lowest
from mutacon.english.text.splitting import split_sentences
from mutacon.pipeline.release.folder import Release
from mutacon.records import ENTAILMENT, NEUTRAL, Pair


def draw_decoys(
    tested: Sequence[Pair], release: Release | None, settings: ReviewSettings
) -> list[Pair]:
    """Half entailed and half neutral, as far as there are any, and as like the tested as can be."""
    wanted = round(len(tested) * settings.decoy_share / (1 - settings.decoy_share))
    shown = {pair.premise for pair in tested}

    def rank(pair: Pair) -> float:
        is_repeat = pair.premise in shown
        return is_repeat + unit_hash(settings.seed, "decoy", pair.premise, pair.hypothesis)

    entailed = lowest(_rewritten(release, settings), wanted - wanted // 2, rank)
    neutral = lowest(_open_claims(release), wanted - len(entailed), rank) if release else []
    unrelated = (
        Pair(first.premise, second.premise, NEUTRAL)
        for first, second in pairwise(tested)
        if first.premise != second.premise
    )
    taken = {(pair.premise, pair.hypothesis) for pair in tested}
    decoys = {(it.premise, it.hypothesis): it for it in chain(entailed, neutral, unrelated)}
    return [pair for texts, pair in decoys.items() if texts not in taken][:wanted]


def _rewritten(release: Release | None, settings: ReviewSettings) -> Iterator[Pair]:
    """One entailed row of each square."""
    if release is None:
        for shard in sorted((settings.run_dir / "mutate" / "squares").glob("*.parquet")):
            for row in read_rows(shard, ["text", "rewritten_text"]):
                yield Pair(row["text"], row["rewritten_text"], ENTAILMENT)
        return
    last_group = None
    for pair in release.pairs("balanced"):
        if pair.label == ENTAILMENT and pair.group_id != last_group:
            last_group = pair.group_id
            yield pair


def _open_claims(release: Release) -> Iterator[Pair]:
    """What a passage leaves open, each of its sentences leaves open too."""
    for pair in release.pairs("claims"):
        if pair.label == NEUTRAL:
            words = set(pair.hypothesis.split())
            sentences = split_sentences(pair.premise)
            nearest = max(sentences, key=lambda text: len(words.intersection(text.split())))
            yield Pair(nearest, pair.hypothesis, NEUTRAL)
