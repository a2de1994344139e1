"""Says where the rows went, when a release lacks some that its user would expect."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from mutacon.core.config.run import RunSettings
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import CLAIM_CONFIGS, SPLITS, Release
from mutacon.pipeline.release.funnel import describe_reasons
from mutacon.pipeline.release.kind_cap import FEWEST_GROUPS
from mutacon.pipeline.release.selection import OVER_MAX_SHARE

Metrics = Mapping[str, Any]


def check_not_empty(metrics: Metrics, settings: RunSettings) -> None:
    has_groups = any(metrics[f"{config}_rows"] for config in CLAIM_CONFIGS)
    if settings.make.mutants and not metrics["rows"]:
        advice = " experiment=claims builds the claims alone." if has_groups else ""
        raise MutaConError(_where_mutants_went(metrics, settings) + advice)
    if not settings.make.mutants and not has_groups:
        where = _where_passages_went(metrics, settings, CLAIM_CONFIGS)
        raise MutaConError(f"No passage gave a group, so no release was written. {where}")


def shortfalls(release: Release, metrics: Metrics, settings: RunSettings) -> Iterator[str]:
    """Warnings about a finished release."""
    groups = metrics.get("groups", {})
    if empty := [config for config, found in groups.items() if not found["released"]]:
        where = _where_passages_went(metrics, settings, empty)
        yield f"The release has no {' and no '.join(f'`{it}`' for it in empty)} config. {where}"
    cap = f"claims.max_share={settings.claims.max_share}"
    for config, found in groups.items():
        over = found["dropped"].get(OVER_MAX_SHARE, 0)
        if over > found["released"]:
            yield f"{cap} dropped {over:,} of {found['made']:,} `{config}` groups. null keeps all."
        elif settings.claims.max_share and not found["capped"] and found["made"] > FEWEST_GROUPS:
            yield (
                f"{cap} would leave almost no `{config}` group, so it was not applied: one kind "
                f"holds {found['largest_share']:.0%} of the rows. Raise it, or enable more kinds."
            )
    if splits := _empty_splits(release, settings):
        yield (
            f"No row fell into {', '.join(splits)}, so `load_dataset` will not find them. "
            "Add text, or change the shares under release.split."
        )


def _empty_splits(release: Release, settings: RunSettings) -> list[str]:
    """Not those that were given no share, nor those of `disputed`, which is meant to be small."""
    split = settings.release.split
    shares = {"validation": split.validation, "test": split.test}
    shares["train"] = round(1 - sum(shares.values()), 9)
    return [
        f"{config}/{name}"
        for config, filled in release.manifest["data"].items()
        for name in SPLITS
        if config != "disputed" and shares[name] and name not in filled
    ]


def _where_mutants_went(metrics: Metrics, settings: RunSettings) -> str:
    fates: Counter[str] = Counter()
    for stage, reasons in metrics["dropped"].items():
        if stage != "source":
            fates.update({f"{reason} in {stage}": number for reason, number in reasons.items()})
    if disputed := metrics["disputed_rows"]:
        fates[f"below release.threshold={settings.release.threshold}"] = disputed
    where = describe_reasons(fates) or "no strategy found a safe edit in any of them"
    return (
        f"No row reached the release, so none was written. From {metrics['sentences']:,} "
        f"sentences: {where}. Add sentences or lower a threshold; dropped rows are in "
        f"{settings.output_dir / '<stage>' / 'rejects'}."
    )


def _where_passages_went(metrics: Metrics, settings: RunSettings, configs: Sequence[str]) -> str:
    parts = []
    for config in configs:
        found = metrics["groups"][config]
        fates = found["no_group"] | {f"groups {why}": n for why, n in found["dropped"].items()}
        parts.append(f"for `{config}`, {describe_reasons(fates) or 'none'}")
    if dropped := metrics["dropped"]["source"]:
        parts.append(f"the source had dropped {describe_reasons(dropped)}")
    return (
        f"Of {metrics['passages']:,} passages: {'; '.join(parts)}. They are in "
        f"{settings.output_dir / 'mutate/passages/rejects'}. Paragraphs that state dates, amounts "
        "or rules give the most groups; `mutacon try --claims TEXT` shows what one gives."
    )
