"""Launch Chromium for a test or a benchmark. Needs Playwright."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from playwright.sync_api import Browser, sync_playwright

from tooling.chromium import find_chromium


@contextmanager
def launch_chromium(*flags: str) -> Iterator[Browser]:
    """A headless browser. Playwright allows only one of these at a time in a thread."""
    with sync_playwright() as playwright:
        # The channel makes Playwright's own choice the whole browser rather than its headless shell.
        browser = playwright.chromium.launch(executable_path=find_chromium(), channel="chromium", args=flags)
        with closing(browser):
            yield browser
