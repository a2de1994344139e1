"""Times the parse with all rules against spaCy's parse alone, on one core."""

import time
from collections import Counter

from common import argument_parser, run_settings, shuffled_sentences

from mutacon.core.hashing import content_id
from mutacon.english.reading import read_sentences
from mutacon.models.parser import PARSER_BATCH, load_parser
from mutacon.pipeline.stages.mutate import MutateTask
from mutacon.pipeline.stages.shard import Shard, no_progress
from mutacon.strategies.mutator import Mutator

# The three take turns on each block, so a busy moment of the machine hits them alike.
_BLOCK = 250


def main() -> None:
    arguments = argument_parser(__doc__, 3000, "sentences").parse_args()
    settings = run_settings(*arguments.overrides)
    warm_up, *blocks = _blocks(shuffled_sentences(arguments.sentences)[: arguments.size + _BLOCK])
    parser = load_parser(settings.parser, settings.cache_path)
    mutator = Mutator(settings.strategies, settings.seed)
    stage = MutateTask(settings)

    def parse(texts: list[str]) -> None:
        list(parser.pipe(texts, batch_size=PARSER_BATCH))

    def parse_and_rules(texts: list[str]) -> None:
        for sentence in read_sentences(parser, texts):
            mutator.mutate(sentence, capped=True)

    def with_rewrites(texts: list[str]) -> None:
        stage(Shard([{"text": t, "source_id": content_id(t)} for t in texts]), no_progress)

    ways = [parse, parse_and_rules, with_rewrites]
    seconds: Counter[str] = Counter()
    parse_and_rules(warm_up)
    with_rewrites(warm_up)
    for turn, texts in enumerate(blocks):
        # Whichever goes first pays for the block's new words.
        for way in ways[turn % 3 :] + ways[: turn % 3]:
            started = time.perf_counter()
            way(texts)
            seconds[way.__name__] += time.perf_counter() - started
    sentences = sum(map(len, blocks))
    for name, taken in seconds.items():
        print(f"{name:<16}{sentences / taken:6.0f} sentences/s  {taken / seconds['parse']:.2f}x")


def _blocks(texts: list[str]) -> list[list[str]]:
    return [texts[start : start + _BLOCK] for start in range(0, len(texts), _BLOCK)]


if __name__ == "__main__":
    main()
