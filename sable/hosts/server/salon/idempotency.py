"""Answer a repeated request from the stored answer, without doing its work again."""

import json
import time
from typing import Any, NamedTuple

from sqlalchemy import delete
from sqlalchemy.orm import Session

from sable.hosts.server.salon.http_error import HttpError
from sable.hosts.server.salon.limits import hashed
from sable.hosts.server.salon.tables import AnswerRow

KEPT_HOURS = 24
SAME_PAINT_MINUTES = 10


class IdempotencyKey(NamedTuple):
    painter_id: str
    key: str | None
    """The request's Idempotency-Key header, if it has one."""
    request: str
    """Everything that the request asks for, as text to compare."""

    def answered(self, db: Session, version: int | None = None) -> dict[str, Any] | None:
        """The stored answer to a retry. A keyless request is one only if it left the canvas at `version`."""
        if not (row := db.get(AnswerRow, (self.painter_id, self._key_hash))):
            return None
        if not self.key and (row.version != version or row.given < time.time() - 60 * SAME_PAINT_MINUTES):
            return None
        if row.request_hash != hashed(self.request):
            raise HttpError(409, "That Idempotency-Key was used for a different request; give each its own.")
        return dict(json.loads(row.answer))

    def answer(self, db: Session, answer: dict[str, Any], version: int = 0) -> None:
        row = AnswerRow(
            painter_id=self.painter_id, key_hash=self._key_hash, request_hash=hashed(self.request)
        )
        row.answer, row.version, row.given = json.dumps(answer), version, time.time()
        db.merge(row)

    @property
    def _key_hash(self) -> str:
        return hashed(f"key {self.key}" if self.key else f"request {self.request}")


def delete_expired(db: Session) -> None:
    db.execute(delete(AnswerRow).where(AnswerRow.given < time.time() - 3600 * KEPT_HOURS))
