"""The Log's words and length, and who a replay says made a mark."""

import pytest

from sable.session.history import History
from sable.session.session import Session
from sable.storage import links
from tests.ui.person import BAR, BLOCK


@pytest.mark.parametrize(
    ("command", "arguments", "words"),
    [
        ("sheet", {"held": True}, "kept the paint from drying"),
        (
            "sheet",
            {"show_pencil": False, "shape": "square"},
            "hid the pencil and changed the shape of the sheet",
        ),
        ("transform", {"ids": ["m1"], "dx": 5}, "moved “bar”"),
        ("transform", {"ids": ["m1"], "rotate": 5}, "turned “bar”"),
        (
            "revise",
            {"ids": ["m1"], "soft_toward": 5, "layer": "bg"},
            "changed the layer and soft side of “bar”",
        ),
        ("layers", {"action": "add", "position": 0}, "added a layer"),
        ("layers", {"action": "change", "layer": "bg", "visible": False}, "hid a layer"),
        ("layers", {"action": "change", "layer": "bg", "position": 2}, "changed the place of a layer"),
        ("layers", {"action": "delete", "layer": "top"}, "removed “bar” with its layer"),
        ("wait", {"seconds": 9}, "waited 9 s"),
    ],
)
def test_a_step_is_told_in_a_persons_words(me, command, arguments, words):
    me.agent("paint", strokes=[BAR | {"note": "bar"}])
    me.agent(command, **arguments)
    assert me.view()["log"]["entries"][0]["what"] == words


def test_a_long_log_offers_its_earlier_steps(me):
    for _ in range(130):
        me.agent("wait", seconds=1)
    first = me.view()["log"]
    me.use(first["more"])
    log = me.view()["log"]
    assert (len(first["entries"]), log["entries"][-1]["number"], log["more"]) == (100, 1, None)


def caption(me):
    me.do("do", what="play_replay")
    me.do("scrub", to=1)
    return me.view()["dock"]["replay"]["caption"]


def test_a_replay_credits_whoever_changed_a_mark_and_never_takes_a_stranger_for_the_person(me):
    me.stroke((100, 100), (300, 100))
    me.agent("revise", ids=["m1"], path="M 9 9 H 500")
    assert caption(me) == "You, changed by the agent: stroke"
    me.editor.put_up(Session(History(links.from_link(me.do("do", what="link")))), discard=True)
    assert caption(me) == "An earlier painter, changed by the agent: stroke"


def test_a_finished_replay_gives_way_to_new_paint(me):
    me.agent("paint", strokes=[BAR])
    caption(me)
    assert not me.ui.advance_replay()
    me.agent("paint", strokes=[BLOCK])
    assert me.ui.advance_replay()
    assert list(me.ui.shown()[1].marks) == ["m1", "m2"]


def test_each_painter_at_the_pointer_has_their_own_brush(me):
    me.press("Sepia")
    me.do("hand_over", to="agent")
    me.press("Viridian")
    me.stroke((100, 100))
    me.do("hand_over", to="human")
    me.stroke((200, 100))
    assert [(mark.painter, mark.pigment) for mark in me.marks] == [("agent", "viridian"), ("human", "sepia")]
