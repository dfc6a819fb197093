"""The page is sent only what changed, at a scale that is sharp and steady."""

import pytest

from sable import Studio
from sable.document.sheet import Sheet
from sable.session.session import Session
from sable.ui.screen import Screen, scale_for


@pytest.mark.parametrize(
    ("width_px", "current", "scale"),
    [(370, 1, 1), (1000.2, 1, 1), (1001, 1, 1.5), (990, 1.5, 1.5), (990, 2, 1), (2160, 1, 2.5), (9000, 1, 3)],
)
def test_the_scale_rounds_up_to_a_limit_and_does_not_flap(width_px, current, scale):
    assert scale_for(Sheet(), width_px, current) == scale


def test_a_taller_sheet_has_a_lower_limit():
    assert scale_for(Sheet(size=(1000, 1400)), 9000, 3) == 2


def test_a_small_mark_sends_a_small_patch():
    studio, screen = Studio(), Screen()
    canvas = studio.cache.canvas()
    assert [box for box, _ in screen.patches(canvas, True)] == [canvas.window]
    assert screen.patches(canvas, True) == []
    canvas.show(_with_a_dab().session.painting)
    while canvas.work():
        pass
    [(box, picture)] = screen.patches(canvas, True)
    assert max(box.shape) < 150
    assert picture[300 - box.top, 500 - box.left, 0] < 200


def test_an_unfinished_new_canvas_is_kept_back_unless_the_old_picture_is_of_no_use():
    studio, screen = _with_a_dab(), Screen()

    def sent_early():
        if takes := screen.takes(studio.cache.canvas(), False):
            screen.patches(studio.cache.canvas(), False)
        return takes

    screen.patches(studio.cache.canvas(), True)
    studio.cache.scale = 1.5
    assert not sent_early()
    studio.call("set_sheet", {"shape": "square"})
    assert sent_early()
    studio.cache.scale = 2
    assert sent_early(), "the picture that is up was never finished"
    screen.patches(studio.cache.canvas(), True)
    studio = Studio(Session(studio.session.history))
    assert not sent_early()
    screen.clear()
    assert sent_early()


def _with_a_dab():
    studio = Studio()
    studio.call("paint", {"strokes": [{"path": "M 500 300"}]})
    return studio
