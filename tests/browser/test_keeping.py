"""Nothing is lost: reloads, other tabs, bad storage, a dead worker, no network."""

import time

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from sable import Studio
from sable.hosts.server.static import serving
from tests.browser.conftest import SUB_PATH, prepend
from tests.browser.tab import ACROSS, Tab
from tests.calling import as_base64
from tests.measuring import do, painted
from tests.test_reference import photo
from tests.waiting import eventually
from tooling.offline import write_build_list

BLOCK = {"path": "M 300 200 H 700 V 500 H 300 Z", "fill": True}
MARKUP = "<img src=x onerror=alert(1)>"
FILL_STORAGE = """() => {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
  window.makeRoom = () => { IDBObjectStore.prototype.put = put };
}"""
RECORD_STAGES = """
  window.stages = new Set();
  new MutationObserver(() => {
    if (!(window.likeness && window.drawn)) return;
    if (!likeness.hidden) stages.add("likeness");
    else if (drawn.value > 0 && !drawn.hidden) stages.add("progress");
  }).observe(document, { subtree: true, attributes: true });
"""


def would_warn_on_leaving(tab):
    return tab.page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def wait_until_stored(tab):
    eventually(lambda: not would_warn_on_leaving(tab))


def reload(tab):
    tab.page.reload()
    tab.page.wait_for_function("window.sable?.ready.then(() => true)")


def notes(tab):
    return [mark.get("note") for mark in tab.marks()]


def open_file(tab, path):
    with tab.page.expect_file_chooser() as chooser:
        tab.from_menu("Open a file")
    chooser.value.set_files(path)


def test_a_reload_mid_painting_keeps_the_marks_the_history_and_the_table(tab):
    tab.drag(*ACROSS)
    tab.do("set_reference", image=as_base64(photo()))
    tab.do("paint", strokes=[BLOCK])
    tab.do("undo")
    picture = tab.finished_pixels()
    wait_until_stored(tab)
    tab.press((100, 100), (200, 100))
    tab.page.on("dialog", lambda dialog: dialog.accept())
    reload(tab)
    tab.page.mouse.up()
    expect(tab.page.locator("#reference")).to_be_visible()
    assert np.array_equal(tab.finished_pixels(), picture)
    tab.do("redo")
    assert [mark["author"] for mark in tab.marks()] == ["human", "agent"]


def test_two_tabs_keep_their_own_work_and_a_closed_one_s_is_resumed(warm_page, visit):
    first = visit(warm_page())
    first.do("paint", strokes=[BLOCK | {"note": "first"}])
    wait_until_stored(first)
    second = visit(warm_page())
    assert notes(second) == []
    second.from_menu("Gallery")
    second.button("Delete Untitled study").click()
    expect(second.page.locator("#gallery-status")).to_contain_text("open in another tab")
    second.button("Go back to Untitled study").click()
    second.button("Undo the agent’s step: paint 1 mark").wait_for()
    second.do("look_at_canvas")
    for tab, note in ((first, "mine"), (second, "theirs")):
        tab.do("paint", strokes=[BLOCK | {"note": note}])
        wait_until_stored(tab)
    reload(first)
    assert notes(first) == ["first", "mine"]
    # A closed tab's locks are released a moment later, this one along with the sheet's.
    second.page.evaluate("new Promise((held) => navigator.locks.request('open', () => new Promise(held)))")
    second.page.close()
    first.page.evaluate("navigator.locks.request('open', () => {})")
    assert notes(visit(warm_page())) == ["first", "theirs"]


def test_full_storage_is_announced_with_a_download_and_caught_up_with_later(tab, tmp_path):
    tab.page.evaluate(FILL_STORAGE)
    tab.do("paint", strokes=[BLOCK])
    expect(tab.page.locator("#unkept")).to_contain_text("storage is full")
    expect(tab.page.locator("#unkept")).to_be_visible()
    assert would_warn_on_leaving(tab)
    tab.from_menu("New sheet")
    tab.button("Cancel").click()
    assert len(Studio.open(tab.save("Download it", tmp_path)).session.painting.marks) == 1
    tab.page.evaluate("makeRoom()")
    expect(tab.page.locator("#unkept")).to_be_hidden()
    reload(tab)
    assert len(tab.marks()) == 1


def test_with_storage_blocked_the_studio_runs_and_asks_before_losing_work(new_page, visit, tmp_path):
    page = new_page()
    page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }")
    tab = visit(page)
    expect(page.locator("#unkept")).to_be_visible()
    tab.drag(*ACROSS)
    tab.from_menu("New sheet")
    assert len(Studio.open(tab.save("Save it first", tmp_path)).session.painting.marks) == 1
    tab.button("Nothing of yours to undo").wait_for()
    tab.drag(*ACROSS)
    tab.from_menu("New sheet")
    tab.button("Discard it").click()
    tab.button("Nothing of yours to undo").wait_for()


def test_a_killed_worker_answers_with_errors_and_comes_back_with_the_painting(visit):
    tab = visit()
    tab.drag(*ACROSS)
    picture = tab.finished_pixels()
    wait_until_stored(tab)
    tab.page.clock.set_fixed_time(time.time())  # Only deaths in quick succession make it give up.
    for death in range(3):
        worker = tab.page.workers[-1]
        worker.evaluate(
            "() => { OffscreenCanvas.prototype.convertToBlob = () => new Promise(() => close()) }"
        )
        results = tab.page.evaluate(
            "Promise.all([sable.call('look_at_canvas'), sable.call('read_painting')])"
        )
        assert [result.get("isError") for result in results] == [True, True]
        if death < 2:
            assert "starting again" in results[0]["content"][0]["text"]
            assert np.array_equal(tab.finished_pixels(), picture)
    expect(tab.page.locator("#failure")).to_contain_text("ended the engine")
    assert tab.call("read_painting")["isError"]
    reload(tab)
    assert tab.marks() == []
    tab.from_menu("Gallery")
    expect(tab.button("Go back to Untitled study")).to_be_visible()


def test_a_new_build_is_picked_up_and_then_opens_with_no_server(new_page, site, tmp_path):
    # The service worker would take a slow answer from the server for no answer.
    prepend(site, "offline.js", "AbortSignal.timeout = () => undefined;")
    tab = Tab(page := new_page())
    with serving(tmp_path / "served") as root:
        page.goto(root + SUB_PATH)
        tab.do("paint", strokes=[BLOCK])
        wait_until_stored(tab)
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        with (site / "page.js").open("a") as script:
            script.write("window.second = true;")
        reload(tab)
        assert page.evaluate("window.second") is None  # A deployment that is half done.
        (site / "build.js").unlink()
        write_build_list(site)
        page.reload()
        page.wait_for_function("window.second")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    reload(tab)
    assert (page.evaluate("window.second"), len(tab.marks())) == (True, 1)
    reload(tab)
    assert len(page.evaluate("caches.keys()")) == 1


def test_a_link_opens_beside_the_sheet_that_was_there_and_a_cut_one_leaves_it(tab, url):
    page, shared = tab.page, painted(BLOCK | {"note": MARKUP}, title=MARKUP)
    fragment = "#" + shared.link().partition("#")[2]
    tab.drag(*ACROSS)
    page.goto(url + fragment[:-9])
    expect(page.locator("#notice")).to_contain_text("cut short")
    assert notes(tab) == [""]
    wait_until_stored(tab)
    page.goto("about:blank")
    page.goto(url + fragment)
    expect(page.locator(".title span")).to_have_text(MARKUP)
    assert (page.url, notes(tab)) == (url, [MARKUP])
    tab.from_menu("Share a link")
    expect(page.locator("#share-status")).to_contain_text("characters")
    link = page.locator("#link").input_value()
    assert link.startswith(url + "#s2=")
    assert Studio.from_link(link).session.painting.marks == shared.session.painting.marks
    page.keyboard.press("Escape")
    page.goto(url + fragment)
    expect(page.locator("#notice")).to_contain_text("in the menu’s Gallery")
    tab.do("look_at_canvas")
    tab.from_menu("Gallery")
    expect(page.locator("#walls li")).to_have_count(1)
    tab.button("Go back to Untitled study").click()
    tab.button("Undo your step: paint 1 mark").wait_for()


def test_a_file_and_a_png_both_bring_the_marks_back(tab, tmp_path):
    tab.drag(*ACROSS)
    tab.do("set_sheet", title="<img src=x> Étude")
    picture, saved, png = tab.pixels(), tab.save("Save", tmp_path), tab.save("Save PNG", tmp_path)
    assert saved.name == "img-src-x-étude.sable"
    assert not would_warn_on_leaving(tab)
    with Image.open(png) as image:
        assert abs(np.asarray(image).astype(int) - Studio.open(saved).pixels(2)).max() <= 2
    (letter := tmp_path / "letter.sable").write_text("Dear Theo")
    open_file(tab, letter)
    expect(tab.page.locator("#notice")).to_contain_text("The file is not JSON")
    for path, undo in ((saved, "Undo the agent’s step: change the sheet"), (png, "Nothing of yours to undo")):
        tab.do("look_at_canvas")
        tab.do("paint", strokes=[BLOCK])
        open_file(tab, path)
        tab.button(undo).wait_for()
        assert np.array_equal(tab.finished_pixels(), picture)


def test_both_painters_share_the_gallery_and_the_versions_and_names_stay_text(tab):
    page = tab.page
    tab.do("paint", strokes=[BLOCK | {"note": MARKUP}])
    tab.do("gallery", action="hang", title=MARKUP)
    tab.from_menu("Gallery")
    tab.button(f"Remove {MARKUP}").click()
    tab.button(f"Put back “{MARKUP}”").click()
    page.get_by_label("Title", exact=True).fill("Blue")
    page.keyboard.press("Tab")
    tab.button("Open Blue").wait_for()
    assert [each["title"] for each in tab.do("gallery")["paintings"]] == ["Blue"]
    page.keyboard.press("Escape")

    tab.from_menu("Versions")
    page.get_by_label("Name the left one").fill(MARKUP)
    tab.button("Name it").click()
    expect(page.locator("#tree")).to_contain_text(MARKUP + " · on the easel")
    page.keyboard.press("Escape")
    tab.drag(*ACROSS)
    tab.choose("Log")
    page.locator("#log [data-opens]").last.click()
    expect(page.locator("#compared")).to_contain_text("The second adds 1 mark.")
    expect(page.locator("#compared img")).to_have_count(2)
    assert page.locator("img[src=x]").count() == 0
    tab.button("Switch to step 1").click()
    tab.button("Redo your step: paint 1 mark").wait_for()
    assert "switched to another version" in tab.call("read_painting")["content"][0]["text"]


def test_a_long_link_shows_its_progress_and_a_reload_shows_it_before_the_engine_starts(warm_page, url):
    specks = [{"path": f"M {i * 37 % 997}.{i} {i * 91 % 691}.{i} l 9.{i} {i % 17}"} for i in range(2500)]
    studio = painted(BLOCK)
    for first in range(0, len(specks), 500):
        do(studio, "paint", strokes=specks[first : first + 500])
    tab = Tab(page := warm_page())
    page.add_init_script(RECORD_STAGES)
    page.goto(url + "#" + studio.link().partition("#")[2])
    tab.finished_pixels()
    assert page.evaluate("[...stages]") == ["likeness", "progress"]
    expect(page.get_by_role("progressbar", name="Drawing the painting")).to_be_hidden()
    picture = tab.screenshot()
    eventually(lambda: page.evaluate("import('./storage/database.js').then((s) => s.names('likenesses'))"))
    page.add_init_script("window.Worker = class { postMessage() {} }")
    page.reload()
    expect(page.locator("#likeness")).to_be_visible()
    assert abs(tab.screenshot() - picture).mean() < 8
    assert abs(picture - picture[5, 5]).mean() > 16
