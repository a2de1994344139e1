"""What filled sheets decide about the rows of a release."""

from collections.abc import Iterable
from pathlib import Path

from mutacon.core.hashing import content_id
from mutacon.pipeline.release.review_sheet import read_filled_sheets


def read_verdicts(paths: Iterable[Path | str]) -> dict[str, bool]:
    """By the release's row `id`: whether everyone who labelled the row found it valid.

    A sheet does not say which label a balanced row has, so such a row gets a verdict under both
    of the ids that it could have.
    """
    verdicts: dict[str, bool] = {}
    for sheet in read_filled_sheets(paths):
        for judged in sheet.judgements.values():
            claims = {content_id(judged.a, judged.b): "contradiction"}
            if judged.balanced:
                labels = ("contradiction", "entailment")
                claims = {content_id(judged.a, judged.b, label): label for label in labels}
            for row_id, label in claims.items():
                verdicts[row_id] = verdicts.get(row_id, True) and judged.is_valid(label)
    return verdicts
