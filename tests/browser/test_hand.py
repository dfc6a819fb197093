"""What the person can do with a mouse, a pen, a finger and the keyboard."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.tab import ACROSS, ON_THE_WAY
from tests.waiting import eventually

BLOCK = {"path": "M 300 200 H 700 V 500 H 300 Z", "fill": True, "opacity": 0.3}
BAR = {"path": "M 200 350 H 800", "pigment": "sepia", "layer": "Detail"}


def test_the_loaded_brush_paints_under_the_pointer_and_a_cancelled_stroke_leaves_nothing(tab):
    page, blank = tab.page, tab.pixels()
    tab.press(*ACROSS)
    tab.wait_for_paint(*ON_THE_WAY)
    assert tab.marks() == []
    page.keyboard.press("Escape")
    tab.move((500, 600))
    page.mouse.up()
    assert tab.marks() == []
    assert np.array_equal(tab.finished_pixels(), blank)
    expect(page.locator("#trails *")).to_have_count(0)

    for name in ("Sap Green", "Flat", "Detail"):
        tab.choose(name)
    for name, value in (("Size", "60"), ("Water", "0.3"), ("Load", "0.9")):
        page.get_by_role("slider", name=name).fill(value)
    tab.drag((100, 100))
    tab.press((500, 600))
    page.mouse.move(600, 2000, steps=4)  # and let go outside the window
    page.mouse.up()
    page.keyboard.press("w")
    tab.choose("Clean water")
    tab.drag((600, 100), (800, 100), (800, 250), (600, 250))
    dab, stroke, wash = tab.marks()
    chosen = {
        "pigment": "sap-green",
        "brush": "flat",
        "layer": "top",
        "width": 60,
        "water": 0.3,
        "opacity": 0.9,
    }
    assert dab | chosen == dab
    assert dab["box"] == pytest.approx([100, 100, 100, 100], abs=2)
    tab.wait_for_paint(100, 100)
    assert stroke["box"][3] > 1500
    assert (wash["fill"], wash["pigment"], wash["path"][-1]) == (True, "water", "Z")


def test_a_mark_is_selected_changed_moved_and_deleted_in_one_step_each(tab):
    page, heading = tab.page, tab.page.locator("#in-hand h2")
    tab.do("paint", strokes=[BLOCK, BAR])
    painted = tab.pixels()
    tab.select(500, 350)
    expect(heading).to_have_text("Stroke m2, by the agent")
    tab.drag((500, 350))
    expect(heading).to_have_text("Wash m1, by the agent")
    outline = page.evaluate("(({ x, width }) => [x, width])(document.getElementById('outline').getBBox())")
    assert outline == pytest.approx([300, 400], abs=5)

    load = page.get_by_role("slider", name="Load")
    box = load.bounding_box()
    load.hover()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + 10, steps=6)
    assert tab.finished_pixels()[250, 500].sum() < painted[250, 500].sum() - 60
    assert tab.marks()[0]["opacity"] == 0.3
    page.mouse.up()
    assert tab.marks()[0]["opacity"] == 1

    page.get_by_text("Grade and colour").click()
    mix = page.get_by_role("textbox", name="As text")
    mix.fill("<i>ultramarin")
    mix.press("Enter")
    expect(page.locator("#notice")).to_contain_text('pigment is "<i>ultramarin"')
    expect(mix).to_have_value("ultramarine")

    tab.press((500, 350), (750, 450))
    tab.wait_for_paint(900, 550)
    page.keyboard.press("Escape")
    page.mouse.up()
    tab.wait_for_paint(900, 550, there=False)
    tab.drag((500, 350), (600, 400))
    page.keyboard.press("Shift+ArrowLeft")
    assert tab.marks()[0]["box"] == pytest.approx([390, 250, 790, 550], abs=2)
    page.keyboard.press("Delete")
    assert [mark["id"] for mark in tab.marks()] == ["m2"]

    for _ in ("delete", "nudge", "drag", "load"):
        page.keyboard.press("Control+z")
    assert np.array_equal(tab.finished_pixels(), painted)


def test_paint_dries_in_real_time_or_at_once_and_the_paper_can_be_changed(tab):
    page, left = tab.page, tab.page.locator(".wetness .reading")
    tab.do("set_sheet", held=True)
    tab.drag(*ACROSS)
    expect(page.locator("#wet")).to_have_text("Wet: Body")
    tab.button("Dry now").click()
    expect(page.locator("#wet")).to_have_text("Dry")
    assert tab.marks()[0]["wet_s"] == 0

    tab.drag(*ACROSS)
    wet_s = tab.marks()[1]["wet_s"]
    expect(left).to_have_text("held")
    tab.do("set_sheet", held=False)
    expect(left).not_to_have_text("held")
    eventually(lambda: int(left.text_content().removesuffix(" s") or 0) < wet_s - 1)

    before = tab.pixels()
    tab.choose("Sheet")
    tab.choose("Toned")
    assert tab.finished_pixels()[:100].mean() < before[:100].mean() - 5
    tab.choose("Portrait")
    assert tab.finished_pixels().shape == (1400, 1000, 3)
    tab.drag((500, 1300))
    tab.wait_for_paint(500, 1300)


def test_the_sheet_is_sharp_at_any_density_and_never_goes_blank(new_page, visit):
    tab = visit(new_page(device_scale_factor=2))
    page = tab.page
    assert tab.pixels().shape == (1400, 2000, 3)
    tab.do("paint", strokes=[BLOCK] * 12)
    page.evaluate("""() => {
      const sheet = document.getElementById("sheet"), context = sheet.getContext("2d");
      window.seen = [];
      (function look() {
        seen.push([sheet.width, ...context.getImageData(sheet.width / 2, sheet.height / 2, 1, 1).data]);
        requestAnimationFrame(look);
      })();
    }""")

    tab.press((100, 100), (400, 100))
    metrics = {**page.viewport_size, "deviceScaleFactor": 1, "mobile": False}
    page.context.new_cdp_session(page).send("Emulation.setDeviceMetricsOverride", metrics)
    tab.move((800, 100))
    page.mouse.up()
    expect(page.locator("#sheet")).to_have_attribute("width", "1000")
    assert tab.marks(author="human")[0]["box"] == pytest.approx([100, 100, 800, 100], abs=2)

    seen = np.array(page.evaluate("new Promise(requestAnimationFrame).then(() => seen)"))
    assert set(seen[:, 0]) == {2000, 1000}
    assert np.ptp(seen[:, 1:], axis=0).max() < 30
