"""Stored paintings keep their look. The pictures in pictures/ were drawn by version 0.2.0."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from sable import Studio
from tests.calling import data
from tooling.project import ROOT

EXAMPLES, FORMATS = ROOT / "examples", ROOT / "tests/formats"
PAINTINGS = {
    **{
        "-".join(path.relative_to(EXAMPLES).with_suffix("").parts): path for path in EXAMPLES.rglob("*.sable")
    },
    **{path.stem: path for path in FORMATS.glob("*.sable")},
}


def assert_looks_like(name, pixels):
    """Two machines may round a pixel differently, by up to 2 levels."""
    frozen = np.asarray(Image.open(Path(__file__).with_name("pictures") / f"{name}.webp").convert("RGB"), int)
    assert pixels.shape == frozen.shape
    assert abs(pixels - frozen).max() <= 2


@pytest.mark.parametrize("name", sorted(PAINTINGS))
def test_a_stored_painting_looks_as_it_did(name):
    assert_looks_like(name, Studio.open(PAINTINGS[name]).pixels(0.2))


@pytest.mark.parametrize("name", ["version-1", "version-1-oil", "version-1-tree"])
def test_a_stored_link_looks_as_it_did(name):
    assert_looks_like(name, Studio.from_link((FORMATS / f"{name}.link").read_text("utf-8")).pixels(0.2))


def test_a_stored_png_looks_as_it_did():
    assert_looks_like("version-1", Studio.from_png(FORMATS / "version-1.png").pixels(0.2))


@pytest.mark.parametrize("steps", [range(22), range(21, -1, -1), [i * 7 % 22 for i in range(22)]])
def test_every_step_of_a_stored_history_looks_as_it_did_from_any_direction(steps):
    studio, pictures = Studio.open(FORMATS / "version-1-tree.sable"), {}
    for step in steps:
        data(studio, "manage_versions", action="switch", version=step)
        pictures[step] = studio.pixels(0.1)
    assert_looks_like("version-1-tree-steps", np.concatenate([pictures[step] for step in range(22)]))
