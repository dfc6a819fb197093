"""The person puts up a reference, and both painters see it."""

import base64
import io
import re
from functools import partial

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from sable import Studio
from tests import photos
from tests.browser.tab import decoded
from tests.calling import as_base64, data
from tests.test_reference import dark_box, from_a_phone, photo

HAND_OVER = """([how, name, data]) => {
  const files = new DataTransfer();
  files.items.add(new File([Uint8Array.fromBase64(data)], name));
  const options = { bubbles: true, cancelable: true, dataTransfer: files, clipboardData: files };
  return document.body.dispatchEvent(new (how === "drop" ? DragEvent : ClipboardEvent)(how, options));
}"""


def dark_on_screen(tab):
    """Where the reference is dark as the person sees it, in sheet units."""
    image = tab.page.get_by_role("img", name="The reference")
    tab.page.wait_for_function("document.querySelector('#reference img').naturalWidth")
    return dark_box(Image.open(io.BytesIO(image.screenshot())).resize((1000, 700)).crop((0, 0, 990, 600)))


@pytest.mark.parametrize("how", ["drop", "paste"])
def test_a_phone_photo_stands_upright_for_both_painters(tab, how):
    assert not tab.page.evaluate(HAND_OVER, [how, "IMG_1.JPG", from_a_phone()])
    assert dark_on_screen(tab) == pytest.approx((100, 70, 400, 280), abs=5)
    result = tab.call("look_at_canvas", view="reference", detail="high")
    assert dark_box(decoded(result["content"][1]["data"])) == pytest.approx((100, 70, 400, 280), abs=2)
    assert result["structuredContent"]["person"] == ["set a reference photo"]


def test_a_photo_of_any_kind_reads_as_it_does_in_python(tab):
    def patches(do, file):
        left, top, right, bottom = do("set_reference", image=base64.b64encode(file).decode())["reference"][
            "box"
        ]
        shares = np.arange(1, 8, 2) / 8
        points = [[left + x * (right - left), top + y * (bottom - top)] for x in shares for y in shares]
        found = do("probe", points=np.round(points).tolist())["points"]
        return np.array([[*bytes.fromhex(point["reference"]["colour"][1:])] for point in found])

    in_python = partial(data, Studio())
    differences = {
        name: abs(patches(tab.do, file) - patches(in_python, file)).max()
        for name, file in photos.of_every_kind().items()
    }
    assert {name: levels for name, levels in differences.items() if levels > 5} == {}


def test_the_person_paints_beside_it_compares_values_and_takes_it_away(tab):
    page, figure = tab.page, tab.page.locator("#reference")
    tab.do("set_reference", image=as_base64(photo()))
    dark_on_screen(tab)
    figure.click()
    assert tab.marks() == []

    tab.choose("Sheet")
    page.get_by_role("radio", name="Values").check()
    expect(figure).to_contain_text(re.compile(r" \d% matches"))
    tab.choose("Wash")
    tab.choose("Indigo")
    page.get_by_role("slider", name="Load").fill("1")
    tab.drag((100, 70), (400, 70), (400, 280), (100, 280), (100, 70))
    expect(figure).to_contain_text(re.compile(r"([89]\d|100)% matches"))

    tab.choose("Sheet")
    tab.choose("Alone")
    expect(figure).not_to_contain_text("matches")
    assert figure.bounding_box() == pytest.approx(page.locator("#sheet").bounding_box(), abs=1)
    page.evaluate(HAND_OVER, ["drop", "notes.txt", "aGVsbG8="])
    expect(page.get_by_role("alert").first).to_contain_text("That file is not a picture")
    tab.button("Remove").click()
    expect(figure).to_be_hidden()
    assert tab.do("squint")["person"][-1] == "took the reference away"


def test_a_stand_is_seen_at_once_and_then_refined_with_no_way_to_compare_it(tab):
    tab.choose("Sheet")
    tab.page.evaluate("""() => {
      window.shown = new Set();
      const note = () => reference.querySelector("img[src]") && shown.add(reference.querySelector("img").src);
      new MutationObserver(note).observe(reference, { subtree: true, childList: true, attributes: true });
    }""")
    tab.button("New still life").click()
    tab.page.wait_for_function("shown.size === 2")
    expect(tab.page.locator("#reference img")).to_be_visible()
    assert tab.call("look_at_canvas", view="compare")["isError"]
    assert "set up a stand" in tab.call("look_at_canvas", view="side_by_side")["content"][0]["text"]
