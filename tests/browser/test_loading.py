"""The page loads from its own folder alone, keeps early strokes, and says why when it cannot run."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import prepend
from tests.browser.tab import ACROSS, ON_THE_WAY, Tab
from tests.waiting import eventually


def assert_failed(page, reason):
    expect(page.locator("#failure")).to_be_visible()
    expect(page.locator("#failure")).to_contain_text(reason)
    expect(page.locator("#loading")).to_be_hidden()
    result = page.evaluate("sable.call('look_at_canvas')")
    assert result["isError"]
    assert reason in result["content"][0]["text"]
    assert reason in page.evaluate("sable.tools().catch((error) => error.message)")


def assert_never_ready(page, reason):
    assert reason in page.evaluate("sable.ready.then(() => 'ready', (error) => error.message)")
    assert_failed(page, reason)


def test_strokes_made_while_loading_land_and_nothing_comes_from_elsewhere(new_page, site, url):
    # Or the worker would give up on the download that is held up, if the strokes took long enough.
    no_long_timers = "const later = setTimeout; self.setTimeout = (run, ms) => ms > 10_000 || later(run, ms);"
    prepend(site, "engine/worker.js", no_long_timers)
    page, requested, held_up = new_page(), [], []
    page.context.on("request", lambda request: requested.append(request.url))
    page.context.route("**/runtime/packages.*", lambda route, _request: held_up.append(route))
    page.goto(url)
    page.wait_for_function("progress.value > 0 && progress.value < 1")
    expect(page.get_by_role("progressbar", name="Downloading")).to_be_visible()

    tab = Tab(page)
    tab.drag(*ACROSS)
    tab.choose("Wash")
    tab.press((100, 500), (300, 500), (300, 650))
    expect(page.locator("#trails polyline").first).to_be_visible()
    eventually(lambda: held_up, page)[0].continue_()
    page.evaluate("sable.ready")
    tab.move((100, 650))
    page.mouse.up()

    assert [(mark["author"], mark["fill"]) for mark in tab.marks()] == [("human", False), ("human", True)]
    tab.wait_for_paint(*ON_THE_WAY)
    tab.wait_for_paint(150, 600)
    expect(page.locator("#trails *")).to_have_count(0)
    expect(page.locator("#loading")).to_be_hidden()
    assert any("runtime/interpreter." in each for each in requested)
    own = url, "blob:" + page.evaluate("location.origin")
    assert [each for each in requested if not each.startswith(own)] == []


@pytest.mark.parametrize(
    ("missing", "reason"),
    [
        ("runtime/packages.*", ".bin: the server answered HTTP 404"),
        ("engine/worker.js", "Could not load worker.js"),
        ("panels/bar.js", "Could not load the page's scripts"),
    ],
)
def test_a_missing_file_is_explained(new_page, site, url, missing, reason):
    next(site.glob(missing)).unlink()
    page = new_page()
    page.goto(url)
    assert_never_ready(page, reason)


def test_a_missing_bridge_is_explained(new_page, site, url):
    (site / "bridge.js").unlink()
    page = new_page()
    page.goto(url)
    expect(page.get_by_text("Could not load bridge.js")).to_be_visible()


def test_a_file_url_is_explained(new_page, site):
    page = new_page()
    page.goto((site / "index.html").as_uri())
    assert_never_ready(page, "file://")


def test_a_browser_without_webassembly_is_told_so(new_page, site, url):
    prepend(site, "engine/worker.js", "delete self.WebAssembly;")
    page = new_page()
    page.goto(url)
    assert_never_ready(page, "needs WebAssembly")
