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
