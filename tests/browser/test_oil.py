"""Oil in the page."""

import numpy as np

from sable import Studio
from tests.browser.tab import ACROSS


def test_the_person_turns_to_oil_both_paint_and_the_page_agrees_with_python(native):
    tab = native
    tab.choose("Sheet")
    tab.choose("Oil")
    tab.choose("Brush")
    tab.choose("Knife")  # Only oil has one, so the pans have stopped moving by now.
    tab.button("Cadmium Orange").click()
    fill = {"path": "M 100 200 H 900 V 500 H 100 Z", "fill": True, "pigment": "#405880", "handling": "broad"}
    tab.do("paint", strokes=[fill | {"angle": 20}])
    tab.press(*ACROSS)
    tab.page.wait_for_function("sheet.getContext('2d').getImageData(260, 335, 1, 1).data[0] > 130")
    tab.page.mouse.up()
    assert [mark["brush"] for mark in tab.marks()] == ["round", "knife"]
    assert (
        "Oil covers"
        in next(each for each in tab.page.webmcp.tools() if each["name"] == "paint")["description"]
    )
    difference = abs(
        Studio.from_link(tab.do("share_painting")["url"]).pixels() - tab.finished_pixels().astype(int)
    )
    assert difference.mean() < 0.05
    assert np.mean(difference > 4) < 0.001
