"""Brings the stages from source to score up to date, doing only the work that is missing."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cached_property
from itertools import chain
from pathlib import Path

from mutacon.core.config.run import RunSettings
from mutacon.core.hashing import content_hash
from mutacon.core.terminal import progress_bar, say
from mutacon.pipeline.checks import check_rule_errors, check_source, report_rule_errors
from mutacon.pipeline.engine.base import Engine
from mutacon.pipeline.engine.encoding import CANDIDATE_TABLES, total
from mutacon.pipeline.engine.local import LocalEngine
from mutacon.pipeline.engine.store import FinishedStage, StageDraft
from mutacon.pipeline.sources.sharding import write_source
from mutacon.pipeline.stages.exclude import ExcludeTask
from mutacon.pipeline.stages.filter import RANKED_BY, FilterTask, square_cutoff
from mutacon.pipeline.stages.fingerprints import fingerprint
from mutacon.pipeline.stages.score import ScoreTask
from mutacon.pipeline.stages.shard import EXCLUDED, ShardTask
from mutacon.pipeline.stages.squares import ROWS_PER_SQUARE

SHARDED_STAGES = ("source", "mutate", "filter", "score")
_MODEL_STAGES = ("filter", "score")


def checked_mutate_task(settings: RunSettings) -> ShardTask:
    """The rules take long to import, so a run with nothing to do never comes here."""
    from mutacon.pipeline.stages.mutate import MutateTask

    task = MutateTask(settings)
    task.check()
    return task


def has_run_rules(folder: Path, settings: RunSettings) -> bool:
    """Whether the folder's mutate stage was made by these rules, which shows that they load."""
    stage = FinishedStage.find(folder / "mutate", "")
    rules = _rules_key(fingerprint("mutate", settings), settings)
    return stage is not None and stage.key.endswith(rules)


def _rules_key(mutate_fingerprint: str, settings: RunSettings) -> str:
    return content_hash((mutate_fingerprint, settings.enabled_strategies))[:16]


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

    def bring_up_to_date(self, stage: str, stage_fingerprint: str, *, force: bool) -> None:
        settings = self._settings
        upstream = list(self.finished.values())[-1:]
        key = self._key(stage, stage_fingerprint, upstream)
        # DVC expects these folders even where they have nothing to hold.
        is_idle = stage in _MODEL_STAGES and not settings.make.mutants
        found = None if force else self._find(stage, key)
        if found and found.path.parent == settings.output_dir:
            result, verb = found, "up to date"
        else:
            draft = StageDraft(settings.output_dir, stage, key)
            if found:
                draft.adopt(found)
            elif not is_idle:
                self._build(stage, draft, upstream, force=force)
            result, verb = draft.publish(), "reused" if found else "built"
        self.finished[stage] = result
        if not is_idle:
            self._say(f"{stage}: {self._kept(stage)} kept ({verb})")
        if stage == "source":
            check_source(result.counts, result.path)
        elif stage == "mutate":
            check_rule_errors(result, upstream[0], settings)
            report_rule_errors(result)

    def _key(self, stage: str, stage_fingerprint: str, upstream: list[FinishedStage]) -> str:
        """Mutate stages whose keys share the part before the dash hold the same mutants."""
        if stage != "mutate":
            inputs = [done.content_hash(CANDIDATE_TABLES) for done in upstream]
            return content_hash(stage_fingerprint, inputs)
        mutants = fingerprint(stage, self._settings.without_claims), upstream[0].content_hash()
        return f"{content_hash(mutants)}-{_rules_key(stage_fingerprint, self._settings)}"

    def _build(
        self, stage: str, draft: StageDraft, upstream: list[FinishedStage], *, force: bool
    ) -> None:
        can_recut = stage == "mutate" and not (force or self._settings.make.claims)
        if can_recut and (other_cut := self._find(stage, draft.key.partition("-")[0])):
            task = ExcludeTask(self._settings)
            self._process(task, other_cut, draft, LocalEngine(1), tuple(CANDIDATE_TABLES))
        elif stage == "source":
            if self._settings.stop_after != stage:
                _ = self._mutate_task  # a bad lexicon should not wait for a long source
            write_source(self._settings, draft)
        else:
            self._process(self._task(stage), upstream[0], draft, self._engine)

    def _kept(self, stage: str) -> str:
        counts, make = self.finished[stage].counts, self._settings.make
        kept = [f"{total(counts, 'rows'):,} rows"] if stage != "mutate" or make.mutants else []
        if stage == "mutate" and make.claims:
            kept.append(f"{total(counts, 'claims') + total(counts, 'challenge'):,} claim pairs")
        return " and ".join(kept)

    @cached_property
    def _mutate_task(self) -> ShardTask:
        return checked_mutate_task(self._settings)

    def _find(self, stage: str, key: str) -> FinishedStage | None:
        candidates = (FinishedStage.find(folder / stage, key) for folder in self._folders)
        return next(filter(None, candidates), None)

    def _task(self, stage: str) -> ShardTask:
        if stage == "mutate":
            return self._mutate_task
        if stage == "score":
            return ScoreTask(self._settings)
        mutated = self.finished["mutate"]
        dropped = mutated.rows("square_rejects", [*RANKED_BY, "reason"])
        squares = chain(
            mutated.rows("squares", RANKED_BY),
            (square for square in dropped if square["reason"] == EXCLUDED),
        )
        return FilterTask(self._settings, square_cutoff(squares, self._settings))

    def _process(
        self,
        task: ShardTask,
        upstream: FinishedStage,
        draft: StageDraft,
        engine: Engine,
        tables: Sequence[str] = ("rows", "squares", "passages"),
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
                if task.name == "mutate":
                    check_rule_errors(draft, upstream, self._settings)
                bar.update(max(finished - bar.n, 0))
