"""Derives `grammar.threshold` and `grammar.offsets`, and shows what they keep.

The threshold keeps 95% of the well-formed rows among labelled mutants. A strategy whose own
mutants run lower, as swaps do, gets the offset that keeps 97% of them. No offset is positive:
nearly all of a strategy's rows are well-formed, so a tighter cut would mostly lose good ones.
"""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median
from typing import Any

from common import Pair, argument_parser, run_settings, shuffled_sentences

from mutacon.core.config.models import REWRITE
from mutacon.core.config.run import RunSettings
from mutacon.core.hashing import content_id
from mutacon.core.terminal import print_table, say
from mutacon.models.grammar import grammar_scorer
from mutacon.pipeline.stages.mutate import MutateTask
from mutacon.pipeline.stages.shard import Shard, no_progress

_LABELLED_LOSS = 0.05
# Under 5%, to leave room for the error of a small sample.
_OWN_LOSS = 0.03


def cutoff(scores: Sequence[float], loss: float) -> int:
    """The highest whole number that at most this share of the scores lies below."""
    return math.floor(sorted(scores)[int(loss * len(scores))])


def own_pairs(sentences: list[str], settings: RunSettings) -> dict[str, list[Pair]]:
    """What the filter stage would be given, by strategy."""
    sources = [{"text": text, "source_id": content_id(text)} for text in sentences]
    made = MutateTask(settings)(Shard(sources), no_progress)
    pairs = defaultdict(list)
    for row in made.rows:
        pairs[row["strategy"]].append((row["text"], row["mutant"]))
    pairs[REWRITE] = [(square["text"], square["rewritten_text"]) for square in made.squares]
    return {name: pairs[name] for name in sorted(pairs) if pairs[name]}


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def main() -> None:
    parser = argument_parser(__doc__, size=150, unit="rows of each strategy")
    parser.add_argument(
        "--labelled",
        type=Path,
        help="JSON lines with text, mutant, strategy and wellformed (yes or no); "
        "without it, grammar.threshold stays as it is",
    )
    arguments = parser.parse_args()
    settings = run_settings(*arguments.overrides)
    if settings.grammar.kind == "none":
        raise SystemExit("grammar=none has no thresholds. Choose lm or classifier.")
    scorer = grammar_scorer(settings.grammar, settings)

    def score(pairs: Sequence[Pair]) -> list[float]:
        return [value for value in scorer.score(pairs) if value is not None]

    threshold, labelled = settings.grammar.threshold, {}
    if arguments.labelled:
        rows = read_lines(arguments.labelled)
        labelled = {
            name: score([(r["text"], r["mutant"]) for r in rows if r["wellformed"] == verdict])
            for name, verdict in (("well-formed", "yes"), ("ill-formed", "no"))
        }
        threshold = cutoff(labelled["well-formed"], _LABELLED_LOSS)
    own = own_pairs(shuffled_sentences(arguments.sentences), settings)
    scores = {name: score(pairs[: arguments.size]) for name, pairs in own.items()}
    floors = {name: min(threshold, cutoff(values, _OWN_LOSS)) for name, values in scores.items()}

    def row(name: str, values: list[float], floor: float) -> list[object]:
        kept = (fmean(value >= limit for value in values) for limit in (threshold, floor))
        return [name, len(values), f"{median(values):.1f}", floor, *kept]

    print_table(
        settings.grammar.checkpoint,
        ["rows", "count", "median", "floor", "kept by the threshold", "kept by the floor"],
        [
            *(row(f"labelled {name}", values, threshold) for name, values in labelled.items()),
            *(row(name, values, floors[name]) for name, values in scores.items()),
        ],
    )
    say(f"\nthreshold: {threshold:.1f}\noffsets:")
    for name, floor in floors.items():
        say(f"  {name}: {floor - threshold:.1f}")


if __name__ == "__main__":
    main()
