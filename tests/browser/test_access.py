"""The page by keyboard, by screen reader, on a phone, and for those who want nothing to move."""

import pytest
from playwright.sync_api import expect

from tests.calling import as_base64
from tests.test_reference import photo
from tooling.project import NODE_MODULES

MARK = {"path": "M 300 200 H 700 V 500 H 300 Z", "fill": True, "mask": True, "softness": 9, "soft_toward": 0}
MARK |= {"spatter": {}, "grade": {}, "charge": [{"pigment": "sepia", "x": 400, "y": 300}]}
CONTROLS = ":is(button, input, textarea, select, summary, [tabindex='0']):visible"


def every_state(tab):
    """Brings each panel, dialog and banner up in turn, with all its folds open."""
    page = tab.page
    yield "first visit"
    tab.do("manage_layers", action="add", name="W" * 80)
    tab.do("set_sheet", title="W" * 200)
    tab.do("paint", strokes=[MARK | {"layer": "W" * 80, "note": "W" * 500}])
    tab.do("set_reference", image=as_base64(photo()))
    tab.choose("Select")
    tab.choose("Next")
    expect(page.locator("#in-hand h2")).to_have_text("Mask m1, by the agent")
    for fold in page.locator("summary").all():
        fold.click()
    yield "a mark"
    for name in ("Sheet", "Log", "Duet"):
        tab.choose(name)
        yield name
    tab.choose("Begin Flowers in a jug on this sheet")
    tab.do("duet_take_part", part="Flowers")
    tab.choose("Take Jug")
    tab.choose("Hand the brush to the agent")
    tab.choose("Replay")
    tab.button("Play").wait_for()
    yield "a duet, a replay and banners"
    tab.choose("Menu")
    yield "the menu"
    page.keyboard.press("Escape")
    tab.do("gallery", action="hang")
    tab.do("manage_versions", action="fork", name="W" * 80)
    keeping = "Gallery", "Versions", "Share a link", "Save a larger PNG"
    for name in ("Open an example", "Connect an agent", "Shortcuts", *keeping):
        tab.from_menu(name)
        expect(page.get_by_role("dialog")).to_be_visible()
        if filled := {"Gallery": "#walls li", "Versions": "#tree li"}.get(name):
            page.locator(filled).first.wait_for()
        yield name
        page.keyboard.press("Escape")


@pytest.mark.parametrize(("width", "scheme"), [(1340, "light"), (390, "dark")])
def test_axe_finds_nothing_serious_and_nothing_spills_off_the_side(new_page, visit, width, scheme):
    # With no motion, axe cannot catch text half way through a fade.
    page = new_page(color_scheme=scheme, has_touch=width < 500, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 820})
    tab = visit(page)
    page.add_script_tag(path=NODE_MODULES / "axe-core/axe.min.js")
    for state in every_state(tab):
        found = page.evaluate("axe.run().then((report) => report.violations)")
        serious = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")]
        assert serious == [], state
        edges = page.locator(CONTROLS).evaluate_all(
            "(all) => all.map((each) => each.getBoundingClientRect())"
        )
        assert 0 <= min(edge["left"] for edge in edges) <= max(edge["right"] for edge in edges) <= width, (
            state
        )


def test_the_tab_key_reaches_every_control_or_its_group(tab):
    page = tab.page
    for state in every_state(tab):
        if state == "the menu":
            break
        page.evaluate("""() => {
          window.reached = new Set([document.activeElement]);
          window.onfocusin ??= addEventListener("focusin", ({ target }) => reached.add(target)) ?? (() => {});
        }""")
        for _ in range(page.locator(CONTROLS).count() + 3):
            page.keyboard.press("Tab")
        missed = page.locator(CONTROLS).evaluate_all("""(all) => all.filter((each) => {
          const group = each.matches("[type=radio], .pan") ? each.closest("fieldset, [role=toolbar]") : each;
          return !each.matches(":disabled") && ![...reached].some((one) => group.contains(one));
        }).map((each) => each.outerHTML)""")
        assert missed == [], state


def test_a_mark_is_found_changed_and_arranged_by_keys_alone(tab):
    page, press = tab.page, tab.page.keyboard.press
    tab.do("paint", strokes=[{"path": "M 400 300 H 600"}, {"path": "M 0 0"}])
    press("v")
    tab.button("Next").press("Enter")
    expect(page.locator("#in-hand h2")).to_have_text("Stroke m1, by the agent")
    expect(tab.button("Next")).to_be_focused()
    tab.button("French Ultramarine").press("ArrowRight")
    press("Enter")
    page.get_by_role("slider", name="Water").press("Home")
    page.get_by_role("radio", name="Round", exact=True).press("ArrowRight")
    page.locator("#sheet").focus()
    for key in (*["."] * 6, "]", "Shift+ArrowDown", "Control+d"):
        press(key)
        tab.do("squint")
    first, _, copy = tab.marks()
    assert [first[key] for key in ("pigment", "water", "brush", "width")] == ["cobalt", 0, "flat", 58]
    assert first["box"] == pytest.approx([500, 210, 500, 410], abs=1)
    assert copy["author"] == "human"
    press("?")
    expect(page.get_by_role("dialog", name="Shortcuts")).to_be_visible()


def test_with_reduced_motion_marks_are_simply_there(new_page, visit):
    tab = visit(new_page(reduced_motion="reduce"))
    tab.do("set_sheet", held=True)
    tab.stop_clock()  # or the cursor would go after a while
    tab.page.evaluate("""() => {
      window.moved = [];
      addEventListener("transitionrun", ({ target }) => moved.push(target.outerHTML));
      new MutationObserver(() => veil.hidden || moved.push("veil")).observe(veil, { attributes: true });
    }""")
    tab.do("paint", strokes=[{"path": f"M 100 {y} H 900"} for y in range(100, 600, 100)])
    expect(tab.page.locator("#cursor")).to_be_visible()
    expect(tab.page.locator("#sheen .now")).to_be_attached()
    assert tab.screenshot()[500, 500, 0] < 200
    assert tab.page.evaluate("moved") == []
