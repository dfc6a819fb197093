import numpy as np
import pytest

from sable import Refusal, Studio
from sable.geometry.path import flatten
from sable.media.wetness import wet_marks
from sable.session.session import Session
from sable.storage import files
from tests.measuring import disc, do, fresh_pixels, line, painted, rect, wash


@pytest.fixture
def studio():
    return painted(wash(rect(100, 100, 300, 200)), line("M 150 150 L 450 250", "sepia", layer="Detail"))


def seconds_left(studio):
    return [each.dry_in_s for each in wet_marks(studio.session.painting).values()]


def changed(studio, command, **arguments):
    return do(studio, command, **arguments).change.marks_left(studio.session.painting)


def proved(studio, command, **arguments):
    """Do a command; show that it undoes, redoes and survives a file; and give the painting that it made."""
    session = studio.session
    before, pixels_before = session.painting, studio.pixels()
    assert do(studio, command, **arguments)
    after, pixels_after = session.painting, studio.pixels()
    assert np.array_equal(pixels_after, fresh_pixels(studio))

    reopened = Studio(files.from_text(files.to_text(session)))
    assert np.array_equal(reopened.pixels(), pixels_after)
    for each in (studio, reopened):
        each.session.undo(arguments.get("author", "agent"))
        assert each.session.painting == before
        assert list(each.session.painting.marks) == list(before.marks)
        assert np.array_equal(each.pixels(), pixels_before)
        each.session.redo(arguments.get("author", "agent"))
        assert each.session.painting == after
    return after


def test_paint_records_who_and_when(studio):
    marks = proved(
        studio, "paint", author="human", strokes=[line("M 0 0 L 9 9"), line("M 5 5", wait=7)]
    ).marks
    assert [(mark.id, mark.painter) for mark in marks.values()][1:] == [
        ("m2", "agent"),
        ("m3", "human"),
        ("m4", "human"),
    ]
    assert marks["m4"].layer_time - marks["m3"].layer_time == 7.5
    assert len({mark.seed for mark in marks.values()}) == 4


@pytest.mark.parametrize(
    "change",
    [
        {"path": disc(300, 300, 80)},
        {"fill": False},
        {"brush": "flat"},
        {"pigment": "indigo"},
        {"water": 0.1},
        {"pressure": 0.2},
        {"opacity": 0.9},
        {"layer": "top"},
        {"seed": 5},
        {"note": "sky"},
        {"width": 9.0},
        {"soft_toward": 0.0},
        {"lift": True},
        {"around": ("m2",)},
    ],
    ids=lambda change: next(iter(change)),
)
def test_revise_changes_one_field_and_keeps_the_author(studio, change):
    mark = proved(studio, "revise", author="human", ids=["m1"], **change).marks["m1"]
    assert {name: getattr(mark, name) for name in change} == change
    assert mark.painter == "agent"


def test_revise_clears_a_field(studio):
    do(studio, "revise", ids=["m1"], grade={"fade": 1})
    assert proved(studio, "revise", ids=["m1"], clear=["grade"]).marks["m1"].grade is None


def test_a_mark_moved_to_another_layer_stays_as_wet_as_it_was(studio):
    do(studio, "paint", strokes=[line("M 5 5", layer="Ground", wait=900)])
    wet_s = wet_marks(studio.session.painting)[studio.session.painting.marks["m1"]]
    do(studio, "revise", ids=["m1"], layer="Ground")
    assert wet_marks(studio.session.painting)[studio.session.painting.marks["m1"]] == wet_s


def test_transform_scales_turns_and_moves_about_the_centre(studio):
    do(studio, "revise", ids=["m1"], charge=[{"pigment": "sepia", "x": 400, "y": 200}], soft_toward=0)
    mark = proved(studio, "transform", ids=["m1"], dx=100, dy=50, scale=0.5, rotate=90).marks["m1"]
    assert flatten(mark.path).bounds == (300, 175, 400, 325)
    assert (mark.charge[0].x, mark.charge[0].y, mark.soft_toward) == (350, 325, 90)
    assert proved(studio, "transform", ids=["m2"], scale=2).marks["m2"].width == 52


def test_remove_takes_marks_away(studio):
    assert list(proved(studio, "remove", ids=["m1"]).marks) == ["m2"]


def test_layers_are_added_changed_and_deleted_with_their_marks(studio):
    sheet = proved(studio, "layers", action="add", name="Glaze", position=1).sheet
    assert [layer.name for layer in sheet.layers] == ["Ground", "Glaze", "Body", "Detail"]
    proved(studio, "layers", action="change", layer="body", opacity=0.5)
    proved(studio, "layers", action="change", layer="Detail", visible=False)
    assert list(proved(studio, "layers", action="delete", layer="mid").marks) == ["m2"]
    assert np.array_equal(studio.pixels(), Studio().pixels())


def test_the_sheet_changes_paper_and_shape(studio):
    assert proved(studio, "sheet", paper="Hot Press", shape="portrait").sheet.paper == "hot-press"
    assert studio.pixels().shape == (1400, 1000, 3)


def test_waiting_dries_the_sheet_and_undo_wets_it_again(studio):
    proved(studio, "wait", until="damp")
    assert max(seconds_left(studio)) == pytest.approx(40, abs=0.1)
    proved(studio, "wait", until="dry")
    assert not wet_marks(studio.session.painting)
    assert do(studio, "wait", until="dry") is None


def test_a_batch_on_one_layer_does_not_dry_another(studio):
    before = wet_marks(studio.session.painting)
    do(studio, "paint", strokes=[line("M 5 5", layer="Ground", wait=500)])
    assert before.items() <= wet_marks(studio.session.painting).items()


def test_real_time_dries_paint_unless_the_clock_is_held():
    now = [1000.0]
    studio = Studio()
    studio.session = Session(clock=lambda: now[0])
    do(studio, "paint", strokes=[line("M 5 5", water=0.5)])
    now[0] += 30
    assert seconds_left(studio) == [39.5]
    do(studio, "sheet", held=True)
    now[0] += 300
    assert seconds_left(studio) == [39.5]


def test_paint_that_dried_in_real_time_stays_dry_through_undo_and_saving():
    now = [0.0]
    studio = Studio()
    studio.session = Session(clock=lambda: now[0])
    do(studio, "paint", strokes=[line("M 5 5")])
    now[0] += 300
    assert not wet_marks(files.from_text(files.to_text(studio.session)).painting)
    do(studio, "paint", strokes=[line("M 9 9")])
    studio.session.undo("agent")
    assert not wet_marks(studio.session.painting)


def test_a_batch_with_one_bad_mark_is_refused_whole(studio):
    before = studio.session.painting
    with pytest.raises(Refusal, match=r"strokes\[1\]\.path"):
        do(studio, "paint", strokes=[line("M 0 0 L 9 9"), line("M 0")])
    assert studio.session.painting == before
    assert len(studio.session.history.steps) == 1


def test_painting_after_an_undo_branches_and_reuses_no_id(studio):
    do(studio, "paint", strokes=[line("M 1 1")])
    studio.session.undo("agent")
    do(studio, "paint", strokes=[line("M 2 2")])
    history = studio.session.history
    assert list(history.painting.marks) == ["m1", "m2", "m4"]
    assert [(step.parent, step.change.marks.added[0].id) for step in history.steps[1:]] == [
        (0, "m3"),
        (0, "m4"),
    ]
    studio.session.undo("agent")
    assert history.steps[studio.session.redo("agent").step].change.marks.added[0].id == "m4"


def test_marks_are_found_under_a_point_top_first(studio):
    assert [mark.id for mark in studio.cache.marks_at(300 + 200j)] == ["m2", "m1"]
    assert not studio.cache.marks_at(450 + 110j)


def test_a_note_names_every_mark_that_has_it_but_an_id_comes_first():
    marks = [line(f"M {x} 9", note=note) for x, note in enumerate(["Petal", "petal ", "m1"])]
    studio = painted(*marks, line("M 0 0 h 9", within=["PETAL"], around=["m1"]))
    shadow = studio.session.painting.marks["m4"]
    assert (shadow.within, shadow.around) == (("m1", "m2"), ("m1",))
    assert [mark.id for mark in do(studio, "remove", ids=["petal", "m2"]).change.marks.removed] == [
        "m1",
        "m2",
    ]
    assert list(studio.session.painting.outlines) == ["m1", "m2"]


def test_a_copy_looks_like_its_marks_and_keeps_to_its_own_twins():
    apple, shadow = (
        wash(rect(100, 100, 150, 150), "aureolin"),
        wash(rect(180, 50, 200, 300), within=["m1"], wait=130),
    )
    studio = painted(apple, shadow)
    do(studio, "transform", "human", ids=["m1", "m2"], dx=500, copy=True)
    twin = studio.session.painting.marks["m4"]
    assert (twin.within, twin.painter) == (("m3",), "human")
    pixels = studio.pixels().astype(int)
    assert abs(pixels[110:240, 110:240] - pixels[110:240, 610:740]).mean(axis=(0, 1)).max() < 20
    assert pixels[300, 700].min() > 220


def test_a_flip_turns_a_marks_angles_with_it():
    studio = painted(wash("M 0 0 L 100 0 L 100 50 Z", soft_toward=30, grade={"angle": 90}))
    [mark] = changed(studio, "transform", ids=["m1"], flip="vertical", about=[0, 100])
    assert (mark.path, mark.soft_toward, mark.grade.angle) == ("M 0 200 L 100 200 L 100 150 Z", 330, 270)


def test_revising_part_of_a_nested_field_keeps_the_rest_unless_it_is_cleared_too():
    studio = painted(line("M 0 0 h 9", grade={"angle": 0, "pigment": "sepia"}), board={"slope": 0.8})
    [mark] = changed(studio, "revise", ids=["m1"], grade={"angle": 180}, board={"angle": 0})
    assert (mark.grade.pigment, mark.grade.angle, mark.board.slope) == ("sepia", 180, 0.8)
    [mark] = changed(studio, "revise", ids=["m1"], grade={"fade": 1}, clear=["grade"])
    assert (mark.grade.pigment, mark.grade.angle) == (None, 90)
    do(studio, "sheet", board={"angle": 10})
    assert studio.session.sheet.board.slope == 0.8


def test_a_turn_takes_an_oil_fills_direction_with_it():
    studio = painted(wash(rect(100, 100, 200, 100), "cobalt", angle=10), medium="oil")
    assert changed(studio, "transform", ids=["m1"], rotate=90)[0].angle == 100


def test_the_longest_path_can_be_moved_copied_and_shared():
    studio = painted(line("M 500.25 300.25" + "l1 1-1-1" * 4400, width=2))
    for copy in (False, True):
        do(studio, "transform", ids=["m1"], dx=1, copy=copy)
    for each in (Studio.from_link(studio.link()).session, files.from_text(files.to_text(studio.session))):
        assert [flatten(mark.path).bounds[0] for mark in each.painting.marks.values()] == [501.25, 502.25]
