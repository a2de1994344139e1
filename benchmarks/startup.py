"""Times a run with nothing to do, and `mutacon try`, each beside the least that it could take."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from commands import Cost, measure, measure_run
from common import argument_parser, run_settings

from mutacon.core.terminal import print_table
from mutacon.models.parser import parser_folder

_SENTENCE = "The dog bit the postman in 1820."


def main() -> None:
    parser = argument_parser(__doc__, 200, "sentences in the finished build")
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    settings = run_settings(*arguments.overrides)
    pipeline = str(parser_folder(settings.parser, settings.cache_path))
    with tempfile.TemporaryDirectory() as scratch:
        overrides = [f"source.limit={arguments.size}", *arguments.overrides]
        run = partial(measure_run, arguments.sentences, Path(scratch), *overrides)
        attempt = ["-m", "mutacon", "try", _SENTENCE, f"output_dir={scratch}", *arguments.overrides]
        comparisons = {
            ("run with nothing to do", "a run that stops at a config error"): (
                run,
                partial(run, "release.threshold=2", status=1),
            ),
            ("try", "importing spaCy and loading its pipeline"): (
                partial(measure, *attempt),
                partial(measure, "-c", f"import spacy; spacy.load({pipeline!r})"),
            ),
        }
        rows = []
        for (name, baseline_name), commands in comparisons.items():
            ours, baseline = _medians(commands, arguments.repeats)
            rows.append([name, ours, baseline_name, baseline, ours / baseline])
    title = f"The median of {arguments.repeats} runs"
    print_table(title, ["command", "seconds", "baseline", "seconds", "ratio"], rows)


def _medians(commands: tuple[Callable[[], Cost], ...], repeats: int) -> list[float]:
    """The commands take turns. The first round, which builds and warms up, does not count."""
    rounds = [[command().seconds for command in commands] for _ in range(repeats + 1)]
    return [median(times) for times in zip(*rounds[1:], strict=True)]


if __name__ == "__main__":
    main()
