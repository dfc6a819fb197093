"""The dialogs that keep things do what they say, once, and in any script."""

from playwright.sync_api import expect

from tests.browser.tab import ACROSS, Tab
from tests.browser.test_keeping import BLOCK, reload, wait_until_stored
from tests.waiting import eventually

HEBREW = "שלום עולם!"
HOLD_REQUESTS = """
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (text) {
    if (window.holding?.test(text)) (window.held ??= []).push(() => post.call(this, text));
    else post.call(this, text);
  };
  window.letThrough = () => { window.holding = null; for (const send of held.splice(0)) send() };
"""
RUNS_RIGHT_TO_LEFT = """(element, text) => {
  if ("value" in element && element.value === text) return element.matches(":dir(rtl)");
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (texts.nextNode() && !texts.currentNode.data.includes(text));
  const node = texts.currentNode, start = node.data.indexOf(text), range = new Range();
  const left = (i) => (range.setStart(node, i), range.setEnd(node, i + 1), range.getBoundingClientRect().x);
  return left(start + text.length - 1) < left(start + text.length - 2);
}"""


def name_version(tab, name, verb):
    tab.page.get_by_label("Name the left one").fill(name)
    tab.button(verb).click()
    expect(tab.page.get_by_label("Name the left one")).to_have_value("")
    expect(tab.page.locator("#tree")).to_contain_text(name)


def names(tab):
    return {name: each["step"] for each in tab.do("manage_versions")["points"] for name in each["names"]}


def test_each_name_of_a_point_can_be_chosen_renamed_forgotten_and_put_back(tab):
    page = tab.page
    tab.from_menu("Versions")
    name_version(tab, "1.0", "Name it")
    wait_until_stored(tab)
    reload(tab)
    tab.do("paint", strokes=[BLOCK])
    tab.from_menu("Versions")
    name_version(tab, "A+", "Name it")
    name_version(tab, "A-", "Fork it")
    page.keyboard.press("Escape")
    tab.drag(*ACROSS)
    assert names(tab) == {"1.0": 0, "A+": 1, "A-": 2}

    tab.do("manage_versions", action="name", version="1", name="B")
    tab.from_menu("Versions")
    page.locator("#tree button", has_text="A+, B").click()
    tab.button("B").click()
    expect(tab.button("B")).to_have_attribute("aria-pressed", "true")
    name_version(tab, "C", "Rename it")
    expect(tab.button("C")).to_have_attribute("aria-pressed", "true")
    tab.button("Forget the name").dblclick()
    tab.button("Put back “C”").wait_for()
    assert names(tab) == {"1.0": 0, "A+": 1, "A-": 2}
    tab.button("Put back “C”").click()
    tab.button("C").click()
    expect(tab.button("C")).to_have_attribute("aria-pressed", "true")
    tab.do("manage_versions", action="forget", version="C")
    tab.button("Switch to step 1").dblclick()
    expect(page.locator("#versions")).to_be_hidden()
    assert len(tab.marks()) == 1
    tab.from_menu("Versions")
    expect(page.locator("#tree img[src]")).to_have_count(3)


def test_a_double_click_acts_once_and_no_dialog_claims_what_has_not_happened(new_page, url):
    tab = Tab(page := new_page(permissions=["clipboard-read", "clipboard-write"]))
    page.add_init_script(HOLD_REQUESTS + """window.holding = /"link"/""")
    page.goto(url)
    page.evaluate("sable.ready")
    tab.button("Share").dblclick()
    tab.button("Copy").click(force=True)
    expect(page.locator("#share-status")).to_have_text("Making the link…")
    page.evaluate("letThrough()")
    tab.button("Copy").click()
    expect(page.locator("#share-status")).to_contain_text("Copied.")
    expect(page.locator("#share-status")).to_contain_text("opens on no other")
    assert page.evaluate("navigator.clipboard.readText()").startswith(url + "#s2=")
    page.mouse.click(5, 400)
    expect(page.locator("#share")).to_be_hidden()

    tab.button("Menu").dblclick()
    tab.button("New sheet").dblclick()
    assert tab.marks() == []

    tab.from_menu("Save a larger PNG")
    expect(page.locator("#printed")).to_be_hidden()
    page.evaluate("""window.holding = /"export"/""")
    tab.button("4,000 px").click()
    expect(page.locator("#printed")).to_be_visible()
    page.locator("#printing .close").click()
    expect(page.locator("#notice")).to_have_text("Cancelled. No PNG was saved.")
    tab.button("Menu").click()
    tab.button("Save PNG").dblclick()
    page.mouse.click(5, 400)
    expect(page.locator("#printed")).to_be_visible()
    with page.expect_download() as download:
        page.evaluate("letThrough()")
    assert download.value.path().read_bytes()[16:20] == (2000).to_bytes(4)


def test_on_a_phone_any_removed_painting_comes_back_and_a_deleted_sheet_does_not(tab):
    page, long = tab.page, "A very long title " * 10 + "indeed"
    page.set_viewport_size({"width": 360, "height": 700})
    tab.do("paint", strokes=[BLOCK])
    for title in (long, "Second"):
        tab.do("gallery", action="hang", title=title)
        tab.do("gallery", action="remove", painting=title)
    tab.from_menu("New sheet")
    expect(page.locator("#notice")).to_contain_text("Gallery")
    tab.from_menu("Gallery")
    box, dialog = tab.button(f"Put back “{long}”").bounding_box(), page.locator("#gallery").bounding_box()
    assert dialog["x"] < box["x"] < box["x"] + box["width"] < dialog["x"] + dialog["width"]
    tab.button(f"Put back “{long}”").dblclick()
    tab.button(f"Open {long}").wait_for()
    page.evaluate("hanging.requestSubmit(), hanging.requestSubmit()")
    tab.button("Open Untitled study").wait_for()
    tab.button("Delete Untitled study").click()
    tab.button("Keep Untitled study").wait_for()
    reload(tab)
    eventually(lambda: not page.evaluate("import('./storage/database.js').then((s) => s.names('sheets'))"))
    tab.from_menu("Gallery")
    expect(page.locator(".thumbnails li")).to_have_count(2)
    tab.button("Put back “Second”").wait_for()


def test_text_that_runs_right_to_left_does_so_wherever_it_is_shown(tab):
    page = tab.page

    def check(*selectors):
        for selector in selectors:
            found = page.locator(selector)
            found = (
                found if "input" in selector or "textarea" in selector else found.filter(has_text=HEBREW)
            ).first
            eventually(lambda found=found: found.evaluate(RUNS_RIGHT_TO_LEFT, HEBREW))

    tab.do("set_sheet", title=HEBREW, held=True)
    tab.do("manage_layers", action="change", layer="mid", name=HEBREW)
    tab.do("duet_start", title=HEBREW, parts=[{"name": name, "brief": HEBREW} for name in (HEBREW, "Sea")])
    tab.do("paint", strokes=[BLOCK | {"note": HEBREW}])
    tab.do("manage_versions", action="name", name=HEBREW)
    tab.do("gallery", action="hang", title=HEBREW)
    check(".title", "#wet", "#agent li")
    tab.choose("Sheet")
    check("#panel textarea")
    tab.choose("Log")
    check("#log li")
    tab.choose("Duet")
    tab.button(f"Take {HEBREW}").click()
    check("#banners strong", "#banners bdi")
    tab.choose("Duet")
    check("#panel h2", ".card h3", ".card p")
    tab.button("Replay").click()
    check("#replay p")
    tab.from_menu("Versions")
    check("#tree strong", "#tree small", ".names button")
    page.keyboard.press("Escape")
    tab.from_menu("Gallery")
    check("#hanging input", "#walls input")
