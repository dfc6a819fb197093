"""Telling the agent what the person has done since its last call."""

from itertools import groupby

from sable.document.painting import Change
from sable.studio.commands.command import counted
from sable.studio.easel import Easel
from sable.studio.history import Step
from sable.studio.news import News, Verb
from sable.studio.words import change_in_words, named

_MOST_TOLD = 6


def take_news(easel: Easel) -> list[str]:
    """Clauses that follow "the person", oldest first. Each is given once."""
    news, easel.news = easel.news, News(listening=True)
    runs: list[tuple[Verb, Step, Change]] = []
    for painting, group in groupby(news.steps, key=_is_painting):
        steps = list(group)
        if painting:  # Stroke after stroke is one piece of news.
            first = steps[0][1]
            put = tuple(mark for _, step in steps for mark in step.change.put)
            runs.append(("did", first, Change(sheets=first.change.sheets, put=put)))
        else:
            runs += [(verb, step, step.change) for verb, step in steps]

    clauses = ["opened another painting"] if news.opened else []
    if untold := runs[:-_MOST_TOLD]:
        clauses.append(f"made {counted(len(untold), 'earlier change')}")
    for verb, step, change in runs[-_MOST_TOLD:]:
        whose = "your" if step.author == "agent" else "their"
        clauses.append(("" if verb == "did" else f"{verb} {whose} step that ") + change_in_words(change))
    clauses += news.moves[-_MOST_TOLD:]
    if "reference" in news.table:
        clauses.append("set a reference photo" if easel.table.reference else "took the reference away")
    if "selection" in news.table:
        clauses.append(f"selected {named(easel.selection) or 'nothing'}")
    return clauses


def _is_painting(deed: tuple[Verb, Step]) -> bool:
    verb, step = deed
    return verb == "did" and bool(step.change.put) and not step.change.drop
