"""Time the person's changes, from the key or the click to the finished pixels."""

import cmath
import random
from collections.abc import Iterator
from statistics import median

from benchmarks.bench import Bench, Tab
from benchmarks.scenes import blob
from benchmarks.subjects import Subject, session_of
from benchmarks.table import Figure, Metric
from sable.geometry.path import flatten

_MARKS = 7
_MEDIUM = 200 * 140
"""The area of the largest box that counts as a medium mark's."""
_CROWD = 300


def figures(bench: Bench) -> Iterator[Figure]:
    for subject in bench.subjects:
        with bench.tab(subject) as tab:
            goal = 100 if "wet" in subject.variant else 30
            for verb, ms in edits(tab, _small_and_medium(subject)).items():
                yield Figure(Metric(f"{verb} a mark{subject.variant}", goal), subject.name, ms)
            if not subject.variant:
                for label, ms in _slow_operations(tab, subject):
                    yield Figure(Metric(label), subject.name, ms)
    crowd = _crowd()
    with bench.tab(crowd) as tab:
        label = f"one of {_CROWD} marks in a wet wash"
        for verb, ms in edits(tab, _small_and_medium(crowd)).items():
            yield Figure(Metric(f"{verb} {label}", 100), crowd.name, ms)
        for verb, ms in edits(tab, ["m1"]).items():
            yield Figure(Metric(f"{verb} the wash beneath them"), crowd.name, ms)


def _small_and_medium(subject: Subject) -> list[str]:
    """The ids of a few small and medium marks, spread through the painting's order."""
    boxes = {key: flatten(mark.path).box for key, mark in subject.session.painting.marks.items()}
    ids = [key for key, box in boxes.items() if box.width * box.height <= _MEDIUM]
    return [ids[len(ids) * i // _MARKS] for i in range(_MARKS)] if ids else list(boxes)[:1]


def edits(tab: Tab, ids: list[str]) -> dict[str, float]:
    page, times = tab.page, {verb: list[float]() for verb in ("Revise", "Move", "Undo a change to")}
    page.keyboard.press("v")
    for key in ids:
        tab.call("select_strokes", ids=[key])
        page.get_by_role("button", name="Select what is pointed at").click()
        tab.settle(100)
        water = page.locator("input[name=water]")
        was = float(water.input_value())
        water.fill(f"{round(was - 0.1 if was > 0.5 else was + 0.1, 2):g}")
        times["Revise"].append(tab.finished("change"))
        page.locator("#sheet").focus()
        tab.settle(100)
        page.keyboard.down("Shift")
        page.keyboard.down("ArrowRight")
        times["Move"].append(tab.finished("act"))
        page.keyboard.up("ArrowRight")
        page.keyboard.up("Shift")
        tab.settle(100)
        page.keyboard.press("Control+z")
        times["Undo a change to"].append(tab.finished("undo"))
    page.keyboard.press("Escape")
    tab.settle(100)
    return {verb: median(each) for verb, each in times.items()}


def _slow_operations(tab: Tab, subject: Subject) -> Iterator[tuple[str, float]]:
    page = tab.page
    for label, visible in (("Hide the top layer", False), ("Show it again", True)):
        yield label, tab.call("manage_layers", action="change", layer="top", visible=visible)
    tab.settle()

    page.keyboard.press("r")
    slider, steps = page.locator("#replay input[type=range]"), []
    slider.fill(str(middle := subject.size // 2))
    yield "Scrub a replay to its middle", tab.finished("scrub")
    for step in (1, 2, 3, 2, 1):
        slider.fill(str(middle + step * max(1, subject.size // 100)))
        steps.append(tab.finished("scrub"))
    yield "Scrub by a hundredth", median(steps)
    page.keyboard.press("Escape")
    tab.settle()

    for _ in range(6):
        page.keyboard.press("+")
    page.wait_for_function("!document.getElementById('lens').hidden")
    yield "Zoom to 8x, until sharp", page.evaluate("performance.now() - spy.latest('look').at")
    page.keyboard.press("0")
    tab.settle()

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Save a larger PNG").click()
    with page.expect_download():
        page.locator("[data-scale='4']").click()
    yield "Save a PNG at 4x", page.evaluate("performance.now() - spy.latest('export').at")


def _crowd() -> Subject:
    rng = random.Random(1)
    wash = {"path": "M 60 60 H 940 V 640 H 60 Z", "fill": True, "water": 0.9, "opacity": 0.15}
    drops = [
        {
            "path": blob(rng, 500 + 350j + cmath.rect(rng.uniform(0, 270), rng.uniform(0, 7)), 22, 14),
            "fill": True,
            "pigment": rng.choice(["indigo", "burnt-sienna", "sap-green"]),
            "water": 0.7,
            "opacity": 0.3,
        }
        for _ in range(_CROWD)
    ]
    return Subject("crowd", "", session_of([wash, *drops]))
