"""`sable mcp` shares a tab between a desktop agent and a person, through restarts of either."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect
from websockets import InvalidStatus
from websockets.sync.client import connect

from sable.hosts.mcp.server import DATA
from sable.hosts.server import relay_registry
from sable.hosts.server.static import installed_site, serving
from tests.browser.conftest import clear_origin
from tests.browser.tab import ACROSS, Tab
from tests.mcp_client import connected
from tests.test_serve import fetched
from tests.waiting import TIMEOUT_S, eventually

POOL = {"path": "M 100 500 H 400 V 650 H 100 Z", "fill": True, "pigment": "viridian"}
HERE, ELSEWHERE = (f"<b>Tester</b> is connected to {tab} tab." for tab in ("this", "another"))
LOSE_ANSWERS = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    if (text.includes('"result"')) window.lost = true;
    else send.call(this, text);
  };
}"""

pytestmark = pytest.mark.usefixtures("dist")


@pytest.fixture
def open_tab(new_page, warm_context):
    cleared = set()

    def open_tab(url):
        page = new_page(context=warm_context)
        if url not in cleared:
            cleared.add(url)
            clear_origin(page, url)
        page.goto(url)
        return Tab(page)

    return open_tab


@pytest.fixture
def studio(tmp_path, monkeypatch):
    """The address of a `sable serve`, and the arguments of a `sable mcp` beside it."""
    monkeypatch.setenv("HOME", str(tmp_path))
    with serving(installed_site()) as url:
        yield url, ("--no-open", "--port", urlsplit(url).port)


def status(tab):
    return expect(tab.page.locator("#agent-status"))


def test_a_tab_opens_only_to_paint_and_outlives_its_client_until_the_next(tmp_path, open_tab):
    # A browser that says what it was asked to open, and on standard output, where the protocol is.
    env = {"BROWSER": f"{sys.executable} -c \"import sys; print('opening', sys.argv[1])\" %s"}
    log = tmp_path / "stderr.txt"
    with connected(tmp_path, env=env) as agent:
        assert "No sheet is open yet" in agent.text("how_to_paint")
        assert "opening" not in log.read_text()
        early, url = agent.start("paint", strokes=[POOL]), agent.address()
        eventually(lambda: f"opening {url}" in log.read_text())
        status(tab := open_tab(url)).to_contain_text(HERE)
        assert [part.type for part in early.result().content] == ["text", "image"]
        tab.wait_for_paint(250, 575)
        tab.drag(*ACROSS)
        tab.select(250, 575)
        assert agent.data("revise_selection", pigment="sepia")["person"][0].startswith("painted m2")
    status(tab).not_to_contain_text("is connected")

    tab.button("Connect an agent").last.click()
    port = urlsplit(url).port
    expect(tab.page.locator("#connect pre").nth(1)).to_contain_text(f"sable mcp --port {port}")
    with connected(tmp_path, "--port", port, env=env) as agent:
        agent.tools()
        expect(tab.page.get_by_text("An agent has arrived.")).to_be_visible()
        assert "changed the pigment of m1" in agent.text("undo")
        assert "opening" not in log.read_text()


def test_a_call_that_is_cut_off_says_what_it_did_and_is_not_done_twice(tmp_path, studio, open_tab):
    url, options = studio
    tab = open_tab(url)

    def cut_off(agent, strokes):
        tab.page.evaluate(LOSE_ANSWERS)
        call = agent.start("paint", strokes=strokes)
        tab.page.wait_for_function("window.lost")
        return call

    with connected(tmp_path, *options) as agent:
        agent.tools()
        status(tab).to_contain_text(HERE)
        call = cut_off(agent, [POOL])
        tab.page.reload()
        # A tab that is slow to come back leaves it to the agent to send the call again.
        assert (call.result().meta[DATA] or agent.data("paint", strokes=[POOL]))["ids"] == ["m1"]
        assert agent.data("paint", strokes=[POOL])["ids"] == ["m2"], "a repeat that is meant is painted"

        call = cut_off(agent, [POOL] * 2)
        tab.page.close()
        assert "closed before this call was answered, and it had painted m3" in call.result().content[0].text
        assert not call.result().is_error
        tab = open_tab(url)
        assert agent.data("paint", strokes=[POOL] * 2)["ids"] == ["m3", "m4"]
        cut_off(agent, [POOL] * 3).cancel()
    tab.page.close()
    with connected(tmp_path, *options) as agent:
        again = agent.start("paint", strokes=[POOL] * 3)
        tab = open_tab(url)
        assert "not done twice" in again.result().content[0].text
    assert len(tab.marks()) == 7


def test_of_two_tabs_the_agent_keeps_to_its_own_and_then_follows_the_painting(tmp_path, studio, open_tab):
    url, options = studio
    first = open_tab(url)
    with connected(tmp_path, *options) as agent:
        agent.data("paint", strokes=[POOL])
        status(second := open_tab(url)).to_contain_text(ELSEWHERE)
        first.page.close()
        assert agent.data("paint", strokes=[POOL])["ids"] == ["m2"]
        assert len(second.marks()) == 2

        (third := open_tab(url)).drag(*ACROSS)
        third.button("Bring it to this tab").click()
        status(second).to_contain_text(ELSEWHERE)
        assert "Nothing was changed" in agent.text("lift_strokes", ids=["m1"])
        assert agent.data("read_painting")["total"] == 1


def test_it_shares_the_origin_of_a_studio_that_is_being_served_and_outlives_it(tmp_path):
    with ExitStack() as first:
        url = first.enter_context(serving(installed_site()))
        with connected(tmp_path, "--no-open", "--port", urlsplit(url).port) as agent:
            assert agent.address() == url
            first.close()
            eventually(lambda: fetched(url + "index.html"))


def test_the_relay_is_on_loopback_and_wants_both_the_origin_and_the_token(tmp_path, studio):
    url, options = studio
    with connected(tmp_path, *options) as agent:
        origin = agent.address().rstrip("/")
        with urlopen(url + "agents") as answer:
            assert "Access-Control-Allow-Origin" not in answer.headers
            port, token = json.load(answer)["relays"][0].split("/")
        with pytest.raises(HTTPError, match="403"):
            urlopen(Request(url + "agents", headers={"Host": f"example.org:{urlsplit(url).port}"}))
        for path, sent in [(token, "http://example.org"), (token, None), ("", origin), (token[:-1], origin)]:
            with pytest.raises(InvalidStatus, match="403"):
                connect(f"ws://127.0.0.1:{port}/{path}", origin=sent, proxy=None, open_timeout=TIMEOUT_S)
        with pytest.raises(ConnectionRefusedError):  # A listener on every address would take this one too.
            socket.create_connection(("127.0.0.2", int(port)))
    assert relay_registry.relays(urlsplit(url).port) == []


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid(), reason="It takes root to be another user.")
def test_another_user_of_the_computer_is_not_told_of_the_relays(studio):
    asking = "exec 3<>/dev/tcp/127.0.0.1/$0; "
    asking += "printf 'GET /agents HTTP/1.0\\r\\nHost: 127.0.0.1:%s\\r\\n\\r\\n' $0 >&3"
    command = ["bash", "-c", f"{asking}; head -1 <&3", str(urlsplit(studio[0]).port)]
    answers = [subprocess.check_output(command, user=user, cwd="/").split()[1] for user in (None, "nobody")]
    assert answers == [b"200", b"403"]
