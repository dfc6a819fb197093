"""Keeps a call whose reply was lost from being done twice.

A receipt is written into the workspace at the moment that the call takes its step, so the two are stored
together. The host tears it up once the reply has been delivered.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from sable.document.settings import Name, Record
from sable.session.describing import ids_of, step_in_words
from sable.session.events import Event
from sable.session.session import Session
from sable.session.workspace import MAX_RECEIPTS, Receipt
from sable.tools.change_reply import answer
from sable.tools.tool import Context, Reply, Tool

_MOVES = "did", "undid", "redid", "switched"


class Delivery(Record, frozen=True):
    """How a call's reply travels, by a route that can be cut."""

    client: Name
    key: Name
    """It tells this call from the client's others."""


def fingerprint(tool: Tool, arguments: Record) -> str:
    return hashlib.sha256(msgspec.json.encode([tool.name, arguments])).hexdigest()[:32]


@contextmanager
def writing(session: Session, painter: str, delivery: Delivery, tool: Tool, call: str) -> Iterator[None]:
    """Write a receipt if the painter moves the history meanwhile."""

    def hear(event: Event) -> None:
        if event.painter == painter and event.verb in _MOVES:
            receipt = Receipt(key=delivery.key, call=call, tool=tool.name, verb=event.verb, step=event.step)
            _put(session, delivery, receipt)

    session.listeners.append(hear)
    try:
        yield
    finally:
        session.listeners.remove(hear)


def tear_up(session: Session, delivery: Delivery) -> None:
    if held(session, delivery):
        _put(session, delivery, None)


def held(session: Session, delivery: Delivery) -> Receipt | None:
    """The receipt of this very call."""
    receipt = session.workspace.unanswered.get(delivery.client)
    return receipt if receipt and receipt.key == delivery.key else None


def in_words(session: Session, receipt: Receipt) -> str:
    """What the call did, as in "painted m3"."""
    steps = session.history.steps
    if receipt.step is None or receipt.step not in range(len(steps)):
        return "switched to another version"
    words = step_in_words(steps[receipt.step])
    return words if receipt.verb == "did" else f"{receipt.verb} the step which {words}"


async def already_done(context: Context, delivery: Delivery, receipt: Receipt) -> Reply:
    session = context.session
    _put(session, delivery, replace(receipt, key=delivery.key))
    steps = session.history.steps[receipt.step or 0 :][:1] if receipt.verb == "did" else []
    marks = [mark for step in steps for mark in step.change.marks_left(session.painting)]
    headline = (
        f"This call was cut off before, but it had {in_words(session, receipt)}. It was not done twice."
    )
    return await answer(context, headline, marks, ids=ids_of(marks))


def _put(session: Session, delivery: Delivery, receipt: Receipt | None) -> None:
    others = [each for each in session.workspace.unanswered.items() if each[0] != delivery.client]
    own = [(delivery.client, receipt)] if receipt else []
    session.update(unanswered=dict((others + own)[-MAX_RECEIPTS:]))
