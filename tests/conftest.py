import os

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from tooling.project import DIST
from tooling.site import build_site

settings.register_profile("any speed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("any speed")


@pytest.fixture(scope="session", autouse=True)
def _a_cache_of_their_own(tmp_path_factory):
    os.environ["SABLE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def dist(tmp_path_factory, worker_id):
    """Build dist/ once in a run, so that no worker replaces it while another is serving it."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    with FileLock(shared / "dist.lock"):
        if not (shared / "dist.built").exists():
            build_site(DIST)
            (shared / "dist.built").touch()
