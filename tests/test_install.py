"""Sable works when installed outside the checkout, from a wheel and from a git URL."""

import json
import os
import re
import subprocess
import sys
import venv
from urllib.request import urlopen

import numpy as np
import pytest
from PIL import Image

from tests.browser.tab import ACROSS, ON_THE_WAY, Tab
from tests.waiting import TIMEOUT_MS, TIMEOUT_S
from tooling.browser import launch_chromium
from tooling.environment import venv_program
from tooling.project import ROOT

STROKE = {"path": "M 100 100 Q 300 40 500 120", "pigment": "indigo"}


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def wheel(folder):
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    [built] = folder.glob("*.whl")
    return built


def git_url(folder):
    """A new repository of the working tree, so that edits are tested before they are committed."""
    git = ["git", f"--git-dir={folder / '.git'}", f"--work-tree={ROOT}"]
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    subprocess.run([*git, "add", "--all"], check=True, cwd=ROOT)
    subprocess.run([*git, *identity, "commit", "--quiet", "--message=Snapshot"], check=True, cwd=ROOT)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module", params=[wheel, git_url])
def sable(request, tmp_path_factory):
    """The `sable` command of a new environment."""
    requirement = request.param(tmp_path_factory.mktemp("source"))
    home = tmp_path_factory.mktemp("venv")
    venv.create(home, symlinks=os.name != "nt")
    pip("--python", venv_program(home, "python"), "install", "--no-compile", requirement)
    return venv_program(home, "sable")


@pytest.fixture
def served(sable, tmp_path):
    """The URL that the installed `sable serve` prints, with no Node to be found."""
    command = [sable, "serve", "--port", "0", "--no-open"]
    environment = {**os.environ, "PATH": str(sable.parent)}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())
            assert address, "sable serve printed no address"
            yield address.group()
        finally:
            server.terminate()


def fetch(url):
    with urlopen(url, timeout=TIMEOUT_S) as response:
        return response.read()


def test_sable_serve_serves_the_whole_site(served):
    for file in (ROOT / "web").rglob("*.*"):
        if file.suffix == ".ts":  # Types are for tsc alone.
            continue
        content = fetch(served + file.relative_to(ROOT / "web").as_posix())
        added = rb'  <link rel="modulepreload" href="[^"]+">\n  |\?v=[0-9a-f]+'
        assert re.sub(added, b"", content) == file.read_bytes()
    assert b"html" in fetch(served + "lit-html/lit-html.js")
    assert b"Mozilla Public License" in fetch(served + "licenses/pyodide.txt")
    parts = json.loads(fetch(served + "runtime/manifest.json"))["parts"]
    assert {"interpreter", "packages", "sable"} <= parts.keys()
    for part in parts.values():
        assert len(fetch(f"{served}runtime/{part['file']}")) == part["bytes"]


def test_the_served_page_paints_for_the_person_and_the_agent(served):
    with launch_chromium() as browser:
        tab = Tab(browser.new_page())
        tab.page.set_default_timeout(TIMEOUT_MS)
        tab.page.goto(served)
        tab.page.evaluate("sable.ready")
        tab.drag(*ACROSS)
        tab.do("paint", strokes=[STROKE])
        tab.wait_for_paint(*ON_THE_WAY)
        tab.wait_for_paint(300, 75)
        tab.wait_for_paint(300, 600, there=False)
        assert [mark["author"] for mark in tab.marks()] == ["human", "agent"]


def test_sable_call_and_render_write_a_picture_with_paint_in_it(sable, tmp_path):
    subprocess.run(
        [sable, "call", "p.sable", "paint", json.dumps({"strokes": [STROKE]})], cwd=tmp_path, check=True
    )
    subprocess.run([sable, "render", "p.sable", "-o", "out.png"], cwd=tmp_path, check=True)
    with Image.open(tmp_path / "out.png") as picture:
        grey = np.asarray(picture.convert("L").resize((1000, 700)))
    middle_of_the_stroke, bare_paper = grey[73:78, 280:320], grey[400:600, 280:320]
    assert middle_of_the_stroke.mean() < bare_paper.mean() - 20
