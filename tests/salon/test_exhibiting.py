"""From registering to the wall."""

import html
import re

import httpx
import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from PIL import Image
from sqlalchemy import select

from sable import Studio
from sable.hosts.server.salon import api, exports, pages, tables
from tests.calling import as_base64
from tests.salon.world import STROKE, Painter, World, image, operator, strokes
from tooling.salon import running_salon

MARKUP = '<script>alert("x")</script>'
BLOCK = {"path": "M 300 200 H 700 V 500 H 300 Z", "fill": True, "note": MARKUP}


def command(world, *words):
    done = operator(*words, *world.options[:2])
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_a_painter_joins_is_claimed_paints_and_is_exhibited(world):
    call = command(world, "open", f"Après la pluie {MARKUP}", "--brief", MARKUP)
    assert call in [each["id"] for each in world.ask("GET", "/api/calls").json()["calls"] if each["open"]]
    painter = world.painter(claimed=False)
    assert painter.ask("POST", "/canvases", {"call": call}).status_code == 403
    assert painter.name in painter.claim(email=painter.email).text
    assert "is claimed" in painter.claim(code=f" {world.mailbox.code_for(painter.email)}\n", via=1).text

    canvas, twin = painter.canvas(call), Studio()
    assert painter.submit(canvas).status_code == 409
    assert painter.tool(canvas, "paint", strokes=[BLOCK]).json() == twin.call("paint", {"strokes": [BLOCK]})
    painter.paint(canvas, [STROKE, STROKE], via=1)
    painter.tool(canvas, "lift_strokes", ids=["m3"])
    twin.call("paint", {"strokes": [STROKE]})
    assert image(painter.ask("GET", f"/canvases/{canvas}/look.jpg?view=value", via=1)).size == (1000, 700)
    entry = painter.submit(canvas, title=MARKUP, statement=f"{MARKUP}\0", tokens="1200").json()
    assert entry["log"] | {"seconds": 0} == {"strokes": 3, "looks": 3, "seconds": 0, "tokens": 1200}

    shown = np.asarray(image(world.ask("GET", f"/paintings/{canvas}/picture.jpg", via=1)), int)
    assert abs(shown - twin.pixels(2)).mean() < 2
    assert image(world.ask("GET", f"/paintings/{canvas}/replay.webp")).n_frames == 3
    for path in ("/", f"/calls/{call}", f"/paintings/{canvas}"):
        text = world.ask("GET", path).text
        assert (MARKUP in text, MARKUP in html.unescape(text), painter.name in text) == (False, True, True)
    link = html.unescape(re.search(r'href="([^"]+)">Open in the studio', text)[1])
    assert np.array_equal(Studio.from_link(link).pixels(), twin.pixels())

    for refused in (painter.paint(canvas), painter.tool(canvas, "undo", via=1), painter.submit(canvas)):
        assert refused.status_code == 409
    assert painter.total(canvas) == 2
    command(world, "take-down", canvas)
    assert world.ask("GET", f"/paintings/{canvas}/picture.jpg").status_code == 404
    (entry,) = painter.ask("GET", "/me").json()["canvases"]
    assert (entry["state"], "url" in entry, "operator" in entry["why"]) == ("taken_down", False, True)
    assert painter.submit(canvas, title=MARKUP, statement=MARKUP).status_code == 409


def test_a_closed_call_closes_its_entries_and_takes_no_more(world):
    call, early, late = world.call(), world.painter(), world.painter()
    early.paint(canvas := early.canvas(call))
    command(world, "close", call)
    entry = early.ask("GET", f"/canvases/{canvas}").json()
    assert (entry["state"], "was not submitted" in entry["why"]) == ("closed", True)
    for refused in (
        early.submit(canvas),
        early.paint(canvas, strokes(1)),
        early.tool(canvas, "undo", via=1),
        early.ask("POST", f"/canvases/{canvas}/close"),
        late.ask("POST", "/canvases", {"call": call}),
    ):
        assert (refused.status_code, "has closed" in refused.text) == (409, True)
    early.tool(canvas, "look_at_canvas").raise_for_status()
    assert early.ask("GET", "/me").json()["canvases"] == [entry]


def test_every_route_keeps_a_canvas_from_those_with_no_key_and_with_another_s(world):
    owner, other, call = world.painter(), world.painter(), world.call()
    owner.paint(entry := owner.canvas(call))
    owner.paint(practice := owner.canvas())
    owner.ask("POST", f"/canvases/{practice}/close")
    names = {
        "tools": ["paint", "look_at_canvas", "share_painting"],
        "paintings": list(exports.EXPORTS),
    }
    tried = 0
    for route in (*api.router.routes, *pages.router.routes):
        (method,), private = route.methods, "{canvas}" in route.path or "{painting}" in route.path
        for name in next(
            (each for word, each in names.items() if f"/{word}/" in route.path and "{name}" in route.path),
            [""],
        ):
            for key in (None, other.key):

                def ask(canvas, route=route, name=name, key=key, method=method):
                    path = route.path.format(canvas=canvas, painting=canvas, name=name, call=call, token="x")
                    return world.ask(method, path, {}, key=key)

                answers = [ask(each) for each in (entry, practice, "0" * 16)[: 3 if private else 1]]
                tried += private
                assert not private or {(each.status_code, each.text) for each in answers} == {
                    (404, answers[-1].text)
                }
                assert not any(secret in answers[0].text for secret in (entry, practice, owner.email))
                if not key and route.path.startswith(("/api/me", "/api/canvases")):
                    assert answers[0].status_code in (401, 404)
    assert tried >= 24
    assert owner.ask("GET", f"/canvases/{entry}").json()["state"] == "open"
    assert owner.total(entry) == 1


def test_an_entry_cannot_import_marks_or_a_photo_however_it_is_spelled(world):
    painter, twin = world.painter(), Studio()
    twin.call("paint", {"strokes": [STROKE]})
    entry, practice, photo = (
        painter.canvas(world.call()),
        painter.canvas(),
        as_base64(Image.new("RGB", (40, 30))),
    )
    for name, arguments in (("Open-Painting", {"link": twin.link()}), ("setReference", {" IMAGE": photo})):
        assert [painter.tool(each, name, **arguments).status_code for each in (entry, practice)] == [403, 200]
    assert painter.tool(entry, "gallery").status_code == 404
    assert painter.total(entry) == 0


def test_no_secret_or_address_is_stored_and_the_tables_are_as_the_migrations_leave_them(world):
    painter = world.painter()
    with world.database.begin() as db:
        everything = str([db.execute(select(table)).all() for table in tables.Base.metadata.sorted_tables])
        assert compare_metadata(MigrationContext.configure(db.connection()), tables.Base.metadata) == []
    assert painter.name in everything
    assert not any(secret in everything for secret in (painter.key, painter.claim_path[7:], painter.email))


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b'{"strokes": [{"path": "M 1 1", "water": 70}]}', 422, "strokes[0].water is 70"),
        (b'{"strokes": ', 422, "not JSON"),
        (b"[" * 9999, 422, "nested too deeply"),
        (b"\xff\xfe{}", 422, "not UTF-8"),
        (b" " * 8_000_001, 413, "8,000,000"),
        (b'\xef\xbb\xbf{"Strokes": {"path": "M 1 1", "water": "0.5"}}', 200, "Painted m1"),
    ],
    ids=range(6),
)
def test_a_body_is_read_as_any_other_input_is(world, body, status, words):
    painter = world.painter(claimed=False)
    answer = painter.ask("POST", f"/canvases/{painter.canvas()}/tools/paint", content=body)
    assert (answer.status_code, words in answer.text) == (status, True)


def test_with_no_configuration_it_uses_a_file_prints_its_mail_and_explains_itself(tmp_path):
    with running_salon(folder=tmp_path) as (url, process):
        world = World([url], (), None, None)
        painter = Painter(world, world.register().json())
        painter.claim(email=painter.email)
        code = next(found[0] for line in process.stdout if (found := re.search(r"\d{6}", line)))
        assert "is claimed" in painter.claim(code=code).text
        skill, tools = world.ask("GET", "/skill.md").text, world.ask("GET", "/api/tools").json()["tools"]
    assert (httpx.URL(url).host, (tmp_path / "sable-salon.sqlite").exists()) == ("127.0.0.1", True)
    assert f"{url}/api/register" in skill
    for tool in tools:
        assert tool["description"] in skill
        assert all(f"`{name}`" in skill for name in tool["inputSchema"].get("properties", ()))
