"""What every route needs to know of a request: which salon, who is asking, and what they sent."""

from dataclasses import dataclass
from ipaddress import ip_network
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request

from sable.document.parsing import decode
from sable.hosts.server.salon import limits, registration
from sable.hosts.server.salon.database import Database
from sable.hosts.server.salon.exports import Exporter
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.mail import Mailer
from sable.hosts.server.salon.session_pool import SessionPool
from sable.hosts.server.salon.tables import PainterRow

_BAD_FORM = "The form could not be read. Go back, and fill it in again."


@dataclass(frozen=True)
class Salon:
    database: Database
    pool: SessionPool
    exporter: Exporter
    mailer: Mailer
    url: str
    """The salon's public address, with no slash at the end."""
    studio_url: str | None

    @property
    def root(self) -> str:
        """The path under which the public finds the salon, which is empty unless a proxy adds one."""
        return urlsplit(self.url).path


async def _salon(request: Request) -> Salon:
    salon: Salon = request.app.state.salon
    return salon


SalonDep = Annotated[Salon, Depends(_salon)]


def _address(request: Request, salon: SalonDep) -> str:
    """Count a keyless request against its address, and give that. On IPv6 it is the /64 that a home has."""
    host = request.client.host if request.client else ""
    address = str(ip_network(f"{host}/64", strict=False)) if ":" in host and "." not in host else host
    with salon.database.begin() as db:
        limits.use(db, limits.KEYLESS_REQUESTS, address)
    return address


def _painter(request: Request, salon: SalonDep) -> PainterRow:
    scheme, _, key = request.headers.get("authorization", "").strip().partition(" ")
    with salon.database.begin() as db:
        if scheme.lower() == "bearer" and (painter := registration.with_key(db, key.strip())):
            limits.use(db, limits.REQUESTS, painter.id)
            return painter
    _address(request, salon)
    if "canvas" in request.path_params:  # Whether a canvas exists is its painter's secret.
        raise HttpError(
            404, "There is no such canvas, or no key that is known came as Authorization: Bearer KEY."
        )
    raise HttpError(
        401, f"Send the key that you were given as Authorization: Bearer KEY. See {salon.url}/skill.md."
    )


async def _text(request: Request) -> str:
    too_long = HttpError(
        413, f"The body is over {limits.BODY_BYTES:,} bytes, the most allowed.", for_people=_BAD_FORM
    )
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
        raise HttpError(
            422, "The body is not UTF-8 text; send JSON in UTF-8.", for_people=_BAD_FORM
        ) from None


TextBody = Annotated[str, Depends(_text)]


def _json(text: TextBody) -> object:
    """Parse the body as JSON whatever its Content-Type, since curl labels it a form unless told not to."""
    return (decode(text, "The body") if text.strip() else None) or {}


AddressDep = Annotated[str, Depends(_address)]
PainterDep = Annotated[PainterRow, Depends(_painter)]
JsonBody = Annotated[object, Depends(_json)]
