"""web/runtime.js starts the Python that ships, in a real browser, or says why it cannot."""

import gzip
import re
import shutil

import pytest

from sable.hosts.server.static import serving
from tests.waiting import TIMEOUT_MS
from tooling.browser import launch_chromium
from tooling.site import build_site

WORKER = """
import { startPython } from "./runtime.js";
onmessage = async ({ data: { python, withoutWasm } }) => {
  if (withoutWasm) delete self.WebAssembly;
  const progress = [];
  try {
    const pyodide = await startPython((fraction, stage) => progress.push([fraction, stage]));
    postMessage({ progress, value: pyodide.runPython(python) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
"""

ASK_WORKER = """([message, timeout]) => new Promise((resolve, reject) => {
  const worker = new Worker("probe.js", { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.onerror = reject;
  setTimeout(() => reject(new Error("the worker hung")), timeout);
  worker.postMessage(message);
})"""

IMPORT_THE_ENGINE = """
import importlib, pkgutil, sable
names = [module.name for module in pkgutil.walk_packages(sable.__path__, "sable.")]
only_on_cpython = (
    "sable.api", "sable.storage.snapshots", "sable.storage.animation", "sable.storage.disk",
    "sable.storage.folder_store", "sable.hosts.", "sable.imaging.pillow",
)
for name in names:
    if not name.startswith(only_on_cpython):
        importlib.import_module(name)
" ".join(names)
"""

USE_THE_PACKAGES = """
import msgspec, numpy as np, svg.path
ramp = np.arange(8.0)
str([
    float(np.median(np.unique([5, 1, 1, 3]))),
    bool(np.allclose(np.fft.irfft(np.fft.rfft(ramp)), ramp)),
    float(np.linalg.solve([[2.0]], [3.0])[0]),
    msgspec.json.schema(int),
    svg.path.parse_path("M 0 0 L 3 4").length(),
])
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    build_site(folder)
    (folder / "probe.html").write_text("<!doctype html><link rel=icon href=data:,>")
    (folder / "probe.js").write_text(WORKER)
    return folder


@pytest.fixture
def site(built, tmp_path):
    """A copy that a test may damage, under a sub-path of the server."""
    return shutil.copytree(built, tmp_path / "some/where")


@pytest.fixture(scope="module")
def chromium():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def page(chromium, site, tmp_path):
    with serving(tmp_path) as url, chromium.new_page() as page:
        page.set_default_timeout(TIMEOUT_MS)
        page.goto(f"{url}some/where/probe.html")
        yield page


def start(page, python="None", **options):
    return page.evaluate(ASK_WORKER, [{"python": python, **options}, TIMEOUT_MS])


def part(site, name):
    [file] = site.glob(f"runtime/{name}.*")
    return file


def test_the_engine_imports_with_nothing_but_the_sites_own_files(page):
    requested = []
    page.context.on("request", lambda request: requested.append(request.url.removeprefix("blob:")))
    outcome = start(page, IMPORT_THE_ENGINE)
    assert "sable.hosts" in outcome.get("value", ""), outcome
    origin = page.evaluate("location.origin")
    assert any("runtime/interpreter." in url for url in requested)
    assert [url for url in requested if not url.startswith(f"{origin}/")] == []


def test_trimming_leaves_the_packages_working(page):
    outcome = start(page, USE_THE_PACKAGES)
    assert outcome.get("value") == "[3.0, True, 1.5, {'type': 'integer'}, 5.0]", outcome


def test_progress_rises_in_steps_from_nothing_to_everything(page):
    fractions, stages = zip(*start(page)["progress"], strict=True)
    assert list(fractions) == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)
    assert len(set(fractions)) > 5
    assert list(dict.fromkeys(stages)) == ["Downloading", "Starting Python", "Loading the studio"]


def test_lit_html_is_beside_the_page(page):
    shown = page.evaluate("""async () => {
      const { html, render } = await import("./lit-html/lit-html.js");
      const { repeat } = await import("./lit-html/directives/repeat.js");
      render(html`${repeat(["rim", "bloom"], (word) => html`<p>${word}</p>`)}`, document.body);
      return document.body.innerText.split(/\\s+/);
    }""")
    assert shown == ["rim", "bloom"]


@pytest.mark.parametrize("name", ["manifest", "loader", "glue", "interpreter", "stdlib", "packages", "sable"])
def test_a_missing_file_is_named_with_its_status(page, site, name):
    file = part(site, name)
    file.unlink()
    assert re.search(rf"{file.name}(\?v=\w+)?: the server answered HTTP 404$", start(page)["error"])


@pytest.mark.parametrize("name", ["manifest", "interpreter", "sable"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:-40] + bytes(8) + data[-32:],
        lambda _: b"<html>",
    ],
    ids=["cut short", "overwritten", "a web page"],
)
def test_a_damaged_file_is_named(page, site, name, damage):
    file = part(site, name)
    file.write_bytes(damage(file.read_bytes()))
    assert re.search(rf"{file.name}(\?v=\w+)?: the file is damaged", start(page)["error"])


def test_a_lost_connection_is_named(page, site):
    page.context.route("**/stdlib.*", lambda route: route.abort())
    assert f"{part(site, 'stdlib').name}: the network failed" in start(page)["error"]


def test_a_browser_without_webassembly_is_told_so(page):
    assert "needs WebAssembly" in start(page, withoutWasm=True)["error"]


def test_webassembly_that_the_browser_cannot_compile_is_reported(page, site):
    part(site, "interpreter").write_bytes(gzip.compress(b"\0asm from the future"))
    assert "Could not start Python's WebAssembly" in start(page)["error"]


def test_the_runtime_is_at_most_ten_megabytes(built):
    assert sum(file.stat().st_size for file in built.glob("runtime/*")) <= 10_000_000
