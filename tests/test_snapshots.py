"""A file that is opened again is not drawn again, and nothing that was kept can make its picture wrong."""

import numpy as np
import pytest

from sable import Studio
from sable.api.file_studio import FileStudio
from sable.media.watercolour import canvas
from tests.measuring import line, painted

ONE_MORE = {"strokes": [line("M 100 90 l 60 30")]}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SABLE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def a_file(path, pigment="indigo"):
    painted(*(line(f"M {8 * i} {5 * i} l 40 9", pigment=pigment, water=0.8) for i in range(110))).save(path)
    return path


def call(path, tool, arguments=None):
    result = (studio := FileStudio(path)).call(tool, arguments)
    studio.keep_pixels()
    return result


def test_a_second_call_draws_only_what_it_changes_and_answers_as_the_first_would(
    cache, tmp_path, monkeypatch
):
    call(path := a_file(tmp_path / "p.sable"), "look_at_canvas")
    wanted, laid, apply = Studio.open(path).call("paint", ONE_MORE), [], canvas.laying
    monkeypatch.setattr(canvas, "laying", lambda *given: laid.append(1) or apply(*given))
    assert call(path, "paint", ONE_MORE) == wanted
    assert 0 < len(laid) < 30
    laid.clear()
    call(path, "read_painting")
    call(path, "look_at_canvas")
    assert not laid


@pytest.mark.parametrize(
    "mishap", ["replaced", "cut short", "changed", "another shape", "encrypted", "not a folder"]
)
def test_pixels_that_are_stale_damaged_or_cannot_be_kept_change_no_answer(cache, tmp_path, mishap):
    call(path := a_file(tmp_path / "p.sable"), "look_at_canvas")
    (kept,) = cache.rglob("*.npz")
    data = bytearray(kept.read_bytes())
    if mishap == "replaced":
        a_file(path, "sepia")
    elif mishap == "not a folder":
        kept.unlink(), kept.parent.rmdir(), kept.parent.touch()
    elif mishap == "another shape":
        at = data.index(b"'shape': (") + 10
        kept.write_bytes(data[:at] + b"1" + data[at + 1 :])
    elif mishap == "encrypted":
        data[data.rindex(b"PK\1\2") + 8] |= 1
        kept.write_bytes(data)
    else:
        np.frombuffer(data, np.uint8)[500_000:900_000] = 0
        kept.write_bytes(data if mishap == "changed" else data[:9000])
    assert call(path, "look_at_canvas") == Studio.open(path).call("look_at_canvas")


def test_only_the_last_few_are_kept_and_only_their_owner_can_read_them(cache, tmp_path):
    for i in range(10):
        call(a_file(tmp_path / f"{i}.sable"), "probe", {"points": [[9, 9]]})
    assert len(list(cache.rglob("*.npz"))) == 8
    assert (cache / "snapshots").stat().st_mode & 0o077 == 0
