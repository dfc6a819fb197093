"""Telling the agent what the person has done since its last call."""

from itertools import groupby

from msgspec.structs import replace

from sable.commands.command import counted
from sable.session.describing import change_in_words, named
from sable.session.session import Session
from sable.session.unread import Deed, UnreadEvents

_MOST_TOLD = 6


def take_news(session: Session) -> list[str]:
    """Clauses that follow "the person", oldest first. Each is given once."""
    news, session.news = session.news, UnreadEvents(listening=True)
    runs: list[Deed] = []
    for painting, group in groupby(news.deeds, key=_is_painting):
        deeds = list(group)
        steps = [deed[1] for deed in deeds if not isinstance(deed, str)]
        if painting:  # Stroke after stroke is one piece of news.
            put = tuple(mark for step in steps for mark in step.change.put)
            deeds = [("did", replace(steps[0], change=replace(steps[0].change, put=put)))]
        runs += deeds

    clauses = ["opened another painting"] if news.opened else []
    if untold := runs[:-_MOST_TOLD]:
        clauses.append(f"made {counted(len(untold), 'earlier change')}")
    clauses += map(_in_words, runs[-_MOST_TOLD:])
    if "reference" in news.table:
        put_up = session.table.reference and (
            "up a stand" if session.table.reference.stand else "a reference photo"
        )
        clauses.append(f"set {put_up}" if put_up else "took the reference away")
    if "selection" in news.table:
        clauses.append(f"selected {named(session.selection) or 'nothing'}")
    return clauses


def _is_painting(deed: Deed) -> bool:
    return (
        not isinstance(deed, str)
        and deed[0] == "did"
        and bool(deed[1].change.put)
        and not deed[1].change.drop
    )


def _in_words(deed: Deed) -> str:
    if isinstance(deed, str):
        return deed
    verb, step = deed
    whose = "your" if step.author == "agent" else "their"
    return ("" if verb == "did" else f"{verb} {whose} step that ") + change_in_words(step.change)
