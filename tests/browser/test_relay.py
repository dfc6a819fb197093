"""`sable mcp` shares one tab between a desktop agent and a person."""

import re
import socket
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from websockets import InvalidStatus
from websockets.sync.client import connect

from sable import Studio
from sable.hosts.server.static import installed_site, serving
from tests.browser.tab import ACROSS, Tab
from tests.calling import names
from tests.mcp_client import connected
from tests.test_serve import fetched
from tests.waiting import TIMEOUT_S, eventually

POOL = {"path": "M 100 500 H 400 V 650 H 100 Z", "fill": True, "pigment": "viridian"}

pytestmark = pytest.mark.usefixtures("dist")


def test_an_mcp_client_and_a_person_share_the_tab_that_it_opens(tmp_path, new_page):
    # A browser that says what it was asked to open, and on standard output, where the protocol is.
    env = {"BROWSER": f"{sys.executable} -c \"import sys; print('opening', sys.argv[1])\" %s"}
    page = new_page()
    with connected(tmp_path, env=env) as agent:
        assert list(agent.tools()) == names(Studio())
        early = agent.start("paint", strokes=[POOL])
        page.goto(address := agent.address())
        tab = Tab(page)
        expect(page.get_by_text("An MCP client is connected to this tab.")).to_be_visible()
        assert "relay" not in page.url
        assert [part.type for part in early.result().content] == ["text", "image"]
        eventually(lambda: f"opening {address}" in (tmp_path / "stderr.txt").read_text())
        tab.wait_for_paint(250, 575)
        agent.await_notice()

        tab.drag(*ACROSS)
        tab.select(250, 575)
        agent.await_notice()
        while "revise_selection" not in agent.tools():  # That notice was of an earlier change.
            agent.await_notice()
        assert "wash of viridian" in agent.tools()["revise_selection"].description
        read = agent.call("read_painting").structured_content
        assert [mark["author"] for mark in read["strokes"]] == ["agent", "human"]
        assert read["person"][0].startswith("painted m2")

        second = new_page()
        second.goto(address)
        expect(second.get_by_text("Another tab reached the MCP client first.")).to_be_visible()
        assert agent.call("read_painting").structured_content["total"] == 2

        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        expect(page.get_by_text("An MCP client is connected to this tab.")).to_be_visible()
        assert "has been loaded again" in agent.call("squint").content[0].text
    expect(page.get_by_text("The MCP client is not connected any more.")).to_be_visible()
    assert "isError" not in tab.call("paint", strokes=[POOL])


def test_it_shares_the_origin_of_a_studio_that_is_being_served_and_outlives_it(tmp_path):
    with ExitStack() as first:
        url = first.enter_context(serving(installed_site()))
        with connected(tmp_path, "--no-open", "--port", urlsplit(url).port) as agent:
            assert agent.address().startswith(url + "#relay=")
            first.close()
            eventually(lambda: fetched(url + "index.html"))


def test_the_relay_is_on_loopback_and_wants_both_the_origin_and_the_token(tmp_path):
    with connected(tmp_path, "--no-open") as agent:
        origin, port, token = re.fullmatch(r"(.*)/#relay=(\d+)/(.*)", agent.address()).groups()
        for path, sent in [(token, "http://example.org"), (token, None), ("", origin), (token[:-1], origin)]:
            with pytest.raises(InvalidStatus, match="403"):
                connect(f"ws://127.0.0.1:{port}/{path}", origin=sent, proxy=None, open_timeout=TIMEOUT_S)
        with pytest.raises(ConnectionRefusedError):  # A listener on every address would take this one too.
            socket.create_connection(("127.0.0.2", int(port)))

        with connect(
            f"ws://127.0.0.1:{port}/{token}", origin=origin, proxy=None, open_timeout=TIMEOUT_S
        ) as tab:
            unanswered = agent.start("squint")
            assert '"squint"' in tab.recv(timeout=TIMEOUT_S)
        assert "closed or reloaded before it answered" in unanswered.result().content[0].text
