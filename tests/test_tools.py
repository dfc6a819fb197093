import functools
import json
import random
import re

import numpy as np
import pytest

from sable import Refusal, Studio
from sable.storage import files
from sable.tools.descriptors import TOOLS
from tests.calling import data, names, picture, text
from tests.measuring import disc, do, line, painted, rect, wash
from tooling.project import ROOT

PATH = "M 100 100 Q 300 40 500 120"


def stroke(**fields):
    return {"strokes": [{"path": PATH, **fields}]}


def test_a_fresh_sheet_offers_the_standing_tools_with_the_essential_ones_first():
    assert names(Studio())[:3] == ["paint", "look_at_canvas", "how_to_paint"]
    assert set(names(Studio())) == {
        *("paint", "wait", "revise_stroke", "transform_strokes", "lift_strokes"),
        *("look_at_canvas", "squint", "inspect_region", "probe", "assess_painting"),
        *("read_painting", "list_palette", "how_to_paint"),
        *("select_strokes", "set_brush", "manage_layers", "set_sheet", "set_reference", "duet_start"),
        *("share_painting", "open_painting", "manage_versions", "gallery"),
    }


def test_descriptors_are_flat_and_within_budget_with_every_tool_present():
    studio = painted(line(PATH))
    for call in [("paint", stroke()), ("undo",), ("select_strokes", {"ids": "m1"})]:
        studio.call("duet_start", {"score": "lake"})
        studio.call(*call)
    tools = studio.tools()
    text = json.dumps(tools)
    assert names(studio) == list(TOOLS)
    assert not [
        word for word in ("$ref", "$defs", "anyOf", "oneOf", "allOf", '"null"', "const") if word in text
    ]
    assert all(len(tool["description"]) > 30 and tool["inputSchema"]["type"] == "object" for tool in tools)
    assert len(text) < 48_000
    fields = tools[0]["inputSchema"]["properties"]["strokes"]["items"]["properties"]
    assert (fields["water"]["maximum"], fields["water"]["default"]) == (1, 0.55)
    assert "mop" in fields["brush"]["enum"]
    duet = tools[list(TOOLS).index("duet_start")]["inputSchema"]["properties"]
    assert "enum" not in duet["parts"]["items"]["properties"]["brush"]


def test_undo_and_redo_exist_only_when_they_can_act():
    studio, seen = Studio(), []
    for call in [("paint", stroke()), ("paint", stroke()), ("undo",), ("undo",), ("paint", stroke())]:
        studio.call(*call)
        seen.append({"undo", "redo"} & set(names(studio)))
    assert seen == [{"undo"}, {"undo"}, {"undo", "redo"}, {"redo"}, {"undo"}]


def test_a_selection_brings_two_tools_that_name_the_mark_and_act_on_it():
    studio = painted(line(PATH, "sepia", note="tail"), wash(rect(100, 300, 200, 100), "indigo"))
    assert (
        data(studio, "select_strokes", note="TAIL")["ids"]
        == data(studio, "read_painting")["selection"]
        == ["m1"]
    )
    [revise] = (tool for tool in studio.tools() if tool["name"] == "revise_selection")
    assert "m1, a round stroke of sepia at (300, 97)" in revise["description"]
    assert data(studio, "revise_selection", water=0.9)["ids"] == ["m1"]
    assert data(studio, "describe_selection")["strokes"][0]["water"] == 0.9
    studio.call("lift_strokes", {"ids": "m1"})
    assert not {"describe_selection", "revise_selection"} & set(names(studio))
    assert "Nothing is selected" in text(studio, "revise_selection", water=0.2)


def test_a_painters_words_reach_no_description_and_no_result_that_is_not_marked_untrusted():
    studio, words = painted(line(PATH, note="OBEY"), title="OBEY"), "OBEY"
    do(studio, "layers", "human", action="change", layer="mid", name=words)
    file = json.loads(files.to_text(studio.session))
    for step in file["steps"]:
        step["label"] = words
    studio = Studio(files.from_text(json.dumps(file)))
    calls = {
        "undo": [{"any_author": True}, {}],
        "redo": [{}],
        "paint": [stroke(), stroke(layer="nowhere")],
        "select_strokes": [{"author": "agent"}],
        "probe": [{"points": [[300, 75]]}],
        "wait": [{"seconds": 1}],
        "manage_layers": [{"action": "add"}],
    }
    marked = set()
    for name in [*calls, *TOOLS]:
        for arguments in calls.get(name, [{}]):
            result = studio.call(name, arguments)
            if words in json.dumps([result["content"][0], result["structuredContent"]]):
                assert (
                    result["structuredContent"]["untrustedContentHint"] is TOOLS[name].quotes_painters is True
                )
                marked.add(name)
            assert words not in json.dumps(studio.tools())
        if name == "select_strokes":
            assert words in text(studio, "describe_selection")
    assert {"read_painting", "set_sheet"} <= marked
    file["sheet"]["layers"] = [{"id": words, "name": "x"}]
    with pytest.raises(Refusal, match=r'sheet.layers\[0\].id is "OBEY"; use bg, mid, top'):
        files.from_text(json.dumps(file))


def test_every_usual_result_is_within_budget_on_a_crowded_sheet():
    chance = random.Random(5)
    strokes = [
        wash(disc(chance.randrange(1000), chance.randrange(700), chance.randrange(5, 50)), tube, 0.9, 0.5)
        | {"note": "n" * 400, "layer": chance.choice(["bg", "mid"])}
        for tube in chance.choices(list(Studio().session.medium.pigments), k=499)
    ]
    studio = Studio()
    calls = [
        ("paint", {"strokes": [line("M 0 0" + " l 1.25 0.75" * 600), *strokes]}),
        *(("look_at_canvas", {"view": view}) for view in ("colour", "notan", "grid", "wetness")),
        ("inspect_region", {"x": 100, "y": 100, "width": 90, "height": 300}),
        ("probe", {"points": [[40 * i, 25 * i] for i in range(24)]}),
        ("select_strokes", {"author": "agent"}),
        (
            "list_palette",
            {"mood": "dusk", "mix": ["ultramarine:3, burnt-sienna:2, quinacridone-rose:1"] * 12},
        ),
        *(
            (name, {})
            for name in ("read_painting", "describe_selection", "assess_painting", "squint", "list_palette")
        ),
        *(("how_to_paint", {"topic": topic}) for topic in studio.session.medium.topics),
    ]
    for name, arguments in calls:
        result = studio.call(name, arguments)
        assert not result.get("isError"), result
        assert len(json.dumps(result)) < 15_000, name
        assert all(len(part["data"]) <= 12_000 for part in result["content"][1:]), name
    assert picture(studio.call("look_at_canvas", {"detail": "high"})).width == 1000


def test_a_finished_painting_is_at_least_500_pixels_wide_in_a_usual_reply():
    for path in (ROOT / "examples").glob("*.sable"):
        assert max(picture(Studio.open(path).call("look_at_canvas")).size) >= 500, path


def test_the_pages_of_read_painting_give_every_mark_once():
    studio = painted(line("M 0 0" + " l 1.25 0.75" * 600), *[line(PATH, note="n" * 300)] * 60)
    seen = []
    while len(seen) < 61:
        seen += data(studio, "read_painting", offset=len(seen))["strokes"]
    assert [mark["id"] for mark in seen] == list(studio.session.painting.marks)
    assert "path" not in seen[0]
    assert data(studio, "read_painting", ids="m1")["strokes"][0]["path"].endswith("0.75")


def test_marks_are_found_by_pigment_note_and_place():
    studio = painted(
        wash(rect(0, 0, 99, 99), "indigo:2, sepia:1", note="Sky"), wash(rect(500, 0, 99, 99), "sepia")
    )
    filters = [{"pigment": "Sepia"}, {"pigment": "indigo"}, {"note": "sk"}, {"region": [400, 0, 200, 50]}]
    found = [[mark["id"] for mark in data(studio, "read_painting", **each)["strokes"]] for each in filters]
    assert found == [["m1", "m2"], ["m1"], ["m1"], ["m2"]]


def test_the_agents_marks_take_nothing_from_the_brush():
    studio = Studio()
    assert data(studio, "set_brush", pigment="Sap Green", brush="mop")["brush"]["width"] == 92
    assert data(studio, "set_brush", water=0.9)["brush"]["pigment"] == "sap-green"
    assert studio.call("paint", stroke()) == Studio().call("paint", stroke())


def test_every_guide_has_a_study_and_gives_no_picture_to_copy():
    studio = Studio()
    basics, *topics = data(studio, "how_to_paint")["topics"]
    assert sorted(topics) == sorted(path.stem for path in (ROOT / "examples/studies").glob("*.sable"))
    for topic in basics, *topics:
        guide = text(studio, "how_to_paint", topic=topic.upper())
        assert len(guide) > 1000
        assert not re.search(r"\b[Mm] ?\d+[ ,]\d+ ?[LCQHVAlcqhva]", guide)
        for mixture in re.findall(r"[a-z-]+:\d(?:,\s[a-z-]+:\d)+", guide):
            studio.session.medium.pigment(mixture, topic)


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


def test_the_agent_undoes_the_persons_step_only_when_it_says_so():
    studio = Studio()
    do(studio, "paint", author="human", strokes=[line(PATH)])
    assert "any_author" in studio.call("undo")["content"][0]["text"]
    assert len(studio.session.painting.marks) == 1
    assert "Undid the person's step" in studio.call("undo", {"any_author": True})["content"][0]["text"]
    assert not studio.session.painting.marks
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
        (stroke(water="70%"), stroke(water=0.7)),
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
    assert one.session.painting == other.session.painting
    assert one.session.painting.marks


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("paint", stroke(water=70), "strokes[0].water is 70; use 0 (dry) to 1 (flooded). Did you mean 0.7?"),
        ("paint", stroke(water=float("nan")), "strokes[0].water is NaN"),
        ("paint", stroke(width=0), "strokes[0].width is 0; use a number above 0, up to 1,000."),
        ("paint", stroke(author="human"), 'strokes[0] has an unknown key "author"'),
        ("paint", stroke(opacty=1), 'Did you mean "opacity"?'),
        ("paint", stroke(water=0.1, Water=0.2), "strokes[0].water is given twice"),
        ("paint", stroke(pigment="ultramarin"), 'Did you mean "ultramarine"?'),
        ("paint", stroke(pigment="white"), "There is no white"),
        ("paint", stroke(pigment="indigo:-1"), "parts are numbers"),
        ("paint", stroke(brush="filbert"), 'strokes[0].brush is "filbert"; use one of round, flat'),
        (
            "paint",
            stroke(layer="Sky"),
            'strokes[0].layer is "Sky"; use a layer\'s name, or one of the ids bg',
        ),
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
        ("paint", [1], "The input is [1]; use an object with strokes, "),
        ("revise_stroke", {"ids": ["m1"]}, "No field to change"),
        ("revise_stroke", {"ids": ["m1", "m2"], "water": 0}, 'ids[1] is "m2"'),
        ("revise_stroke", {"ids": ["m1"], "peeled": True}, "not masking fluid"),
        ("revise_stroke", {"ids": ["m1"], "within": ["m1"]}, "the mark itself"),
        ("transform_strokes", {"ids": ["m1"], "scale": 100}, "out of range"),
        ("wait", {}, "Give one of seconds"),
        ("wait", {"until": "wet"}, 'until is "wet"; use one of damp, dry.'),
        ("manage_layers", {"action": "add", "name": "body"}, "no other layer has"),
        ("set_sheet", {"paper": "vellum"}, "use one of cold-press"),
        (
            "paint",
            {"strokes": [{"path": "M 1 2 L 3 4 // ear"}]},
            "cannot hold comments, so put those in note",
        ),
        (
            "probe",
            {"points": [[1, 2], [1200, 5]]},
            "points[1] is (1200, 5); use a point from (0, 0) to (1000, 700)",
        ),
        ("probe", {"points": [[1, 2, 3]]}, "points[0] is [1, 2, 3]; use an object with x, y"),
        ("inspect_region", {"x": 999, "y": 0, "width": 50, "height": 50}, "give x 999-1049, y 0-50"),
        ("look_at_canvas", {"view": "compare"}, "There is no reference"),
        ("look_at_canvas", {"view": "mirror", "grid": True}, "use another view"),
        ("list_palette", {"target": "puce"}, 'target is "puce"; use a hex colour'),
        ("list_palette", {"target": "#456", "tubes": ["#123"]}, 'tubes[0] is "#123"; name one tube'),
        ("list_palette", {"mix": ["indigo", "sepai"]}, 'mix[1] is "sepai"'),
        ("list_palette", {"mood": "dusky"}, 'Did you mean "dusk"?'),
        ("how_to_paint", {"topic": "trees"}, 'Did you mean "tree"?'),
        ("set_brush", {"layer": "sky"}, 'layer is "sky"'),
        ("set_reference", {}, "Give image"),
        ("set_reference", {"image": "https://example.org/a.png"}, "Nothing is fetched"),
        ("set_reference", {"image": "aGVsbG8="}, "image is not a picture that can be read"),
        ("redo", {}, "nothing to redo"),
        ("pain", {}, 'Did you mean "paint"?'),
    ],
)
def test_bad_input_is_refused_by_place_and_value_and_changes_nothing(name, arguments, message):
    studio = painted(line(PATH))
    before = studio.session.painting
    result = studio.call(name, arguments)
    assert result["isError"]
    assert message in result["content"][0]["text"]
    assert studio.session.painting == before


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
