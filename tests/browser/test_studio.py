"""Looking closer, reaching in, layers, replay, examples, and a whole duet."""

import io
import re
from itertools import groupby

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from sable import Studio
from tests.browser.tab import decoded
from tests.waiting import eventually
from tooling.project import ROOT

BLOCK = {"path": "M 300 200 H 700 V 500 H 300 Z", "fill": True, "pigment": "cadmium-red", "water": 0.3}


def seen(locator):
    return np.asarray(Image.open(io.BytesIO(locator.screenshot())).convert("RGB"), int)


def test_zoomed_in_the_sheet_is_drawn_again_sharp_and_can_be_painted_on(tab, tmp_path):
    page, lens = tab.page, tab.page.locator("#lens")
    tab.do("paint", strokes=[BLOCK])
    for _ in range(6):
        page.keyboard.press("+")
    page.mouse.move(*tab.on_screen(500, 350))
    page.mouse.wheel(900, 0)
    expect(tab.button("800%")).to_be_visible()
    expect(lens).to_be_visible()
    tab.drag((620, 340), (640, 360))
    assert tab.marks()[1]["box"] == pytest.approx([620, 340, 640, 360], abs=1)

    whole = Studio.open(tab.save("Save", tmp_path)).pixels(8)

    def matches():
        left, top, url = lens.evaluate(
            "(c) => [...['--left', '--top'].map((n) => 8 * c.style.getPropertyValue(n)), c.toDataURL()]"
        )
        part = np.asarray(decoded(url.partition(",")[2]).convert("RGB"), int)
        return (
            left > 4000 and abs(whole[top : top + len(part), left : left + part.shape[1]] - part).max() <= 2
        )

    eventually(matches)
    page.keyboard.press("0")
    expect(lens).to_be_hidden()


def test_the_person_squints_drops_the_colour_and_paints_in_the_mirror(tab):
    tab.do("paint", strokes=[BLOCK | {"path": "M 0 0 H 300 V 700 H 0 Z", "opacity": 1}])
    tab.choose("Dry now")
    tab.choose("Values")
    eventually(lambda: np.ptp(tab.screenshot()[350, 150]) < 3)
    tab.choose("Squint")
    eventually(lambda: np.ptp(tab.screenshot()[50:650, 400:900]) < 4)
    tab.choose("Mirror")
    eventually(lambda: tab.screenshot()[350, 850, 0] < 160)
    tab.drag((100, 100), (200, 100))
    assert tab.marks()[1]["box"] == pytest.approx([800, 100, 900, 100], abs=2)


def test_wet_paint_is_deeper_on_screen_than_it_dries(tab):
    tab.do("set_sheet", held=True)
    tab.do("paint", strokes=[BLOCK | {"water": 0.7, "pigment": "aureolin"}])
    tab.page.keyboard.press("Shift")
    dry = tab.pixels()[250:450, 350:650, 0].mean()
    eventually(lambda: tab.screenshot()[250:450, 350:650, 0].mean() < dry - 4)
    tab.choose("Dry now")
    eventually(lambda: abs(tab.screenshot()[250:450, 350:650, 0].mean() - dry) < 1)


def test_the_pans_and_the_sample_are_painted_by_the_engine(tab):
    sample = tab.page.locator("#sample")
    eventually(lambda: np.ptp(seen(tab.button("Indigo"))[6:-6, 12, 0]) > 60)
    for name in ("Aureolin", "Mix", "Phthalo Blue"):
        tab.choose(name)
        tab.do("squint")
    eventually(lambda: ((picture := seen(sample))[..., 1] > picture[..., ::2].max(axis=2) + 20).mean() > 0.1)
    tab.drag((100, 100))
    assert tab.marks()[0]["pigment"] == "aureolin:1, phthalo-blue:1"


def test_handles_boxes_and_points_follow_the_mouse(tab):
    page = tab.page
    tab.do("paint", strokes=[BLOCK, {"path": "M 100 100 L 200 100"}])
    tab.select(500, 350)
    expect(page.locator(".handle.corner")).to_have_count(4)
    tab.drag((700, 500), (500, 350))
    assert tab.marks()[0]["box"] == pytest.approx([300, 200, 500, 350], abs=2)
    tab.choose("Edit points")
    expect(page.locator(".handle.point")).to_have_count(4)
    tab.drag((500, 350), (600, 450))
    assert tab.marks()[0]["box"] == pytest.approx([300, 200, 600, 450], abs=2)
    tab.drag((900, 650), (50, 50))
    expect(page.get_by_role("heading", name="2 marks")).to_be_visible()
    tab.choose("Sepia")
    assert [mark["pigment"] for mark in tab.marks()] == ["sepia"] * 2
    page.keyboard.press("Control+c")
    page.keyboard.press("Control+v")
    assert [mark["author"] for mark in tab.marks()] == ["agent", "agent", "human", "human"]
    tab.choose("Log")
    expect(page.get_by_role("list", name="Who did what").get_by_role("listitem")).to_have_count(5)


def test_layers_are_added_renamed_reordered_thinned_hidden_and_deleted(tab):
    page = tab.page
    tab.choose("Sheet")
    tab.choose("Add a layer")
    name = page.get_by_role("textbox", name="Name of Layer 4")
    name.fill("<b>Sky</b>")
    tab.do("manage_layers", action="change", layer="bg", name="Earth")
    name.press("Enter")
    tab.choose("Lower <b>Sky</b>")
    page.get_by_role("slider", name="Opacity of <b>Sky</b>").fill("0.5")
    tab.choose("Show Detail")
    tab.choose("Delete Body")
    layers = tab.do("read_painting")["sheet"]["layers"]
    assert [(each["name"], each["opacity"], each["visible"]) for each in layers] == [
        ("Earth", 1, True),
        ("<b>Sky</b>", 0.5, True),
        ("Detail", 1, False),
    ]


def test_the_agents_marks_arrive_one_by_one_after_it_has_had_its_reply(visit):
    tab = visit()
    rows, veil = list(range(100, 700, 100)), tab.page.locator("#veil")

    def painted(canvas):
        return canvas.evaluate(
            "(c, rows) => rows.filter((y) => c.getContext('2d').getImageData(500, y, 1, 1).data[0] < 200)",
            rows,
        )

    tab.stop_clock()
    tab.do("paint", strokes=[{"path": f"M 100 {y} H 900"} for y in rows])
    assert painted(tab.page.locator("#sheet")) == rows
    arrived = []
    while veil.is_visible():
        arrived.append(painted(veil))
        tab.page.clock.run_for(100)
    assert [each for each, _ in groupby(arrived)] == [rows[:count] for count in range(len(rows) + 1)]
    expect(tab.page.locator("#cursor")).to_have_text("Agent")
    box = tab.page.locator("#cursor").bounding_box()
    assert (box["x"], box["y"]) == pytest.approx(tab.on_screen(900, 600), abs=3)

    tab.do("paint", strokes=[BLOCK] * 8)
    expect(veil).to_be_visible()
    tab.press((50, 50))
    expect(veil).to_be_hidden()


def test_a_first_visit_offers_a_hint_and_an_example_to_replay_and_take_apart(tab):
    page, hint = tab.page, tab.page.get_by_text("Drag to paint.")
    expect(hint).to_be_visible()
    tab.choose("Examples")
    expect(page.locator("#example-list img")).to_have_count(len(list((ROOT / "examples").glob("*.sable"))))
    tab.choose("Last Boat Home")
    expect(hint).to_be_hidden()
    whole = tab.finished_pixels()

    tab.choose("Replay")
    page.get_by_role("slider", name="Marks shown").fill("1")
    expect(page.get_by_role("group", name="Replay")).to_contain_text(re.compile(r"1 / \d+ The agent: "))
    eventually(lambda: tab.pixels().min() > 90)
    assert tab.do("probe", points=[[450, 540]])["points"][0]["lightness"] < 45
    tab.choose("Close")
    eventually(lambda: np.array_equal(tab.pixels(), whole))
    tab.select(450, 540)
    expect(page.get_by_role("heading", name="by the agent")).to_be_visible()


def test_a_whole_duet_by_mouse_and_by_tools(native, tmp_path):
    tab, page = native, native.page
    tab.choose("Duet")
    tab.choose("Begin Blossom and a bird")
    expect(page.locator(".guide")).to_have_count(6)
    assert tab.marks() == []

    def agent_paints(part, path):
        brief = tab.do("duet_take_part", part=part)
        tab.do("paint", strokes=[{"path": path(brief), "pigment": "permanent-rose"}])
        tab.do("duet_finish_part", part=part)

    # Both go for one part in a single task, and the click is first.
    lost = page.evaluate("""() => {
      document.querySelector("[aria-label='Take Branch']").click();
      return sable.call("duet_take_part", { part: "Branch" });
    }""")
    assert "already been taken by the person" in lost["content"][0]["text"]
    expect(page.get_by_role("status")).to_contain_text("crooked bough")
    tab.drag((20, 600), (400, 520), (800, 420))
    agent_paints("Air", lambda brief: brief["guide"])
    tab.choose("Finish")
    for part, places in [("Twigs", [(400, 520), (450, 300)]), ("Falling petals", [(600, 600)])]:
        tab.choose(f"Take {part}")
        expect(page.get_by_role("status")).to_contain_text(part)
        tab.drag(*places)
        tab.choose("Duet")
        tab.choose(f"Finish {part}")
    agent_paints("Blossom", lambda brief: brief["leans_on"][1]["marks"][0]["path"])
    agent_paints("Bird", lambda brief: "M {2} {1}".format(*brief["leans_on"][0]["marks"][0]["box"]))

    assert tab.marks(ids=["m1"])[0]["pigment"] == "sepia"
    expect(page.get_by_text("Every part is finished.")).to_be_visible()
    expect(page.locator(".guide")).to_have_count(0)
    saved = Studio.open(tab.save("Save", tmp_path))
    parts = saved.call("duet_status")["structuredContent"]["duet"]["parts"]
    authors = [[saved.session.painting.marks[key].painter for key in part["ids"]] for part in parts]
    assert authors == [[part["holder"]] for part in parts]
    assert [part["holder"] for part in parts] == ["agent", "human", "human", "agent", "agent", "human"]
    assert tab.marks(ids=parts[3]["ids"])[0]["box"] == pytest.approx([400, 300, 450, 520], abs=2)
