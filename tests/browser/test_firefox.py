"""The studio works in stock Firefox, for both painters."""

import pytest

from tests.browser.conftest import WINDOW
from tests.browser.tab import ACROSS, ON_THE_WAY, Tab
from tests.calling import as_base64, picture
from tests.test_reference import dark_box, from_a_phone, photo
from tooling.bidi import launch_firefox
from tooling.firefox import HOW_TO_PROVIDE, find_firefox
from tooling.programs import is_root_on_debian


@pytest.fixture(scope="module")
def firefox():
    if program := find_firefox():
        return program
    if is_root_on_debian():
        pytest.fail("Firefox was not found. `python build.py test` installs it.")
    pytest.skip(f"Firefox was not found. {HOW_TO_PROVIDE}")


@pytest.fixture
def tab(firefox, url, tmp_path_factory):
    """Its page is not Playwright's, so only those methods work that need no more than `evaluate`."""
    with launch_firefox(firefox, tmp_path_factory.mktemp("profile")) as page:
        page.goto(url, WINDOW)
        page.evaluate("sable.ready")
        yield Tab(page)


def is_painted(tab, x, y):
    pixels = tab.finished_pixels()
    scale = pixels.shape[1] / 1000
    return pixels[round(y * scale), round(x * scale), 0] < 200


def seen(tab, **arguments):
    return picture(tab.call("look_at_canvas", detail="high", **arguments))


def test_a_drag_leaves_the_persons_mark_on_the_canvas(tab):
    assert not is_painted(tab, *ON_THE_WAY)
    box = tab.page.evaluate("document.getElementById('sheet').getBoundingClientRect()")
    scale = box["width"] / 1000
    tab.page.drag(*((box["x"] + x * scale, box["y"] + y * scale) for x, y in ACROSS))
    assert [mark["author"] for mark in tab.marks()] == ["human"]
    assert is_painted(tab, *ON_THE_WAY)
    assert not is_painted(tab, 500, 600)


def test_the_agent_paints_and_sees_what_it_painted(tab):
    block = {"path": "M 300 200 H 700 V 500 H 300 Z", "fill": True}
    tab.do("paint", strokes=[block | {"pigment": "sepia", "opacity": 1, "water": 0.2}])
    assert [mark["author"] for mark in tab.marks()] == ["agent"]
    assert is_painted(tab, 500, 350)
    assert dark_box(seen(tab)) == pytest.approx((300, 200, 700, 500), abs=15)


def test_a_reference_comes_upright_through_the_browsers_codecs(tab):
    for image in (as_base64(photo()), from_a_phone()):
        assert tab.do("set_reference", image=image)["reference"]["box"] == [0, 0, 1000, 700]
        assert dark_box(seen(tab, view="reference")) == pytest.approx((100, 70, 400, 280), abs=2)
