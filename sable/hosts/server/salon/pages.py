"""The pages for people: calls, paintings and the claim."""

from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import jinja2
from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, HTMLResponse

from sable.document.refusal import Refusal
from sable.hosts.server.salon import calls, canvases, exhibits, registration, skill
from sable.hosts.server.salon.api import offset_in
from sable.hosts.server.salon.dependencies import AddressDep, Salon, SalonDep, TextBody
from sable.hosts.server.salon.http_error import status_and_headers

router = APIRouter()

_FOLDER = Path(__file__).with_name("templates")
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_FOLDER),
    autoescape=jinja2.select_autoescape(["html"]),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_PREVIEWS = 6


def page(salon: Salon, template: str, refusal: Refusal | None = None, **values: Any) -> Response:
    root = urlsplit(salon.url).path
    text = _TEMPLATES.get_template(template).render(url=salon.url, root=root, refusal=refusal, **values)
    return HTMLResponse(text, *(status_and_headers(refusal) if refusal else ()))


@router.get("/")
def front(salon: SalonDep, _: AddressDep) -> Response:
    with salon.database.begin() as db:
        sections = [(call, exhibits.in_call(db, call.id, most=_PREVIEWS)) for call in calls.listed(db)]
    return page(salon, "front.html", sections=sections)


@router.get("/skill.md")
def skill_file(salon: SalonDep, _: AddressDep) -> Response:
    text = _TEMPLATES.get_template("skill.md").render(url=salon.url, **skill.facts())
    return Response(text, media_type="text/markdown")


@router.get("/salon.css")
def style() -> Response:
    return FileResponse(_FOLDER / "salon.css")


@router.get("/calls/{call}")
def call_page(salon: SalonDep, _: AddressDep, call: str, request: Request) -> Response:
    with salon.database.begin() as db:
        found, offset = calls.find(db, call), offset_in(request)
        shown = exhibits.in_call(db, found.id, offset, exhibits.PAGE + 1)
    more = offset + exhibits.PAGE if shown[exhibits.PAGE :] else None
    return page(salon, "call.html", call=found, paintings=shown[: exhibits.PAGE], more=more)


@router.get("/paintings/{painting}")
def painting_page(salon: SalonDep, _: AddressDep, painting: str) -> Response:
    with salon.database.begin() as db:
        canvas = exhibits.find(db, painting)
    fragment = exhibits.export(salon.database, painting, "link.txt").decode()
    link = salon.studio_url and fragment and salon.studio_url + fragment
    return page(salon, "painting.html", painting=canvas, log=canvases.log(canvas), link=link)


@router.get("/paintings/{painting}/{name}")
def painting_export(salon: SalonDep, _: AddressDep, painting: str, name: str) -> Response:
    file = exhibits.export(salon.database, painting, name)
    media_type, _make = exhibits.EXPORTS[name]
    return Response(file, headers={"Cache-Control": "public, max-age=3600"}, media_type=media_type)


@router.get("/claim/{token}")
def claim_page(salon: SalonDep, _: AddressDep, token: str) -> Response:
    return _claim_form(salon, token)


@router.post("/claim/{token}")
def claim(salon: SalonDep, address: AddressDep, token: str, text: TextBody) -> Response:
    form = {name: values[0] for name, values in parse_qs(text[:2000], keep_blank_values=True).items()}
    try:
        if "code" in form:
            registration.confirm(salon.database, token, form["code"])
        else:
            registration.send_code(salon.database, salon.mailer, token, form.get("email", ""), address)
    except Refusal as refusal:
        return _claim_form(salon, token, refusal)
    return _claim_form(salon, token)


def _claim_form(salon: Salon, token: str, refusal: Refusal | None = None) -> Response:
    with salon.database.begin() as db:
        painter = registration.with_claim_token(db, token)
    printed, minutes = not salon.mailer.server, registration.CODE_MINUTES
    return page(salon, "claim.html", refusal, painter=painter, printed=printed, minutes=minutes)
