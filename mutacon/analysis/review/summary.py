"""What `mutacon review` prints."""

from collections.abc import Mapping
from typing import Any

from mutacon.analysis.review.scoring import MEASURES
from mutacon.analysis.review.settings import ReviewSettings
from mutacon.core.stats import Estimate
from mutacon.core.terminal import print_table, say, warn
from mutacon.pipeline.release.review_sheet import KEY_SUFFIX, RUBRIC_SUFFIX, WRONG_ROWS


def print_draw(metrics: Mapping[str, Any], settings: ReviewSettings) -> None:
    rows = [(name, it["drawn"], it["of"]) for name, it in metrics["by_strategy"].items()]
    print_table(
        f"Drew {metrics['drawn']} `{metrics['config']}` rows", ("strategy", "drawn", "of"), rows
    )
    if metrics["decoys"]:
        say(f"\nThe sheet also holds {metrics['decoys']} decoys, which count towards no figure.")
    sheet = settings.sheet
    say(f"\nGive each labeller a copy of {sheet} and {sheet.with_suffix(RUBRIC_SUFFIX)}.")
    say(f"Keep {sheet.with_suffix(KEY_SUFFIX)} to yourself. Then: mutacon review filled=SHEET")


def print_scores(metrics: Mapping[str, Any], settings: ReviewSettings) -> None:
    labels = metrics["by_label"] if len(metrics["by_label"]) > 1 else {}
    overall = {"all, as labelled": metrics["raw"], "all, weighted by share": metrics["weighted"]}
    print_table(
        f"{metrics['labelled']} `{metrics['config']}` rows labelled, {metrics['unlabelled']} not "
        "(95% intervals)",
        ("strategy", "share", "rows", "valid", "well-formed", "right label"),
        [
            (name, it.get("share"), it["valid"]["rows"], *(Estimate(**it[m]) for m in MEASURES))
            for name, it in (metrics["by_strategy"] | labels | overall).items()
        ],
    )
    if decoys := metrics["decoys_recognised"]:
        say(f"\nDecoys given their own label: {Estimate(**decoys)} of {decoys['rows']}")
    if metrics["agreement"]:
        readings = ("valid", "wellformed", "relation")
        print_table(
            "Agreement between labellers",
            ("sheets", "rows", "agreed on valid", *(f"kappa: {name}" for name in readings)),
            [
                (
                    " and ".join(it["sheets"]),
                    it["rows"],
                    it["valid"]["agreed"],
                    *(it[name]["kappa"] for name in readings),
                )
                for it in metrics["agreement"]
            ],
        )
    if missing := metrics["strategies_without_labels"]:
        warn(f"the figures leave out strategies with no labelled row: {', '.join(missing)}.")
    listed = settings.output_dir / "review" / WRONG_ROWS
    say(f"\nRows judged wrong: {metrics['judged_wrong']}, in {listed}")
