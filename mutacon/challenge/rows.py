"""An offer on its way to becoming a ClaimPair."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from mutacon.challenge.kind import Offer
from mutacon.records import LABELS, ClaimPair, Edit, Extent, Label, splice

Group = tuple[ClaimPair, ...]


@dataclass(frozen=True, eq=False, slots=True)
class Row:
    kind: str
    offer: Offer
    premise: str
    label: Label

    @classmethod
    def of(cls, kind: str, offer: Offer) -> Row:
        """Raises ValueError for a label or an edit that cannot be."""
        if offer.label not in LABELS:
            raise ValueError(f"'{offer.label}' is not one of {', '.join(LABELS)}")
        return cls(kind, offer, splice(offer.claim.passage.text, offer.premise_edits), offer.label)

    @property
    def key(self) -> tuple[str, str]:
        return self.premise, self.offer.hypothesis

    def pair(self, hypothesis: str | None = None) -> ClaimPair:
        """The finished pair, with a reworded `hypothesis` if one is given."""
        offer, edits = self.offer, tuple(sorted(self.offer.premise_edits))
        evidence = _moved(offer.evidence or offer.claim.evidence, edits)
        claim = hypothesis or offer.hypothesis
        return ClaimPair(self.premise, claim, self.label, self.kind, offer.why, edits, evidence)


def _moved(extents: Sequence[Extent], edits: Sequence[Edit]) -> tuple[Extent, ...]:
    """The extents in the edited passage. Each takes in the edits that it touches."""
    moved: list[Extent] = []
    for start, end in sorted(extents):
        for edit in edits:
            if edit.start <= end and start <= edit.end:
                start, end = min(start, edit.start), max(end, edit.end)
        before = sum(len(e.new) - len(e.old) for e in edits if e.end <= start and e.start < start)
        through = sum(len(e.new) - len(e.old) for e in edits if e.end <= end)
        extent = Extent(start + before, end + through)
        if moved and extent.start <= moved[-1].end:
            extent = Extent(moved[-1].start, max(extent.end, moved.pop().end))
        moved.append(extent)
    return tuple(extent for extent in moved if extent.start < extent.end)
