"""What the benchmarks share: their arguments, real pairs, and a clock for cold work."""

import argparse
import platform
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import mutacon
from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import CONFIG_NAME, RunSettings
from mutacon.core.quiet import silence_libraries
from mutacon.models.cache import bypassed
from mutacon.pipeline.engine.local import usable_cores
from mutacon.records import Mutant

ResultT = TypeVar("ResultT")
Pair = tuple[str, str]

_SENTENCES_AT_A_TIME = 50


def argument_parser(description: str | None, size: int, unit: str) -> argparse.ArgumentParser:
    silence_libraries()
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sentences", type=Path, help="a UTF-8 file with one sentence a line")
    parser.add_argument("size", type=int, nargs="?", default=size, help=f"{unit} ({size})")
    parser.add_argument(
        "--set",
        dest="overrides",
        nargs="+",
        default=[],
        metavar="KEY=VALUE",
        help="settings of `mutacon run`",
    )
    return parser


def run_settings(*overrides: str) -> RunSettings:
    return load_settings(RunSettings, CONFIG_NAME, overrides)


def shuffled_sentences(path: Path) -> list[str]:
    """The file's distinct lines, in one fixed random order."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise SystemExit(f"Cannot read {path}: {error}") from error
    sentences = list(dict.fromkeys(filter(None, map(str.strip, lines))))
    random.Random(0).shuffle(sentences)
    return sentences


def real_pairs(path: Path, size: int, overrides: Sequence[str]) -> list[Pair]:
    """`size` distinct (text, mutant) pairs, sentence by sentence, as a shard holds them."""
    sentences = shuffled_sentences(path)
    pairs: dict[Pair, None] = {}
    for start in range(0, len(sentences), _SENTENCES_AT_A_TIME):
        some = sentences[start : start + _SENTENCES_AT_A_TIME]
        pairs |= dict.fromkeys(pairs_of(mutacon.mutate(some, overrides)))
        if len(pairs) >= size > 0:
            return list(pairs)[:size]
    raise SystemExit(f"{path} gives {len(pairs)} pairs. Choose a size from 1 to that.")


def pairs_of(mutants: Sequence[Mutant]) -> list[Pair]:
    return [(mutant.text, mutant.mutant) for mutant in mutants]


def time_cold(
    score: Callable[[Sequence[Pair]], ResultT], pairs: Sequence[Pair]
) -> tuple[ResultT, float]:
    """The result and its seconds, with no help from the score cache. Loading is off the clock."""
    with bypassed():
        score(pairs[:1])
        started = time.perf_counter()
        return score(pairs), time.perf_counter() - started


def describe(pairs: Sequence[Pair]) -> str:
    sentences = len({text for text, _ in pairs})
    machine = f"{usable_cores()} cores, {platform.machine()}"
    return f"{len(pairs)} pairs of {sentences} sentences; {machine}"
