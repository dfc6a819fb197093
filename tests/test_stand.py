"""The stand: its geometry against formulae, its light against what the eye expects, and its rules."""

import numpy as np
import pytest

from sable import Studio
from sable.document.parsing import read
from sable.still_life.arrangement import SIZES, Stand, Thing, arranged
from sable.still_life.solids import solids, unit
from sable.still_life.tracing import Tracing
from tests.calling import data, seen, text

BALL = {"objects": [{"shape": "sphere", "colour": "#ffffff", "gloss": 0}], "eye": 20, "seed": 1}


def traced(samples=4, times=1, **stand):
    tracing = Tracing(arranged(read(BALL | stand, Stand), 0, ""), 240 * times, 160 * times, samples)
    while tracing.work():
        pass
    return tracing.picture[..., :3].astype(int)


def rays_at(middle, count=3000):
    chance = np.random.default_rng(1)
    origins = unit(chance.normal(size=(3, count))) * 60 + middle
    return origins, unit(middle + chance.uniform(-7, 7, (3, count)) - origins)


def test_a_turned_sphere_is_met_where_the_formula_says():
    (ball,), middle = solids((Thing(shape="sphere", x=3, width=10),)), np.array([[3], [5], [0]])
    origins, rays = rays_at(middle)
    ahead = ((middle - origins) * rays).sum(axis=0)
    room = 25 - (3600 - ahead**2)
    met = ball.intersect(origins, rays)
    assert np.isinf(met.distance[room < -0.1]).all()
    assert met.distance[room > 2] == pytest.approx((ahead - np.sqrt(abs(room)))[room > 2], abs=0.1)
    assert (
        abs(met.normal - (origins + rays * ahead - rays * np.sqrt(abs(room)) - middle) / 5)[:, room > 2].max()
        < 0.06
    )


@pytest.mark.parametrize("shape", SIZES)
def test_every_solid_is_closed_faces_outward_and_lies_within_its_bounds(shape):
    (solid,) = solids((Thing(shape=shape),))
    origins, rays = rays_at(np.array([[0], [solid.height / 2], [0]]))
    met, back = solid.intersect(origins, rays), solid.intersect(origins + 120 * rays, -rays)
    hit = np.isfinite(met.distance)
    assert hit.sum() > 300
    assert (hit != np.isfinite(back.distance)).mean() < 0.003
    assert ((met.normal * rays).sum(axis=0)[hit] < 0.15).all()
    assert np.isin(hit.nonzero(), solid.near(origins, rays)).all()


def test_the_side_to_the_lamp_is_lit_and_the_shadow_falls_the_other_way():
    left, right = (traced(light={"side": side}).mean(axis=2) for side in (-70, 70))
    assert left[65, 85] > left[65, 160] + 60
    assert left[125, 40] > left[115, 190] + 40
    assert abs(left - right[:, ::-1]).mean() < 2


def test_a_wider_lamp_softens_the_shadow_and_more_samples_change_little():
    sharp, soft = (traced(times=3, light={"side": -80, "softness": each}) for each in (0, 1))
    assert abs(np.diff(sharp[300:, 645, 0])).max() > 2 * abs(np.diff(soft[300:, 645, 0])).max()
    assert abs(traced(8) - traced(40)).mean() < 0.6


def test_a_red_table_is_bounced_into_the_ball():
    red, grey = (
        traced(room={"table": each}, light={"side": -70})[100, 140] for each in ("#e02020", "#808080")
    )
    assert red[0] - red[2] > grey[0] - grey[2] + 25


def test_composed_stands_differ_from_seed_to_seed_and_nothing_on_them_collides():
    stands = [arranged(Stand(), seed, "") for seed in range(200)]
    assert len({tuple(thing.shape for thing in stand.objects) for stand in stands}) > 100
    assert arranged(Stand(seed=7), 99, "") == stands[7]
    for stand in stands:
        standing = [
            each for each, thing in zip(solids(stand.objects), stand.objects, strict=True) if thing.on is None
        ]
        for i, one in enumerate(standing):
            assert all(
                np.linalg.norm(one.foot - other.foot) > one.radius + other.radius for other in standing[:i]
            )


def test_a_stand_can_be_looked_at_and_kept_but_not_measured(tmp_path):
    studio = Studio()
    assert data(studio, "set_reference", stand=BALL)["reference"] == {
        "box": [0, 0, 1000, 700],
        "seed": 1,
        "shapes": ["sphere"],
    }
    studio.save(tmp_path / "p.sable")
    studio = Studio.open(tmp_path / "p.sable")
    assert np.asarray(seen(studio, view="reference")).std() > 25
    assert seen(studio, view="side_by_side").width > 1000
    assert "reference" not in str(studio.call("probe", {"points": [[500, 350]]})).lower()
    for name, arguments in (
        ("look_at_canvas", {"view": "compare"}),
        ("look_at_canvas", {"view": "side_by_side", "grid": True}),
        ("inspect_region", {"view": "reference", "x": 0, "y": 0, "width": 8, "height": 8}),
        ("set_reference", {"crop": [0, 0, 20, 20]}),
    ):
        assert studio.call(name, arguments)["isError"]


@pytest.mark.parametrize(
    ("stand", "words"),
    [
        ({"objects": [{"shape": "jug"}]}, 'stand.objects[0].shape is "jug"'),
        ({"objects": [{"shape": "cup", "on": 0}]}, "stand.objects[0].on is 0"),
        ({"room": {"wall": "teal"}}, 'stand.room.wall is "teal"; use a hex colour'),
    ],
)
def test_a_bad_arrangement_is_refused_with_its_place(stand, words):
    assert words in text(Studio(), "set_reference", stand=stand)
