"""The local server gives browsers what they need, and explains a port or a site that it cannot use."""

from contextlib import ExitStack, suppress
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from sable.hosts.server import static
from sable.hosts.server.static import ServeError, installed_site, serving
from tests.waiting import eventually


@pytest.mark.parametrize(
    ("name", "kind"),
    [("a.js", "text/javascript"), ("a.mjs", "text/javascript"), ("a.wasm", "application/wasm")],
)
def test_code_is_served_with_the_type_browsers_insist_on(tmp_path, monkeypatch, name, kind):
    monkeypatch.setattr("http.server.mimetypes", None)  # the system's table must not be needed
    (tmp_path / name).write_bytes(b"wash")
    with serving(tmp_path) as url, urlopen(url + name) as response:
        assert (response.headers["Content-Type"], response.read()) == (kind, b"wash")
        assert response.headers["Cache-Control"] == "no-cache"


def test_a_taken_port_is_explained(tmp_path):
    with serving(tmp_path) as url:
        port = urlsplit(url).port
        with pytest.raises(ServeError, match=f"Port {port} is already in use"), serving(tmp_path, port):
            pass


def build(folder, name):
    folder.mkdir()
    (folder / "build.js").write_text(name)
    (folder / "which").write_text(folder.name)
    return folder


def fetched(url):
    with suppress(OSError), urlopen(url) as response:
        return response.read().decode()


def test_the_same_build_shares_a_port_and_takes_it_over(tmp_path):
    with ExitStack() as first:
        url = first.enter_context(serving(build(tmp_path / "first", "one")))
        with serving(build(tmp_path / "second", "one"), urlsplit(url).port) as shared:
            assert (shared, fetched(url + "which")) == (url, "first")
            first.close()
            assert eventually(lambda: fetched(url + "which")) == "second"


def test_another_build_is_not_shared_and_a_spare_port_is_announced(tmp_path, capsys):
    with serving(build(tmp_path / "first", "one")) as url:
        port, other = urlsplit(url).port, build(tmp_path / "second", "two")
        with pytest.raises(ServeError, match="already in use"), serving(other, port):
            pass
        with serving(other, port, 0) as spare:
            assert fetched(spare + "which") == "second"
    assert f"Port {port} cannot be used" in capsys.readouterr().err


def test_an_impossible_port_is_explained(tmp_path):
    with pytest.raises(ServeError, match="70000; use 1 to 65535"), serving(tmp_path, 70000):
        pass


def test_a_checkout_serves_dist_once_it_is_built(tmp_path, monkeypatch):
    monkeypatch.setattr(static, "__file__", str(tmp_path / "sable/hosts/server/static.py"))
    with pytest.raises(ServeError, match=r"python build\.py"):
        installed_site()
    (tmp_path / "dist/runtime").mkdir(parents=True)
    assert installed_site() == tmp_path / "dist"
