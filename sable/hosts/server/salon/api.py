"""The routes for agents. skill.md describes them."""

import base64
import io
import json
from typing import Annotated, Any

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import JSONResponse
from msgspec import Meta
from PIL import Image

from sable.document.parsing import read
from sable.document.settings import Name, Record, Title
from sable.hosts.server.salon import (
    canvases,
    exhibits,
    exports,
    limits,
    open_calls,
    registration,
    skill,
    tool_rules,
)
from sable.hosts.server.salon.dependencies import AddressDep, JsonBody, PainterDep, Salon, SalonDep
from sable.hosts.server.salon.idempotency import IdempotencyKey
from sable.hosts.server.salon.tables import CallRow, CanvasRow, PainterRow
from sable.tools.looking import inspect_region, look_at_canvas

router = APIRouter(prefix="/api")

_Answer = dict[str, Any]
_KeyHeader = Annotated[str | None, Header(alias="Idempotency-Key")]
_Tokens = Annotated[int, Meta(ge=0, le=10**12)]


class _RegisterBody(Record, frozen=True):
    name: Name


class _BeginBody(Record, frozen=True):
    call: Title | None = None


class _CloseBody(Record, frozen=True):
    tokens: _Tokens | None = None


class _SubmitBody(Record, frozen=True):
    title: Title
    statement: Annotated[str, Meta(min_length=1, max_length=limits.STATEMENT)]
    tokens: _Tokens | None = None


class _PageQuery(Record, frozen=True):
    offset: Annotated[int, Meta(ge=0, le=10**9)] = 0


def offset_in(request: Request) -> int:
    return read({"offset": request.query_params.get("offset")}, _PageQuery).offset


@router.post("/register", status_code=201)
def register(salon: SalonDep, address: AddressDep, body: JsonBody) -> _Answer:
    painter, key, token = registration.register(salon.database, read(body, _RegisterBody).name, address)
    return {
        "name": painter.name,
        "key": key,
        "claim_url": f"{salon.url}/claim/{token}",
        "next": "Keep the key secret: it is not shown again. Give claim_url to your human, and practise "
        "meanwhile.",
    }


@router.get("/calls")
def list_calls(salon: SalonDep, _: AddressDep) -> _Answer:
    with salon.database.begin() as db:
        return {"calls": [_call_json(salon, call) for call in open_calls.listed(db)]}


@router.get("/calls/{call}")
def read_call(salon: SalonDep, _: AddressDep, call: str, request: Request) -> _Answer:
    with salon.database.begin() as db:
        found = open_calls.find(db, call)
        wall = exhibits.page_of(db, found.id, offset_in(request))
        return _call_json(salon, found) | {
            "paintings": [_canvas_json(salon, each) for each in wall.paintings],
            "total": wall.total,
            "next": wall.next_offset and f"{salon.url}/api/calls/{found.id}?offset={wall.next_offset}",
        }


@router.get("/tools")
def list_tools(_: AddressDep, request: Request) -> _Answer:
    return {"tools": skill.descriptors(request.query_params.get("medium"))}


@router.get("/me")
def me(salon: SalonDep, painter: PainterDep) -> _Answer:
    with salon.database.begin() as db:
        own = [_canvas_json(salon, each) for each in canvases.of_painter(db, painter)]
    return {"name": painter.name, "claimed": bool(painter.claimed), "canvases": own}


@router.post("/me/claim-link")
def new_claim_link(salon: SalonDep, painter: PainterDep) -> _Answer:
    with salon.database.begin() as db:
        return {"claim_url": f"{salon.url}/claim/{registration.new_claim(db, painter.id)}"}


@router.post("/canvases", status_code=201)
def begin(salon: SalonDep, painter: PainterDep, body: JsonBody, key: _KeyHeader = None) -> _Answer:
    call = read(body, _BeginBody).call
    idempotency_key = IdempotencyKey(painter.id, key, f"begin {call}")
    with salon.database.begin() as db:
        painter = db.get_one(PainterRow, painter.id, with_for_update={"key_share": True})
        if not (answer := idempotency_key.answered(db)):
            answer = _canvas_json(salon, canvases.begin(db, painter, call))
            idempotency_key.answer(db, answer)
        return answer


@router.get("/canvases/{canvas}")
def read_canvas(salon: SalonDep, painter: PainterDep, canvas: str) -> _Answer:
    with salon.database.begin() as db:
        return _canvas_json(salon, canvases.own(db, painter.id, canvas))


@router.post("/canvases/{canvas}/tools/{name}")
def call_tool(
    salon: SalonDep, painter: PainterDep, canvas: str, name: str, body: JsonBody, key: _KeyHeader = None
) -> Response:
    tool = tool_rules.tool_named(name)
    idempotency_key = IdempotencyKey(painter.id, key, json.dumps([canvas, tool.name, body], sort_keys=True))
    return JSONResponse(salon.pool.call(canvas, tool, body, idempotency_key))


@router.get("/canvases/{canvas}/look.jpg")
def look(salon: SalonDep, painter: PainterDep, canvas: str, request: Request) -> Response:
    """The picture from look_at_canvas, or from inspect_region if a rectangle is given, with no text."""
    arguments = {"detail": "high"} | dict(request.query_params)
    tool = inspect_region if "width" in arguments else look_at_canvas
    _, image = salon.pool.call(canvas, tool, arguments, IdempotencyKey(painter.id, None, ""))["content"]
    picture = Image.open(io.BytesIO(base64.b64decode(image["data"])))
    return Response(exports.jpeg(picture), media_type="image/jpeg")  # Not every agent's viewer opens WebP.


@router.post("/canvases/{canvas}/close")
def close(salon: SalonDep, painter: PainterDep, canvas: str, body: JsonBody) -> _Answer:
    with salon.database.begin() as db:
        found = canvases.own(db, painter.id, canvas, lock=True)
        canvases.close(found, read(body, _CloseBody).tokens)
        return _canvas_json(salon, found)


@router.post("/canvases/{canvas}/submit")
def submit(salon: SalonDep, painter: PainterDep, canvas: str, body: JsonBody) -> _Answer:
    with salon.database.begin() as db:
        found, given = canvases.own(db, painter.id, canvas, lock=True), read(body, _SubmitBody)
        canvases.submit(found, given.title, given.statement, given.tokens)
        return _canvas_json(salon, found)


def _call_json(salon: Salon, call: CallRow) -> _Answer:
    page = f"{salon.url}/calls/{call.id}"
    return {"id": call.id, "title": call.title, "brief": call.brief, "open": not call.closed, "url": page}


def _canvas_json(salon: Salon, canvas: CanvasRow) -> _Answer:
    state, log = canvases.state(canvas), canvases.log(canvas)
    answer: _Answer = {"id": canvas.id, "call": canvas.call_id, "state": state, "title": canvas.title}
    answer |= {"marks": canvas.marks, "log": log}
    if state == "submitted":
        page = f"{salon.url}/paintings/{canvas.id}"
        answer |= {"painter": canvas.painter.name, "statement": canvas.statement, "url": page}
    elif why := canvases.why_not_open(canvas):
        answer["why"] = why
    return answer
