import json
import os
import shutil
import statistics
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest

from mutacon.cli import main
from mutacon.models import cache
from mutacon.pipeline.release.folder import Release

SENTENCES = """\
The dog bit the postman.
The bridge was completed in 1932.
The museum owns 14 paintings by local artists.
Prices rose sharply in the spring.
The river is wider than the canal.
The family moved from Lisbon to Lima in 1964.
The company bought the factory in 1988.
The shop is open on Sundays.
The committee always meets in the library.
All the passengers survived the crash.
The king was betrayed by his brother.
The mill is still in use.
The soldiers left the town before the harvest.
The council voted in favour of the plan.
The team won the final and returned to Leeds.
The tower is 45 metres tall and has a stone roof.
The school employs 30 teachers and nurses.
The novel was a great success in France and Spain.
Rain fell on the fields.
The orchestra gave 12 concerts in 2004.
The village has a large church and a small school.
The railway reached the coast in 1871.
The farmer chased the thief.
The festival began on 3 May 1995.
""".splitlines()


class Folder:
    """An output folder, and the small run that fills it."""

    def __init__(self, path, source, cache_dir):
        self.path = path
        self.release = path / "release"
        self.settings = [
            "source=file",
            f"source.path={source}",
            "nli=deberta_small",
            "balanced.max_squares=4",
            "shard_size=8",
            "engine.workers=1",
            "stop_after=release",
            f"cache_dir={cache_dir}",
            f"output_dir={path}",
        ]

    def arguments(self, *overrides):
        replaced = {override.partition("=")[0] for override in overrides}
        if "engine" in replaced:
            replaced.add("engine.workers")
        kept = [s for s in self.settings if s.partition("=")[0] not in replaced]
        return ["run", *kept, *overrides]

    def attempt(self, *overrides):
        return main(self.arguments(*overrides))

    def run(self, *overrides):
        assert self.attempt(*overrides) == 0
        return self

    def start(self, *overrides, env=None, **options):
        """The same run in a process of its own."""
        command = [sys.executable, "-m", "mutacon", *self.arguments(*overrides)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, env=os.environ | (env or {}), **pipes, **options)

    def rows(self, config="default"):
        return list(Release.open(self.release).rows(config))

    def metrics(self):
        return json.loads((self.release / "metrics.json").read_text())

    def files(self, pattern="**/*"):
        paths = (path for path in self.release.glob(pattern) if path.is_file())
        return {path.relative_to(self.release).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="session")
def sentences():
    return list(SENTENCES)


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    path = tmp_path_factory.mktemp("source") / "sentences.txt"
    path.write_text("\n".join(SENTENCES) + "\n")
    return path


@pytest.fixture(scope="session")
def cache_dir(tmp_path_factory):
    """Apart from other tests' cache, so that the reference run is a clean build."""
    return tmp_path_factory.mktemp("pipeline_cache")


@pytest.fixture(scope="session")
def folder_at(source, cache_dir):
    return lambda path: Folder(path, source, cache_dir)


@pytest.fixture(scope="session")
def reference(folder_at, tmp_path_factory):
    """An unbroken run. Tests only read it."""
    return folder_at(tmp_path_factory.mktemp("reference")).run()


@pytest.fixture(scope="session")
def median_score(reference):
    """A threshold that keeps half the rows, whichever the rules make."""
    return round(statistics.median(row["contradiction_score"] for row in reference.rows()), 6)


@pytest.fixture
def empty(folder_at, reference, tmp_path):
    """Nothing built yet, but every score is cached."""
    return folder_at(tmp_path / "out")


@pytest.fixture
def built(empty, reference):
    shutil.copytree(reference.path, empty.path)
    return empty


@pytest.fixture
def model_work():
    """`with model_work() as sent`: how many inputs each kind of model got in the block."""

    @contextmanager
    def count():
        before, sent = cache.COMPUTED.copy(), Counter()
        yield sent
        sent.update(cache.COMPUTED - before)

    return count


@pytest.fixture(scope="session")
def interrupted():
    """The environment in which a run sends itself a signal at some point of its work."""

    def environment(point, signal):
        paths = [Path(__file__).with_name("interrupter"), Path(__file__).parents[2]]
        return {
            "PYTHONPATH": os.pathsep.join(map(str, paths)),
            "INTERRUPT_AT": point,
            "INTERRUPT_WITH": f"{signal:d}",
        }

    return environment
