"""Selecting marks, and dragging them and their handles."""

import pytest

from sable.document.refusal import Refusal
from sable.geometry.path import flatten
from tests.ui.person import BAR, BLOCK

DOT = {"path": "M 100 100"}


@pytest.fixture(autouse=True)
def _three_marks(me):
    me.agent("paint", strokes=[BAR, BLOCK, DOT])
    me.do("take_up", tool="select")


def bounds(me, index):
    return pytest.approx(flatten(me.marks[index].path).bounds, abs=0.5)


def test_clicks_go_down_through_the_marks_and_a_drag_keeps_the_one_reached(me):
    reached = []
    for x, y in [(500, 250), (500, 350), (500, 350), (500, 350), (50, 650), (500, 350), (500, 350)]:
        me.click(x, y)
        reached += me.selected or [None]
    assert reached == ["m2", "m1", "m2", "m1", None, "m1", "m2"]
    me.drag((500, 350), (510, 370))
    assert (me.selected, bounds(me, 1)) == (["m2"], (310, 220, 710, 520))


def test_a_mark_is_not_found_where_its_limits_keep_it_off(me):
    me.agent("paint", strokes=[{"path": "M 0 600 L 500 400", "width": 40, "within": ["m2"]}])
    me.click(100, 560)
    assert me.selected == []
    me.click(400, 440)
    assert me.selected == ["m4"]


def test_shift_adds_and_leaves_out_and_a_box_takes_what_is_wholly_inside(me):
    me.click(100, 100)
    me.click(500, 250, add=True)
    assert me.selected == ["m3", "m2"]
    me.click(100, 100, add=True)
    assert me.selected == ["m2"]
    me.drag((720, 520), (50, 50), done=False)
    assert me.view()["overlay"]["lines"].endswith("M50.0 50.0L720.0 50.0L720.0 520.0L50.0 520.0Z")
    me.do("drag", x=50, y=50, done=True)
    assert me.selected == ["m2", "m3"]
    me.drag((500, 300), (900, 400), add=True)
    assert len(me.session.history.steps) == 1


@pytest.mark.parametrize(
    ("handle", "start", "end", "expected"),
    [
        ("corner 2", (700, 500), (900, 650), (300, 200, 900, 650)),
        ("corner 0", (300, 200), (500, 350), (500, 350, 700, 500)),
        ("turn 0", (500, 170), (800, 350), (350, 150, 650, 550)),
    ],
)
def test_a_handle_scales_or_turns_live_and_in_one_step(me, handle, start, end, expected):
    me.click(500, 250)
    me.drag(start, (start[0] + 9, start[1]), handle=handle, done=False)
    me.do("drag", x=end[0], y=end[1], done=False)
    assert flatten(me.editor.selected[0].path).bounds == pytest.approx(expected, abs=0.5)
    assert len(me.session.history.steps) == 1
    me.do("drag", x=end[0], y=end[1], done=True)
    assert (len(me.session.history.steps), bounds(me, 1)) == (2, expected)


def test_a_point_takes_its_arms_along_and_an_arm_moves_alone(me):
    me.agent("revise", ids=["m3"], path="M 50 50 C 60 20 90 20 100 50 C 110 80 140 80 150 50")
    me.click(50, 50)
    me.press("Edit points")
    me.drag((100, 50), (100, 90), handle="point 1")
    me.drag((60, 20), (55, 10), handle="arm 0")
    assert me.marks[2].path == "M 50 50 C 55 10 90 60 100 90 C 110 120 140 80 150 50"
    me.click(500, 250)
    me.drag((300, 200), (250, 150), handle="point 0")
    assert me.marks[1].path == "M 250 150 L 700 200 L 700 500 L 300 500 Z"


def test_a_drop_of_colour_is_dragged_and_a_cancelled_drag_changes_nothing(me):
    me.click(500, 250)
    me.press("Drop in a colour")
    me.drag((500, 350), (400, 300), handle="charge 0")
    assert (me.marks[1].charge[0].x, me.marks[1].charge[0].y) == (400, 300)
    before = me.marks
    me.drag((500, 250), (100, 100), done=False)
    me.do("do", what="cancel")
    me.do("drag", x=0, y=0, done=True)
    assert me.marks == list(me.session.drafted.marks.values()) == before


def test_copies_are_the_persons_and_are_selected(me):
    me.do("select", what="all")
    me.press("Duplicate")
    assert me.selected == ["m4", "m5", "m6"]
    assert [mark.painter for mark in me.marks] == ["agent"] * 3 + ["human"] * 3


def test_a_limit_is_picked_by_a_click_for_a_mark_or_for_the_brush(me):
    me.click(250, 350)
    me.press("Pick within")
    with pytest.raises(Refusal, match="no other mark there"):
        me.click(250, 350)
    me.click(500, 350)
    assert (me.selected, me.marks[0].within) == (["m1"], ("m2",))
    me.do("take_up", tool="stroke")
    me.press("Pick around")
    me.click(100, 100)
    me.stroke((50, 100), (300, 100))
    assert me.marks[-1].around == ("m3",)


def test_a_pick_is_for_the_mark_that_was_selected_when_it_began(me):
    me.open(discard=True)
    me.agent("paint", strokes=[BLOCK, {"path": "M 50 50 H 200"}, {"path": "M 50 650 H 200"}])
    me.do("take_up", tool="select")
    me.click(100, 50)
    me.press("Pick within")
    me.session.select(("m3",), "agent")
    me.click(500, 250)
    assert [mark.within for mark in me.marks] == [(), ("m1",), ()]


def test_a_dragged_point_keeps_what_the_agent_did_meanwhile(me):
    me.open(discard=True)
    me.agent("paint", strokes=[{"path": "M 100 100 L 200 100"}])
    me.do("take_up", tool="select")
    me.click(150, 100)
    me.press("Edit points")
    me.drag((200, 100), (200, 150), handle="point 1", done=False)
    me.agent("transform", ids=["m1"], dx=300)
    me.do("drag", x=200, y=150, done=True)
    assert flatten(me.marks[0].path).bounds == (400, 100, 500, 150)


def test_no_option_is_lit_where_the_selected_marks_differ(me):
    me.open(discard=True)
    me.agent("paint", strokes=[BLOCK, BAR])
    me.do("take_up", tool="select")
    me.do("select", what="all")
    assert [me.control(label)["value"] for label in ("Layer", "Brush")] == ["", "round"]
    assert me.control("Size")["enabled"]
