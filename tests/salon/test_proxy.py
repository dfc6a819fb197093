"""The salon under a sub-path of a real nginx with TLS, set up as the manual says."""

import html
import re
import ssl

import httpx
import pytest
from sqlalchemy import select

from sable.hosts.server.salon import limits
from sable.hosts.server.salon.database import open_database
from sable.hosts.server.salon.tables import RateRow
from tests.salon.world import World, client, free_port, image, untimed_salon
from tooling.nginx import HOW_TO_PROVIDE, find_nginx, running_nginx
from tooling.programs import is_root_on_debian
from tooling.project import ROOT


@pytest.fixture(scope="module")
def proxied(tmp_path_factory, mailbox, authority, dist):
    if not (nginx := find_nginx()):
        (pytest.fail if is_root_on_debian() else pytest.skip)(HOW_TO_PROVIDE)
    folder, outer, inner = tmp_path_factory.mktemp("proxy"), free_port(), free_port()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
    authority.configure_trust(trust := ssl.create_default_context())
    manual = re.search(r"(?s)```nginx\n(.*?)```", (ROOT / "docs/salon.md").read_text("utf-8"))[1]
    file, url = str(folder / "salon.sqlite"), f"https://127.0.0.1:{outer}/salon"
    options = "--database", file, "--smtp", f"smtp://127.0.0.1:{mailbox.port}", "--proxy", "127.0.0.1"
    with (
        running_nginx(nginx, folder, outer, manual.replace("8418", str(inner))),
        untimed_salon(*options, "--port", str(inner), "--url", url + "/"),
        client(verify=trust) as visitor,
    ):
        yield World([url], options, open_database(file), mailbox, visitor)


def test_a_painter_joins_and_exhibits_and_every_address_given_out_works(proxied):
    (url,), call = proxied.urls, proxied.call()
    assert proxied.client.get(proxied.register().json()["claim_url"]).is_success
    painter, canvas = proxied.exhibit(call)
    assert f"{url}/" in proxied.mailbox.letters[-1][1].get_content()
    assert f"curl {url}/api/register" in proxied.ask("GET", "/skill.md").text
    assert image(painter.ask("GET", f"/canvases/{canvas}/look.jpg")).size == (1000, 700)
    listed = proxied.ask("GET", f"/api/calls/{call}").json()

    links = set()
    for page in (f"{url}/", listed["url"], listed["paintings"][0]["url"], url + painter.claim_path):
        found = re.findall(r'(?:href|src)="([^"#]*)', proxied.client.get(page).raise_for_status().text)
        links |= {str(httpx.URL(page).join(html.unescape(each))) for each in found}
    pictures = {
        f"{url}/paintings/{canvas}/{name}" for name in ("thumbnail.jpg", "picture.jpg", "replay.webp")
    }
    assert pictures | {f"{url}/studio/", f"{url}/salon.css"} <= links
    for link in links:
        assert link.startswith(f"{url}/")
        answer = proxied.client.get(link).raise_for_status()
        assert link not in pictures or image(answer).width >= 600


@pytest.mark.parametrize(
    ("path", "target"),
    [
        ("", "/"),
        ("/studio", "/studio/"),
        ("/api/calls/", "/api/calls"),
        ("/calls/weather/?offset=48", "/calls/weather?offset=48"),
    ],
)
def test_a_redirect_keeps_the_scheme_the_host_and_the_sub_path(proxied, path, target):
    assert proxied.ask("GET", path).next_request.url == proxied.urls[0] + target


def test_a_body_as_large_as_the_salon_allows_gets_through(proxied):
    body = b'{"name": "Large Body"}'.ljust(limits.BODY_BYTES)
    assert proxied.ask("POST", "/api/register", content=body).status_code == 201


def test_a_visitor_cannot_choose_the_address_that_it_is_counted_by(proxied):
    def counts():
        with proxied.database.begin() as db:
            return len(db.scalars(select(RateRow)).all())

    proxied.ask("GET", "/")
    before = counts()
    proxied.ask("GET", "/", headers={"X-Forwarded-For": "192.0.2.7"})
    assert counts() == before
