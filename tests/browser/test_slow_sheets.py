"""A painting that is slow to draw shows progress, can be left, and does not block the next visit."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import Tab
from tests.browser.test_keeping import reload
from tests.measuring import painted, rect, wash
from tests.waiting import eventually

SHEET = rect(0, 0, 1000, 700)
SLOW = {
    "watercolour": [wash(SHEET, opacity=0.01)] * 250 + [wash(SHEET, blend=True)] * 250,
    "oil": [{"path": "M500 350h0" * 600, "width": 1000}],
}
IS_STORED = """async () => {
  const { read } = await import("./storage/database.js");
  return !!(history.state?.sheet && (await read(history.state.sheet, "base")));
}"""


@pytest.mark.parametrize("medium", SLOW)
def test_a_slow_link_is_answered_meanwhile_and_can_be_left_on_the_next_visit(warm_page, url, medium):
    tab = Tab(page := warm_page())
    page.goto(url + "#" + painted(*SLOW[medium], medium=medium).link().partition("#")[2])
    expect(page.locator("#drawn")).to_be_visible()
    eventually(lambda: page.evaluate(IS_STORED))
    reload(tab)
    assert len(tab.marks()) == len(SLOW[medium])
    expect(page.locator("#drawn")).to_be_visible()
    tab.from_menu("New sheet")
    eventually(lambda: not tab.marks())
    expect(page.locator("#drawn")).to_be_hidden()
    expect(page.locator("#sheet")).to_have_attribute("aria-busy", "false")
