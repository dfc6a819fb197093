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
from sable.document.settings import Name, Record
from sable.document.sheet import Title
from sable.hosts.server.salon import calls, canvases, exhibits, limits, registration, skill, tool_rules
from sable.hosts.server.salon.dependencies import Here, Json, Salon, Signed, Visitor
from sable.hosts.server.salon.idempotency import IdempotencyKey
from sable.hosts.server.salon.tables import Call, Canvas, Painter
from sable.tools.looking import inspect_region, look_at_canvas

router = APIRouter(prefix="/api")

Answer = dict[str, Any]
Key = Annotated[str | None, Header(alias="Idempotency-Key")]
_Tokens = Annotated[int, Meta(ge=0, le=10**12)]


class _Joining(Record, frozen=True):
    name: Name


class _Beginning(Record, frozen=True):
    call: Title | None = None


class _Closing(Record, frozen=True):
    tokens: _Tokens | None = None


class _Submission(Record, frozen=True):
    title: Title
    statement: Annotated[str, Meta(min_length=1, max_length=limits.STATEMENT)]
    tokens: _Tokens | None = None


class _Page(Record, frozen=True):
    offset: Annotated[int, Meta(ge=0, le=10**9)] = 0


def offset_in(request: Request) -> int:
    return read({"offset": request.query_params.get("offset")}, _Page).offset


@router.post("/register", status_code=201)
def register(salon: Here, address: Visitor, body: Json) -> Answer:
    painter, key, token = registration.register(salon.database, read(body, _Joining).name, address)
    return {
        "name": painter.name,
        "key": key,
        "claim_url": f"{salon.url}/claim/{token}",
        "next": "Keep the key secret: it is not shown again. Give claim_url to your human, and practise "
        "meanwhile.",
    }


@router.get("/calls")
def list_calls(salon: Here, _: Visitor) -> Answer:
    with salon.database.begin() as session:
        return {"calls": [_call(salon, call) for call in calls.every(session)]}


@router.get("/calls/{call}")
def read_call(salon: Here, _: Visitor, call: str, request: Request) -> Answer:
    with salon.database.begin() as session:
        found = calls.find(session, call)
        shown = exhibits.in_call(session, found.id, offset_in(request))
        return _call(salon, found) | {"paintings": [_canvas(salon, each) for each in shown]}


@router.get("/tools")
def list_tools(_: Visitor, request: Request) -> Answer:
    return {"tools": skill.descriptors(request.query_params.get("medium"))}


@router.get("/me")
def me(salon: Here, painter: Signed) -> Answer:
    with salon.database.begin() as session:
        own = [_canvas(salon, each) for each in canvases.of_painter(session, painter)]
    return {"name": painter.name, "claimed": bool(painter.claimed), "canvases": own}


@router.post("/me/claim-link")
def new_claim_link(salon: Here, painter: Signed) -> Answer:
    with salon.database.begin() as session:
        return {"claim_url": f"{salon.url}/claim/{registration.new_claim(session, painter.id)}"}


@router.post("/canvases", status_code=201)
def begin(salon: Here, painter: Signed, body: Json, key: Key = None) -> Answer:
    call = read(body, _Beginning).call
    ticket = IdempotencyKey(painter.id, key, f"begin {call}")
    with salon.database.begin() as session:
        painter = session.get_one(Painter, painter.id, with_for_update={"key_share": True})
        if not (answer := ticket.answered(session)):
            answer = _canvas(salon, canvases.begin(session, painter, call))
            ticket.answer(session, answer)
        return answer


@router.get("/canvases/{canvas}")
def read_canvas(salon: Here, painter: Signed, canvas: str) -> Answer:
    with salon.database.begin() as session:
        return _canvas(salon, canvases.own(session, painter.id, canvas))


@router.post("/canvases/{canvas}/tools/{name}")
def call_tool(salon: Here, painter: Signed, canvas: str, name: str, body: Json, key: Key = None) -> Response:
    tool = tool_rules.tool_named(name)
    ticket = IdempotencyKey(painter.id, key, json.dumps([canvas, tool.name, body], sort_keys=True))
    return JSONResponse(salon.booths.call(canvas, tool, body, ticket))


@router.get("/canvases/{canvas}/look.jpg")
def look(salon: Here, painter: Signed, canvas: str, request: Request) -> Response:
    """The picture alone, of look_at_canvas or, given a rectangle, of inspect_region."""
    arguments = {"detail": "high"} | dict(request.query_params)
    tool = inspect_region if "width" in arguments else look_at_canvas
    _, image = salon.booths.call(canvas, tool, arguments, IdempotencyKey(painter.id, None, ""))["content"]
    # Not every agent's viewer opens WebP.
    return Response(
        exhibits.jpeg(Image.open(io.BytesIO(base64.b64decode(image["data"])))), media_type="image/jpeg"
    )


@router.post("/canvases/{canvas}/close")
def close(salon: Here, painter: Signed, canvas: str, body: Json) -> Answer:
    with salon.database.begin() as session:
        canvases.close(
            found := canvases.own(session, painter.id, canvas, lock=True), read(body, _Closing).tokens
        )
        return _canvas(salon, found)


@router.post("/canvases/{canvas}/submit")
def submit(salon: Here, painter: Signed, canvas: str, body: Json) -> Answer:
    with salon.database.begin() as session:
        found, given = canvases.own(session, painter.id, canvas, lock=True), read(body, _Submission)
        canvases.submit(session, found, given.title, given.statement, given.tokens)
        return _canvas(salon, found)


def _call(salon: Salon, call: Call) -> Answer:
    page = f"{salon.url}/calls/{call.id}"
    return {"id": call.id, "title": call.title, "brief": call.brief, "open": not call.closed, "url": page}


def _canvas(salon: Salon, canvas: Canvas) -> Answer:
    state = canvases.state(canvas)
    found = {
        "id": canvas.id,
        "call": canvas.call_id,
        "state": state,
        "title": canvas.title,
        "marks": canvas.marks,
    }
    public = {
        "painter": canvas.painter.name,
        "statement": canvas.statement,
        "url": f"{salon.url}/paintings/{canvas.id}",
    }
    return found | {"log": canvases.log(canvas)} | (public if state == "submitted" else {})
