"""A person and an agent share one sheet, through WebMCP and through window.sable."""

import numpy as np
import pytest
from playwright.sync_api import expect

from sable import Studio
from tests.browser.tab import ACROSS, ON_THE_WAY
from tests.calling import as_base64
from tests.test_reference import photo
from tests.waiting import eventually

POOL = {"path": "M 100 500 H 400 V 650 H 100 Z", "fill": True, "pigment": "viridian", "note": "<b>a pool</b>"}

# At an unfinished frame after the batch is in the Log, the worker stands still until "resume" is answered.
PAUSE_MID_BATCH = """() => {
  const post = postMessage;
  let logged = false;
  self.postMessage = (message, buffers) => {
    post(message, buffers);
    const { type, done, view } = JSON.parse(message.text);
    logged ||= Boolean(view?.log);
    if (type !== "frame" || done || !logged) return;
    self.postMessage = post;
    const request = new XMLHttpRequest();
    request.open("GET", "resume", false);
    request.send();
  };
}"""
# The sheet's aria-busy is set with every frame, and is true while there is more to draw.
PAINT_AND_WATCH_THE_HAND = """(strokes) => {
  new MutationObserver(() => {
    const painted = sheet.getContext("2d").getImageData(500, 100, 1, 1).data[0] < 200;
    window.servedMeanwhile ||= painted && sheet.ariaBusy === "true" && !window.reply;
  }).observe(sheet, { attributeFilter: ["aria-busy"] });
  sable.call("paint", { strokes }).then((result) => { window.reply = result });
}"""


@pytest.fixture(params=["WebMCP", "window.sable"])
def either(request):
    if request.param == "WebMCP":
        return request.getfixturevalue("native")
    tab = request.getfixturevalue("tab")
    assert tab.page.evaluate("document.modelContext") is None
    return tab


def test_each_painter_leaves_a_mark_and_revises_the_others_and_undo_restores_the_pixels(either):
    tab, page = either, either.page
    pictures = [tab.pixels()]

    tab.drag(*ACROSS)
    pictures.append(tab.finished_pixels())
    assert tab.do("paint", strokes=[POOL])["ids"] == ["m2"]
    pictures.append(tab.pixels())
    tab.wait_for_paint(*ON_THE_WAY)
    tab.wait_for_paint(250, 575)

    tab.do("revise_stroke", ids=["m1"], pigment="cadmium-red")
    pictures.append(tab.pixels())
    tab.select(250, 575)
    expect(page.get_by_role("heading", name="Wash m2, by the agent")).to_be_visible()
    expect(page.get_by_role("textbox", name="Note")).to_have_value(POOL["note"])
    tab.choose("Sepia")
    last = tab.finished_pixels()
    assert [(mark["author"], mark["pigment"]) for mark in tab.marks()] == [
        ("human", "cadmium-red"),
        ("agent", "sepia"),
    ]

    undos = [
        tab.button("Undo your step: revise 1 mark").click,
        lambda: tab.do("undo"),
        tab.button("Undo the agent’s step: paint 1 mark").click,
        lambda: page.keyboard.press("Control+z"),
    ]
    for undo in undos:
        assert not np.array_equal(tab.pixels(), pictures[-1])
        undo()
        assert np.array_equal(tab.finished_pixels(), pictures.pop())
    for keys in ["Control+Shift+z", "Control+y"]:
        page.keyboard.press(keys)
    tab.do("redo")
    page.keyboard.press("Control+y")
    assert np.array_equal(tab.finished_pixels(), last)


def test_a_batch_lands_mid_stroke_and_the_hand_is_served_meanwhile(visit):
    tab = visit()
    washes = [
        {"path": f"M {i % 25 * 36} {450 + i // 25 * 9} h 90 v 60 h -90 Z", "fill": True, "opacity": 0.05}
        for i in range(500)
    ]
    page, paused = tab.page, []
    tab.do("set_sheet", held=True)
    tab.press((100, 100), (300, 100))
    tab.finished_pixels()
    page.context.route("**/resume", lambda route, _request: paused.append(route))
    tab.count_work_as_time()
    page.workers[0].evaluate(PAUSE_MID_BATCH)
    page.evaluate(PAINT_AND_WATCH_THE_HAND, washes)
    [resume] = eventually(lambda: paused, page)
    tab.button("Undo the agent’s step: paint 500 marks").wait_for()
    tab.move((600, 100))
    resume.fulfill()

    assert len(page.wait_for_function("window.reply").json_value()["structuredContent"]["ids"]) == 500
    assert page.evaluate("servedMeanwhile"), "the stroke waited for the whole batch"
    tab.move((900, 100))
    tab.wait_for_paint(800, 100)
    under_the_hand = tab.finished_pixels()
    tab.page.mouse.up()
    [mark] = tab.marks(author="human")
    assert mark["id"] == "m501"
    assert mark["box"] == pytest.approx([100, 100, 900, 100], abs=2)
    assert np.array_equal(tab.finished_pixels(), under_the_hand)


def test_the_agent_disturbs_neither_a_half_typed_note_nor_a_held_slider(tab):
    page = tab.page
    tab.do("paint", strokes=[POOL])
    tab.select(250, 575)
    note, water = page.get_by_role("textbox", name="Note"), page.get_by_role("slider", name="Water")
    note.fill("still w")
    tab.do("revise_stroke", ids=["m1"], note="the agent's words", water=0.2)
    expect(water).to_have_value("0.2")
    page.keyboard.type("ater")
    page.keyboard.press("Enter")
    assert tab.marks()[0]["note"] == "still water"

    water.hover()
    page.mouse.down()
    tab.do("revise_stroke", ids=["m1"], water=0.9, note="and again")
    expect(note).to_have_value("and again")
    assert float(water.input_value()) == pytest.approx(0.5, abs=0.02)
    page.mouse.up()
    assert tab.marks()[0]["water"] == pytest.approx(0.5, abs=0.02)


def test_the_panel_acts_on_the_mark_just_clicked_even_before_it_has_caught_up(tab):
    tab.do("paint", strokes=[POOL, POOL | {"path": "M 600 500 H 900 V 650 H 600 Z"}])
    tab.select(250, 575)
    expect(tab.page.get_by_role("heading", name="Wash m1")).to_be_visible()
    # In one task, so that no answer can come between them.
    tab.page.evaluate(
        """([clientX, clientY]) => {
          const stage = document.getElementById("stage");
          for (const type of ["pointerdown", "pointerup"])
            stage.dispatchEvent(new PointerEvent(type, { clientX, clientY, isPrimary: true, pointerId: 1 }));
          document.querySelector("[aria-label=Sepia]").click();
          dispatchEvent(new KeyboardEvent("keydown", { key: "Delete" }));
        }""",
        tab.on_screen(750, 575),
    )
    assert [(mark["id"], mark["pigment"]) for mark in tab.marks()] == [("m1", "viridian")]


def test_a_stroke_does_not_jump_when_the_agent_turns_the_sheet(tab):
    further = tab.on_screen(600, 400)
    tab.press((200, 400), (400, 400))
    tab.do("set_sheet", shape="portrait")
    tab.page.mouse.move(*further, steps=5)
    tab.page.mouse.up()
    assert tab.marks()[0]["box"] == pytest.approx([200, 400, 600, 400], abs=2)


def test_escape_abandons_a_slider_and_a_held_arrow_is_one_step(tab):
    page = tab.page
    tab.do("paint", strokes=[POOL])
    tab.select(250, 575)
    water = page.get_by_role("slider", name="Water")
    water.hover(position={"x": 10, "y": 8})
    page.mouse.down()
    page.keyboard.press("Escape")
    page.mouse.up()
    expect(water).to_have_value("0.55")
    assert tab.marks()[0]["water"] == 0.55

    page.locator("#sheet").focus()
    for _ in range(5):
        page.keyboard.down("ArrowRight")
    page.keyboard.up("ArrowRight")
    assert tab.marks()[0]["box"][0] == 105
    page.keyboard.press("Control+z")
    assert tab.marks()[0]["box"][0] == 100


def test_saving_by_key_takes_in_a_half_typed_note(tab):
    tab.do("paint", strokes=[POOL])
    tab.select(250, 575)
    tab.page.get_by_role("textbox", name="Note").press_sequentially("typed ")
    with tab.page.expect_download() as download:
        tab.page.keyboard.press("Control+s")
    assert "typed" in Studio.open(download.value.path()).session.painting.marks["m1"].note


def test_the_sheet_stays_put_under_a_stroke_while_the_agent_puts_up_a_reference(tab):
    before = tab.page.locator("#sheet").bounding_box()
    tab.press((200, 400), (400, 400))
    tab.do("set_reference", image=as_base64(photo()))
    tab.do("squint")
    assert tab.page.locator("#sheet").bounding_box() == before
    tab.page.mouse.up()
    expect(tab.page.get_by_role("img", name="The reference")).to_be_visible()


def test_keys_meant_for_a_field_that_the_agent_moves_or_removes_are_no_shortcuts(tab):
    page = tab.page
    tab.do("paint", strokes=[{"path": "M 100 100 H 400"}, {"path": "M 100 500 H 400"}])
    tab.select(250, 100)
    page.get_by_label("Note").press_sequentially("Tr")
    tab.do("lift_strokes", ids=["m1"])
    page.keyboard.type("ee")
    expect(page.get_by_role("radio", name="Select")).to_be_checked()
    tab.select(250, 500)
    tab.choose("Sheet")
    page.get_by_label("Name of Detail").fill("Fu")
    tab.do("manage_layers", action="change", layer="top", position=0)
    page.keyboard.press("Backspace")
    assert len(tab.marks()) == 1
