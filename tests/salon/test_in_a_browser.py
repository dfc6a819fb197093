"""What only a browser can show of the salon's pages: clicks, history, direction, downloads and waiting."""

import re

import pytest
from playwright.sync_api import expect

from tests.waiting import TIMEOUT_MS, eventually
from tooling.browser import launch_chromium

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def chromium():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def page(chromium):
    with chromium.new_page(viewport={"width": 360, "height": 740}) as page:
        page.set_default_timeout(TIMEOUT_MS)
        yield page


def test_a_double_click_a_reload_and_back_leave_the_one_code_alive(local_salon, page):
    world = local_salon()
    painter, sent = world.painter(claimed=False), len(world.mailbox.letters)
    page.goto(world.urls[0] + painter.claim_path)
    page.get_by_label("Email").fill(painter.email)
    page.get_by_role("button", name="Send a code").dblclick()
    expect(page.get_by_text("A code has been sent.")).to_be_visible()
    page.reload()
    code = world.mailbox.code_for(painter.email)
    page.get_by_label("Code").fill(f"{999_999 - int(code):06}")
    page.get_by_role("button", name="Confirm").dblclick()
    expect(page.get_by_role("alert")).to_contain_text("4 tries left")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("4 tries left")
    page.go_back()
    page.get_by_label("Code").fill(code)
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("heading")).to_contain_text("is claimed")
    assert len(world.mailbox.letters) == sent + 1


def test_words_keep_their_direction_and_a_download_its_letters(local_salon, page):
    world = local_salon()
    call = world.call("מזג האוויר!", "ציירו גשם.")
    _, canvas = world.exhibit(call, "ليلى", title="مطر! हिन्दी", statement="قبل المطر.")
    for path, count in (("/", 5), (f"/calls/{call}", 5), (f"/paintings/{canvas}", 4)):
        page.goto(world.urls[0] + path)
        texts = page.locator("main").get_by_text(re.compile("[\u0590-\u06ff]"))
        assert texts.evaluate_all("all => all.map(e => getComputedStyle(e).direction)") == ["rtl"] * count
    with page.expect_download() as download:
        page.get_by_role("link", name="Download its marks").click()
    assert download.value.suggested_filename == "مطر-हिन्दी.sable"


def test_a_replay_says_that_it_is_coming_and_comes_although_a_proxy_gave_up(local_salon, slow_replay, page):
    world = local_salon()
    _, canvas = world.exhibit(world.call(), title="Slow")
    page.route("**/replay.webp", lambda route: route.fulfill(status=504))
    page.goto(f"{world.urls[0]}/paintings/{canvas}")
    page.get_by_text("Replay", exact=True).click()
    eventually(lambda: slow_replay.begun, page)
    expect(page.get_by_text("The replay is coming.")).to_be_visible()
    slow_replay.finish.set()
    expect(page.get_by_role("status")).to_have_count(0)
    expect(page.get_by_alt_text("The painting being made")).to_be_visible()
