"""What filled sheets decide about the rows of a release."""

from collections.abc import Iterable
from pathlib import Path

from mutacon.core.hashing import content_id
from mutacon.pipeline.release.review_sheet import read_filled_sheets
from mutacon.records import CONTRADICTION, LABELS


def read_verdicts(paths: Iterable[Path | str]) -> dict[str, bool]:
    """By the release's row `id`: whether everyone who labelled the row found it valid.

    A sheet does not say which label a row of a mixed config has, so such a row gets a verdict
    under each id that it could have. A decoy's id is that of no row.
    """
    verdicts: dict[str, bool] = {}
    for sheet in read_filled_sheets(paths):
        for judged in sheet.judgements.values():
            claims: dict[str, str] = {content_id(judged.a, judged.b): CONTRADICTION}
            if judged.mixed:
                claims = {content_id(judged.a, judged.b, label): label for label in LABELS}
            for row_id, label in claims.items():
                verdicts[row_id] = verdicts.get(row_id, True) and judged.is_valid(label)
    return verdicts
