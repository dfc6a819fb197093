"""The tools keep within what real clients and models accept. tests/clients/ tries the clients themselves."""

import json

import pytest

from sable import Studio
from sable.commands.marks import Revision, TimedStroke
from sable.tools.descriptors import TOOLS, descriptor
from sable.tools.mark_fields import SUMMARIES
from sable.tools.schema import all_media
from tests.calling import data, text
from tests.measuring import disc, painted, wash

CODEX_KEEPS = {
    "type",
    "description",
    "enum",
    "items",
    "properties",
    "required",
    "additionalProperties",
    "minItems",
}
CODEX_SCHEMA_BYTES, CLAUDE_DESCRIPTION = 5000, 2048
A_FIELD_BYTES = 100


def as_codex_measures(node):
    kept = {key: value for key, value in node.items() if key in CODEX_KEEPS}
    if "items" in kept:
        kept["items"] = as_codex_measures(kept["items"])
    if "properties" in kept:
        kept["properties"] = {name: as_codex_measures(each) for name, each in kept["properties"].items()}
    return kept


@pytest.mark.parametrize("medium", [None, *all_media()])
def test_no_client_strips_or_cuts_a_descriptor_even_with_several_more_fields(medium):
    for tool in TOOLS.values():
        listed = descriptor(tool, medium)
        size = len(json.dumps(as_codex_measures(listed["inputSchema"]), separators=(",", ":")))
        assert size + 3 * A_FIELD_BYTES <= CODEX_SCHEMA_BYTES, tool.name
        assert len(listed["description"]) <= CLAUDE_DESCRIPTION
        assert not any(word in json.dumps(listed) for word in ("exclusiveM", "anyOf", "$ref", "{selection}"))


@pytest.mark.parametrize("medium", ["watercolour", "oil"])
def test_every_field_of_a_mark_has_a_summary_and_is_explained_in_its_medium(medium):
    assert SUMMARIES.keys() == {*TimedStroke.__struct_fields__, *Revision.__struct_fields__} - {"clear"}
    studio = painted(medium="oil" if medium == "watercolour" else "watercolour")
    told = text(studio, "set_sheet", medium=medium), text(studio, "how_to_paint")
    fields = studio.tools()[0]["inputSchema"]["properties"]["strokes"]["items"]["properties"]
    for words in told:
        assert all(f"\n{name}:" in words or f"\n{name} (" in words for name in fields)
        assert ("filbert plough" in words) == (medium == "oil")


def test_blanks_that_a_model_sends_for_omitted_fields_are_omitted():
    studio = Studio()
    blanks = {"layer": "", "brush": "", "grade": "", "charge": [], "handling": "", "tool": "", "width": ""}
    data(studio, "paint", strokes=[wash(disc(300, 300, 90), note="pool") | blanks], detail="")
    assert (
        studio.session.painting.marks == painted(wash(disc(300, 300, 90), note="pool")).session.painting.marks
    )
    assert data(studio, "read_painting", ids=[], layer="", note="")["total"] == 1
    assert data(studio, "look_at_canvas", view="")["total"] == 1
    data(studio, "revise_stroke", ids=["pool"], opacity=0.2, path="", note="")
    assert studio.session.painting.marks["m1"].note == "pool"
    data(studio, "revise_stroke", ids=["pool"], note="")
    assert studio.session.painting.marks["m1"].note == ""
    assert "ids is []" in text(studio, "lift_strokes", ids=[])


def test_a_reply_or_refusal_says_only_what_changes_a_decision():
    studio = Studio()
    leaves = [wash(disc(100 + 90 * i, 300, 30), water=0.3, note="leaves") for i in range(9)]
    headline, fused, wet = text(studio, "paint", strokes=leaves).splitlines()
    assert (headline, fused) == ("Painted 9 marks (m1 to m9).", "0 of 9 marks fused with wet paint.")
    assert len(wet) < 45
    assert text(studio, "lift_strokes", ids=["leafs"]).endswith('m1 to m9. Did you mean "leaves"?')
    keys = text(studio, "paint", strokes=[{"path": "M 0 0", "wetness": 1}])
    assert "salt" in keys
    assert "handling" not in keys
