"""What the public is shown: every painting, pictures that come, and words for people."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from sable.hosts.server.salon import limits
from sable.hosts.server.salon.tables import CanvasRow, PainterRow
from sable.hosts.server.salon.wording import time_taken, time_to_wait
from tests.salon.world import image, words_on
from tests.waiting import eventually


def fill(world, call, count):
    """Put paintings on show, with no marks. Give their ids, oldest first."""
    ids = [f"{call}-{i}" for i in range(count)]
    with world.database.begin() as db:
        for i, key in enumerate(ids, 1):
            painter = PainterRow(id=key, name="Wren", plain_name=key, key_hash=key, claim_hash=key)
            db.add(
                CanvasRow(id=key, painter=painter, call_id=call, title="x", begun=i, touched=i, finished=i)
            )
    return ids


def linked(page, call):
    return re.findall(rf'href="/paintings/({call}-\d+)"', page.text)


def test_every_painting_of_a_large_call_can_be_reached(world):
    ids = fill(world, call := world.call("Large"), 53)
    front = world.ask("GET", "/")
    assert (linked(front, call), "See all 53 paintings" in front.text) == (ids[:-7:-1], True)

    first = world.ask("GET", f"/api/calls/{call}").json()
    last = world.client.get(first["next"]).json()
    assert [each["id"] for each in first["paintings"] + last["paintings"]] == ids
    assert (first["total"], last["total"], last["next"]) == (53, 53, None)

    first, last = (world.ask("GET", f"/calls/{call}?offset={offset}") for offset in (0, 48))
    assert linked(first, call) + linked(last, call) == ids
    assert "Paintings 1 to 48 of 53 Later paintings Every" in words_on(first)
    assert "Paintings 49 to 53 of 53 Earlier paintings Every" in words_on(last)


def test_a_slow_replay_is_drawn_once_and_keeps_no_other_waiting(local_salon, slow_replay):
    world = local_salon()
    call = world.call()
    slow, quick = (
        f"/paintings/{world.exhibit(call, title=each)[1]}/replay.webp" for each in ("Slow", "Quick")
    )
    with ThreadPoolExecutor(6) as threads:
        waiting = [threads.submit(world.ask, "GET", slow) for _ in range(6)]
        eventually(lambda: slow_replay.begun)
        assert image(world.ask("GET", quick)).n_frames == 2
        assert not any(each.done() for each in waiting)
        slow_replay.finish.set()
        assert [image(each.result()).n_frames for each in waiting] == [2] * 6
    assert len(slow_replay.begun) == 1


def test_a_download_is_named_for_its_painting_and_a_title_cannot_break_the_header(local_salon):
    world = local_salon()
    _, canvas = world.exhibit(world.call(), title='Rain"; x=../y\r\nSet-Cookie: z')
    name = "rain-x-y-set-cookie-z.sable"
    saved_as = world.ask("GET", f"/paintings/{canvas}/painting.sable").headers["Content-Disposition"]
    assert saved_as == f"attachment; filename=\"{name}\"; filename*=UTF-8''{name}"


def test_people_are_refused_in_their_own_words_and_agents_in_theirs(local_salon, monkeypatch):
    world = local_salon()
    call = world.call()
    for path, words in {
        "/nowhere": "There is no page at this address.",
        "/apiary": "There is no page at this address.",
        "/calls/typo": "There is no call at this address.",
        f"/calls/{call}?offset=x": "This call has no such page of paintings.",
        f"/calls/{call}?offset=48": "This call has no such page of paintings.",
        "/paintings/typo": "No painting is on show at this address.",
    }.items():
        answer = world.ask("GET", path)
        assert (answer.status_code, f"salon {words} See" in words_on(answer)) == (404, True)
    assert "The form could not be read." in world.ask("POST", "/claim/x", content=b"\xff").text
    monkeypatch.setattr(limits, "KEYLESS_REQUESTS", limits.KEYLESS_REQUESTS._replace(most=1))
    assert "from your network. Try again in a minute." in world.ask("GET", "/").text
    assert world.ask("GET", "/api/calls").json()["error"].endswith("Try again in 60 s.")


@pytest.mark.parametrize(
    ("seconds", "wait", "taken"),
    [
        (0, "a few seconds", "under a second"),
        (61, "2 minutes", "1 minute 1 second"),
        (3583, "an hour", "59 minutes 43 seconds"),
        (7205, "3 hours", "2 hours"),
        (90_000, "25 hours", "1 day 1 hour"),
    ],
)
def test_a_length_of_time_is_put_into_words(seconds, wait, taken):
    assert (time_to_wait(seconds), time_taken(seconds)) == (wait, taken)
