"""The `sable` command with no race against the clock: `python -m tests.untimed_sable mcp` or `salon`.

Its servers wait as long as a test does, and no time passes for the salon's rate limits. The studio takes
any free port, and not the one that the person's own may be on.
"""

import runpy
import sys
from types import SimpleNamespace
from unittest.mock import patch

from tests.waiting import TIMEOUT_S

COMMAND = sys.executable, "-m", "tests.untimed_sable"

_PATCHES = {
    "mcp": {"sable.hosts.mcp.relay._LOAD_TIMEOUT_S": TIMEOUT_S, "sable.hosts.server.static.PORT": 0},
    "salon": {
        "sable.hosts.server.salon.http_error._LOCK_TIMEOUT_S": TIMEOUT_S,
        "sable.hosts.server.salon.mail._TIMEOUT_S": TIMEOUT_S,
        "sable.hosts.server.salon.limits.time": SimpleNamespace(time=lambda: 1e9),
    },
}

if __name__ == "__main__":
    for target, value in _PATCHES[sys.argv[1]].items():
        patch(target, value).start()
    runpy.run_module("sable", run_name="__main__")
