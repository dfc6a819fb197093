import os

import pytest


@pytest.fixture(scope="session", autouse=True)
def _a_cache_of_their_own(tmp_path_factory):
    os.environ["SABLE_CACHE"] = str(tmp_path_factory.mktemp("cache"))
