"""Several painters share one history, and each undoes their own work."""

import json
import random
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import asdict, replace

from sable import Refusal, Studio
from sable.document.order import ORDER_GAP, with_key_at
from sable.document.painter import Painter
from sable.document.painting import Painting
from sable.session.history import History
from sable.session.session import Session
from sable.storage import files, journal
from tests.calling import data, names, text
from tests.measuring import disc, do, fresh_pixels, line, painted, rect, wash
from tests.oil.measuring import in_oil
from tests.test_redrawing import any_stroke

PAINTERS = "human", "agent", "second-agent"
A, B = line("M 100 100 H 400"), line("M 100 300 H 400")


def facts(painting):
    """Every field that a painter can set, by record. Time belongs to nobody."""
    sheet = painting.sheet
    records = {
        "sheet": sheet,
        **{each.id: each for each in (*sheet.layers, *sheet.brushes)},
        **painting.marks,
    }
    return {
        (key, name): value
        for key, record in records.items()
        for name, value in asdict(record).items()
        if name not in ("layers", "brushes", "clock", "skipped")
    }


def differing(before, after):
    return {key for key in before.keys() | after.keys() if before.get(key, ...) != after.get(key, ...)}


def any_command(studio, chance):
    """Few marks and few values, so that the painters keep meeting on the same fields."""
    pick, painting = chance.choice, studio.session.painting
    ids, layer = list(painting.marks) or ["m1"], pick(painting.sheet.layers).id
    some, oil = chance.sample(ids[-5:], min(len(ids), pick([1, 1, 2]))), painting.sheet.medium == "oil"
    stroke = wash(disc(pick([60, 90, 120]), 80, 30), "cobalt") if oil else any_stroke(chance, ids[-4:])
    field = pick(
        [
            *({"opacity": each} for each in (0.2, 0.8)),
            *({"pigment": each} for each in ("cobalt", "viridian")),
            *({"water": 0.2}, {"layer": layer}, {"around": [pick(ids)]}, {"clear": ["around", "within"]}),
            *({"lift": pick([True, False])}, {"blend": pick([True, False])}),
        ]
    )
    return pick(
        [
            *[("paint", {"strokes": [stroke | {"layer": layer}] * pick([1, 2])})] * 4,
            *[("revise", {"ids": some} | field)] * 6,
            ("transform", {"ids": some, "dx": 15, "copy": pick([False, False, True])}),
            ("remove", {"ids": some}),
            ("wait", {"seconds": 20}),
            ("layers", {"action": "add"}),
            ("layers", {"action": pick(["change", "delete"]), "layer": layer, "position": pick([0, 1, 2])}),
            ("layers", {"action": "change", "layer": layer, "opacity": pick([0.5, 1])}),
            ("sheet", {"title": pick("AB"), "show_pencil": pick([True, False])}),
            ("keep", {"name": pick("xy"), "pigment": "cobalt", "discard": pick([False, False, True])}),
        ]
    )


@pytest.mark.parametrize("seed", [*range(12), 789, 984, -1, -2])
def test_three_painters_do_undo_and_redo_at_random(seed):
    chance, counts = random.Random(seed), Counter()
    studio = Studio(Session(History((in_oil() if seed < 0 else Studio()).session.painting)))
    session, history, parts = studio.session, studio.session.history, {}
    session.join(Painter(id=PAINTERS[2], kind="agent", name="Second"))
    kept = journal.Journal(session)
    # The test's own record of the steps that stand, oldest first: whose each is, the fields that it changed,
    # and those that it changed when it was first done, which may be more.
    standing, undone = [], {painter: [] for painter in PAINTERS}

    for _ in range(150):
        painter, before = chance.choice(PAINTERS), session.painting
        act = chance.choice(["do"] * 5 + ["undo"] * 3 + ["redo"] * (5 if undone[painter] else 1))
        own = [i for i, (who, *_) in enumerate(standing) if who == painter]
        if act == "do":
            command, arguments = any_command(studio, chance)
            try:
                if not do(studio, command, painter, **arguments):
                    continue
            except Refusal:
                continue
            changed = differing(facts(before), facts(session.painting))
            standing.append((painter, changed, changed))
            undone[painter].clear()
        elif not (own if act == "undo" else undone[painter]):
            with pytest.raises(Refusal, match="nothing of yours"):
                getattr(session, act)(painter)
            continue
        elif act == "undo":
            *_, mine = standing.pop(own[-1])
            theirs = set().union(*(fields for _, fields, _ in standing[own[-1] :]))
            outcome = session.undo(painter)
            after = session.painting
            changed = differing(facts(before), facts(after))
            assert changed <= mine
            assert not changed & theirs
            if not (outcome.conflicts or {key for key, _ in mine} & {key for key, _ in theirs}):
                counts["whole"] += changed == mine
            counts["conflicts"] += bool(outcome.conflicts)
            counts["under later work"] += bool(standing[own[-1] :])
            undone[painter].append(mine)
            if chance.random() < 0.3:
                session.redo(painter)
                assert session.painting == before
                assert list(session.painting.marks) == list(before.marks)
                session.undo(painter)
                assert session.painting == after
        else:
            mine, count = undone[painter].pop(), len(history.steps)
            outcome = session.redo(painter)
            changed = differing(facts(before), facts(session.painting))
            assert changed <= mine
            if len(history.steps) > count:
                standing.append((painter, changed, mine))
            else:  # The history only moved along its tree, so the step stands again in its old place.
                standing.insert(sorted(history.standing()).index(outcome.step), (painter, changed, mine))
        counts[act] += 1
        parts |= entry.parts if (entry := kept.entry()) else {}
        assert all(mark.layer in session.sheet.layer_clocks() for mark in session.painting.marks.values())
        if chance.random() < 0.15:
            assert np.array_equal(studio.pixels(), fresh_pixels(studio))

    assert np.array_equal(studio.pixels(), fresh_pixels(studio))
    for copy in (files.from_text(files.to_text(session)), journal.restored(parts)):
        assert (copy.painting, copy.history.undone) == (session.painting, history.undone)
        assert copy.history.painting_at(None).marks == {}
    assert counts["do"] >= 35, counts
    assert min(counts["undo"], counts["under later work"] * 2) >= 18, counts
    assert min(counts["whole"], counts["redo"]) >= 5, counts


def marks(studio, field="id"):
    return [mark[field] for mark in data(studio, "read_painting")["strokes"]]


@pytest.fixture
def studio():
    """The person has painted m1 and m2, and the agent has recoloured m1."""
    studio = Studio()
    for stroke in (A, B):
        do(studio, "paint", "human", strokes=[stroke])
    data(studio, "revise_stroke", ids="m1", pigment="sepia")
    return studio


def test_each_takes_back_their_own_step_and_redoes_only_what_they_undid(studio):
    studio.session.undo("human")
    assert (marks(studio), marks(studio, "pigment")) == (["m1"], ["sepia"])
    assert "any_author" in text(studio, "redo")
    assert data(studio, "undo")["author"] == "agent"
    assert (marks(studio), marks(studio, "pigment")) == (["m1"], ["phthalo-blue"])
    data(studio, "redo")
    assert (marks(studio), marks(studio, "pigment")) == (["m1"], ["sepia"])
    assert data(studio, "redo", any_author=True)["author"] == "human"
    assert marks(studio) == ["m1", "m2"]
    assert "redo" not in names(studio)


def test_a_field_that_another_has_since_changed_stays_and_the_reply_says_so(studio):
    data(studio, "revise_stroke", ids=["m1", "m2"], water=0.9, opacity=0.2)
    for water in (0.1, 0.9):  # Even if it is back at the agent's own value.
        do(studio, "revise", "human", ids=["m2"], water=water)
    result = studio.call("undo")
    assert "The person later changed the water of m2, so that stays as it is." in result["content"][0]["text"]
    assert result["structuredContent"]["kept"] == [{"id": "m2", "field": "water"}]
    assert (marks(studio, "water"), marks(studio, "opacity")) == ([0.5, 0.9], [0.5, 0.5])


def test_a_mark_or_a_layer_that_another_has_worked_on_outlasts_the_undo_of_its_making():
    studio = painted(A, B)
    data(studio, "manage_layers", action="add", name="Glaze")
    do(studio, "paint", "human", strokes=[A | {"layer": "Glaze"}])
    do(studio, "revise", "human", ids=["m2"], pigment="sepia")
    assert "Nothing on the sheet changed" in text(studio, "undo")
    assert "The person later changed m2, so that stays" in text(studio, "undo")
    assert (marks(studio), len(studio.session.sheet.layers)) == (["m2", "m3"], 4)
    for _ in range(2):
        studio.session.undo("human")
    data(studio, "undo", step=2)  # Nothing of it was undone, so it can be tried again.
    assert len(studio.session.sheet.layers) == 3


def test_any_step_can_be_taken_back_by_itself_and_brought_back_in_its_place(studio):
    do(studio, "paint", "human", strokes=[A])
    before = studio.pixels()
    assert data(studio, "undo", step=2)["number"] == 2
    assert marks(studio) == ["m1", "m3"]
    assert "undone already" in text(studio, "undo", step=2)
    data(studio, "set_sheet", title="Later")
    data(studio, "redo", step=2)
    assert marks(studio) == ["m1", "m2", "m3"]
    assert np.array_equal(studio.pixels(), before)
    assert "has not been undone" in text(studio, "redo", step=2)
    data(studio, "undo", step=2)
    assert marks(studio) == ["m1", "m3"]
    assert "the history has 7" in text(studio, "undo", step=99)


def test_undoing_an_earlier_step_keeps_later_layers_and_does_not_rewind_the_clock_under_later_paint():
    studio = painted(A)
    data(studio, "wait", seconds=200)
    do(studio, "layers", "human", action="add")
    do(studio, "paint", "human", strokes=[B])
    sheet = studio.session.sheet
    data(studio, "undo")
    data(studio, "undo")
    assert (marks(studio), studio.session.sheet) == (["m2"], sheet)


def test_a_wait_is_undone_under_later_steps_that_laid_no_paint():
    studio = painted(A)
    data(studio, "wait", until="dry")
    do(studio, "sheet", "human", title="Mine")
    assert data(studio, "undo")["wet"] == {"mid": 70}


def test_a_mark_keeps_the_shape_of_one_that_is_undone_and_gets_back_one_that_was_forgotten():
    studio = painted(wash(disc(200, 200, 80)))
    do(
        studio,
        "paint",
        "human",
        strokes=[wash(rect(100, 100, 400, 200), "sepia", around=["m1"], layer="top")],
    )
    data(studio, "undo")
    hollow = studio.pixels()
    assert np.array_equal(hollow[200, 200], Studio().pixels()[200, 200])
    data(studio, "redo")
    do(studio, "revise", "human", ids=["m2"], clear=["around"])
    data(studio, "lift_strokes", ids="m1")
    assert not studio.session.painting.outlines
    studio.session.undo("human")
    assert np.array_equal(studio.pixels(), hollow)


def test_no_undo_reaches_into_another_painting_whose_marks_have_the_same_ids():
    studio = Studio()
    do(studio, "paint", "human", strokes=[A])
    data(studio, "open_painting", link=painted(B).link())
    opened = studio.session.painting
    assert not studio.session.undo("human").changed
    do(studio, "paint", "human", strokes=[A])
    assert "Later work depends on the whole painting" in text(studio, "undo")
    assert studio.session.painting.marks["m1"] == opened.marks["m1"]


def test_a_medium_is_not_undone_from_under_another_painters_marks():
    studio = in_oil()
    do(studio, "paint", "human", strokes=[line("M 9 9 H 99", "cobalt")])
    data(studio, "undo")
    assert studio.session.sheet.medium == "oil"


def test_a_thousand_revisions_of_a_large_mark_make_a_small_file(tmp_path):
    studio = painted(line("M 100 100" + " l 0.25 0.15" * 2916))
    assert len(studio.session.painting.marks["m1"].path) > 35_000
    for i in range(1000):
        assert do(studio, "revise", ids=["m1"], opacity=0.1 + i % 80 / 100)
    studio.save(path := tmp_path / "p.sable")
    assert path.stat().st_size < 1_000_000
    assert len(Studio.open(path).session.history.steps) == 1001


def test_a_removed_outline_is_stored_once_however_many_marks_need_it():
    studio, size = Studio(), lambda: len(files.to_text(studio.session))
    for count, around in ((20, []), (20, ["a"]), (100, ["b"])):
        note = {0: "a", 20: "b"}.get(len(studio.session.painting.marks), "")
        do(studio, "paint", strokes=[wash(disc(200, 200, 50), note=note, around=around)] * count)
    before = size()
    do(studio, "remove", ids=["a", "b"])
    assert size() < 1.2 * before
    assert len(json.loads(files.to_text(studio.session))["outlines"]) == 40


@pytest.mark.parametrize("medium", ["watercolour", "oil"])
def test_pixels_follow_a_marks_order_and_not_its_number(medium):
    front = {"in_front": True} if medium == "watercolour" else {"opacity": 0.9}
    strokes = [
        wash(rect(100 + 40 * i, 100, 100, 100), each, **front)
        for i, each in enumerate(["cobalt", "viridian"])
    ]
    painting = painted(*strokes, medium=medium).session.painting
    first, second = painting.marks.values()

    def pixels(*marks):
        return Studio(Session(History(Painting(painting.sheet).edited(put=marks)))).pixels()

    assert np.array_equal(pixels(replace(first, number=9), replace(second, number=5)), pixels(first, second))
    raised = replace(first, order=second.order + ORDER_GAP // 2)
    assert list(painting.edited(put=[raised]).marks) == ["m2", "m1"]
    assert abs(pixels(raised, second)[150, 170].astype(int) - pixels(first, second)[150, 170]).max() > 30


def test_order_keys_keep_rising_however_often_one_gap_is_split():
    keys, respaced = [0, ORDER_GAP], 0
    for _ in range(40):
        new = with_key_at(keys, 1)
        respaced += new[:1] + new[2:] != keys
        assert new == sorted(set(new))
        keys = new
    assert 0 < respaced < 5
