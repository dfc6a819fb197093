"""What version 1 stored goes on opening. The samples in formats/ are frozen."""

import json
import shutil
from pathlib import Path

from sable import Studio
from sable.session.copies import handed_on
from sable.storage import files, journal
from tests.calling import data

FORMATS = Path(__file__).parent / "formats"
FILE = Studio.open(FORMATS / "version-1.sable").session


def test_a_link_and_a_png():
    link = (FORMATS / "version-1.link").read_text(encoding="utf-8")
    for studio in (Studio.from_link(link), Studio.from_png(FORMATS / "version-1.png")):
        ours = handed_on(FILE.painting)
        assert (studio.session.painting, studio.session.painting.duet) == (ours, ours.duet)


def test_an_autosave():
    parts = json.loads((FORMATS / "version-1.autosave.json").read_text(encoding="utf-8"))
    assert files.to_text(journal.restored(parts)) == files.to_text(FILE)


def test_a_gallery(tmp_path):
    studio = Studio(gallery=shutil.copytree(FORMATS / "version-1.gallery", tmp_path / "wall"))
    [hung] = data(studio, "gallery")["paintings"]
    data(studio, "gallery", action="open", painting=hung["id"])
    assert studio.session.painting == FILE.painting


def test_an_oil_painting_and_a_stand():
    session = Studio.open(FORMATS / "version-1-oil.sable").session
    hatching, slab = session.painting.marks.values()
    assert (session.sheet.aged, hatching.handling, hatching.angle, slab.gesture.roll) == (
        0.3,
        "hatch",
        30,
        (0, 1),
    )
    assert [thing.on for thing in session.workspace.reference.stand.objects] == [None, 0]
    link = (FORMATS / "version-1-oil.link").read_text(encoding="utf-8")
    assert Studio.from_link(link).session.painting == session.painting
