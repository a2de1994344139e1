"""The scored pairs to learn from, out of a release or a user's file."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mutacon.analysis.train.common import check_excluded
from mutacon.analysis.train.settings import TrainSettings
from mutacon.core.config.models import NliSettings
from mutacon.core.hashing import unit_hash
from mutacon.core.sampling import lowest
from mutacon.core.tables.pairs import read_scored_pairs
from mutacon.errors import MutaConError
from mutacon.pipeline.release.folder import MUTANT_CONFIGS, Release

LABELS = ("contradiction", "neutral", "entailment")
MUTANT = "mutant"


@dataclass(frozen=True, slots=True)
class ScoredPair:
    """`kind` is `mutant`, `balanced_<label>` or a control's name. A file gives only one score."""

    premise: str
    hypothesis: str
    kind: str
    strategy: str | None
    held_out: bool
    contradiction: float
    neutral: float | None = None
    entailment: float | None = None


@dataclass(frozen=True)
class TrainingData:
    path: Path
    pairs: list[ScoredPair]
    threshold: float
    scorer: NliSettings
    is_release: bool


def load_data(settings: TrainSettings) -> TrainingData:
    path = settings.file or settings.release_dir
    release = None if settings.file or path.is_file() else Release.open(path)
    if release and not any(map(release.count, MUTANT_CONFIGS)):
        raise MutaConError(
            f"{path} holds no scored mutants to learn from. Train on its claims with task=nli, or "
            "build it without experiment=claims."
        )
    if release:
        pairs = _release_pairs(release, settings)
        threshold = release.manifest["config"]["release"]["threshold"]
        scorer = _release_scorer(release, settings)
    else:
        pairs, threshold, scorer = (
            _file_pairs(path, settings),
            settings.file_threshold,
            settings.nli,
        )
    kept = _limited(pairs, settings)
    check_excluded(settings.exclude, {str(pair.strategy) for pair in kept if not pair.held_out})
    kept = [pair for pair in kept if pair.held_out or pair.strategy not in settings.exclude]
    for held_out, use in ((False, "train"), (True, "measure")):
        if not any(pair.kind == MUTANT and pair.held_out == held_out for pair in kept):
            raise MutaConError(
                f"{path} leaves no mutants to {use} on: it gives {len(kept)} rows, which are "
                "split by source sentence. Use more sentences, or change limit or "
                f"{'release.split of the run' if release else 'file_held_out'}."
            )
    return TrainingData(path, kept, threshold, scorer, release is not None)


def _limited(pairs: Iterator[ScoredPair], settings: TrainSettings) -> list[ScoredPair]:
    """In an order that the input's own does not affect."""

    def rank(pair: ScoredPair) -> float:
        return unit_hash(settings.seed, pair.premise, pair.hypothesis, pair.kind, pair.strategy)

    return sorted(lowest(pairs, settings.limit, rank), key=rank)


def _release_pairs(release: Release, settings: TrainSettings) -> Iterator[ScoredPair]:
    for config in MUTANT_CONFIGS:
        for row in release.rows(config):
            if config == "balanced":
                first, second, kind = row["premise"], row["hypothesis"], f"balanced_{row['label']}"
            else:
                first, second, kind = row["text"], row["mutant"], MUTANT
            scores = (row[f"{label}_score"] for label in LABELS)
            held_out = row["split"] in settings.held_out
            yield ScoredPair(first, second, kind, row["strategy"], held_out, *scores)


def _release_scorer(release: Release, settings: TrainSettings) -> NliSettings:
    """A release may come from anyone, so its manifest cannot allow pickles."""
    model = release.manifest["models"]["nli"]
    return NliSettings(
        checkpoint=model["checkpoint"],
        revision=model["revision"],
        labels=release.manifest["config"].get("nli", {}).get("labels"),
        allow_pickle=settings.nli.allow_pickle,
    )


def _file_pairs(path: Path, settings: TrainSettings) -> Iterator[ScoredPair]:
    for text, mutant, strategy, score in read_scored_pairs(path, settings.table):
        held_out = unit_hash("held out", text) < settings.file_held_out
        yield ScoredPair(text, mutant, MUTANT, strategy, held_out, score)
