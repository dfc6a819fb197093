"""A duet's board, which both painters write to."""

import json

import numpy as np
import pytest

from sable import Refusal, Studio
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.session.duet import moves
from sable.session.duet.scores import SCORES
from sable.storage import files
from tests.calling import data, names, picture, text
from tests.measuring import do, line, painted

DUET_TOOLS = {"duet_status", "duet_take_part", "duet_finish_part", "duet_release_part"}
CAT = [
    {"name": "Wall", "brief": "A low wall.", "painter": "human", "guide": "M 100 500 H 900"},
    {"name": "Cat", "brief": "On the wall.", "guide": "M 400 500 V 300 H 600 V 500", "leans_on": ["wall"]},
]


@pytest.fixture
def studio():
    studio = Studio()
    data(studio, "duet_start", title="A cat", parts=CAT)
    return studio


def states(studio):
    return [
        (part["state"], part["holder"], part["ids"]) for part in data(studio, "duet_status")["duet"]["parts"]
    ]


def test_its_tools_are_there_only_during_a_duet_and_the_marks_outlast_it(studio):
    assert set(names(studio)) - set(names(Studio())) == DUET_TOOLS | {"undo"}
    assert studio.session.sheet.title == "A cat"
    data(studio, "duet_take_part", part=2)
    data(studio, "paint", strokes=[line("M 9 9 h 99")])
    assert "pass end: true" in text(studio, "duet_start", score="lake")
    data(studio, "duet_start", end=True)
    assert not DUET_TOOLS & set(names(studio))
    assert list(studio.session.painting.marks) == ["m1"]


@pytest.mark.parametrize(("first", "second"), [("human", "agent"), ("agent", "human")])
def test_of_two_claims_the_first_wins_and_the_other_is_told(studio, first, second):
    moves.play(studio.session, "take", "Wall", first)
    for move in ("take", "finish", "release"):
        with pytest.raises(
            Refusal, match=f"already been taken by the {'person' if first == 'human' else first}"
        ):
            moves.play(studio.session, move, "wall", second)
    assert states(studio)[0][:2] == ("taken", first)


def test_a_brief_gives_where_the_other_painters_marks_really_are_and_never_refuses(studio):
    assert "You may go ahead" in text(studio, "duet_take_part", part="cat")
    data(studio, "duet_release_part", part="cat")
    moves.play(studio.session, "take", "Wall", "human")
    do(studio, "paint", "human", strokes=[line("M 50 620 L 800 560")])
    moves.play(studio.session, "finish", "Wall", "human")
    do(studio, "transform", "human", ids=["m1"], dy=-20)
    before = studio.pixels()

    result = studio.call("duet_take_part", {"part": "Cat"})
    [wall] = result["structuredContent"]["leans_on"]
    assert wall["marks"][0]["path"] == "M 50 600 L 800 540"
    assert "M 50 600 L 800 540" in result["content"][0]["text"]
    assert result["structuredContent"]["person"][0] == "took part 1 of the duet"
    assert (
        np.array(picture(result).convert("L").resize((1000, 700)))[296:305, 450:550].min(axis=0).mean() < 220
    )
    assert np.array_equal(studio.pixels(), before)


def test_each_part_keeps_its_own_painters_marks_through_a_release_and_a_file(studio):
    for part in ("Cat", "Wall"):  # Marks go to the part that was taken last.
        data(studio, "duet_take_part", part=part)
    data(studio, "paint", strokes=[line("M 9 9 h 99")])
    do(studio, "paint", "human", strokes=[line("M 9 90 h 99")])
    data(studio, "duet_release_part", part="Wall")
    data(studio, "paint", strokes=[line("M 9 190 h 99")] * 2)
    data(studio, "duet_finish_part", part="Cat")
    data(studio, "lift_strokes", ids="m4")
    expected = [("free", None, ["m1"]), ("finished", "agent", ["m3"])]
    assert states(studio) == states(Studio(files.from_text(files.to_text(studio.session)))) == expected


def test_a_brief_keeps_within_the_budget_however_much_was_painted(studio):
    moves.play(studio.session, "take", "Wall", "human")
    do(studio, "paint", "human", strokes=[line(f"M {i} 9" + " l 1.5 2.5" * 40) for i in range(300)])
    assert len(json.dumps(studio.call("duet_take_part", {"part": "Cat"}))) < 15_000


@pytest.mark.parametrize("score", SCORES.values(), ids=SCORES)
def test_a_score_has_parts_for_both_painters_that_lean_on_each_other(score):
    painters = {part.name: part.painter for part in score.parts}
    assert any(
        painters[name] == "human" and part.painter == "agent"
        for part in score.parts
        for name in part.leans_on
    )
    for part in score.parts:
        assert flatten(part.guide).box | Box(0, 0, 1000, 700) == Box(0, 0, 1000, 700)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "Give one of score"),
        ({"score": "lakes"}, 'Did you mean "lake"?'),
        ({"parts": CAT[:1]}, "use a list of 2 to 16 items"),
        ({"parts": [CAT[0], CAT[0]]}, 'parts[1].name is "Wall"; use words that no other part has'),
        ({"parts": [CAT[0], CAT[1] | {"leans_on": "Roof"}]}, 'parts[1].leans_on[0] is "Roof"; the parts are'),
        ({"parts": [CAT[0], CAT[1] | {"guide": "M 1"}]}, "parts[1].guide fails at offset 3"),
    ],
)
def test_a_bad_score_is_refused_by_place(arguments, message):
    studio = painted()
    assert message in text(studio, "duet_start", **arguments)
    assert studio.session.painting.duet is None


def test_marks_go_to_the_part_that_their_painter_took_last_and_still_holds(studio):
    for move, part in [("take", "Wall"), ("take", "Cat"), ("take", "Wall"), ("finish", "Wall")]:
        data(studio, f"duet_{move}_part", part=part)
        data(studio, "paint", strokes=[line("M 9 9 h 99")])
    assert states(studio) == [("finished", "agent", ["m1", "m3"]), ("taken", "agent", ["m2", "m4"])]


def test_ending_a_duet_is_undone_with_its_claims_but_never_over_a_newer_duet(studio):
    data(studio, "duet_take_part", part="Cat")
    data(studio, "duet_start", end=True)
    data(studio, "undo")
    assert states(studio)[1] == ("taken", "agent", [])
    data(studio, "redo")
    moves.start(studio.session, SCORES["lake"], "human")
    assert "the duet of the sheet" in text(studio, "undo")
    assert studio.session.sheet.duet.title == SCORES["lake"].title


def test_the_agent_does_not_replace_a_duet_that_the_person_has_begun():
    studio = Studio()
    data(studio, "read_painting")
    moves.start(studio.session, SCORES["lake"], "human")
    assert "started a duet" in text(studio, "duet_start", score="jug", end=True)
    assert "pass end: true" in text(studio, "duet_start", score="jug")
    assert studio.session.sheet.duet.title == SCORES["lake"].title


def test_undoing_the_opening_of_a_painting_takes_its_duet_away(studio):
    data(studio, "duet_take_part", part="Cat")
    other = painted(line("M 9 9 h 99"))
    data(other, "open_painting", link=studio.link())
    assert states(other)[1][0] == "taken"
    data(other, "undo")
    assert not DUET_TOOLS & set(names(other))
