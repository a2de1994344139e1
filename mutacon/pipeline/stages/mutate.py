"""Sentences in; candidate mutants out, and at most one square a sentence. Passages give claims."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import ClassVar

from mutacon.challenge.maker import ClaimMaker
from mutacon.core.config.run import RunSettings
from mutacon.core.hashing import content_id, unit_hash
from mutacon.english.reading import read_sentences
from mutacon.english.sentence import Sentence
from mutacon.models.parser import import_spacy_without_torch, load_parser
from mutacon.pipeline.stages import claims
from mutacon.pipeline.stages.exclude import ExcludeTask
from mutacon.pipeline.stages.shard import (
    REWRITE_ERROR,
    STRATEGY_ERROR,
    Progress,
    Row,
    Shard,
    rejected,
)
from mutacon.records import Mutant
from mutacon.rewrites.squares import SquareMaker
from mutacon.strategies.loading import build_rule
from mutacon.strategies.mutator import Mutator


@dataclass
class MutateTask:
    name: ClassVar[str] = "mutate"
    settings: RunSettings

    def check(self) -> None:
        """Building the rules is what checks their settings and lexicons."""
        if self.settings.make.mutants:
            _ = self._rules
        if self.settings.make.claims:
            _ = self._claim_maker

    def __getstate__(self) -> dict[str, RunSettings]:
        """A worker builds its own rules."""
        return {"settings": self.settings}

    def __call__(self, shard: Shard, progress: Progress) -> Shard:
        made = Shard()
        for source, sentence in self._sentences(shard, made):
            if self.settings.make.mutants:
                self._add_sentence(made, source, sentence)
            progress(1)
        position = {row["source_id"]: index for index, row in enumerate(shard.rows)}
        for table in (made.rows, made.rejects, made.squares, made.square_rejects):
            table.sort(key=lambda row: position[row["source_id"]])
            for order, row in enumerate(table):
                row["order"] = order
        return ExcludeTask(self.settings)(made, progress)

    @cached_property
    def _rules(self) -> tuple[Mutator, SquareMaker]:
        rewrites = {
            name: build_rule(f"rewrites.{name}", self.settings.rewrites[name])
            for name in sorted(self.settings.rewrites)
        }
        seed = self.settings.seed
        return Mutator(self.settings.strategies, seed), SquareMaker(rewrites, seed)

    @cached_property
    def _claim_maker(self) -> ClaimMaker:
        return ClaimMaker(self.settings)

    def _sentences(self, shard: Shard, made: Shard) -> Iterator[tuple[Row, Sentence]]:
        """Makes the claims on the way, so that a passage's sentences are parsed only once."""
        import_spacy_without_torch(self.settings.parser, self.settings.cache_path)
        parser = load_parser(self.settings.parser, self.settings.cache_path)
        waiting = {(row["text"], claims.extents(row, "code")): row for row in shard.rows}
        passages = shard.passages if self.settings.make.claims else []
        for source, passage in claims.parsed(parser, passages):
            for as_typed, sentence in zip(claims.sentences(source), passage.sentences, strict=True):
                if row := waiting.pop(as_typed, None):
                    yield row, sentence
            claims.add_passage(made, source, self._claim_maker.groups(passage))
        if self.settings.make.mutants:
            texts, code = (text for text, _ in waiting), (code for _, code in waiting)
            yield from zip(waiting.values(), read_sentences(parser, texts, code), strict=True)

    def _add_sentence(self, made: Shard, source: Row, sentence: Sentence) -> None:
        mutator, _ = self._rules
        outcome = mutator.mutate(sentence, capped=True)
        rows = [_candidate(source, mutant) for mutant in outcome.kept]
        made.rows += rows
        made.rejects += [rejected(_candidate(source, m), reason) for m, reason in outcome.dropped]
        made.rejects += [
            rejected(source | {"strategy": name}, STRATEGY_ERROR, error)
            for name, error in outcome.errors.items()
        ]
        if rows:
            self._add_square(made, rows, outcome.kept, sentence)

    def _add_square(
        self, made: Shard, rows: list[Row], mutants: list[Mutant], sentence: Sentence
    ) -> None:
        _, maker = self._rules
        try:
            squares = maker.squares(sentence, mutants)
        except Exception as error:  # the sentence's mutants still stand
            detail = f"{type(error).__name__}: {error}"
            made.square_rejects.append(rejected(rows[0], REWRITE_ERROR, detail))
            return
        options = []
        for row, square in zip(rows, squares, strict=True):
            if square:
                row["can_square"] = True
                group_id = content_id(row["id"], square.rewritten_text, square.rewritten_mutant)
                options.append(row | asdict(square) | {"group_id": group_id})
        if options:
            made.squares.append(min(options, key=lambda o: unit_hash(self.settings.seed, o["id"])))


def _candidate(source: Row, mutant: Mutant) -> Row:
    return source | {
        "mutant": mutant.mutant,
        "strategy": mutant.strategy,
        "id": content_id(mutant.text, mutant.mutant),
        "edits": [asdict(edit) for edit in mutant.edits],
        "can_square": False,
    }
