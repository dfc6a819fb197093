"""A stroke under the hand."""

import math

import numpy as np

from sable import Studio
from sable.document.mark import Mark
from tests.ui.person import BLOCK

SCRIBBLE = [(500 + 400 * math.sin(k / 25), 60 + 1.5 * k) for k in range(360)]


def changed_box(me):
    me.pixels()
    boxes = me.editor.cache.canvas().take_changes()
    return min(b.top for b in boxes), max(b.bottom for b in boxes)


def test_a_long_stroke_is_drawn_again_only_near_the_brush_and_lands_as_one_mark(me):
    me.stroke(*SCRIBBLE[:-3], done=False)
    changed_box(me)
    me.do("draw", samples=[(*point, 0.5, 0) for point in SCRIBBLE[-3:]], done=False)
    assert changed_box(me)[0] > 300
    shown = me.pixels().astype(int)
    me.do("draw", samples=[], done=True)
    assert [type(mark) for mark in me.marks] == [Mark]
    landed, bare = me.pixels().astype(int), Studio().pixels().astype(int)
    assert np.array_equal(landed[..., :3], Studio(me.session).pixels())
    paint_shown, paint_landed = ((bare - each[..., :3]).sum(axis=2) for each in (shown, landed))
    assert 0.85 < paint_shown.sum() / paint_landed.sum() < 1.15
    assert ((paint_shown > 90) != (paint_landed > 90)).sum() < 0.15 * (paint_landed > 90).sum()


def test_a_moving_brush_melts_into_a_wet_wash_without_having_it_drawn_again(me):
    me.agent("paint", strokes=[BLOCK | {"water": 0.9, "opacity": 0.2}])
    before = me.pixels()
    me.stroke((400, 350), (500, 350), (600, 350), done=False)
    assert me.editor.cache.canvas().backlog == 1
    assert (before[380, 480:520, 0].mean() - me.pixels()[380, 480:520, 0].mean()) > 5
