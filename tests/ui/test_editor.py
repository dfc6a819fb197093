"""The person's brush and controls become commands, and the panels say what there is to see."""

import numpy as np
import pytest
from msgspec import inspect

from sable.commands import COMMANDS
from sable.document.mark import Stroke
from sable.document.parsing import type_info, unwrap
from sable.document.refusal import Refusal
from sable.tools.schema import input_schema
from sable.ui.sheen import sheen
from tests.ui.person import BAR, BLOCK

LINE = (100, 100), (400, 120)


def test_a_stroke_keeps_its_look_when_the_agent_paints_and_when_it_lands(me):
    me.stroke(*LINE, done=False)
    under_the_hand = me.pixels()[:170]
    assert under_the_hand[110, 250, 0] < 200
    me.agent("paint", strokes=[BAR])
    me.set("Title", "With the other hand")
    assert np.array_equal(me.pixels()[:170], under_the_hand)
    me.do("draw", samples=[], done=True)
    assert np.array_equal(me.pixels()[:170], under_the_hand)
    assert [mark.painter for mark in me.marks] == ["agent", "human"]


def test_a_stroke_survives_the_deletion_of_its_layer_and_of_its_limit(me):
    me.agent("paint", strokes=[BLOCK | {"layer": "bg"}])
    me.set("Layer", "bg")
    me.set("Around", "m1")
    me.stroke(*LINE, done=False)
    me.agent("layers", action="delete", layer="bg")
    me.do("draw", samples=[], done=True)
    assert me.marks[0].layer == me.control("Layer")["value"] == "mid"


def test_a_click_in_the_margin_leaves_no_mark(me):
    me.stroke((-15, 300))
    assert not me.editor.unsaved


def test_another_brush_comes_at_its_own_size_and_a_refused_pigment_changes_nothing(me):
    me.set("Size", "90")
    assert me.control("Size")["value"] == 90
    me.set("Brush", "liner")
    assert me.control("Size")["value"] == me.session.medium.brushes["liner"]
    with pytest.raises(Refusal, match=r'^pigment is "mud"'):
        me.set("As text", "mud")
    assert me.editor.brush.pigment == "ultramarine"


def test_the_well_takes_a_part_from_each_pan_and_gives_it_up_again(me):
    for label in ("Mix", "Sepia", "Sepia", "Aureolin", "1 French Ultramarine"):
        me.press(label)
    assert me.editor.brush.pigment == "sepia:2, aureolin:1"
    me.press("Mix")
    me.press("Indigo")
    assert me.editor.brush.pigment == "indigo"


def test_a_pen_tilts_the_brush_only_when_it_is_laid_low(me):
    for lean in (40, 72):
        me.stroke((100, 100, 0, lean), (400, 120, 0, lean), pointer="pen")
    upright, low = me.marks
    assert (upright.gesture, low.gesture.tilt, low.gesture.pressure) == (None, (0.9, 0.9), ())


def test_a_draft_shows_in_the_panel_and_is_refused_if_the_agent_takes_its_mark_away(me):
    me.agent("paint", strokes=[BLOCK])
    me.do("take_up", tool="select")
    me.press("Next")
    water = me.control("Water")
    me.use(water, 0.9, done=False)
    assert (me.control("Water")["reading"], me.marks[0].water) == ("90%", 0.55)
    me.agent("remove", ids=["m1"])
    assert me.view()["overlay"]["outline"] == ""
    with pytest.raises(Refusal, match="no longer on the sheet"):
        me.use(water, 0.9)
    assert not me.session.drafts


TYPED = {"As text": "indigo", "Within": "m1", "Around": "m1", "Seed": 7, "Path": "M 9 9 L 80 80"}
TYPED |= dict.fromkeys(("Press", "Speed", "Tilt", "Roll"), "0.2, 1.0")


def values_for(control):
    if control["kind"] == "text":
        return [TYPED.get(control["label"], f"{control['label']}!")]
    others = {"slider": [control.get("min"), control.get("max")], "toggle": [False, True]}
    return others.get(control["kind"]) or [option["value"] for option in reversed(control["options"])]


def try_every_field(me):
    """Each control that has a value, those that others bring out included."""

    def key(control):
        return control["command"], control["field"], control["kind"], control["given"].get("layer")

    tried = set()
    while fresh := [
        each for each in me.controls() if "field" in each and each["enabled"] and key(each) not in tried
    ]:
        tried.add(key(control := fresh[0]))
        for value in values_for(control):
            me.use(control, value)
            [after] = (each for each in me.controls() if "field" in each and key(each) == key(control))
            assert after["value"] == (value % 360 if after.get("max") == 360 else value), control["label"]
        if control["field"] == "fill":
            me.use(control, False)


def fields_of(kind, place=""):
    info = unwrap(kind)[0]
    info = unwrap(info.item_type)[0] if isinstance(info, inspect.VarTupleType) else info
    if not isinstance(info, inspect.StructType):
        return {place}
    return {name for each in info.fields for name in fields_of(each.type, f"{place}.{each.name}")}


def fields_set(value, place):
    if isinstance(value, tuple):
        return {name for each in value for name in fields_set(each, place)}
    if not hasattr(value, "given"):
        return {place}
    return {name for field, each in value.given().items() for name in fields_set(each, f"{place}.{field}")}


def test_every_field_of_every_command_can_be_set_by_hand_and_is_then_shown(me, monkeypatch):
    me.agent("paint", strokes=[BLOCK, BAR])
    sent, do, names = set(), me.session.do, {kind: name for name, kind in COMMANDS.items()}

    def noted(command, author):
        defaults = {each.name: each.default for each in type_info(type(command)).fields}
        for field, value in command.given().items():
            sent.update(
                fields_set(value, f"{names[type(command)]}.{field}") if value != defaults[field] else ()
            )
        return do(command, author)

    monkeypatch.setattr(me.session, "do", noted)
    try_every_field(me)
    me.set("Size", 30)
    me.set("Into", "sepia")
    me.stroke(*LINE)
    me.do("take_up", tool="select")
    me.press("Previous")
    me.set("Press", "")
    me.press("Drop in a colour")
    try_every_field(me)
    me.set("Use it to", "mask")
    me.set("Peeled off", True)
    me.drag((80, 80), (120, 120), handle="corner 2")
    for label in (
        "Turn left",
        "Flip over",
        "Duplicate",
        "Delete",
        "Wait 10 s",
        "Add a layer",
        "Lower Layer 4",
        "Show Layer 4",
    ):
        me.press(label)
    me.do("take_up", tool="stroke")
    me.stroke(*LINE)
    for label in ("Keep this brush", "Rinse Brush 1", "Sepia"):
        me.press(label)
    me.stroke(*LINE)
    me.press("Put away Brush 1")
    me.press("Dry now")
    me.agent("remove", ids=[mark.id for mark in me.marks])
    me.set("Medium", "oil")
    me.stroke(*LINE)
    monkeypatch.setitem(TYPED, "Within", me.marks[0].id)
    monkeypatch.setitem(TYPED, "Around", me.marks[0].id)
    try_every_field(me)
    me.set("Handling", "glaze")
    me.stroke(*LINE)
    me.do("take_up", tool="select")
    me.press("Previous")
    try_every_field(me)

    declared = {field for name, kind in COMMANDS.items() for field in fields_of(type_info(kind), name)}
    # A drop has a place on the sheet, so it is given to a mark that is there and not to the brush.
    assert declared - sent == {field for field in declared if field.startswith("paint.strokes.charge.")}


def test_a_slider_has_the_range_and_words_that_the_agent_is_given(me):
    told, slider = input_schema(Stroke, me.session.medium)["properties"]["water"], me.control("Water")
    assert [slider[key] for key in ("min", "max", "hint")] == [
        told[key] for key in ("minimum", "maximum", "description")
    ]


def test_the_wet_sign_counts_down_and_a_hidden_layer_is_pointed_out(me, now):
    me.agent("paint", strokes=[BLOCK])
    seconds = int(me.view()["bar"]["wet"]["timeLeft"].removesuffix(" s"))
    now[0] += 10
    assert me.view()["bar"]["wet"]["timeLeft"] == f"{seconds - 10} s"
    now[0] += seconds
    assert (me.view()["bar"]["wet"]["label"], me.control("Dry now")["enabled"]) == ("Dry", False)
    me.press("Show Body")
    assert any("its layer is hidden" in each["heading"] for each in me.view()["banners"])


def test_the_sheen_lies_on_wet_paint_and_fades_as_it_dries(me, now):
    me.agent("paint", strokes=[BLOCK | {"water": 0.8}])
    strengths = []
    for _ in range(4):
        alpha = sheen(me.editor.cache.canvas(), me.session.painting)[..., 3]
        assert not alpha[:, :70].any()
        strengths.append(alpha[55:120, 80:170].mean())
        now[0] += 26
    assert strengths == sorted(set(strengths), reverse=True)
    assert sheen(me.editor.cache.canvas(), me.session.painting) is None


def test_the_log_says_who_did_what_along_the_branch_that_is_on_the_easel(me):
    me.agent("paint", strokes=[BLOCK | {"note": "sky"}, BAR])
    me.stroke(*LINE)
    me.do("undo")
    me.agent("revise", ids=["sky"], water=0.2)
    me.press("Sepia")
    me.stroke(*LINE)
    assert [f"{entry['who']} {entry['what']}" for entry in me.view()["log"]["entries"]] == [
        "You painted a stroke of sepia",
        "The agent changed the water of “sky”",
        "The agent painted 2 marks: sky",
    ]


def test_opening_waits_for_leave_to_discard_and_the_paint_is_as_wet_as_it_was_saved(me, now):
    me.agent("paint", strokes=[BLOCK])
    wet, text = me.view()["bar"]["wet"], me.do("do", what="save")["text"]
    me.do("undo", step=1)
    assert me.editor.unsaved
    assert not me.open(text=text, discard=False)
    assert me.marks == []
    now[0] += 1000
    assert me.open(text=text, discard=True)
    assert (me.view()["bar"]["wet"], me.editor.unsaved) == (wet, False)
    assert me.open(text=None, discard=False)
    assert me.marks == []


def test_the_eraser_takes_a_stain_back_to_paper_and_leaves_the_brush_as_it_was(me):
    me.agent("paint", strokes=[BLOCK | {"pigment": "phthalo-blue"}])
    brush = me.editor.brush
    me.do("take_up", tool="erase")
    me.stroke((350, 350), (650, 350))
    assert me.pixels()[345:355, 355:645].min() > 220
    me.do("take_up", tool="stroke")
    assert me.editor.brush == brush


def test_a_limit_on_the_brush_is_outlined_and_announced_until_it_is_stopped(me):
    me.agent("paint", strokes=[BLOCK])
    me.set("Within", "m1")
    [banner] = me.view()["banners"]
    assert me.view()["overlay"]["outline"].startswith("M300.0 200.0")
    me.use(banner["buttons"][0])
    assert (me.view()["banners"], me.editor.brush.within) == ([], ())
