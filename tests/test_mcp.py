"""`sable mcp --headless`, through the official client."""

import base64
import io

import pytest
from PIL import Image

from sable import Studio
from tests.calling import names
from tests.mcp_client import connected
from tests.test_cli import sable
from tests.test_reference import photo

STROKE = {"path": "M 100 100 Q 300 40 500 120", "pigment": "indigo"}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_client_paints_into_a_file_sees_images_and_hears_of_new_tools(tmp_path, mode):
    with connected(tmp_path, "--headless", file := tmp_path / "p.sable", mode=mode) as agent:
        assert list(tools := agent.tools()) == names(Studio())
        assert tools["squint"].annotations.read_only_hint
        assert tools["read_painting"].meta["untrustedContentHint"]

        result = agent.call("paint", strokes=[STROKE | {"water": "0.4"}])
        words, image = result.content
        assert words.text.startswith("Painted m1.")
        assert Image.open(io.BytesIO(base64.b64decode(image.data))).get_format_mimetype() == image.mime_type
        assert Studio.open(file).session.painting.marks["m1"].painter == "agent"
        agent.await_notice()
        assert "undo" in agent.tools()

        refusal = agent.call("paint", strokes=[STROKE | {"water": 70}])
        assert refusal.is_error
        assert "strokes[0].water is 70" in refusal.content[0].text

        calls = [agent.start("paint", strokes=[STROKE] * count) for count in (40, 1, 9, 1)]
        assert [call.result().structured_content["ids"][0] for call in calls] == ["m2", "m42", "m43", "m52"]


def test_changes_made_to_the_file_meanwhile_are_kept(tmp_path):
    photo().save(tmp_path / "photo.png")
    with connected(tmp_path, "--headless", file := tmp_path / "p.sable") as agent:
        agent.call("paint", strokes=[STROKE])
        assert sable("call", file, "select_strokes", '{"ids": ["m1"]}')[0] == 0
        assert sable("reference", file, tmp_path / "photo.png")[0] == 0
        assert agent.call("revise_selection", pigment="sepia").structured_content["ids"] == ["m1"]
        assert agent.call("look_at_canvas", view="compare").structured_content["misses"]
        file.write_text("{}")
        assert "not a Sable painting" in agent.call("paint", strokes=[STROKE]).content[0].text
    assert file.read_text() == "{}"
    code, error = sable("mcp", "--headless", file)
    assert (code, error.count("\n")) == (1, 1)
