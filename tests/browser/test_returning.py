"""A reload, Back or a later visit finds things as they were left, and on one build."""

import shutil

from playwright.sync_api import expect

from sable.hosts.server import static
from tests.browser.conftest import prepend
from tests.browser.tab import Tab
from tests.browser.test_keeping import BLOCK, FILL_STORAGE, notes, open_file, reload, wait_until_stored
from tests.calling import as_base64
from tests.measuring import painted
from tests.test_reference import photo
from tests.waiting import eventually

THUMBNAILS = """async () => {
  const kept = await (await import("./storage/database.js")).readAll("thumbnails");
  return Object.values(kept).map((jpeg) => new Uint8Array(jpeg).toBase64());
}"""
SELECTION_IS_STORED = """async () => {
  const head = await (await import("./storage/database.js")).read(history.state.sheet, "head");
  return head.includes('"selection":["m2"]');
}"""
NEVER_FINISH_DRAWING = """() => {
  const post = postMessage;
  self.postMessage = ({ text, buffers }) =>
    post({ text: text.replace('"done": true', '"done": false'), buffers });
}"""


def fragment(note):
    return "#" + painted(BLOCK | {"note": note}).link().partition("#")[2]


def test_a_reload_keeps_a_link_that_was_loading_the_sheet_after_back_and_a_half_typed_title(new_page, url):
    tab = Tab(page := new_page())
    page.on("dialog", lambda dialog: dialog.accept())
    page.add_init_script("navigator.storage.persist = async () => (window.askedToPersist = true)")
    page.context.route("**/runtime/packages.*", lambda _route, _request: None, times=1)
    page.goto(url + fragment("first"))
    page.wait_for_function("progress.value > 0")
    reload(tab)
    assert (notes(tab), page.url, page.evaluate("window.askedToPersist")) == (["first"], url, True)

    page.goto(url + fragment("second"))
    eventually(lambda: notes(tab) == ["second"])
    page.go_back()
    tab.do("paint", strokes=[BLOCK | {"note": "more"}])
    wait_until_stored(tab)
    tab.choose("Sheet")
    page.get_by_role("textbox", name="Title").fill("Half a tit")
    reload(tab)
    assert notes(tab) == ["second", "more"]
    expect(page.locator(".title")).to_have_text("Half a tit")
    tab.button("Undo your step: change the sheet").click()
    expect(page.locator(".title")).to_have_text("Untitled study")
    tab.select(500, 350)
    page.get_by_role("textbox", name="Note").fill("Half a no")
    eventually(lambda: page.evaluate(SELECTION_IS_STORED))
    reload(tab)
    expect(page.locator(".title")).to_have_text("Untitled study")
    assert notes(tab) == ["second", "Half a no"]


def test_neither_a_thumbnail_nor_a_reference_is_lost_unasked(tab, tmp_path):
    page, image = tab.page, tab.page.locator("#reference img")
    page.evaluate("() => { HTMLImageElement.prototype.decode = () => Promise.reject(new Error()) }")
    tab.do("set_reference", image=as_base64(photo()))
    expect(image).to_be_visible()
    first = image.screenshot()
    photo().rotate(180).save(bare := tmp_path / "bare.png")
    open_file(tab, bare)
    expect(page.locator("#notice")).to_contain_text("“bare.png” has no painting inside")
    page.keyboard.press("Shift")
    assert image.screenshot() == first
    page.locator("#photo").set_input_files(bare)
    expect(page.locator("#notice")).to_contain_text("“bare.png” is now the reference")
    tab.choose("Sheet")
    eventually(lambda: image.screenshot() != first)
    tab.button("Bring back the last one").click()
    eventually(lambda: image.screenshot() == first)

    thumbnails = eventually(lambda: page.evaluate(THUMBNAILS))
    page.workers[0].evaluate(NEVER_FINISH_DRAWING)
    tab.do("paint", strokes=[BLOCK])
    tab.from_menu("New sheet")
    expect(page.locator("#notice")).to_contain_text("Gallery")
    assert page.evaluate(THUMBNAILS) == thumbnails

    page.evaluate(FILL_STORAGE)
    page.locator("#photo").set_input_files(bare)
    expect(page.locator("#unkept")).to_be_visible()
    tab.from_menu("New sheet")
    expect(page.locator("#unsaved")).to_be_visible()


def test_a_host_that_caches_does_not_mix_builds_and_a_busy_one_leaves_the_offline_copy(
    new_page, site, url, monkeypatch
):
    send_header = static._Handler.send_header
    monkeypatch.setattr(
        static._Handler,
        "send_header",
        lambda self, key, value: send_header(self, key, "max-age=600" if key == "Cache-Control" else value),
    )
    # Neither check of the build is to take a slow answer for no answer.
    for script in ("offline.js", "bridge.js"):
        prepend(site, script, "AbortSignal.timeout = () => undefined;")
    service_worker = shutil.move(site / "offline.js", site.parent)
    page = new_page()
    page.goto(url)
    page.evaluate("sable.ready.then(() => navigator.serviceWorker.register('offline.js')).catch(() => {})")
    page.goto("about:blank")

    shutil.move(service_worker, site)
    prepend(site, "dom.js", "window.second = true;")
    prepend(site, "storage/database.js", "self.second = true;")
    page.goto(url)
    page.wait_for_function("window.second")
    page.wait_for_function("navigator.serviceWorker.ready.then(() => sable.ready).then(() => true)")
    assert page.workers[-1].evaluate("self.second")

    monkeypatch.setattr(static._Handler, "do_GET", lambda self: self.send_error(429))
    reload(Tab(page))
    assert page.evaluate("window.second")
