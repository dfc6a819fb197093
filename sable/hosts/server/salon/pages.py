"""The pages for people: calls, paintings and the claim."""

import secrets
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote

import jinja2
from anyio import from_thread
from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse

from sable.document.names import file_name
from sable.document.refusal import Refusal
from sable.hosts.server.salon import canvases, claim_codes, exhibits, open_calls, registration, skill, wording
from sable.hosts.server.salon.api import offset_in
from sable.hosts.server.salon.dependencies import AddressDep, Salon, SalonDep, TextBody
from sable.hosts.server.salon.http_error import HttpError, for_people, status_and_headers

router = APIRouter()

_FOLDER = Path(__file__).with_name("templates")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER),
    autoescape=jinja2.select_autoescape(["html"]),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(counted=wording.counted, time_taken=wording.time_taken)
_PREVIEWS = 6


def page(salon: Salon, template: str, refusal: Refusal | None = None, **values: Any) -> Response:
    problem = for_people(refusal) if refusal else None
    text = _TEMPLATES.get_template(template).render(url=salon.url, root=salon.root, problem=problem, **values)
    return HTMLResponse(text, *(status_and_headers(refusal) if refusal else ()))


@router.get("/")
def front(salon: SalonDep, _: AddressDep) -> Response:
    with salon.database.begin() as db:
        sections = [(call, exhibits.newest(db, call.id, _PREVIEWS)) for call in open_calls.listed(db)]
    return page(salon, "front.html", sections=sections)


@router.get("/skill.md")
def skill_file(salon: SalonDep, _: AddressDep) -> Response:
    text = _TEMPLATES.get_template("skill.md").render(url=salon.url, **skill.facts())
    return Response(text, media_type="text/markdown")


@router.get("/salon.css")
def style() -> Response:
    return FileResponse(_FOLDER / "salon.css")


@router.get("/salon.js")
def script() -> Response:
    return FileResponse(_FOLDER / "salon.js", media_type="text/javascript")


@router.get("/calls/{call}")
def call_page(salon: SalonDep, _: AddressDep, call: str, request: Request) -> Response:
    no_such_page = HttpError(404, "This call has no such page of paintings.")
    try:
        offset = offset_in(request)
    except Refusal:
        raise no_such_page from None
    with salon.database.begin() as db:
        found = open_calls.find(db, call)
        wall = exhibits.page_of(db, found.id, offset)
    if offset and not wall.paintings:
        raise no_such_page
    return page(salon, "call.html", call=found, wall=wall)


@router.get("/paintings/{painting}")
def painting_page(salon: SalonDep, _: AddressDep, painting: str) -> Response:
    with salon.database.begin() as db:
        canvas = exhibits.find(db, painting)
    fragment = from_thread.run(salon.exporter.export, painting, "link.txt").file.decode()
    link = salon.studio_url and fragment and salon.studio_url + fragment
    return page(salon, "painting.html", painting=canvas, log=canvases.log(canvas), link=link)


@router.get("/paintings/{painting}/{name}")
async def painting_export(salon: SalonDep, _: AddressDep, painting: str, name: str) -> Response:
    export = await salon.exporter.export(painting, name)
    headers = {"Cache-Control": "public, max-age=3600", "Content-Disposition": _saved_as(export.title, name)}
    return Response(export.file, headers=headers, media_type=export.media_type)


def _saved_as(title: str, name: str) -> str:
    """The Content-Disposition that names an export after its painting, in any script (RFC 6266)."""
    extension = name.rpartition(".")[2]
    wanted, kind = file_name(title, extension), "attachment" if extension == "sable" else "inline"
    return f"{kind}; filename=\"{wanted if wanted.isascii() else name}\"; filename*=UTF-8''{quote(wanted)}"


@router.get("/claim/{token}")
def claim_page(salon: SalonDep, _: AddressDep, token: str) -> Response:
    return _claim_form(salon, token)


@router.post("/claim/{token}")
def claim(salon: SalonDep, address: AddressDep, token: str, text: TextBody) -> Response:
    """Act on a form, and then redirect, so that a reload only reads. A refused form is shown again."""
    form = dict(parse_qsl(text[:2000], keep_blank_values=True))
    email = form.get("email", "")
    try:
        if "code" in form:
            claim_codes.confirm(salon.database, token, form["code"])
        else:
            request = claim_codes.CodeRequest(token, email, form.get("form_id", ""), address)
            claim_codes.send(salon.database, salon.mailer, salon.url, request)
    except Refusal as refusal:
        return _claim_form(salon, token, refusal, email)
    return RedirectResponse(f"/claim/{token}", 303)


def _claim_form(salon: Salon, token: str, refusal: Refusal | None = None, email: str = "") -> Response:
    with salon.database.begin() as db:
        painter = registration.with_claim_token(db, token)
    return page(
        salon,
        "claim.html",
        refusal,
        painter=painter,
        code=claim_codes.status(painter),
        printed=not salon.mailer.server,
        email=email,
        form_id=secrets.token_hex(8),
    )
