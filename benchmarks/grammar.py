"""Times the grammar filter beside scoring the same rows with runtime=exact."""

from common import argument_parser, describe, real_pairs, run_settings, time_cold

from mutacon.core.terminal import print_table
from mutacon.models.grammar import grammar_scorer
from mutacon.models.nli import NliScorer


def main() -> None:
    arguments = argument_parser(__doc__, size=256, unit="pairs").parse_args()
    settings = run_settings(*arguments.overrides, "runtime=exact")
    if settings.grammar.kind == "none":
        raise SystemExit("grammar=none takes no time. Choose lm or classifier.")
    pairs = real_pairs(arguments.sentences, arguments.size, arguments.overrides)
    _, scoring = time_cold(NliScorer(settings.nli, settings).score, pairs)
    _, filtering = time_cold(grammar_scorer(settings.grammar, settings).score, pairs)
    print_table(
        describe(pairs),
        ["work", "checkpoint", "seconds", "pairs/s", "share of scoring"],
        [
            [work, model.checkpoint, seconds, len(pairs) / seconds, seconds / scoring]
            for work, model, seconds in (
                ("scoring", settings.nli, scoring),
                ("grammar filter", settings.grammar, filtering),
            )
        ],
    )


if __name__ == "__main__":
    main()
