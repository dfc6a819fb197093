"""The history's tree, and the journal that stores it."""

import random

import msgspec
import numpy as np
import pytest

from sable import Studio
from sable.api.file_studio import FileStudio
from sable.media.wetness import wet_marks
from sable.session import versions
from sable.session.session import Session
from sable.storage import files, journal
from sable.storage.schema import File
from tests.calling import data, picture, text
from tests.measuring import do, fresh_pixels, line, painted, rect, wash
from tests.test_redrawing import any_edit

DAY, NIGHT = wash(rect(0, 0, 500, 300), "aureolin"), wash(rect(0, 0, 1000, 700), "indigo", opacity=0.9)


def stored(session):
    return msgspec.json.decode(files.to_text(session), type=File)


def manage(studio, action, **arguments):
    return data(studio, "manage_versions", action=action, **arguments)


@pytest.mark.parametrize("seed", range(5))
def test_any_step_can_be_gone_back_to_and_a_journal_gives_back_the_whole_session(seed):
    studio, chance, parts = painted(DAY), random.Random(seed), {}
    session, kept = studio.session, journal.Journal(studio.session)
    seen = {session.history.at: session.painting}
    accepted = 0
    for _ in range(40):
        accepted += any_edit(studio, chance)
        seen.setdefault(session.history.at, session.painting)
        if chance.random() < 0.3:
            at = chance.choice(list(seen))
            session.switch(versions.find(session, str(versions.number(at))), "agent")
            assert session.painting == seen[at]
            assert list(session.painting.marks) == list(seen[at].marks)
            studio.pixels()
        parts |= entry.parts if (entry := kept.entry()) else {}
    assert np.array_equal(studio.pixels(), fresh_pixels(studio))
    assert accepted >= 20
    assert stored(journal.restored(parts)) == stored(session)


def test_a_journal_entry_holds_the_change_and_not_the_painting():
    sizes = []
    for count in (1, 500):
        studio = painted(*[DAY] * count)
        kept = journal.Journal(studio.session)
        assert "base" in kept.entry().parts
        assert kept.entry() is None
        do(studio, "paint", strokes=[NIGHT])
        sizes.append(sum(map(len, kept.entry().parts.values())))
    assert sizes[1] < sizes[0] + 20
    assert journal.Journal(Session()).entry() is None


def test_a_fork_follows_the_painting_and_a_name_stays_put(tmp_path):
    studio = FileStudio(tmp_path / "p.sable")

    def call(name, /, **arguments):  # Through the file each time, as on the command line.
        return data(FileStudio(tmp_path / "p.sable"), name, **arguments)

    call("paint", strokes=[DAY])
    call("manage_versions", action="name", name="Noon")
    call("manage_versions", action="fork", name="Night")
    call("paint", strokes=[line("M 9 500 H 900")])
    assert call("manage_versions", action="switch", version="NIGHT")["left"] == 2
    call("paint", strokes=[NIGHT])
    points = call("manage_versions")["points"]
    assert [(p["step"], p["after"], p["names"]) for p in points] == [
        (0, None, []),
        (1, 0, ["Noon"]),
        (2, 1, []),
        (3, 1, ["Night"]),
    ]
    call("manage_versions", action="switch", version=2)
    call("undo")
    call("redo")
    assert [mark["id"] for mark in data(studio, "read_painting")["strokes"]] == ["m1", "m2"]


def test_a_fork_is_not_dragged_back_past_where_it_began():
    studio = painted(DAY)
    manage(studio, "fork", name="Night")
    for version in ("night", "now"):
        manage(studio, "switch", version=version)
    do(studio, "paint", strokes=[NIGHT])
    assert manage(studio, "look", version="night")["total"] == 2
    for _ in range(2):
        data(studio, "undo")
    do(studio, "paint", strokes=[NIGHT] * 3)
    assert (manage(studio, "look", version="night")["total"], manage(studio, "list")["fork"]) == (1, None)


def test_looking_and_comparing_leave_the_easel_alone():
    studio = painted(DAY, line("M 9 500 H 900"))
    manage(studio, "name", name="Noon")
    do(studio, "paint", strokes=[NIGHT])
    do(studio, "revise", ids=["m1"], water=0.2)
    do(studio, "remove", ids=["m2"])
    do(studio, "sheet", shape="square")
    before = files.to_text(studio.session)
    compared = studio.call("manage_versions", {"action": "compare", "version": "noon"})
    found = [compared["structuredContent"][key] for key in ("added", "removed", "changed", "sheet")]
    assert found == [["m3"], ["m2"], ["m1"], ["shape"]]
    left, right = np.array_split(np.asarray(picture(compared).convert("L"))[:100], 2, axis=1)
    assert left.mean() > right.mean() + 80
    assert (
        np.asarray(picture(studio.call("manage_versions", {"action": "look", "version": "noon"}))).mean()
        > 180
    )
    assert files.to_text(studio.session) == before


def test_wetness_goes_back_with_the_sheet():
    now = [0]
    studio = Studio(Session(clock=lambda: now[0]))
    do(studio, "paint", strokes=[DAY])
    now[0] += 10
    wet = wet_marks(studio.session.painting)
    manage(studio, "name", name="Damp")
    do(studio, "wait", until="dry")
    now[0] += 500
    manage(studio, "switch", version="damp")
    assert wet_marks(studio.session.painting) == wet != {}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"action": "name", "name": "noon"}, "no other version has"),
        ({"action": "fork", "name": "Step 2"}, "not a number"),
        ({"action": "name"}, "name is missing"),
        ({"action": "switch"}, "version is missing"),
        ({"action": "switch", "version": 9}, 'use "Noon", "now" or a step from 0 to 1'),
        ({"action": "forget", "version": 1}, "keeps every step"),
    ],
)
def test_bad_versions_are_refused(arguments, words):
    studio = painted(DAY)
    manage(studio, "name", name="Noon")
    before = files.to_text(studio.session)
    assert words in text(studio, "manage_versions", **arguments)
    assert files.to_text(studio.session) == before
