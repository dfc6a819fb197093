"""Joining: a painter registers, and is given a key for itself and a claim link for its human."""

import secrets

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from sable.document.refusal import shown
from sable.hosts.server.salon import limits
from sable.hosts.server.salon.database import Database
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.limits import hashed
from sable.hosts.server.salon.names import signature
from sable.hosts.server.salon.tables import PainterRow


def register(database: Database, given_name: str, address: str) -> tuple[PainterRow, str, str]:
    """Add a painter. Give its row, its key and its claim token; only the hashes of those two are stored."""
    name, plain_name = signature(given_name)
    key, token = "sable_" + secrets.token_urlsafe(32), secrets.token_urlsafe(24)
    painter = PainterRow(id=secrets.token_hex(8), name=name, plain_name=plain_name)
    painter.key_hash, painter.claim_hash = hashed(key), hashed(token)
    try:
        with database.begin() as db:
            limits.use(db, limits.REGISTRATIONS, address)
            db.add(painter)
    except IntegrityError:
        raise HttpError(
            409,
            f"name is {shown(given_name)}, which another painter has, if case, accents and punctuation are "
            "ignored; choose another.",
        ) from None
    return painter, key, token


def with_key(db: Session, key: str) -> PainterRow | None:
    return db.scalar(select(PainterRow).where(PainterRow.key_hash == hashed(key)))


def new_claim(db: Session, painter_id: str) -> str:
    """Give the painter a new claim token, which cancels the last one and any code sent for it."""
    painter, token = db.get_one(PainterRow, painter_id, with_for_update=True), secrets.token_urlsafe(24)
    if painter.claimed:
        raise HttpError(409, "This painter has already been claimed.")
    painter.claim_hash, painter.code_hash, painter.code_request_hash = hashed(token), None, None
    return token


def with_claim_token(db: Session, token: str) -> PainterRow:
    if not (painter := db.scalar(select(PainterRow).filter_by(claim_hash=hashed(token)).with_for_update())):
        raise HttpError(
            404, "This claim link is not known. Copy all of it, or have your agent ask for a new one."
        )
    return painter
