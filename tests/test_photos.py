"""Photos and Sable's own PNGs, whatever their metadata. tests/browser compares these with the page."""

import asyncio
import io
import random
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

from sable import Refusal, Studio
from sable.imaging import pillow, png
from sable.imaging.picture import Unreadable
from sable.session.history import History
from sable.session.session import Session
from sable.storage import files, png_files
from tests import photos
from tests.measuring import line, painted
from tests.test_cli import sable


def decoded(file):
    return asyncio.run(pillow.decode(file, 1600))


def test_declared_colours_come_to_their_known_values_in_srgb():
    kinds = photos.of_every_kind()
    for name in ("linear gAMA", "grey with a profile"):  # Half of the light is level 188.
        assert photos.patches(decoded(kinds[name]))[0, 0] == pytest.approx(188, abs=1)
    red_in_p3 = photos.saved(Image.new("RGB", (9, 9), (234, 51, 35)))
    in_srgb = decoded(photos.with_chunks(red_in_p3, cICP=bytes([12, 13, 0, 1])))
    assert in_srgb[0, 0, :3].tolist() == pytest.approx([255, 0, 0], abs=2)
    for name in ("a cut profile", "a large text", "the usual gAMA"):
        assert abs(photos.patches(decoded(kinds[name])) - photos.COLOURS).max() <= 2


@pytest.mark.parametrize("image_format", ["JPEG", "PNG", "WEBP"])
def test_every_orientation_is_righted_as_pillow_would(image_format):
    for orientation in range(1, 9):
        file = photos.saved(photos.CHART, image_format, exif=photos.turned(orientation))
        assert np.array_equal(decoded(file)[..., :3], ImageOps.exif_transpose(Image.open(io.BytesIO(file))))


def test_a_damaged_photo_is_read_or_refused():
    chance, read = random.Random(1), 0
    for file in photos.of_every_kind().values():
        for _ in range(10):
            damaged = bytearray(file)
            damaged[chance.randrange(len(file))] = chance.randrange(256)
            try:
                read += decoded(bytes(damaged)).any()
            except Unreadable:
                continue
    assert read > 100


def test_pillow_opens_a_png_however_large_its_text():
    text, writer = random.Random(1).randbytes(1_200_000).hex(), png.Writer()
    file = writer.start(128, 64, text) + writer.rows(photos.LEVELS) + writer.end()
    assert np.array_equal(Image.open(io.BytesIO(file)), photos.LEVELS)
    assert png.text_in(file) == text
    with pytest.raises(Refusal, match="cut short"):
        png_files.session_in(file[:1_100_000], "It")


def test_no_png_is_written_with_more_pixels_than_can_be_opened(tmp_path):
    vast = Studio(Session(History(Studio().session.painting.with_sheet(size=(4000, 4000)))))
    with pytest.raises(Refusal, match="16000 x 16000"):
        vast.save_png(tmp_path / "p.png", 4)


def test_a_png_with_a_large_painting_in_one_text_is_a_painting_and_a_reference(tmp_path):
    text = files.painting_to_text(painted(line("M 9 9 h 90")).session.painting) + " " * 2_000_000
    chunk = b"Sable\0\1\0\0\0" + zlib.compress(text.encode())
    (old := tmp_path / "old.png").write_bytes(photos.with_chunks(photos.saved(photos.CHART), iTXt=chunk))
    assert list(Studio.from_png(old).session.painting.marks) == ["m1"]
    assert sable("reference", tmp_path / "p.sable", old) == (0, "")
