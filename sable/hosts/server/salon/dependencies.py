"""What every route needs to know of a request: which salon, who is asking, and what they sent."""

from dataclasses import dataclass
from ipaddress import ip_network
from typing import Annotated

from fastapi import Depends, Request

from sable.document.parsing import decode
from sable.document.refusal import Refusal
from sable.hosts.server.salon import limits, registration
from sable.hosts.server.salon.database import Database
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.mail import Post
from sable.hosts.server.salon.session_pool import SessionPool
from sable.hosts.server.salon.tables import Painter


@dataclass(frozen=True)
class Salon:
    database: Database
    booths: SessionPool
    post: Post
    url: str
    """Where the public finds it, with no slash at the end."""
    studio_url: str | None


async def _salon(request: Request) -> Salon:
    salon: Salon = request.app.state.salon
    return salon


Here = Annotated[Salon, Depends(_salon)]


def _visitor(request: Request, salon: Here) -> str:
    """The address of someone who needs no key. A home on IPv6 has a whole /64 to choose from."""
    host = request.client.host if request.client else ""
    address = str(ip_network(f"{host}/64", strict=False)) if ":" in host and "." not in host else host
    with salon.database.begin() as session:
        limits.use(session, limits.VISITS, address)
    return address


def _painter(request: Request, salon: Here) -> Painter:
    scheme, _, key = request.headers.get("authorization", "").strip().partition(" ")
    with salon.database.begin() as session:
        if scheme.lower() == "bearer" and (painter := registration.with_key(session, key.strip())):
            limits.use(session, limits.REQUESTS, painter.id)
            return painter
    _visitor(request, salon)
    if "canvas" in request.path_params:  # Whether a canvas exists is its painter's secret.
        raise HttpError(
            404, "There is no such canvas, or no key that is known came as Authorization: Bearer KEY."
        )
    raise HttpError(
        401, f"Send the key that you were given as Authorization: Bearer KEY. See {salon.url}/skill.md."
    )


async def _text(request: Request) -> str:
    too_long = HttpError(413, f"The body is over {limits.BODY_BYTES:,} bytes, the most allowed.")
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise too_long
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > limits.BODY_BYTES:
            raise too_long
    try:
        return body.decode("utf-8-sig")
    except UnicodeError:
        raise Refusal("The body is not UTF-8 text; send JSON in UTF-8.") from None


Text = Annotated[str, Depends(_text)]


def _json(text: Text) -> object:
    """Whatever its Content-Type, since curl sends JSON as a form unless it is told not to."""
    return (decode(text, "The body") if text.strip() else None) or {}


Visitor = Annotated[str, Depends(_visitor)]
Signed = Annotated[Painter, Depends(_painter)]
Json = Annotated[object, Depends(_json)]
