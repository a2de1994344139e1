"""Times the scorer's runtimes beside plain transformers, and measures how far their scores move."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

from common import Pair, argument_parser, describe, real_pairs, run_settings, time_cold

import mutacon
from mutacon.core.config.run import RunSettings
from mutacon.core.terminal import print_table, say
from mutacon.models.cache import bypassed
from mutacon.models.loading import load_model, load_tokenizer
from mutacon.models.nli import NliScorer

_PLAIN_BATCH = 32
_SCORED_ALONE = 8


def plain_transformers(settings: RunSettings) -> Callable[[Sequence[Pair]], list[float]]:
    """The baseline: float32, in unsorted and padded batches."""
    scorer = NliScorer(settings.nli, settings)
    device, contradiction = scorer.placement.device, scorer.labels.index("contradiction")
    tokenizer = load_tokenizer(settings.nli)
    model = load_model(settings.nli, "classifier", device).requires_grad_(False)

    def score(pairs: Sequence[Pair]) -> list[float]:
        scores = []
        for start in range(0, len(pairs), _PLAIN_BATCH):
            sides = map(list, zip(*pairs[start : start + _PLAIN_BATCH], strict=True))
            inputs = tokenizer(*sides, padding=True, return_tensors="pt").to(device)
            scores += model(**inputs).logits.softmax(-1)[:, contradiction].tolist()
        return scores

    return score


def main() -> None:
    parser = argument_parser(__doc__, size=128, unit="pairs")
    parser.add_argument("--student", help="time this checkpoint, made by `mutacon train`")
    arguments = parser.parse_args()
    exact = [*arguments.overrides, "runtime=exact"]
    fast = [*arguments.overrides, "runtime=fast"]
    student = f"nli.checkpoint={arguments.student}"
    students = {"student": [*exact, student], "student, fast": [*fast, student]}
    variants = {"exact": exact} | (students if arguments.student else {"fast": fast})
    settings = run_settings(*exact)
    pairs = real_pairs(arguments.sentences, arguments.size, exact)

    threshold = settings.release.threshold
    expected, baseline = time_cold(plain_transformers(settings), pairs)
    rows: list[list[object]] = [["transformers", len(pairs) / baseline, "1.00x", *[None] * 4]]
    times = {}
    for name, overrides in variants.items():
        score = partial(mutacon.score, overrides=overrides)
        found, times[name] = time_cold(score, pairs)
        with bypassed():
            alone = [score([pair])[0] for pair in pairs[:_SCORED_ALONE]]
        both = list(zip(expected, found, strict=True))
        errors = [abs(one - other) for one, other in both]
        drift = max(abs(one - other) for one, other in zip(alone, found, strict=False))
        speed = [len(pairs) / times[name], f"{baseline / times[name]:.2f}x"]
        crossed = sum((one >= threshold) != (other >= threshold) for one, other in both)
        rows.append([name, *speed, *(f"{x:.2g}" for x in (fmean(errors), max(errors), drift))])
        rows[-1].append(crossed)

    errors_header = ["mean error", "max error", "alone vs batched", f"cross {threshold}"]
    title = f"{settings.nli.checkpoint}: {describe(pairs)}"
    print_table(title, ["scorer", "pairs/s", "speed", *errors_header], rows)
    if arguments.student:
        for name in students:
            say(f"{name}: {times['exact'] / times[name]:.1f} times the speed of exact.")


if __name__ == "__main__":
    main()
