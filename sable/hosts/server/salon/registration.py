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
from sable.hosts.server.salon.mail import Mailer
from sable.hosts.server.salon.names import signature
from sable.hosts.server.salon.tables import PainterRow

CODE_MINUTES, CODE_ATTEMPTS, CODE_DIGITS = 15, 5, 6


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
            409, f"name is {shown(given_name)}, which another painter has; choose another."
        ) from None
    return painter, key, token


def with_key(db: Session, key: str) -> PainterRow | None:
    return db.scalar(select(PainterRow).where(PainterRow.key_hash == hashed(key)))


def new_claim(db: Session, painter_id: str) -> str:
    """Give the painter a new claim token, which cancels the last one and any code sent for it."""
    painter, token = db.get_one(PainterRow, painter_id, with_for_update=True), secrets.token_urlsafe(24)
    _not_yet_claimed(painter).claim_hash, painter.code_hash = hashed(token), None
    return token


def with_claim_token(db: Session, token: str) -> PainterRow:
    if not (painter := db.scalar(select(PainterRow).filter_by(claim_hash=hashed(token)).with_for_update())):
        raise HttpError(
            404, "This claim link is not known. Copy all of it, or have your agent ask for a new one."
        )
    return painter


def send_code(database: Database, mailer: Mailer, token: str, email: str, address: str) -> None:
    try:
        mailbox = validate_email(
            email.strip(), check_deliverability=False, test_environment=True, allow_smtputf8=False
        )
    except EmailNotValidError as error:
        raise Refusal(f"That is not an email address. {error}") from None
    untagged = f"{mailbox.local_part.partition('+')[0]}@{mailbox.domain}".lower()
    code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
    with database.begin() as db:
        painter = _not_yet_claimed(with_claim_token(db, token))
        limits.use(db, limits.CODES_FOR_A_PAINTER, painter.id)
        limits.use(db, limits.CODES_TO_A_MAILBOX, untagged)
        limits.use(db, limits.CODES_FROM_AN_ADDRESS, address)
    mailer.send(
        mailbox.ascii_email or "",
        f"Your Sable code is {code}",
        f"Enter {code} on the claim page within {CODE_MINUTES} minutes, to confirm that the agent is yours.\n"
        "If you did not ask for this, ignore it.",
    )
    with database.begin() as db:  # After sending, so that a failed send leaves an earlier code valid.
        painter = with_claim_token(db, token)
        # The token, which is not stored, salts the hash: otherwise all million codes could be tried.
        painter.code_hash, painter.code_attempts = hashed(token + code), 0
        painter.code_expires = time.time() + 60 * CODE_MINUTES


def confirm(database: Database, token: str, code: str) -> None:
    with database.begin() as db:
        painter = with_claim_token(db, token)
        if painter.claimed:
            return
        spent = painter.code_expires < time.time() or painter.code_attempts >= CODE_ATTEMPTS
        if spent or not painter.code_hash:
            raise HttpError(410, "That code has expired, or has had too many tries. Ask for a new one.")
        painter.code_attempts += 1
        if secrets.compare_digest(painter.code_hash, hashed(token + "".join(filter(str.isalnum, code)))):
            painter.claimed, painter.code_hash = time.time(), None
            return
    # Raised outside the transaction, so that the count of attempts is not rolled back.
    raise HttpError(403, f"That is not the code. Tries left: {CODE_ATTEMPTS - painter.code_attempts}.")


def _not_yet_claimed(painter: PainterRow) -> PainterRow:
    if painter.claimed:
        raise HttpError(409, "This painter has already been claimed.")
    return painter
