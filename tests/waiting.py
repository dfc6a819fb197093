"""Waiting for something that must happen, however slow the machine is."""

import os
import time

TIMEOUT_S = int(os.environ.get("SABLE_TEST_WAIT_S") or 180)
"""Only a failing test waits this long. It is below pytest's timeout, whose report says less."""
TIMEOUT_MS = 1000 * TIMEOUT_S


def eventually(check, page=None):
    """The first true value of `check()`. Given a page, Playwright handles its events meanwhile."""
    deadline = time.monotonic() + TIMEOUT_S
    while not (value := check()):
        assert time.monotonic() < deadline, f"still {value!r} after {TIMEOUT_S} s"
        if page:
            page.wait_for_timeout(50)
        else:
            time.sleep(0.05)
    return value
