import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from sable import Refusal, Studio
from sable.storage import files
from tests.measuring import densities

SAMPLE = Path(__file__).parent / "formats" / "version-1.sable"
STROKE = json.dumps(
    {"strokes": [{"path": "M 100 100 Q 300 40 500 120", "pigment": "indigo", "note": "café"}]}
)


def start(*arguments):
    command = [sys.executable, "-m", "sable", *map(str, arguments)]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def sable(*arguments, given=""):
    process = start(*arguments)
    out, error = process.communicate(given)
    return process.returncode, out or error


def test_call_creates_a_painting_whose_history_lasts_between_calls(tmp_path):
    painting, picture = tmp_path / "p.sable", tmp_path / "p.png"
    code, out = sable("call", painting, "paint", "-", given=STROKE)
    assert (code, json.loads(out)) == (0, Studio().call("paint", STROKE))
    assert sable("render", painting, "-o", picture, "--scale", 2)[0] == 0
    assert np.array_equal(np.array(Image.open(picture)), Studio.open(painting).pixels(2))
    assert sable("call", painting, "undo")[0] == 0
    assert not Studio.open(painting).session.painting.marks
    assert sable("call", painting, "redo")[0] == 0
    assert Studio.open(painting).session.painting.marks["m1"].note == "café"


def test_calls_made_side_by_side_lose_no_mark(tmp_path):
    painting = tmp_path / "p.sable"
    for process in [start("call", painting, "paint", STROKE) for _ in range(4)]:
        process.communicate()
    assert list(Studio.open(painting).session.painting.marks) == ["m1", "m2", "m3", "m4"]


def test_a_refused_call_fails_and_touches_no_file(tmp_path):
    painting, notes = tmp_path / "p.sable", tmp_path / "notes.txt"
    code, out = sable("call", painting, "paint", "{strokes")
    assert (code, json.loads(out)["isError"], painting.exists()) == (1, True, False)
    notes.write_text("{}")
    code, out = sable("call", notes, "paint", STROKE)
    assert (code, notes.read_text()) == (1, "{}")
    assert "not a Sable painting" in out


def test_a_missing_file_is_named_without_a_traceback(tmp_path):
    code, error = sable("render", tmp_path / "none.sable", "-o", tmp_path / "p.png")
    assert (code, error.count("\n")) == (1, 1)
    assert "none.sable" in error


def test_a_version_1_file_opens_whole():
    studio = Studio.open(SAMPLE)
    assert densities(studio).max() > 0.5
    while studio.session.history.at is not None:
        studio.session.undo("agent", studio.session.history.at)
    assert studio.session.painting.with_sheet(duet=None) == Studio().session.painting


def test_a_file_saved_again_by_another_editor_opens_the_same(tmp_path):
    text = json.dumps(json.loads(SAMPLE.read_text()), indent=2, sort_keys=True)
    (tmp_path / "p.sable").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert Studio.open(tmp_path / "p.sable").session.painting == Studio.open(SAMPLE).session.painting


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda file: file.update(version=3), "version is 3 and this Sable reads 1 and 2"),
        (lambda file: file["marks"][1].update(water=9), r"marks\[1\]\.water is 9"),
        (lambda file: file["marks"][1].update(layer="x"), r"marks\[1\]\.layer"),
        (
            lambda file: file["marks"][1].update(number=file["marks"][0]["number"]),
            "two marks with one number",
        ),
        (lambda file: file["steps"][1].update(parent=1), r"steps\[1\]\.parent is 1"),
        (
            lambda file: file["steps"][1]["change"]["put"][0].update(path="M"),
            r"steps\[1\]\.change is damaged: m1\.path",
        ),
        (lambda file: file.update(at=99), "at is 99"),
    ],
)
def test_a_damaged_file_is_refused_by_place(damage, message):
    file = json.loads(SAMPLE.read_text())
    damage(file)
    with pytest.raises(Refusal, match=message):
        files.from_text(json.dumps(file))


def test_a_picture_is_written_large_in_the_format_of_its_name_and_tools_can_be_listed_briefly(tmp_path):
    for name, kind in ("a.PNG", "PNG"), ("a.jpg", "JPEG"):
        assert (
            sable("call", tmp_path / "p.sable", "wait", '{"seconds": 1}', "--picture", tmp_path / name)[0]
            == 0
        )
        with Image.open(tmp_path / name) as picture:
            assert (picture.format, picture.size) == (kind, (1000, 700))
    assert len(sable("tools", "--brief")[1].splitlines()) == 23
    assert [tool["name"] for tool in json.loads(sable("tools", "--only", "Undo")[1])] == ["undo"]
