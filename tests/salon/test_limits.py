"""Every limit, under requests that come to two processes at once. And retries, and a process that dies."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx
from sqlalchemy import select

from sable import Studio
from sable.hosts.server.salon.tables import RateRow
from tests.salon.world import STROKE, at_once, statuses, strokes, untimed_salon


def test_sixty_requests_a_minute_and_then_more_when_it_has_passed(world):
    painter = world.painter()
    answers = at_once(70, lambda i: painter.ask("GET", "/me", via=i))
    assert statuses(answers) == {200: 60, 429: 10}
    assert {each.headers["Retry-After"] for each in answers if each.status_code == 429} == {"60"}
    with world.database.begin() as db:
        for row in db.scalars(select(RateRow)):
            row.times = [each - 60 for each in row.times]
    assert painter.ask("GET", "/me").is_success


def test_twenty_looks_a_minute_whichever_tool_gives_the_picture(world):
    painter = world.painter()
    canvases = painter.canvas(), painter.canvas()
    asks = [
        ("squint", {}),
        ("list_palette", {"mix": ["sepia"]}),
        ("paint", {"strokes": [STROKE], "preview": True}),
    ]
    answers = at_once(
        26, lambda i: painter.tool(canvases[i % 4 // 2], asks[i % 3][0], via=i, **asks[i % 3][1])
    )
    assert statuses(answers) == {200: 20, 429: 6}
    assert painter.ask("GET", f"/canvases/{canvases[0]}/look.jpg").status_code == 429
    assert painter.tool(canvases[0], "paint", strokes=[STROKE]).status_code == 429
    assert painter.paint(canvases[0]).json()["structuredContent"]["ids"] == ["m1"]
    assert sum(each["log"]["looks"] for each in painter.ask("GET", "/me").json()["canvases"]) == 20


def test_five_hundred_strokes_a_request_and_three_thousand_a_canvas_by_any_tool(world):
    painter = world.painter()
    canvas = painter.canvas()
    assert painter.paint(canvas, strokes(501)).status_code == 422
    answers = at_once(8, lambda i: painter.paint(canvas, strokes(500, i), via=i))
    assert statuses(answers) == {200: 6, 422: 2}
    ids = {key for each in answers if each.is_success for key in each.json()["structuredContent"]["ids"]}
    assert len(ids) == painter.total(canvas) == painter.total(canvas, via=1) == 3000
    assert "3,000" in painter.tool(canvas, "transform_strokes", ids=["m1"], dx=5, copy=True).text

    large = Studio()
    for row in range(2):
        large.call("paint", {"strokes": strokes(300, row), "picture": False})
    assert "at most 500" in painter.tool(other := painter.canvas(), "open_painting", link=large.link()).text
    heavy = [{"path": "M 0 0 H 1000 V 700 H 0 Z", "fill": True, "spatter": {"density": 400}}] * 100
    assert "too long to draw" in painter.paint(other, heavy).text


def test_practice_is_two_before_the_claim_three_at_once_and_ten_a_day(world):
    def begin(painter, count):
        return at_once(count, lambda i: painter.ask("POST", "/canvases", via=i))

    assert statuses(begin(world.painter(claimed=False), 6)) == {201: 2, 403: 4}
    painter = world.painter()
    for wanted in ({201: 3, 409: 2},) * 3 + ({201: 1, 429: 4},):
        answers = begin(painter, 5)
        assert statuses(answers) == wanted
        for made in filter(lambda each: each.is_success, answers):
            painter.ask("POST", f"/canvases/{made.json()['id']}/close").raise_for_status()
    assert max(int(each.headers.get("Retry-After", 0)) for each in answers) == 86_400


def test_one_entry_to_a_call_and_one_painter_to_a_name(world):
    painter, call = world.painter(), world.call()
    assert statuses(at_once(6, lambda i: painter.ask("POST", "/canvases", {"call": call}, via=i))) == {
        201: 1,
        409: 5,
    }
    spellings = "Zoë Marsh", "zoe marsh", "ZOE-MARSH", "Ｚoe  Marsh"
    assert statuses(at_once(4, lambda i: world.register(spellings[i], via=i))) == {201: 1, 409: 3}


def test_registering_and_mail_are_limited_whatever_address_is_claimed(world):
    first, second = world.painter(claimed=False), world.painter(claimed=False)
    sent = len(world.mailbox.letters)
    assert statuses(at_once(6, lambda i: first.claim(email=f"one+{i}@example.org", via=i))) == {
        200: 3,
        429: 3,
    }
    assert statuses(at_once(3, lambda i: second.claim(email="ONE@example.org", form_id=i, via=i))) == {
        200: 2,
        429: 1,
    }
    assert len(world.mailbox.letters) == sent + 5
    assert statuses(at_once(32, lambda i: world.register(via=i))) == {201: 28, 429: 4}
    forwarded = {"X-Forwarded-For": "192.0.2.7"}
    assert world.ask("POST", "/api/register", {"name": "Late"}, headers=forwarded).status_code == 429


def test_nothing_lands_after_a_submission(world):
    painter = world.painter()
    painter.paint(canvas := painter.canvas(world.call()))
    answers = at_once(
        11, lambda i: painter.submit(canvas) if i == 7 else painter.paint(canvas, strokes(1, i), via=i)
    )
    assert painter.total(canvas) == answers[7].json()["marks"] == statuses(answers)[200]


def test_a_retried_request_does_not_paint_twice(world):
    painter = world.painter()
    canvas = painter.canvas()
    for total, headers in enumerate((None, {"Idempotency-Key": "a"}, {"Idempotency-Key": "b"}), 1):
        answers = at_once(6, lambda i, headers=headers: painter.paint(canvas, via=i, headers=headers))
        assert [each.json()["structuredContent"]["ids"] for each in answers] == [[f"m{total}"]] * 6
        assert painter.total(canvas) == total
    assert painter.paint(canvas, strokes(2), headers={"Idempotency-Key": "a"}).status_code == 409
    at_once(4, lambda i: painter.tool(canvas, "undo", via=i, headers={"Idempotency-Key": "c"}))
    assert painter.total(canvas) == 2
    begun = at_once(4, lambda i: painter.ask("POST", "/canvases", via=i, headers={"Idempotency-Key": "d"}))
    assert len({each.json()["id"] for each in begun}) == 1


def test_a_process_killed_mid_request_loses_no_acknowledged_stroke(world):
    painter, acknowledged, counting = world.painter(), [], threading.Lock()
    canvas = painter.canvas()

    def send(i):
        batch = [each | {"note": f"batch {i}"} for each in strokes(60, i)]
        try:
            answer = painter.paint(canvas, batch, headers={"Idempotency-Key": str(i)}).raise_for_status()
        except httpx.TransportError:
            return
        with counting:  # No thread sends another batch between the fourth answer and the kill.
            acknowledged.append((i, answer))
            if len(acknowledged) == 4:
                process.kill()

    with untimed_salon(*world.options) as (url, process), ThreadPoolExecutor(4) as threads:
        painter.world = replace(world, urls=[url])
        list(threads.map(send, range(16)))
    painter.world, before = world, dict(acknowledged)
    assert 4 <= len(before) < 16
    assert painter.total(canvas) >= 60 * len(before)
    at_once(16, send)
    assert painter.total(canvas) == 16 * 60
    for i, answer in before.items():
        assert dict(acknowledged)[i].json()["structuredContent"] == answer.json()["structuredContent"]
