"""Names keep their letters in any script."""

import pytest

from sable import Studio
from sable.document.duet import Part, Score
from sable.document.names import isolated
from sable.document.refusal import Refusal
from tests.calling import data, text
from tests.measuring import do, line, painted

MARK = line("M 9 500 H 900")
DIFFERENT = ["A+", "A-", "v1.1", "v11", "कमल", "कोमल", "ข้าว", "ขาว", "1.0", "🌧"]
COMPOSED, DECOMPOSED = "Été", "e\u0301te\u0301"


def test_versions_that_differ_by_a_sign_are_told_apart_and_one_loose_fit_is_found():
    studio = painted(MARK)
    for name in [*DIFFERENT, "Gray dawn!", COMPOSED]:
        data(studio, "manage_versions", action="name", name=name)
        do(studio, "paint", strokes=[MARK])

    def step(name):
        return data(studio, "manage_versions", action="look", version=name)["total"]

    assert [step(name) for name in DIFFERENT] == list(range(1, 11))
    assert [step(name) for name in ("10", "a-", "grey-dawn", DECOMPOSED)] == [10, 2, 11, 12]
    assert 'version is "A"' in text(studio, "manage_versions", action="forget", version="A")
    assert "no other version" in text(studio, "manage_versions", action="rename", version="A+", name="a-")


def test_a_renamed_fork_goes_on_following():
    studio = painted(MARK)
    data(studio, "manage_versions", action="fork", name="night")
    data(studio, "manage_versions", action="switch", version="night")
    data(studio, "manage_versions", action="rename", version="night", name="Night")
    do(studio, "paint", strokes=[MARK])
    tree = data(studio, "manage_versions")
    assert (tree["fork"], tree["points"][-1]["names"], tree["at"]) == ("Night", ["Night"], 2)


def test_duet_parts_that_differ_by_a_sign_are_told_apart():
    def score(*names):
        return Score(title="Duet", parts=tuple(Part(name=name, brief="Paint.") for name in names)).checked()

    names = [*DIFFERENT, "The sky"]
    assert [score(*names).index(name) for name in (*names, "the-sky", "10", "#2")] == [*range(11), 10, 9, 1]
    with pytest.raises(Refusal, match="the parts are"):
        score(*names).index("A")
    with pytest.raises(Refusal, match="no other part has"):
        score("Sky", " sky")
    assert score("x²", "x2").index("x2") == 1  # Such a score may be stored.


def test_layers_brushes_and_notes_match_by_their_letters_however_those_are_encoded():
    studio = painted(*(MARK | {"note": name} for name in (*DIFFERENT, COMPOSED)))
    for name in ("कमल", "कोमल", COMPOSED):
        do(studio, "layers", action="add", name=name)
        do(studio, "keep", name=name)
    painting = studio.session.painting
    for name, meant in (("कमल", "कमल"), ("कोमल", "कोमल"), (DECOMPOSED, COMPOSED)):
        assert painting.sheet.layer(name).name == painting.sheet.keeps(name).name == meant
        assert [mark.note for mark in painting.named(name, "ids")] == [meant]
        assert [mark["note"] for mark in data(studio, "read_painting", note=name)["strokes"]] == [meant]
    with pytest.raises(Refusal, match="no other layer has"):
        do(studio, "layers", action="add", name=DECOMPOSED)


def test_gallery_titles_match_by_their_letters(tmp_path):
    studio = Studio(gallery=tmp_path)
    for title in ("कमल", "कोमल", COMPOSED):
        data(studio, "gallery", action="hang", title=title)
    removed = [data(studio, "gallery", action="remove", painting=each) for each in ("कोमल", DECOMPOSED)]
    assert [each["title"] for each in removed] == ["कोमल", COMPOSED]


def test_only_text_that_runs_right_to_left_is_isolated():
    assert [isolated("sky"), isolated("שמים!")] == ["sky", "\u2068שמים!\u2069"]
