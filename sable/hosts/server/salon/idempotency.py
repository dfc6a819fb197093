"""Answering a request that comes a second time, without doing it a second time."""

import json
import time
from typing import Any, NamedTuple

from sqlalchemy import delete
from sqlalchemy.orm import Session

from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.limits import hashed
from sable.hosts.server.salon.tables import Receipt

KEPT_HOURS = 24
SAME_PAINT_MINUTES = 10


class IdempotencyKey(NamedTuple):
    painter_id: str
    key: str | None
    """The request's Idempotency-Key."""
    request: str
    """All that it asks for."""

    def answered(self, session: Session, version: int | None = None) -> dict[str, Any] | None:
        """With no key, it is a retry only if it was the last thing done to a canvas that is at `version`."""
        if not (receipt := session.get(Receipt, (self.painter_id, self._key_hash))):
            return None
        if not self.key and (
            receipt.version != version or receipt.given < time.time() - 60 * SAME_PAINT_MINUTES
        ):
            return None
        if receipt.request_hash != hashed(self.request):
            raise HttpError(409, "That Idempotency-Key was used for a different request; give each its own.")
        return dict(json.loads(receipt.answer))

    def answer(self, session: Session, answer: dict[str, Any], version: int = 0) -> None:
        session.merge(
            Receipt(
                painter_id=self.painter_id,
                key_hash=self._key_hash,
                request_hash=hashed(self.request),
                answer=json.dumps(answer),
                version=version,
                given=time.time(),
            )
        )

    @property
    def _key_hash(self) -> str:
        return hashed(f"key {self.key}" if self.key else f"request {self.request}")


def forget_old(session: Session) -> None:
    session.execute(delete(Receipt).where(Receipt.given < time.time() - 3600 * KEPT_HOURS))
