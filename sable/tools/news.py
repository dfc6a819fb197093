"""Telling the agent what the person has done since its last call."""

from itertools import groupby

from msgspec.structs import replace

from sable.studio.commands.command import counted
from sable.studio.easel import Easel
from sable.studio.news import Deed, News
from sable.studio.words import change_in_words, named

_MOST_TOLD = 6


def take_news(easel: Easel) -> list[str]:
    """Clauses that follow "the person", oldest first. Each is given once."""
    news, easel.news = easel.news, News(listening=True)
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
        put_up = easel.table.reference and (
            "up a stand" if easel.table.reference.stand else "a reference photo"
        )
        clauses.append(f"set {put_up}" if put_up else "took the reference away")
    if "selection" in news.table:
        clauses.append(f"selected {named(easel.selection) or 'nothing'}")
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
