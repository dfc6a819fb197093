"""Painting in oil, and weighing the paint."""

import numpy as np

from sable import Studio
from sable.media.oil.laying.paint import AMOUNT, PAINT
from sable.rendering.drawing import finished
from tests.measuring import do


def in_oil(*strokes, **sheet):
    studio = Studio()
    do(studio, "sheet", medium="oil", **sheet)
    if strokes:
        do(studio, "paint", strokes=strokes)
    return studio


def block(x, y, width, height, pigment, **more):
    return {"path": f"M {x} {y} h {width} v {height} h {-width} Z", "fill": True, "pigment": pigment} | more


def state(studio):
    finished(canvas := studio.cache.canvas())
    return canvas.repainting.visible.over(canvas.window).copy()


def amounts(studio):
    return state(studio)[AMOUNT].astype(float)


def pigment_totals(studio):
    found = state(studio).astype(float)
    return np.append((found[PAINT] * found[AMOUNT]).sum(axis=(1, 2)), found[AMOUNT].sum())
