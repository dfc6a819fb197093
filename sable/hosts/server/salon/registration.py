"""Joining: a painter registers, and its human claims it with a code that comes by mail."""

import secrets
import time

from email_validator import EmailNotValidError, validate_email
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from sable.document.refusal import Refusal, shown
from sable.hosts.server.salon import limits
from sable.hosts.server.salon.database import Database
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.limits import hashed
from sable.hosts.server.salon.mail import Post
from sable.hosts.server.salon.names import signature
from sable.hosts.server.salon.tables import Painter

CODE_MINUTES, CODE_ATTEMPTS, CODE_DIGITS = 15, 5, 6


def register(database: Database, given_name: str, address: str) -> tuple[Painter, str, str]:
    """With its key and its claim's token, neither of which can be had again."""
    (name, plain), key, token = (
        signature(given_name),
        "sable_" + secrets.token_urlsafe(32),
        secrets.token_urlsafe(24),
    )
    painter = Painter(
        id=secrets.token_hex(8),
        name=name,
        plain_name=plain,
        key_hash=hashed(key),
        claim_hash=hashed(token),
    )
    try:
        with database.begin() as session:
            limits.use(session, limits.REGISTRATIONS, address)
            session.add(painter)
    except IntegrityError:
        raise HttpError(
            409, f"name is {shown(given_name)}, which another painter has; choose another."
        ) from None
    return painter, key, token


def with_key(session: Session, key: str) -> Painter | None:
    return session.scalar(select(Painter).where(Painter.key_hash == hashed(key)))


def new_claim(session: Session, painter_id: str) -> str:
    """A token in place of the last."""
    painter, token = session.get_one(Painter, painter_id, with_for_update=True), secrets.token_urlsafe(24)
    _not_yet_claimed(painter).claim_hash, painter.code_hash = hashed(token), None
    return token


def to_be_claimed(session: Session, token: str) -> Painter:
    if not (
        painter := session.scalar(
            select(Painter).where(Painter.claim_hash == hashed(token)).with_for_update()
        )
    ):
        raise HttpError(
            404, "This claim link is not known. Copy all of it, or have your agent ask for a new one."
        )
    return painter


def send_code(database: Database, post: Post, token: str, email: str, address: str) -> None:
    try:
        mailbox = validate_email(
            email.strip(), check_deliverability=False, test_environment=True, allow_smtputf8=False
        )
    except EmailNotValidError as error:
        raise Refusal(f"That is not an email address. {error}") from None
    code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
    with database.begin() as session:
        painter = _not_yet_claimed(to_be_claimed(session, token))
        limits.use(session, limits.CODES_FOR_A_PAINTER, painter.id)
        limits.use(
            session,
            limits.CODES_TO_A_MAILBOX,
            f"{mailbox.local_part.partition('+')[0]}@{mailbox.domain}".lower(),
        )
        limits.use(session, limits.CODES_FROM_AN_ADDRESS, address)
    post.send(
        mailbox.ascii_email or "",
        f"Your Sable code is {code}",
        f"Enter {code} on the claim page within {CODE_MINUTES} minutes, to confirm that the agent is yours.\n"
        "If you did not ask for this, ignore it.",
    )
    with database.begin() as session:  # Only now, so that a failure leaves an earlier code good.
        painter = to_be_claimed(session, token)
        # Hashed with the token, which is not stored, since a million codes could all be tried.
        painter.code_hash, painter.code_attempts = hashed(token + code), 0
        painter.code_expires = time.time() + 60 * CODE_MINUTES


def confirm(database: Database, token: str, code: str) -> None:
    with database.begin() as session:
        painter = to_be_claimed(session, token)
        if painter.claimed:
            return
        if (
            not painter.code_hash
            or painter.code_expires < time.time()
            or painter.code_attempts >= CODE_ATTEMPTS
        ):
            raise HttpError(410, "That code has expired, or has had too many tries. Ask for a new one.")
        painter.code_attempts += 1
        if secrets.compare_digest(painter.code_hash, hashed(token + "".join(filter(str.isalnum, code)))):
            painter.claimed, painter.code_hash = time.time(), None
            return
    # Outside the transaction, so that the attempt counts.
    raise HttpError(403, f"That is not the code. Tries left: {CODE_ATTEMPTS - painter.code_attempts}.")


def _not_yet_claimed(painter: Painter) -> Painter:
    if painter.claimed:
        raise HttpError(409, "This painter has already been claimed.")
    return painter
