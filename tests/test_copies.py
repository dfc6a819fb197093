"""A copy is the same painting, and goes on behaving like it."""

import random

import numpy as np
import pytest

from sable import Studio
from tests.calling import data
from tests.measuring import disc, do, line, painted, rect, wash
from tests.test_redrawing import any_edit, any_stroke


def copies(studio, folder):
    studio.save(folder / "p.sable")
    studio.save_png(folder / "p.png", 0.5)
    hung, opened = Studio(gallery=folder / "wall"), Studio()
    card = data(Studio(studio.session, folder / "wall"), "gallery", action="hang")
    data(hung, "gallery", action="open", painting=card["id"])
    data(opened, "open_painting", link=studio.link())
    return (
        Studio.from_link(studio.link()),
        Studio.from_png(folder / "p.png"),
        Studio.open(folder / "p.sable"),
        hung,
        opened,
    )


@pytest.mark.parametrize("seed", range(8))
def test_the_same_further_marks_give_the_same_picture_on_every_kind_of_copy(seed, tmp_path):
    chance = random.Random(seed)
    studio = painted(wash(rect(60, 0, 40, 300), mask=True), *(any_stroke(chance, []) for _ in range(4)))
    do(studio, "keep", name="dirty", pigment="aureolin")
    assert sum(any_edit(studio, chance) for _ in range(20)) >= 8
    do(studio, "paint", "human", strokes=[any_stroke(chance, []) for _ in range(3)])
    studio.session.undo("human")
    do(studio, "paint", strokes=[wash(disc(150, 100, 40), mask=True, note="late")])
    do(studio, "paint", strokes=[line("M 9 9")] * 3)
    studio.session.undo("agent")
    do(studio, "revise", ids=["late"], peeled=True)
    further = [any_stroke(chance, list(studio.session.painting.marks)) for _ in range(4)]
    further += [line("M 0 100 H 300", "sepia", opacity=1)]
    further += [{"path": "M 0 150 H 300", "tool": "dirty"}] * bool(studio.session.sheet.brushes)

    others = copies(studio, tmp_path)
    ids = data(studio, "paint", strokes=further, picture=False)["ids"]
    for copy in others:
        assert data(copy, "paint", strokes=further, picture=False)["ids"] == ids
        assert np.array_equal(copy.pixels(), studio.pixels())
