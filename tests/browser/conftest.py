import shutil
from contextlib import ExitStack, contextmanager
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from sable.hosts.server.static import serving
from tests.browser.tab import Tab
from tests.waiting import TIMEOUT_MS
from tooling.browser import launch_chromium
from tooling.chromium import find_chromium
from tooling.offline import write_build_list
from tooling.site import build_site

SUB_PATH = "some/where/"
WINDOW = {"width": 1340, "height": 820}
"""The sheet comes to just under 1000 px across, so the canvas is at 1x."""
FLAGS = "--process-per-site", "--js-flags=--wasm-tiering-budget=100000000"
"""A short test would be over before most of the wasm that V8 optimises had been used."""

expect.set_options(timeout=TIMEOUT_MS)


def prepend(site, script, source):
    """Put `source` at the top of one of a site's scripts, as if it had been built so."""
    (site / script).write_text(source + (site / script).read_text(encoding="utf-8"), encoding="utf-8")
    (site / "build.js").unlink()
    write_build_list(site)


def clear_origin(page, url):
    """Forget what an earlier test stored, if it happened to have the same port."""
    clear = {"origin": urljoin(url, "/").rstrip("/"), "storageTypes": "all"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", clear)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    build_site(folder := tmp_path_factory.mktemp("built"))
    return folder


@pytest.fixture
def site(built, tmp_path):
    """A copy that a test may damage."""
    return shutil.copytree(built, tmp_path / "served" / SUB_PATH)


@pytest.fixture
def url(site, tmp_path):
    with serving(tmp_path / "served") as root:
        yield root + SUB_PATH


@contextmanager
def kept_warm(browser, built):
    """A profile in which a studio stays open, so that pages in its process find Python's wasm compiled.

    It makes no offline copies and animates nothing. The tests of those use profiles of their own.
    """
    options = {"viewport": WINDOW, "service_workers": "block", "reduced_motion": "reduce"}
    with serving(built) as url, browser.new_context(**options) as context:
        (page := context.new_page()).goto(url)
        page.evaluate("sable.ready")
        yield context


@pytest.fixture(scope="package")
def chromium():
    with launch_chromium(*FLAGS) as browser:
        yield browser


@pytest.fixture(scope="package")
def warm_context(chromium, built):
    with kept_warm(chromium, built) as context:
        yield context


@pytest.fixture(scope="package")
def webmcp_context(chromium, built):
    flags = [*FLAGS, "--enable-features=WebMCP"]
    with (
        chromium.browser_type.launch(
            executable_path=find_chromium(), channel="chromium", args=flags
        ) as browser,
        kept_warm(browser, built) as context,
    ):
        yield context


@pytest.fixture
def new_page(chromium):
    """Makes blank pages, each in a new profile unless given one. An uncaught error in one fails the test."""
    errors = []

    def new(context=None, **options):
        page = context.new_page() if context else chromium.new_page(viewport=WINDOW, **options)
        stack.enter_context(page)
        page.set_default_timeout(TIMEOUT_MS)
        page.on("pageerror", errors.append)
        return page

    with ExitStack() as stack:
        yield new
    assert errors == []


@pytest.fixture
def visit(new_page, url):
    def visit(page=None):
        page = page or new_page()
        page.goto(url)
        page.evaluate("sable.ready")
        return Tab(page)

    return visit


@pytest.fixture
def warm_page(new_page, warm_context, url):
    """Makes blank pages that share their storage. For a route or a clock of its own, use `new_page`."""
    clear_origin(warm_context.pages[0], url)
    return lambda: new_page(context=warm_context)


@pytest.fixture
def tab(visit, warm_page):
    return visit(warm_page())


@pytest.fixture
def native(webmcp_context, new_page, visit, url):
    """A tab whose agent calls from outside the page, over the browser's own WebMCP."""
    clear_origin(webmcp_context.pages[0], url)
    page = visit(new_page(webmcp_context)).page
    page.get_by_text("on offer over WebMCP").wait_for()
    return Tab(page, native=True)
