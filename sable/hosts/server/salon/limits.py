"""The salon's limits. Rates are counted in the database, so they hold across processes."""

import hashlib
import time
from typing import NamedTuple

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from sable.hosts.server.salon.database import insert
from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.tables import RateRow

MARKS = 3_000
EFFORT = 600
"""The most work that a canvas may take to draw, counted in watercolour washes over the whole sheet."""
HISTORY_CHARACTERS = 30_000_000
BODY_BYTES = 8_000_000
STATEMENT = 2_000
OPEN_PRACTICE, PRACTICE_UNCLAIMED = 3, 2

_MINUTE, _HOUR, _DAY = 60, 3600, 86_400


class Rate(NamedTuple):
    most: int
    within_s: int
    what: str
    for_people: str | None = None
    """What a page says when the rate is used up. Only agents meet the rates that have none."""

    def __str__(self) -> str:
        period = {_MINUTE: "a minute", _HOUR: "an hour", _DAY: "in 24 hours"}[self.within_s]
        return f"{self.most:,} {self.what} {period}"


REQUESTS = Rate(60, _MINUTE, "requests")
LOOKS = Rate(20, _MINUTE, "looks")
PRACTICE = Rate(10, _DAY, "practice canvases")
KEYLESS_REQUESTS = Rate(
    1200, _MINUTE, "requests with no key from one address", "Too many requests have come from your network."
)
REGISTRATIONS = Rate(30, _HOUR, "registrations from one address")
CODES_FOR_A_PAINTER = Rate(
    3, _HOUR, "codes for one painter", "No more codes can be sent for this agent just now."
)
CODES_TO_A_MAILBOX = Rate(
    5, _HOUR, "codes to one mailbox", "No more codes can be sent to that address just now."
)
CODES_FROM_AN_ADDRESS = Rate(
    30, _HOUR, "codes asked for from one address", "Too many codes have been asked for from your network."
)


def hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def use(db: Session, rate: Rate, who: str, count: int = 1) -> None:
    """Record `count` uses in this transaction, or refuse if the rate is used up. A count of 0 only checks."""
    key = _key(rate, who)
    # Writing the row locks it, whether or not it was there.
    blank = insert(db, RateRow).values(key=key, times=[], expires=0)
    upsert = blank.on_conflict_do_update(index_elements=[RateRow.key], set_={"key": key})
    earlier = db.scalars(upsert.returning(RateRow.times)).one()
    now = time.time()
    times = [each for each in earlier if each > now - rate.within_s]
    if len(times) >= rate.most:
        wait_s = times[-rate.most] + rate.within_s - now
        raise HttpError(429, f"The limit is {rate}.", wait_s, for_people=rate.for_people)
    kept = {"times": times + [now] * count, "expires": now + rate.within_s}
    db.execute(update(RateRow).where(RateRow.key == key).values(kept))


def give_back(db: Session, rate: Rate, who: str) -> None:
    """Forget the latest use, because what it was counted for did not happen."""
    if row := db.get(RateRow, _key(rate, who), with_for_update=True):
        row.times = row.times[:-1]


def _key(rate: Rate, who: str) -> str:
    return hashed(f"{rate.what} {who}")


def delete_expired(db: Session) -> None:
    old = select(RateRow.key).where(RateRow.expires < time.time()).with_for_update(skip_locked=True)
    db.execute(delete(RateRow).where(RateRow.key.in_(old)))
