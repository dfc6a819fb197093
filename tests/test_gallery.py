import time

import numpy as np
import pytest

from sable import Studio
from tests.calling import data, picture, text
from tests.measuring import do, rect, wash


@pytest.fixture
def studio(tmp_path):
    studio = Studio(gallery=tmp_path / "wall")
    do(studio, "paint", strokes=[wash(rect(0, 0, 1000, 700), "indigo", opacity=0.9)])
    return studio


def titles(studio):
    return [each["title"] for each in data(studio, "gallery")["paintings"]]


def test_a_hung_painting_is_listed_renamed_and_opened_by_another_studio(studio, tmp_path):
    data(studio, "gallery", action="hang", title="../Night")
    other = Studio(gallery=tmp_path / "wall")
    data(other, "gallery", action="hang")
    data(other, "gallery", action="rename", painting="../NIGHT", title="Midnight")
    assert titles(studio) == ["Untitled study", "Midnight"]
    blank, night = np.array_split(np.asarray(picture(other.call("gallery")).convert("L")), 2, axis=1)
    assert blank.mean() > night.mean() + 60
    data(other, "gallery", action="open", painting="midnight")
    assert other.session.sheet.title == "Midnight"
    assert np.array_equal(other.pixels(), studio.pixels())
    assert [path.name for path in tmp_path.iterdir()] == ["wall"]


def test_a_removal_can_be_taken_back_for_a_month(studio, tmp_path, monkeypatch):
    for action in ("hang", "remove"):
        for title in "ABC":
            data(studio, "gallery", action=action, painting=title)
    assert titles(studio) == []
    data(studio, "gallery", action="restore")
    data(studio, "gallery", action="restore", painting="a")
    assert titles(studio) == ["C", "A"]
    later = time.time() + 31 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    data(studio, "gallery", action="remove", painting="A")
    assert "not among those removed" in text(studio, "gallery", action="restore", painting="B")
    assert len(list((tmp_path / "wall").glob("*.sable"))) == 2


def test_an_unclear_painting_or_an_unusable_folder_is_refused(studio, tmp_path):
    assert "it is empty" in text(studio, "gallery", action="open", painting="A")
    ids = [data(studio, "gallery", action="hang", title="A")["id"] for _ in range(2)]
    assert f"title of several; use one of {ids[1]}, {ids[0]}" in text(
        studio, "gallery", action="remove", painting="a"
    )
    (tmp_path / "file").touch()
    assert "cannot be used" in text(Studio(gallery=tmp_path / "file"), "gallery", action="hang")
