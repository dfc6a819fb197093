"""The mailed code with which a human claims a painter. A form that arrives twice acts once."""

import math
import secrets
import time
import unicodedata
from typing import Literal, NamedTuple

from email_validator import EmailNotValidError, validate_email
from sqlalchemy.orm import Session

from sable.document.refusal import Refusal, shown
from sable.hosts.server.salon import limits, mail
from sable.hosts.server.salon.database import Database
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.limits import hashed
from sable.hosts.server.salon.registration import with_claim_token
from sable.hosts.server.salon.tables import PainterRow

MINUTES, ATTEMPTS, DIGITS = 15, 5, 6

_SMTP_STEPS = 12
"""A sending that outlasts this many of the mailer's timeouts has died with its process."""
_POLL_S = 0.1


class CodeStatus(NamedTuple):
    state: Literal["none", "live", "expired", "used_up"]
    minutes_left: int
    tries_left: int
    guessed_wrong: bool


def status(painter: PainterRow) -> CodeStatus:
    """What has become of the last code that was sent for the painter."""
    minutes, tries = math.ceil((painter.code_expires - time.time()) / 60), ATTEMPTS - painter.code_attempts
    if not painter.code_hash:
        return CodeStatus("none", 0, 0, guessed_wrong=False)
    state: Literal["live", "expired", "used_up"]
    state = "used_up" if tries <= 0 else "expired" if minutes <= 0 else "live"
    return CodeStatus(state, minutes, tries, guessed_wrong=tries < ATTEMPTS)


class CodeRequest(NamedTuple):
    token: str
    email: str
    form_id: str
    """Differs each time that the page is shown, which tells a wish for another code from a double click."""
    address: str
    """The network address that the request came from."""


def send(database: Database, mailer: mail.Mailer, salon_url: str, request: CodeRequest) -> None:
    """Mail a new code, unless this very request has sent one. A failure leaves an earlier code valid."""
    to = _checked_email(request.email)
    # The token, which is not stored, salts these hashes: otherwise every address or code could be tried.
    request_hash = hashed(f"{request.token} {request.form_id} {to}")
    if not (painter := _begin_sending(database, request, to, request_hash, mailer.timeout_s)):
        return
    code, sent = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}", False
    try:
        mailer.send(to, *_letter(code, painter.name, salon_url))
        sent = True
    finally:
        with database.begin() as db:
            painter = db.get_one(PainterRow, painter.id, with_for_update=True)
            painter.code_sending_since = None
            if not sent:
                for rate, who in _rates_of_sent_codes(painter, to):
                    limits.give_back(db, rate, who)
            elif painter.claim_hash == hashed(request.token):
                painter.code_hash, painter.code_request_hash = hashed(request.token + code), request_hash
                painter.code_expires = time.time() + 60 * MINUTES
                painter.code_attempts, painter.wrong_code_hash = 0, None


def confirm(database: Database, token: str, typed: str) -> None:
    """Claim the painter if the code is live and right. A wrong one costs a try, unless it is a repeat."""
    with database.begin() as db:
        painter = with_claim_token(db, token)
        if painter.claimed or status(painter).state != "live":
            return
        guess = hashed(token + _checked_digits(typed))
        if secrets.compare_digest(painter.code_hash or "", guess):
            painter.claimed = time.time()
            painter.code_hash = painter.code_request_hash = painter.wrong_code_hash = None
        elif guess != painter.wrong_code_hash:
            painter.code_attempts, painter.wrong_code_hash = painter.code_attempts + 1, guess


def _begin_sending(
    database: Database, request: CodeRequest, to: str, request_hash: str, timeout_s: float
) -> PainterRow | None:
    """Take the painter's turn to send and give its row, or give None if there is nothing to send.

    A browser shows the answer to the second click of two, so that one waits to learn how the first ended.
    """
    deadline = time.monotonic() + 2 * timeout_s
    while True:
        with database.begin() as db:
            painter = with_claim_token(db, request.token)
            repeated = painter.code_request_hash == request_hash and status(painter).state == "live"
            if painter.claimed or repeated:
                return None
            if (painter.code_sending_since or 0) < time.time() - _SMTP_STEPS * timeout_s:
                _count_request(db, painter, to, request.address)
                painter.code_sending_since = time.time()
                return painter
        if time.monotonic() > deadline:
            raise HttpError(503, "An earlier request for a code has not finished.", retry_after_s=60)
        time.sleep(_POLL_S)


def _count_request(db: Session, painter: PainterRow, to: str, address: str) -> None:
    for rate, who in _rates_of_sent_codes(painter, to):
        limits.use(db, rate, who)
    limits.use(db, limits.CODES_FROM_AN_ADDRESS, address)  # Failures count too, to spare the mail server.


def _rates_of_sent_codes(painter: PainterRow, to: str) -> list[tuple[limits.Rate, str]]:
    """The limits that count only codes that were sent, each with whom it counts them against."""
    local_part, _, domain = to.lower().rpartition("@")
    untagged = f"{local_part.partition('+')[0]}@{domain}"
    return [(limits.CODES_FOR_A_PAINTER, painter.id), (limits.CODES_TO_A_MAILBOX, untagged)]


def _checked_email(typed: str) -> str:
    try:
        mailbox = validate_email(
            typed.strip(), check_deliverability=False, test_environment=True, allow_smtputf8=False
        )
    except EmailNotValidError as error:
        raise Refusal(
            f"{shown(typed)} is not an email address. {error} Enter one like name@example.org."
        ) from None
    return mailbox.ascii_email or ""


def _checked_digits(typed: str) -> str:
    """The code in ASCII, from the digits of any script, with or without spaces and dashes."""
    kept = "".join(filter(str.isalnum, typed))
    if len(kept) != DIGITS or not kept.isdecimal():
        raise Refusal(f"{shown(typed)} is not a code. Enter the {DIGITS} digits that you were given.")
    return "".join(str(unicodedata.decimal(digit)) for digit in kept)


def _letter(code: str, name: str, salon_url: str) -> tuple[str, str]:
    """The subject and the text of the mail. It leaves out the claim link, which is a secret."""
    text = (
        f"Enter {code} on the claim page within {MINUTES} minutes, to confirm that this agent is yours.\n\n"
        f"Agent: {name}\nSalon: {salon_url}/\n\n"
        "If you did not ask for this, ignore it."
    )
    return f"Your Sable code is {code}, to claim {name}", text
