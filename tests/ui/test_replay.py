"""Replay, in the page and as a film."""

import numpy as np
import pytest
from PIL import Image

from sable import Studio
from tests.measuring import disc, fresh_pixels, line, painted, wash
from tests.test_cli import sable
from tests.ui.person import BAR, BLOCK

MARKS = [BLOCK | {"note": "the  pool"}, BAR, wash(disc(150, 150, 60), "sepia")]


def test_a_replay_plays_and_scrubs_through_the_painting_as_it_stood(me, now):
    me.agent("paint", strokes=MARKS)
    me.stroke((100, 600), (400, 620))
    whole = me.pixels()
    me.press("Replay")
    now[0] += 0.35
    me.ui.replay.advance()
    assert me.view()["dock"]["replay"] == {
        "at": 1,
        "of": 4,
        "playing": True,
        "caption": "The agent: the pool",
    }
    for count in (3, 2, 0, 1):
        me.do("scrub", to=count)
        assert np.array_equal(me.pixels()[..., :3], fresh_pixels(painted(*MARKS[:count])))
    me.do("do", what="play_replay")
    now[0] += 9
    me.ui.replay.advance()
    assert me.view()["dock"]["replay"] == {"at": 4, "of": 4, "playing": False, "caption": "You: stroke"}
    assert np.array_equal(me.pixels(), whole)


def test_a_replay_changes_nothing_and_ends_when_the_person_paints(me):
    me.agent("paint", strokes=MARKS)
    me.press("Replay")
    me.agent("paint", strokes=[line("M 0 0 L 99 99")])
    assert len(me.marks) == 4
    me.stroke((100, 600), (400, 620))
    assert (len(me.marks), me.view()["dock"]["replay"]) == (5, None)


@pytest.mark.parametrize("suffix", [".webp", ".GIF", ".png"])
def test_sable_replay_writes_a_frame_for_each_mark(tmp_path, suffix):
    studio = painted(*MARKS)
    studio.save(tmp_path / "p.sable")
    out = tmp_path / f"film{suffix}"
    assert sable("replay", tmp_path / "p.sable", "-o", out, "--width", 500)[0] == 0
    with Image.open(out) as film:
        assert film.n_frames == 4
        for count in (0, 1, 3):
            film.seek(count)
            expected = painted(*MARKS[:count]).pixels(0.5)
            assert abs(np.array(film.convert("RGB"), int)[:350] - expected).mean() < 3
            assert np.array(film.convert("L"))[352:].max() > 150  # Its caption.


def test_sable_replay_refuses_a_format_it_cannot_write(tmp_path):
    Studio().save(tmp_path / "p.sable")
    code, error = sable("replay", tmp_path / "p.sable", "-o", tmp_path / "film.mp4")
    assert (code, "use a name that ends in .webp" in error) == (1, True)
    assert sable("replay", tmp_path / "p.sable", "-o", tmp_path / "bare.webp")[0] == 0
