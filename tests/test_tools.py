import base64
import functools
import io
import json

import numpy as np
import pytest
from PIL import Image

from sable import Refusal, Studio
from tests.measuring import do, line, painted, rect, wash

PATH = "M 100 100 Q 300 40 500 120"


def picture(result):
    _, image = result["content"]
    return Image.open(io.BytesIO(base64.b64decode(image["data"])))


def stroke(**fields):
    return {"strokes": [{"path": PATH, **fields}]}


def test_descriptors_are_flat_and_within_budget():
    tools = Studio().tools()
    text = json.dumps(tools)
    assert {tool["name"] for tool in tools} >= {
        "paint",
        "wait",
        "look_at_canvas",
        "squint",
        "read_painting",
        "revise_stroke",
        "lift_strokes",
        "undo",
        "redo",
    }
    assert not [word for word in ("$ref", "$defs", "anyOf", "oneOf", "allOf", '"null"') if word in text]
    assert all(len(tool["description"]) > 30 and tool["inputSchema"]["type"] == "object" for tool in tools)
    assert len(text) < 48_000
    fields = tools[0]["inputSchema"]["properties"]["strokes"]["items"]["properties"]
    assert (fields["water"]["maximum"], fields["water"]["default"]) == (1, 0.55)
    assert "mop" in fields["brush"]["enum"]


def test_paint_answers_with_ids_wetness_and_a_picture_of_bounded_size():
    result = Studio().call(
        "paint", {"strokes": [wash(rect(0, 0, 500, 700), "ultramarine", 0.8, 0.6), line(PATH)]}
    )
    assert result["structuredContent"]["ids"] == ["m1", "m2"]
    assert result["content"][0]["text"] == "Painted m1, m2. Still wet: m1, m2 on layer mid, for up to 99 s."
    assert len(result["content"][1]["data"]) <= 12_000
    seen = np.array(picture(result).convert("L").resize((10, 7)))
    assert seen[4, 2] < 170 < 230 < seen[4, 8]


def test_a_mark_that_does_not_show_says_why():
    studio = painted(show_pencil=False)
    do(studio, "layers", action="change", layer="top", visible=False)
    result = studio.call("paint", {"strokes": [line(PATH, brush="pencil"), line(PATH, layer="top")]})
    assert result["structuredContent"]["remarks"] == [
        "m1: does not show, because pencil is hidden.",
        "m2: does not show, because its layer is hidden.",
    ]


def test_a_large_batch_gets_a_summary():
    text = Studio().call("paint", {"strokes": [{"path": f"M {i} 9"} for i in range(40)]})["content"][0][
        "text"
    ]
    assert "40 marks (m1 to m40)" in text
    assert len(text) < 300


def test_read_painting_filters_and_pages_and_its_marks_can_be_painted_again():
    studio = painted(*[line(PATH, note=f"n{i}", grade={"fade": 0.5}) for i in range(5)])
    do(studio, "paint", author="human", strokes=[line(PATH, layer="top")])
    page = studio.call("read_painting", {"author": "agent", "offset": 1, "limit": 2})
    assert page["structuredContent"]["total"] == 5
    assert [mark["note"] for mark in page["structuredContent"]["strokes"]] == ["n1", "n2"]
    assert "offset: 3" in page["content"][0]["text"]
    (theirs,) = studio.call("read_painting", {"layer": "detail"})["structuredContent"]["strokes"]
    assert (theirs["id"], theirs["author"], theirs["brush"]) == ("m6", "human", "round")
    again = {
        key: value for key, value in theirs.items() if key not in ("id", "author", "time", "box", "wet_s")
    }
    assert studio.call("paint", {"strokes": [again]})["structuredContent"]["ids"] == ["m7"]


def test_squint_finds_the_tones_and_the_weight():
    result = painted(wash(rect(600, 0, 400, 350), "lamp-black", 0.3, 1)).call("squint")
    data = result["structuredContent"]
    assert (data["tones"]["dark"], data["tones"]["paper"]) == pytest.approx((0.2, 0.8), abs=0.03)
    assert (data["weight"]["x"], data["weight"]["y"]) == pytest.approx((800, 175), abs=20)
    assert Studio().call("squint")["structuredContent"]["weight"] is None


def test_the_views_show_value_and_the_mirror_image():
    studio = painted(wash(rect(0, 0, 300, 700), "cadmium-red"))
    colour, value, mirror = (
        np.array(picture(studio.call("look_at_canvas", {"view": view})).resize((10, 7)), int)
        for view in ("Color", "value", "mirror")
    )
    assert np.ptp(colour[3, 1]) > 60
    assert np.ptp(value[3, 1]) < 4
    assert abs(mirror[:, ::-1] - colour).max() < 8


def test_the_agent_undoes_the_persons_step_only_when_it_says_so():
    studio = Studio()
    do(studio, "paint", author="human", strokes=[line(PATH)])
    assert "any_author" in studio.call("undo")["content"][0]["text"]
    assert len(studio.easel.painting.marks) == 1
    assert "Undid the person's step" in studio.call("undo", {"any_author": True})["content"][0]["text"]
    assert not studio.easel.painting.marks
    assert "Redid" in studio.call("redo")["content"][0]["text"]


@pytest.mark.parametrize(
    ("messy", "clean"),
    [
        (stroke(water=" 0.3", fill="true", seed="7"), stroke(water=0.3, fill=True, seed=7)),
        (stroke(water=None, grade=None), stroke()),
        (
            stroke(pigment="Payne's Gray", brush="Flat", layer="DETAIL"),
            stroke(pigment="paynes-grey", brush="flat", layer="top"),
        ),
        (
            stroke(pigment="French Ultramarine : 3,Burnt Sienna"),
            stroke(pigment="ultramarine:3, burnt-sienna:1"),
        ),
        (stroke(pigment="#A3F"), stroke(pigment="#aa33ff")),
        (stroke(softToward=90, Water=0.2), stroke(soft_toward=90, water=0.2)),
        ({"strokes": json.dumps(stroke()["strokes"])}, stroke()),
        ("\ufeff" + json.dumps(stroke()), stroke()),
        ({"strokes": {"path": PATH}}, stroke()),
    ],
)
def test_input_as_models_send_it_paints_the_same_mark(messy, clean):
    one, other = Studio(), Studio()
    assert one.call("paint", messy) == other.call("paint", clean)
    assert one.easel.painting == other.easel.painting
    assert one.easel.painting.marks


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("paint", stroke(water=70), "strokes[0].water is 70; use 0 (dry) to 1 (flooded)."),
        ("paint", stroke(water=float("nan")), "strokes[0].water is NaN"),
        ("paint", stroke(width=0), "strokes[0].width is 0; use a number above 0, up to 1,000."),
        ("paint", stroke(author="human"), 'strokes[0] has an unknown key "author"'),
        ("paint", stroke(opacty=1), 'Did you mean "opacity"?'),
        ("paint", stroke(water=0.1, Water=0.2), "strokes[0].water is given twice"),
        ("paint", stroke(pigment="ultramarin"), 'Did you mean "ultramarine"?'),
        ("paint", stroke(pigment="white"), "There is no white"),
        ("paint", stroke(pigment="indigo:-1"), "parts are numbers"),
        ("paint", stroke(brush="filbert"), 'strokes[0].brush is "filbert"; use one of round, flat'),
        ("paint", stroke(layer="Sky"), 'strokes[0].layer is "Sky"; this sheet\'s layers are "Ground"'),
        ("paint", stroke(charge=[{"pigment": "x", "x": 1, "y": 1}]), 'strokes[0].charge[0].pigment is "x"'),
        ("paint", stroke(charge=[{"pigment": "sepia", "x": 1}]), "strokes[0].charge[0].y is missing"),
        ("paint", stroke(within=["m9"]), 'strokes[0].within[0] is "m9", which is no mark\'s id'),
        ("paint", stroke(around=[-4]), "only 1 mark came before it"),
        ("paint", stroke(lift=True, mask=True), "strokes[0].lift and strokes[0].mask"),
        ("paint", stroke(note="\ud800"), "strokes[0].note holds half of a surrogate pair"),
        ("paint", {"strokes": [{"path": "M 1 2 L x"}]}, "strokes[0].path fails at offset 8"),
        (
            "paint",
            {"strokes": [{"path": PATH}] * 501},
            "strokes has 501 items; use a list of 1 to 500 items.",
        ),
        ("paint", {"strokes": "[{"}, "strokes is not JSON"),
        ("paint", {"strokes": "[" * 20_000}, "strokes is nested too deeply; use at most 32 levels"),
        ("paint", stroke(water=functools.reduce(lambda inner, _: [inner], range(5000), [])), "water is [[[["),
        ("paint", {}, "strokes is missing"),
        ("paint", [1], "The input is [1]; use an object with strokes."),
        ("revise_stroke", {"ids": ["m1"]}, "No field to change"),
        ("revise_stroke", {"ids": ["m1", "m2"], "water": 0}, 'ids[1] is "m2"'),
        ("revise_stroke", {"ids": ["m1"], "peeled": True}, "not masking fluid"),
        ("revise_stroke", {"ids": ["m1"], "within": ["m1"]}, "the mark itself"),
        ("transform_strokes", {"ids": ["m1"], "scale": 100}, "out of range"),
        ("wait", {}, "Give one of seconds"),
        ("wait", {"until": "wet"}, 'until is "wet"; use one of damp, dry.'),
        ("manage_layers", {"action": "add", "name": "body"}, "no other layer has"),
        ("set_sheet", {"paper": "vellum"}, "use one of cold-press"),
        ("redo", {}, "nothing to redo"),
        ("pain", {}, 'Did you mean "paint"?'),
    ],
)
def test_bad_input_is_refused_by_place_and_value_and_changes_nothing(name, arguments, message):
    studio = painted(line(PATH))
    before = studio.easel.painting
    result = studio.call(name, arguments)
    assert result["isError"]
    assert message in result["content"][0]["text"]
    assert studio.easel.painting == before


@pytest.mark.parametrize(
    ("scale", "shape"), [(0.25, (175, 250, 3)), (1.2, (840, 1200, 3)), (4, (2800, 4000, 3))]
)
def test_pixels_come_at_any_scale(scale, shape):
    pixels = painted(wash(rect(500, 350, 500, 350), "indigo", 0.3, 1)).pixels(scale)
    assert (pixels.shape, pixels.dtype) == (shape, np.uint8)
    assert (pixels.mean(axis=2) < 128).mean() == pytest.approx(0.25, abs=0.01)


def test_a_scale_out_of_range_is_refused():
    with pytest.raises(Refusal, match=r"scale is 40; use a number from 0\.05 to 8"):
        Studio().pixels(40)
