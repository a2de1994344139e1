import os

import pytest
from hypothesis import settings

from mutacon.core.quiet import silence_libraries

silence_libraries()
# Test workers share the cores, and torch's threads slow to a crawl when they compete.
os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cache_dir(tmp_path_factory):
    """A score cache that starts empty and that the tests of one worker share."""
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session")
def read():
    """`read(text)`: the parsed `Sentence`."""
    from mutacon.core.config.compose import load_settings
    from mutacon.core.config.run import CONFIG_NAME, RunSettings
    from mutacon.english.reading import read_sentences
    from mutacon.models.parser import load_parser

    settings = load_settings(RunSettings, CONFIG_NAME, [])
    parser = load_parser(settings.parser, settings.cache_path)
    return lambda text: next(read_sentences(parser, [text]))
