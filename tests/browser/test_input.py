"""Input that breaks other drawing apps, sent through Chromium's own input pipeline."""

import itertools
import time

import numpy as np
import pytest
from playwright.sync_api import expect

PLACES = [(100 + 50 * i, 200 + 10 * (i % 3)) for i in range(9)]
PALM = {"radiusX": 60, "radiusY": 45}


class Devices:
    def __init__(self, tab):
        self.tab, self._cdp = tab, tab.page.context.new_cdp_session(tab.page)
        self._times = itertools.count(time.time(), 0.02)

    def send(self, method, event):
        """Events are stamped 20 ms apart, however long each takes to send."""
        self._cdp.send(method, event | {"timestamp": next(self._times)})

    def point(self, kind, place, pointer="pen", **more):
        x, y = self.tab.on_screen(*place)
        event = {"type": f"mouse{kind}", "x": x, "y": y, "button": "left", "buttons": int(kind != "Released")}
        self.send("Input.dispatchMouseEvent", event | {"pointerType": pointer} | more)

    def stroke(self, pointer, force, **more):
        for i, kind in enumerate(["Pressed", *["Moved"] * 8, "Released"]):
            self.point(kind, PLACES[min(i, 8)], pointer, force=force(min(i, 8)), **more)

    def touch(self, kind, *places, **more):
        points = [
            dict(zip("xy", self.tab.on_screen(*at), strict=True), id=i, **more) for i, at in enumerate(places)
        ]
        self.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


@pytest.fixture
def tab(new_page, visit):
    return visit(new_page(has_touch=True))


@pytest.fixture
def devices(tab):
    return Devices(tab)


def as_painted(mark):
    return {key: mark.get(key) for key in ("path", "gesture", "pressure", "opacity", "width")}


def test_only_a_pen_that_measures_shapes_a_stroke(tab, devices):
    for pointer, force in [("mouse", 0), ("mouse", 0.5), ("mouse", 1), ("pen", 0)]:
        devices.stroke(pointer, lambda _, force=force: force)
    devices.stroke("pen", lambda i: 0.1 + 0.1 * i, tiltX=60, tiltY=60)
    *plain, pen = tab.marks()
    assert [as_painted(mark) for mark in plain] == [as_painted(plain[0]) | {"gesture": None}] * 4
    tab.wait_for_paint(*PLACES[4])
    assert pen["gesture"]["pressure"] == pytest.approx(np.linspace(0.1, 0.9, 9), abs=0.03)
    assert pen["gesture"]["tilt"] == pytest.approx([0.76] * 9, abs=0.02)


def test_a_tap_is_a_dab_and_a_cancelled_touch_leaves_nothing_and_does_not_resume(tab, devices):
    devices.touch("Start", (200, 500))
    devices.touch("Move", (600, 500))
    tab.wait_for_paint(400, 500)
    devices.touch("Cancel")
    tab.wait_for_paint(400, 500, there=False)
    tab.page.evaluate("""() => {
      const more = { pointerId: 2, pointerType: "touch", buttons: 1, clientX: 500, clientY: 500 };
      for (const type of ["pointermove", "pointerup"]) stage.dispatchEvent(new PointerEvent(type, more));
    }""")
    assert tab.marks() == []
    devices.touch("Start", (300, 300))
    devices.touch("End")
    [dab] = tab.marks()
    assert dab["box"] == pytest.approx([300, 300, 300, 300], abs=2)
    tab.wait_for_paint(300, 300)


@pytest.mark.parametrize("size", [PALM, {}], ids=["broad", "as small as a finger"])
def test_a_palm_before_or_during_a_pen_stroke_leaves_no_mark(tab, devices, size):
    devices.touch("Start", (700, 500), **size)
    devices.touch("Move", (720, 520), **size)
    devices.point("Pressed", PLACES[0], force=0.5)
    devices.touch("End")
    devices.point("Moved", PLACES[4], force=0.5)
    devices.touch("Start", (700, 500), **size)
    devices.point("Moved", PLACES[8], force=0.5)
    devices.point("Released", PLACES[8])
    devices.touch("Move", (760, 560), **size)
    devices.touch("End")
    devices.touch("Start", (700, 500), **size)
    devices.touch("End")
    [stroke] = tab.marks()
    assert stroke["box"][::2] == pytest.approx([100, 500], abs=2)


def test_a_broad_palm_leaves_no_mark_even_with_no_pen_about(tab, devices):
    devices.touch("Start", (700, 500), **PALM)
    devices.touch("End")
    assert tab.marks() == []


def test_two_fingers_zoom_about_their_middle_and_leave_no_mark(tab, devices):
    before, middle = tab.page.locator("#sheet").bounding_box(), tab.on_screen(400, 350)
    spots = [tab.on_screen(x, 350) for x in (300, 350, 450, 500)]

    def fingers(kind, *which):
        points = [{"x": spots[i][0], "y": spots[i][1], "id": int(i > 1)} for i in which]
        devices.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    fingers("touchStart", 1)
    fingers("touchStart", 1, 2)
    fingers("touchMove", 0, 3)
    expect(tab.button("200%")).to_be_visible()
    fingers("touchEnd", 3)
    fingers("touchMove", 1)
    fingers("touchEnd")
    assert tab.page.locator("#sheet").bounding_box()["width"] == pytest.approx(2 * before["width"], abs=3)
    assert tab.on_screen(400, 350) == pytest.approx(middle, abs=3)
    assert tab.marks() == []


def test_the_trail_is_there_by_the_next_frame_and_the_paint_does_not_move_on_release(tab):
    tab.do("set_sheet", held=True)
    tab.page.evaluate("""() => stage.addEventListener("pointerdown", () => {
      window.trailAtOnce = document.querySelector("#trails polyline").points.length > 0;
    })""")
    tab.press((100, 300), (300, 150), (500, 420), (800, 250))
    assert tab.page.evaluate("trailAtOnce")
    tab.wait_for_paint(770, 267)
    under_the_hand = tab.finished_pixels()
    tab.page.mouse.up()
    assert np.array_equal(tab.finished_pixels(), under_the_hand)
    expect(tab.page.locator("#trails *")).to_have_count(0)
