"""What Claude Code, Codex and Gemini CLI hand their model, once set up with the page's own Connect lines."""

import base64
import io
import json
import os
import re
import shlex
import subprocess
import sysconfig

import pytest
from PIL import Image

from sable import Studio
from sable.tools.descriptors import TOOLS
from sable.tools.mark_fields import SUMMARIES
from tests.clients.mock_model import anthropic, google, mock_model, openai
from tests.waiting import TIMEOUT_S
from tooling.clients import FOLDER
from tooling.project import ROOT

STROKE = {"path": "M 100 100 Q 300 40 500 120"}
SCRIPT = [
    ("paint", {"strokes": [STROKE | {"layer": "", "within": []}]}, "Painted m1."),
    ("look_at_canvas", {"view": "wetness"}, "Blue is wet"),
    ("how_to_paint", {}, "Stains (phthalo"),
    ("select_strokes", {"ids": ["m1"]}, "Selected"),
    ("revise_selection", {"pigment": "sepia"}, "Revised m1."),
    ("undo", {}, "changed the pigment of m1"),
    ("undo", {}, "Undid your step, which painted m1"),
    ("set_sheet", {"medium": "oil"}, "plough furrows"),
    ("paint", {"strokes": [STROKE | {"brush": "filbert"}]}, "Painted m2."),
    ("duet_start", {"score": "lake"}, "Evening on the lake"),
    ("duet_take_part", {"part": "Hills"}, "Hills"),
]
"""Each call, and words that its reply must bring to the model."""


def claude(_home, url):
    env = {
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_KEY": "none",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    }
    return ["claude", "-p", "Paint.", "--allowedTools", "mcp__sable"], env


def codex(_home, url):
    settings = {
        "model": "mock",
        "model_provider": "mock",
        "model_providers.mock.name": "mock",
        "model_providers.mock.base_url": url,
        "features.plugins": False,
        "mcp_servers.sable.required": True,  # A person would not type before it had started.
    }
    options = [word for key, value in settings.items() for word in ("-c", f"{key}={json.dumps(value)}")]
    return ["codex", "exec", "--skip-git-repo-check", *options, "Paint."], {}


def gemini(home, url):
    settings = json.loads((file := home / ".gemini/settings.json").read_text())
    settings["security"] = {"auth": {"selectedType": "gemini-api-key"}, "folderTrust": {"enabled": False}}
    file.write_text(json.dumps(settings))
    env = {"GEMINI_API_KEY": "none", "GOOGLE_GEMINI_BASE_URL": url}
    return ["gemini", "--yolo", "--model", "gemini-2.5-pro", "--prompt", "Paint."], env


def inside(value):
    """Every value that is nested in some JSON."""
    yield value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from inside(each)


def conversation(request):
    return next(request[key] for key in ("messages", "input", "contents") if key in request)


@pytest.mark.parametrize(("client", "dialect"), [(claude, anthropic), (codex, openai), (gemini, google)])
def test_the_model_gets_every_tool_and_field_and_each_replys_words_and_picture(tmp_path, client, dialect):
    (work := tmp_path / "work").mkdir()
    path = [FOLDER / "node_modules/.bin", sysconfig.get_path("scripts"), os.environ["PATH"]]

    def run(command, **env):
        env |= {"HOME": str(tmp_path), "PATH": os.pathsep.join(map(str, path))}
        subprocess.run(command, env=env, cwd=work, stdin=subprocess.DEVNULL, check=True, timeout=TIMEOUT_S)

    page = re.sub(r"</?span[^>]*>", "", (ROOT / "web/index.html").read_text("utf-8"))
    line = re.search(f"<pre>({client.__name__} [^<]*)", page)[1]
    run([*shlex.split(line), "--headless", file := work / "p.sable"])
    # Claude Code's model is given only the names of a server's tools, until it asks for them.
    wanted = {"query": "select:" + ",".join(f"mcp__sable__{name}" for name in TOOLS)}
    asking = [("ToolSearch", wanted)] if client is claude else []
    with mock_model(dialect, asking + SCRIPT) as (url, requests):
        command, env = client(tmp_path, url)
        run(command, **env)
    del requests[: len(asking)]

    named = (
        each for each in inside(requests[0]["tools"]) if isinstance(each, dict) and "description" in each
    )
    offered = {re.sub(r"^mcp_+sable_+", "", str(each.get("name"))): each for each in named}
    assert offered.keys() >= TOOLS.keys()
    for name, lacks in ("paint", {"board", "peeled"}), ("revise_stroke", {"wait", "tool"}):
        told = "\n".join(each for each in inside(offered[name]) if isinstance(each, str))
        assert {field for field, summary in SUMMARIES.items() if summary not in told} == lacks
    assert "higher layer" in offered["paint"]["description"], "the description was cut short"

    assert len(requests) == len(SCRIPT) + 1
    for (_, _, words), before, after in zip(SCRIPT, requests, requests[1:], strict=False):
        assert json.dumps(conversation(after)).count(words) > json.dumps(conversation(before)).count(words)
    [picture] = re.findall(r"[A-Za-z0-9+/=]{2000,}", json.dumps(conversation(requests[1])))
    assert Image.open(io.BytesIO(base64.b64decode(picture))).size == (1000, 700)
    assert Studio.open(file).session.painting.marks["m2"].brush == "filbert"
