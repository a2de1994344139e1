"""Brings the stages from source to score up to date, doing only the work that is missing."""

from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

from mutacon.core.config.run import RunSettings
from mutacon.core.hashing import content_hash
from mutacon.core.terminal import progress_bar, say
from mutacon.pipeline.checks import check_source, check_strategy_errors, report_rule_errors
from mutacon.pipeline.engine.base import Engine
from mutacon.pipeline.engine.encoding import CANDIDATE_TABLES, total
from mutacon.pipeline.engine.local import LocalEngine
from mutacon.pipeline.engine.store import FinishedStage, StageDraft
from mutacon.pipeline.sources.sharding import write_source
from mutacon.pipeline.stages.filter import FilterTask, square_cutoff
from mutacon.pipeline.stages.mutate import EXCLUDED, ExcludeTask, MutateTask
from mutacon.pipeline.stages.score import ScoreTask
from mutacon.pipeline.stages.shard import ShardTask
from mutacon.pipeline.stages.squares import ROWS_PER_SQUARE

SHARDED_STAGES = ("source", "mutate", "filter", "score")


class StageRunner:
    def __init__(
        self,
        settings: RunSettings,
        engine: Engine,
        donors: Sequence[Path],
        say: Callable[[str], None] = say,
    ) -> None:
        """`donors` are other output folders whose finished stages may be reused."""
        self._settings = settings
        self._engine = engine
        self._folders = [settings.output_dir, *donors]
        self._say = say
        self.finished: dict[str, FinishedStage] = {}

    def bring_up_to_date(self, stage: str, fingerprint: str, *, force: bool) -> None:
        upstream = list(self.finished.values())[-1:]
        base_key = content_hash(fingerprint, [done.content_hash for done in upstream])
        exclude = sorted(set(self._settings.exclude)) if stage == "mutate" else []
        key = f"{base_key}-{content_hash(exclude)[:16]}"
        found = None if force else self._find(stage, key)
        if found and found.path.parent == self._settings.output_dir:
            result, verb = found, "up to date"
        else:
            draft = StageDraft(self._settings.output_dir, stage, key)
            if found:
                draft.adopt(found)
            elif not force and stage == "mutate" and (other_cut := self._find(stage, base_key)):
                task = ExcludeTask(self._settings)
                self._process(task, other_cut, draft, LocalEngine(1), tuple(CANDIDATE_TABLES))
            elif stage == "source":
                write_source(self._settings, draft)
            else:
                self._process(self._task(stage), upstream[0], draft, self._engine)
            result, verb = draft.publish(), "reused" if found else "built"
        self.finished[stage] = result
        self._say(f"{stage}: {total(result.counts, 'rows'):,} rows kept ({verb})")
        if stage == "source":
            check_source(result.counts, result.path)
        elif stage == "mutate":
            check_strategy_errors(result, upstream[0], self._settings)
            report_rule_errors(result)

    def _find(self, stage: str, key: str) -> FinishedStage | None:
        candidates = (FinishedStage.find(folder / stage, key) for folder in self._folders)
        return next(filter(None, candidates), None)

    def _task(self, stage: str) -> ShardTask:
        if stage == "mutate":
            return MutateTask(self._settings)
        if stage == "score":
            return ScoreTask(self._settings)
        mutated = self.finished["mutate"]
        dropped = mutated.rows("square_rejects", ["source_id", "reason"])
        squares = chain(
            mutated.rows("squares", ["source_id"]),
            (square for square in dropped if square["reason"] == EXCLUDED),
        )
        cutoff = square_cutoff((square["source_id"] for square in squares), self._settings)
        return FilterTask(self._settings, cutoff)

    def _process(
        self,
        task: ShardTask,
        upstream: FinishedStage,
        draft: StageDraft,
        engine: Engine,
        tables: Sequence[str] = ("rows", "squares"),
    ) -> None:
        draft.resume()
        if draft.shards:
            self._say(f"{task.name}: resuming after {len(draft.shards)} finished shards")
        per_square = ROWS_PER_SQUARE if isinstance(task, ScoreTask) else 0
        work = {
            shard: entry["rows"] + per_square * entry["squares"]
            for shard, entry in upstream.shards.items()
            if shard not in draft.shards
        }
        inputs = ((shard, upstream.read(shard, tables)) for shard in work)
        finished = 0
        with (
            progress_bar(task.name, sum(work.values()), " rows") as bar,
            closing(engine.run(task, inputs, len(work), bar.update)) as results,
        ):
            for shard, encoded in results:
                draft.add(shard, encoded)
                finished += work[shard]
                if isinstance(task, MutateTask):
                    check_strategy_errors(draft, upstream, self._settings)
                bar.update(max(finished - bar.n, 0))
