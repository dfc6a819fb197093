"""The person's gestures become commands, and the panels say what there is to see."""

import numpy as np
import pytest

from sable.document.mark import Stroke
from sable.document.reading import read
from sable.document.refusal import Refusal
from sable.studio.commands import COMMANDS
from sable.tools.schema import input_schema
from sable.view.desk import Desk
from sable.view.panels import view

BLOCK = {"path": "M 300 200 H 700 V 500 H 300 Z", "fill": True}
BAR = {"path": "M 200 350 H 800", "layer": "Detail"}


@pytest.fixture
def now():
    return [0.0]


@pytest.fixture
def desk(now):
    return Desk(lambda: now[0])


def agent(desk, command, **arguments):
    desk.easel.do(read(arguments, COMMANDS[command]), "agent")


def marks(desk):
    return list(desk.easel.painting.marks.values())


def pixels(desk):
    canvas = desk.easel.canvas()
    while canvas.work():
        pass
    return canvas.pixels(canvas.window)


def begin_stroke(desk):
    desk.touch("mouse", 1)
    desk.draw([(100, 100, 0.5), (400, 120, 0.5)], done=False)


def control(desk, label):
    [found] = (each for each in view(desk)["inHand"]["controls"] if each["label"] == label)
    return found


def use(desk, control, value, done=True):
    desk.change(control["command"], control["given"] | {control["field"]: value}, done)


def test_a_stroke_keeps_its_look_when_the_agent_paints_and_when_it_lands(desk):
    begin_stroke(desk)
    under_the_hand = pixels(desk)[:170]
    assert under_the_hand[110, 250, 0] < 200
    agent(desk, "paint", strokes=[BAR])
    desk.change("sheet", {"title": "With the other hand"})
    assert np.array_equal(pixels(desk)[:170], under_the_hand)
    desk.draw([], done=True)
    assert np.array_equal(pixels(desk)[:170], under_the_hand)
    assert [mark.author for mark in marks(desk)] == ["agent", "human"]


def test_a_stroke_survives_the_deletion_of_its_layer(desk):
    use(desk, control(desk, "Layer"), "bg")
    begin_stroke(desk)
    agent(desk, "layers", action="delete", layer="bg")
    desk.draw([], done=True)
    assert marks(desk)[0].layer == control(desk, "Layer")["value"] == "mid"


def test_a_click_in_the_margin_leaves_no_mark(desk):
    desk.touch("mouse", 1)
    desk.draw([(-15, 300, 0.5)], done=True)
    assert not desk.unsaved


def test_another_brush_comes_at_its_own_size_and_a_refused_pigment_changes_nothing(desk):
    use(desk, control(desk, "Size"), "90")
    assert control(desk, "Size")["value"] == 90
    use(desk, control(desk, "Brush"), "liner")
    assert control(desk, "Size")["value"] == desk.easel.medium.brushes["liner"]
    with pytest.raises(Refusal, match=r'^pigment is "mud"'):
        use(desk, control(desk, "Mix"), "mud")
    assert desk.brush.pigment == "ultramarine"


def test_clicks_go_down_through_the_marks_and_a_drag_keeps_the_one_reached(desk):
    agent(desk, "paint", strokes=[BAR, BLOCK])
    reached = []
    for x, y in [(500, 250), (500, 350), (500, 350), (500, 350), (50, 50), (500, 350), (500, 350)]:
        desk.click(x, y, 1)
        reached.append(desk.selected[0].id if desk.selected else None)
    assert reached == ["m2", "m1", "m2", "m1", None, "m1", "m2"]
    desk.grab(500, 350, 1)
    assert [mark.id for mark in desk.selected] == ["m2"]


def test_a_draft_shows_in_the_panel_and_is_refused_if_the_agent_takes_its_mark_away(desk):
    agent(desk, "paint", strokes=[BLOCK])
    desk.take_up("select")
    desk.step(1)
    water = control(desk, "Water")
    use(desk, water, 0.9, done=False)
    assert (control(desk, "Water")["reading"], marks(desk)[0].water) == ("90%", 0.55)
    agent(desk, "remove", ids=["m1"])
    assert view(desk)["outline"] == ""
    with pytest.raises(Refusal, match="no longer on the sheet"):
        use(desk, water, 0.9)
    assert not desk.easel.mid_gesture


@pytest.mark.parametrize("tool", ["stroke", "select"])
def test_every_value_that_a_control_offers_is_accepted_and_then_shown(desk, tool):
    agent(desk, "paint", strokes=[BAR])
    desk.take_up(tool)
    desk.step(1)

    def controls():
        shown = view(desk)
        return shown["inHand"]["controls"] + shown["sheet"]

    for i, each in enumerate(controls()):
        options = [option["value"] for option in each.get("options", [])]
        others = {"slider": [each.get("min"), each.get("max")], "toggle": [True, False], "text": ["sepia"]}
        for value in options or others[each["kind"]]:
            use(desk, each, value)
            assert controls()[i]["value"] == value


def test_a_slider_has_the_range_and_words_that_the_agent_is_given(desk):
    told = input_schema(Stroke, desk.easel.medium)["properties"]["water"]
    slider = control(desk, "Water")
    assert [slider[key] for key in ("min", "max", "hint")] == [
        told[key] for key in ("minimum", "maximum", "description")
    ]


def test_the_wet_sign_counts_down_and_a_hidden_layer_is_pointed_out(desk, now):
    agent(desk, "paint", strokes=[BLOCK])
    seconds = int(view(desk)["wet"]["timeLeft"].removesuffix(" s"))
    now[0] += 10
    assert view(desk)["wet"]["timeLeft"] == f"{seconds - 10} s"
    now[0] += seconds
    assert (view(desk)["wet"]["label"], view(desk)["wet"]["dry"]["enabled"]) == ("Dry", False)
    agent(desk, "layers", action="change", layer="Body", visible=False)
    assert "its layer is hidden" in view(desk)["inHand"]["remark"]


def test_opening_waits_for_leave_to_discard_and_the_paint_is_as_wet_as_it_was_saved(desk, now):
    agent(desk, "paint", strokes=[BLOCK])
    wet, text = view(desk)["wet"], desk.save()["text"]
    desk.undo()
    assert desk.unsaved
    assert not desk.open(text, discard=False)
    assert marks(desk) == []
    now[0] += 1000
    assert desk.open(text, discard=True)
    assert (view(desk)["wet"], desk.unsaved) == (wet, False)
