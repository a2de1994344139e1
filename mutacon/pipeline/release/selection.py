"""Decides where each scored row and square goes: which config, which split, or why nowhere."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from mutacon.core.config.run import RunSettings
from mutacon.core.hashing import content_id, unit_hash
from mutacon.core.schemas import NLI_SCORES
from mutacon.errors import MutaConError
from mutacon.pipeline.stages.shard import Row
from mutacon.pipeline.stages.squares import square_pairs
from mutacon.records import CONTRADICTION

JUDGED_WRONG = "judged_wrong"
OVER_MAX_SHARE = "over_max_share"
# Verdicts are counted as (JUDGED, config, VALID or INVALID).
JUDGED, VALID, INVALID = "judged", "valid", "invalid"


@dataclass(frozen=True)
class Selection:
    settings: RunSettings
    # By row id: whether the filled review sheets found the row valid.
    verdicts: Mapping[str, bool]

    def config_of(self, row: Row) -> str | None:
        """`default` or `disputed`; None for a row that was judged wrong."""
        verdict = self.verdicts.get(row["id"])
        if verdict is False:
            return None
        return "default" if verdict or self.passes(row) else "disputed"

    def review_mark(self, row: Row) -> str | None:
        if row["id"] not in self.verdicts:
            return None
        return "confirmed" if self.passes(row) else "promoted"

    def judged(self, config: str, rows: Iterable[Row]) -> Iterator[tuple[str, str, str]]:
        for row in rows:
            if row["id"] in self.verdicts:
                yield JUDGED, config, VALID if self.verdicts[row["id"]] else INVALID

    def split_of(self, row: Row) -> str:
        """By hash alone, so a sentence keeps its split whatever the seed or the other rows."""
        shares = self.settings.release.split
        group = dict(row["carried"] or ()).get(shares.group_by) if shares.group_by else None
        position = unit_hash("split", group or row["source_id"])
        if position < shares.test:
            return "test"
        return "validation" if position < shares.test + shares.validation else "train"

    def balanced_rows(self, square: Row) -> list[Row]:
        return [
            square
            | {"premise": premise, "hypothesis": hypothesis, "label": label}
            | {"id": content_id(premise, hypothesis, label)}
            | dict(zip(NLI_SCORES, scores, strict=True))
            for (premise, hypothesis, label), scores in zip(
                square_pairs(square), square["scores"], strict=True
            )
        ]

    def square_fault(self, square: Row, rows: list[Row]) -> str | None:
        """Why the square cannot be kept whole. A verdict on a row outweighs its score."""
        verdicts = [self.verdicts.get(row["id"]) for row in rows]
        if False in verdicts or self.verdicts.get(square["id"]) is False:
            return JUDGED_WRONG
        verdicts[0] = verdicts[0] or self.verdicts.get(square["id"])
        for row, verdict in zip(rows, verdicts, strict=True):
            if row["label"] == CONTRADICTION:
                passes = self.passes(row)
            else:
                passes = row["entailment_score"] >= self.settings.balanced.entailment_threshold
            if not (passes or verdict):
                return f"{row['label']}_below_threshold"
        return None

    def share_rank(self, row: Row) -> float:
        return unit_hash(self.settings.seed, "share", row["id"])

    def share_cutoffs(self, rows: Iterable[Row]) -> dict[str, float]:
        """For each strategy over `release.max_share`, the rank from which its rows are dropped."""
        max_share = self.settings.release.max_share
        if max_share is None:
            return {}
        ranks: dict[str, array[float]] = defaultdict(lambda: array("d"))
        for row in rows:
            if self.config_of(row) == "default":
                ranks[row["strategy"]].append(self.share_rank(row))
        cap = largest_cap([len(values) for values in ranks.values()], max_share)
        if ranks and not cap:
            raise MutaConError(
                f"release.max_share={max_share} cannot hold: only {len(ranks)} strategies have "
                f"rows. Raise it to 1/{len(ranks)} or more, or add sentences."
            )
        return {name: float(np.partition(r, cap)[cap]) for name, r in ranks.items() if len(r) > cap}

    def passes(self, row: Row) -> bool:
        return bool(row["contradiction_score"] >= self.settings.release.threshold)


def largest_cap(sizes: list[int], max_share: float) -> int:
    """The most rows that a strategy may keep, given that capping shrinks the total too."""
    cap = max(sizes, default=0)
    # The epsilon keeps 0.29 * 100 from rounding down to 28.
    while cap > (allowed := int(max_share * sum(min(size, cap) for size in sizes) + 1e-9)):
        cap = allowed
    return cap
