"""Scores how well-formed a mutant is. Higher is better; None stands for a text that is too long."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from mutacon.core.config.common import CommonSettings
from mutacon.core.config.models import CheckpointSettings, GrammarSettings
from mutacon.errors import MutaConError, valid_names
from mutacon.models import quirks
from mutacon.models.cache import Progress, ScoreCache
from mutacon.models.checkpoints import checkpoint_identity
from mutacon.models.classifier import Classifier, check_finite, weights_of
from mutacon.models.devices import Placement, placement
from mutacon.models.loading import attention_window, check_kind

if TYPE_CHECKING:
    from mutacon.models.causal import CausalRunner

_Key = str | tuple[str]


class LanguageModel:
    """A causal language model, behind the score cache. It loads on the first miss."""

    def __init__(self, settings: CheckpointSettings, common: CommonSettings) -> None:
        self._settings = weights_of(settings)
        check_kind(self._settings, "causal")
        self.placement = placement(common)
        self._cache_dir = common.cache_path
        self._window = attention_window(self._settings)

    @cached_property
    def cache(self) -> ScoreCache:
        settings, place = self._settings, self.placement
        quirk = quirks.key_parts(
            quirks.ATTENTION,
            settings,
            place,
            self._cache_dir,
            lambda: _runner(settings, place).needs_own_attention,
        )
        identity = checkpoint_identity(settings), place.precision, *quirk
        return ScoreCache(self._cache_dir, "lm", *identity)

    def log_probabilities(
        self, texts: Sequence[str], progress: Progress | None = None
    ) -> list[float | None]:
        """The sum over each text's tokens, in nats, given only the start-of-text token."""
        return self.cache.get_or_compute([*map(self._key, texts)], self._compute, progress)

    def score(
        self, pairs: Sequence[tuple[str, str]], progress: Progress | None = None
    ) -> list[float | None]:
        """For each (text, mutant), the log-probability of the mutant minus that of the text."""
        texts = [text for source, mutant in pairs for text in (source, mutant)]
        values = self.log_probabilities(texts, _in_pairs(progress) if progress else None)
        return [
            None if source is None or mutant is None else mutant - source
            for source, mutant in zip(values[::2], values[1::2], strict=True)
        ]

    def _key(self, text: str) -> _Key:
        """0.1.0 let a text see past a sliding window, so one that may be longer has a new key."""
        may_be_longer = self._window and len(text.encode(errors="replace")) >= self._window
        return (text,) if may_be_longer else text

    def _compute(self, keys: list[_Key]) -> Iterator[dict[_Key, float | None]]:
        texts = [key if isinstance(key, str) else key[0] for key in keys]
        for batch in _runner(self._settings, self.placement).log_probabilities(texts):
            check_finite(self._settings, filter(None, batch.values()))
            yield {self._key(text): value for text, value in batch.items()}


class GrammarClassifier:
    def __init__(self, settings: GrammarSettings, common: CommonSettings) -> None:
        self._classifier = Classifier(settings, common, "grammar")
        self.placement = self._classifier.placement
        wanted, labels = str(settings.label), self._classifier.labels
        folded = [label.casefold() for label in labels]
        if wanted.casefold() not in folded:
            raise MutaConError(
                f"{settings.checkpoint} has no label '{wanted}'. Set grammar.label to its label "
                f"for well-formed text. {valid_names(wanted, labels)}"
            )
        self._output = folded.index(wanted.casefold())

    @property
    def cache(self) -> ScoreCache:
        return self._classifier.cache

    def score(
        self, pairs: Sequence[tuple[str, str]], progress: Progress | None = None
    ) -> list[float | None]:
        """For each (text, mutant), the probability that the mutant is well-formed."""
        rows = self._classifier.probabilities([(mutant,) for _, mutant in pairs], progress)
        return [None if row is None else row[self._output] for row in rows]


GrammarScorer = LanguageModel | GrammarClassifier


def grammar_scorer(settings: GrammarSettings, common: CommonSettings) -> GrammarScorer:
    if settings.kind == "lm":
        return LanguageModel(settings, common)
    return GrammarClassifier(settings, common)


def _in_pairs(progress: Progress) -> Progress:
    """Turn a count of texts into a count of pairs."""
    odd = 0

    def advance(texts: int) -> None:
        nonlocal odd
        pairs, odd = divmod(odd + texts, 2)
        progress(pairs)

    return advance


@lru_cache(maxsize=1)
def _runner(settings: CheckpointSettings, place: Placement) -> "CausalRunner":
    from mutacon.models.causal import CausalRunner

    return CausalRunner(settings, place)
