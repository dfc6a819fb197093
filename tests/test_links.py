"""A painting survives a link, a file and a PNG whole, and a bad link changes nothing."""

import base64
import gzip
import json
import random
import zlib

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image

from sable import Refusal, Studio
from sable.session.copies import handed_on
from sable.storage import links
from sable.storage.links import columns, paths
from tests.calling import data, text
from tests.measuring import do, line, painted, rect, wash
from tests.test_redrawing import any_edit
from tooling.project import ROOT

SMALL = wash(rect(100, 100, 80, 60), "sepia", note="<b>café</b>\n\nsecond line")


def encoded(packed):
    return base64.urlsafe_b64encode(packed).decode().rstrip("=")


@pytest.mark.parametrize("seed", range(6))
def test_any_painting_comes_back_with_equal_marks_and_pixels(seed, tmp_path):
    studio, chance = painted(SMALL), random.Random(seed)
    assert sum(any_edit(studio, chance) for _ in range(25)) >= 10
    do(studio, "paint", "human", strokes=[line("M1e2,.5-7 007.50", water=1 / 3, seed=2**31 - 1, wait=0.004)])
    data(studio, "duet_start", score="lake")
    data(studio, "duet_take_part", part=1)
    studio.save(tmp_path / "p.sable")
    studio.save_png(tmp_path / "p.png")
    for back in (
        Studio.from_link(data(studio, "share_painting")["url"]),
        Studio.open(tmp_path / "p.sable"),
        Studio.from_png(tmp_path / "p.png"),
    ):
        ours, theirs = handed_on(studio.session.painting), handed_on(back.session.painting)
        assert (theirs, theirs.ledger) == (ours, ours.ledger)
        assert np.array_equal(back.pixels(), studio.pixels())


@settings(derandomize=True, max_examples=300)
@given(st.text("MCLZ 0123456789.,-+e", max_size=60))
@example("M -0 -0.0 0.001 -0.5 1000000 0.12345 735.0")
def test_a_path_comes_back_letter_for_letter(path):
    skeleton, numbers = paths.taken_apart(path)
    assert paths.put_together(skeleton, paths.from_bytes(paths.to_bytes(numbers))) == path


def test_a_link_is_far_shorter_than_the_deflated_marks():
    studio = Studio.open(ROOT / "examples/fox.sable")
    marks = json.loads((ROOT / "examples/fox.sable").read_text(encoding="utf-8"))["marks"]
    assert len(studio.link()) < 0.7 * len(encoded(zlib.compress(json.dumps(marks).encode(), 9)))


def test_the_studio_s_address_can_be_set(monkeypatch):
    monkeypatch.setenv("SABLE_STUDIO_URL", "https://example.org/sable/#old")
    assert Studio().link().startswith("https://example.org/sable/#s2=")


@pytest.mark.parametrize(
    "mangled",
    [
        "  <{}>. ",
        "Look: {}. Nice, no?",
        "[mine]({})",
        "{} and more words",
        "[{0:.45}...]({0})",
        "\ufeff{}\r\n",
        "wrapped",
        "escaped",
    ],
)
def test_a_link_opens_as_people_paste_it(mangled):
    studio = painted(SMALL)
    link = studio.link()
    wrapped = "\r\n> ".join(link[i : i + 24] for i in range(0, len(link), 24))
    pasted = {"wrapped": wrapped, "escaped": link.replace("#", "%23").replace("=", "%3D")}.get(mangled)
    assert Studio.from_link(pasted or mangled.format(link)).session.painting == studio.session.painting


def test_a_cut_link_says_so_and_a_changed_one_never_opens_as_another_painting():
    shared, studio = painted(SMALL, line("M 5 5 Q 90 40 300 9")), painted(wash(rect(5, 5, 50, 50)))
    link, before, chance = shared.link().removesuffix("AAAA"), studio.session.painting, random.Random(1)
    for end in range(link.index("#"), len(link)):
        assert "cut short" in text(studio, "open_painting", link=link[:end])
    for at in range(link.index("=") + 1, len(link) - 1):
        other = chance.choice("ABab09-_".replace(link[at], ""))
        said = text(studio, "open_painting", link=link[:at] + other + link[at + 1 :])
        if studio.session.history.steps[
            studio.session.history.at
        ].change.another:  # Deflate has a few bits to spare.
            assert studio.session.painting == shared.session.painting
            data(studio, "undo")
        else:
            assert "damaged" in said or "cut short" in said
    assert studio.session.painting == before


def test_nonsense_under_a_good_checksum_is_refused():
    sound = b"".join(
        columns.to_sections(Studio.open(ROOT / "tests/formats/version-1.sable").session.painting)
    )
    chance, refused = random.Random(2), 0
    for _ in range(300):
        at = chance.randrange(len(sound))
        junk = chance.choice([b"", b"null", b"[]", b"{}", b'"', b"-1", b"9" * 400, b"\n", b"\xff", b"1e999"])
        try:
            links.from_link(
                "#s2=" + encoded(zlib.compress(sound[:at] + junk + sound[at + chance.randrange(4) :]))
            )
        except Refusal:
            refused += 1
    assert refused > 150


def test_links_that_are_too_new_too_big_or_too_slow_are_refused():
    studio = painted(wash(rect(0, 0, 1000, 700)))
    assert "try a newer Sable" in text(studio, "open_painting", link="#s3=abc")
    assert "unpacks to over" in text(
        studio, "open_painting", link="#s2=" + encoded(zlib.compress(bytes(10**8), 1))
    )
    for stroke in (wash(rect(0, 0, 1000, 700)), line("M0 9" + "h900h-900" * 55, width=5)):
        heavy = Studio()
        heavy.session.effort.limit = float("inf")
        for _ in range(11):
            do(heavy, "paint", strokes=[stroke] * 500)
        assert "too large for a link" in text(heavy, "share_painting")
        link = "#s2=" + encoded(zlib.compress(b"".join(columns.to_sections(heavy.session.painting))))
        assert "too long to draw" in text(studio, "open_painting", link=link)


def test_opening_a_link_is_a_step_that_undo_takes_back():
    shared, studio = painted(SMALL, SMALL, shape="portrait"), painted(line("M 5 5 H 500"))
    before = studio.pixels()
    data(studio, "open_painting", link=shared.link())
    assert np.array_equal(studio.pixels(), shared.pixels())
    assert data(studio, "paint", strokes=[SMALL])["ids"] == ["m3"]
    data(studio, "undo")
    assert "which put up another painting" in text(studio, "undo")
    assert np.array_equal(studio.pixels(), before)
    data(studio, "duet_start", score="lake")
    assert "duet is under way" in text(studio, "open_painting", link=shared.link())


@pytest.mark.parametrize("flag", "gr")
def test_a_link_from_the_original_sable_opens_as_marks(flag):
    stroke = {"path": "M 9 9 H 400", "pigment": "indigo", "layerId": "layer_x", "author": "agent"}
    strokes = [
        stroke
        | {"createdAt": 9, "kind": "liner", "softToward": 90, "note": "late", "water": 1.4, "seed": 77},
        stroke | {"createdAt": 3, "kind": "sponge", "pigment": "mauve", "spatter": {"density": 900}},
        stroke | {"layerId": "gone", "author": None, "grade": {"angle": 10}, "ground": 0.3},
        {"pigment": "indigo"},
    ]
    layers = [
        {"id": "bg", "wetness": 0.6},
        {"name": "No id"},
        {"id": "layer_x", "name": "Boats", "visible": False},
    ]
    scene = json.dumps({"v": 2, "scene": {"title": "Old", "layers": layers, "strokes": strokes}}).encode()
    studio = Studio.from_link(
        f"https://example.org/#p={flag}{encoded(gzip.compress(scene) if flag == 'g' else scene)}"
    )
    first, second, third = studio.session.painting.marks.values()
    assert (first.layer, first.painter, first.grade.angle, first.water) == ("bg", "guest", 10, 0.5)
    assert (second.brush, second.pigment, second.spatter.density) == ("round", "quinacridone-rose", 400)
    assert (third.brush, third.soft_toward, third.water, third.seed, third.note) == (
        "liner",
        90,
        1,
        77,
        "late",
    )
    assert [(layer.name, layer.visible) for layer in studio.session.sheet.layers] == [
        ("bg", True),
        ("Boats", False),
    ]
    assert data(studio, "revise_stroke", ids="late", pigment="sepia")["ids"] == ["m3"]


@pytest.mark.parametrize("scale", [0.3, 2.5])
def test_a_png_has_the_engine_s_pixels_and_neither_the_history_nor_the_photo(scale, tmp_path):
    studio = painted(SMALL, wash(rect(300, 400, 400, 200), water=0.9), line("M 5 5 H 50", note="secret"))
    do(studio, "remove", ids=["secret"])
    studio.save_png(path := tmp_path / "p.png", scale)
    with Image.open(path) as image:
        assert np.array_equal(image, studio.pixels(scale))
        assert "café" in image.text["Sable"]
        assert "secret" not in image.text["Sable"]
    path.write_bytes(path.read_bytes()[:120])
    with pytest.raises(Refusal, match="cut short"):
        Studio.from_png(path)


def test_a_painting_whose_numbers_have_run_out_takes_no_more_marks():
    studio = Studio()
    studio.session.history.painting = studio.session.painting.with_ledger(next_number=2**31 - 1)
    answers = [studio.call("paint", {"strokes": [{"path": "M 9 9"}]}) for _ in range(2)]
    assert ["isError" in each for each in answers] == [False, True]
    assert Studio.from_link(studio.link()).session.painting.marks == studio.session.painting.marks
