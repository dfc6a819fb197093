"""`sable mcp --headless`, through the official client."""

import base64
import io

import pytest
from mcp import MCPError
from PIL import Image

from sable import Studio
from sable.api.file_studio import FileStudio
from sable.hosts.mcp.server import DATA
from sable.tools.descriptors import TOOLS
from sable.tools.receipts import Delivery
from tests.mcp_client import connected
from tests.test_cli import sable
from tests.test_reference import photo

STROKE = {"path": "M 100 100 Q 300 40 500 120", "pigment": "indigo"}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_client_gets_every_tool_at_once_and_paints_into_a_file(tmp_path, mode):
    with connected(tmp_path, "--headless", file := tmp_path / "p.sable", mode=mode) as agent:
        tools = agent.tools()
        assert list(tools) == list(TOOLS)
        assert tools["squint"].annotations.read_only_hint
        assert tools["read_painting"].meta["untrustedContentHint"]
        assert {tool.annotations.open_world_hint for tool in tools.values()} == {False}
        harmless = {name for name, tool in tools.items() if tool.annotations.destructive_hint is False}
        assert tools.keys() - harmless == {"set_reference", "manage_versions"}

        result = agent.call("paint", strokes=[STROKE | {"water": "0.4"}])
        words, image = result.content
        assert words.text.startswith("Painted m1.")
        assert result.structured_content is None
        picture = Image.open(io.BytesIO(base64.b64decode(image.data)))
        assert (picture.get_format_mimetype(), image.mime_type) == ("image/jpeg",) * 2
        assert picture.size == (1000, 700)
        assert Studio.open(file).session.painting.marks["m1"].painter == "agent"
        assert agent.tools() == tools
        with pytest.raises(MCPError, match='Did you mean "squint"'):
            agent.call("squnt")

        refusal = agent.call("paint", strokes=[STROKE | {"water": 70}])
        assert refusal.is_error
        assert "strokes[0].water is 70" in refusal.content[0].text

        calls = [agent.start("paint", strokes=[STROKE] * count) for count in (40, 1, 9, 1)]
        assert [call.result().meta[DATA]["ids"][0] for call in calls] == ["m2", "m42", "m43", "m52"]


def test_changes_made_to_the_file_meanwhile_are_kept(tmp_path):
    photo().save(tmp_path / "photo.png")
    with connected(tmp_path, "--headless", file := tmp_path / "p.sable") as agent:
        agent.call("paint", strokes=[STROKE])
        assert sable("call", file, "select_strokes", '{"ids": ["m1"]}')[0] == 0
        assert sable("reference", file, tmp_path / "photo.png")[0] == 0
        assert agent.call("revise_selection", pigment="sepia").meta[DATA]["ids"] == ["m1"]
        assert agent.call("look_at_canvas", view="compare").meta[DATA]["misses"]
        file.write_text("{}")
        assert "not a Sable painting" in agent.call("paint", strokes=[STROKE]).content[0].text
    assert file.read_text() == "{}"
    code, error = sable("mcp", "--headless", file)
    assert (code, error.count("\n")) == (1, 1)


def test_a_call_that_was_saved_but_never_answered_is_not_done_twice_by_the_next_process(tmp_path):
    file, lost = tmp_path / "p.sable", Delivery(client="<b>Tester</b>", key="lost")
    FileStudio(file).call("paint", {"strokes": [STROKE]}, lost)
    with connected(tmp_path, "--headless", file) as agent:
        assert "Your paint call that was cut off had painted m1" in agent.text("squint")
        assert "not done twice" in agent.text("paint", strokes=[STROKE])
        assert agent.data("paint", strokes=[STROKE])["ids"] == ["m2"]
    with connected(tmp_path, "--headless", file) as agent:
        assert agent.data("paint", strokes=[STROKE])["ids"] == ["m3"]
