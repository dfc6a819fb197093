"""Telling an agent, in words, what others have done since its last call."""

from itertools import groupby

from sable.commands.command import counted
from sable.session.describing import named, role, step_in_words, whose
from sable.session.events import Event
from sable.session.session import Session
from sable.session.unread import Run, Unread


def news_of(unread: Unread, session: Session, reader: str) -> tuple[str, list[str]]:
    """A few sentences, and the clauses in them, oldest first."""
    news = [(unread.opened_by, "opened another painting")] if unread.opened_by else []
    if unread.earlier and unread.runs:
        news.append((unread.runs[0].event.painter, f"made {counted(unread.earlier, 'earlier change')}"))
    news += [(run.event.painter, _run_in_words(run, session, reader)) for run in unread.runs]
    news += [(event.painter, _state_in_words(event, session)) for event in unread.latest]
    sentences = [
        f"{role(session.painting, painter, reader)} {'. They '.join(clause for _, clause in own)}"
        for painter, own in groupby(news, key=lambda each: each[0])
    ]
    return f"Since your last call, {'. Then '.join(sentences)}.", [clause for _, clause in news]


def _run_in_words(run: Run, session: Session, reader: str) -> str:
    event, steps = run.event, session.history.steps
    if event.step is None:
        return event.words or "switched to another version of the painting"
    if run.last is not None:
        marks = [mark for step in steps[event.step : run.last + 1] for mark in step.change.marks.added]
        return f"painted {named(marks)}"
    step = steps[event.step]
    owner = "their" if step.painter == event.painter else whose(role(session.painting, step.painter, reader))
    return ("" if event.verb == "did" else f"{event.verb} {owner} step that ") + step_in_words(step)


def _state_in_words(event: Event, session: Session) -> str:
    if event.verb == "selected":
        return f"selected {named(session.selection(event.painter)) or 'nothing'}"
    if reference := session.workspace.reference:
        return "set up a stand" if reference.stand else "set a reference photo"
    return "took the reference away"
