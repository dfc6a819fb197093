"""The tool for the history's tree."""

from itertools import islice
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta

from sable.analysis.views import side_by_side
from sable.commands.command import counted
from sable.document.painting import Painting
from sable.document.refusal import Refusal, shown
from sable.document.settings import Name, Record
from sable.imaging.picture import Picture
from sable.session import versions
from sable.session.describing import step_in_words
from sable.session.history import Step, number
from sable.session.versions import NOW
from sable.session.workspace import Version
from sable.tools.change_reply import answer
from sable.tools.reading import MOST_IDS
from sable.tools.tool import Context, Detail, Reply, tool

_MOST_LANDMARKS, _LAST_STEPS = 30, 10


class ManageVersions(Record, frozen=True):
    action: Literal["list", "name", "fork", "look", "compare", "switch", "rename", "forget"] = "list"
    version: Annotated[Name, Meta(description="A version's name, a step's number, or \"now\".")] | None = None
    name: Annotated[Name, Meta(description="The new name, for name, fork and rename.")] | None = None
    other: Annotated[Name, Meta(description="The second version, for compare.")] = NOW
    detail: Detail = "usual"


@tool(irreversible=True, quotes_painters=True)
async def manage_versions(context: Context, asked: ManageVersions) -> Reply:
    """Try something bold without risk. The history is a tree, and no branch is ever lost. name marks a
    point for good. fork names one too, without going there, and the fork then follows your painting
    whenever you have switched to it. look and compare leave the easel alone. switch goes to any version
    or step, with the wetness and kept brushes that it had: paint on from there.
    """
    action = asked.action
    if action == "list":
        return _tree(context)
    if action in ("name", "fork", "rename"):
        if asked.name is None:
            raise Refusal("name is missing; give the words that the version is to go by.")
        version = versions.find(context.session, asked.version or NOW)
        if action == "rename":
            versions.rename(context.session, version, asked.name)
            return Reply(f"{_called(version)} is now {shown(asked.name)}.", {"step": number(version.at)})
        versions.keep(context.session, asked.name, version, fork=action == "fork")
        what = f"Step {number(version.at)} is now the {'fork' if action == 'fork' else 'version'}"
        return Reply(f"{what} {shown(asked.name)}. The easel has not moved.", {"step": number(version.at)})
    if (wanted := asked.version or asked.name) is None:
        raise Refusal(f"version is missing; give the name or step of the one to {action}.")
    version = versions.find(context.session, wanted)
    if action == "forget":
        versions.forget(context.session, version)
        return Reply(f"Forgot the name {shown(version.name)}. Step {number(version.at)} is still there.")
    if action == "switch":
        left = number(context.session.history.at)
        context.session.switch(version, context.painter)
        headline = f"Switched to {_called(version)}. What was on the easel is step {left}."
        headline += f" The fork {shown(version.name)} follows you." if version.fork else ""
        return await answer(context, headline, detail=asked.detail, step=number(version.at), left=left)
    first = versions.painting_of(context.session, version)
    if action == "look":
        text = f"This is {_called(version)}, with {counted(len(first.marks))}. The easel has not moved."
        return Reply(text, {"total": len(first.marks)}, await _picture(context, first), asked.detail)
    other = versions.find(context.session, asked.other, "other")
    second = versions.painting_of(context.session, other)
    found = versions.differences(first, second)
    pictures = [await _picture(context, each) for each in (first, second)]
    height = max(map(len, pictures))
    padded = [np.pad(p, ((0, height - len(p)), (0, 0), (0, 0)), constant_values=255) for p in pictures]
    words = versions.differences_in_words(found, ids=True)
    text = f"Left: {_called(version)}. Right: {_called(other)}. {words}"
    data = {key: each[:MOST_IDS] for key, each in found.items()}
    return Reply(text, data, side_by_side(padded), asked.detail)


def _who_did_what(context: Context, step: Step) -> str:
    return f"{context.who(step.painter)} {step_in_words(step)}"


def _called(version: Version) -> str:
    step = f"step {number(version.at)}"
    return f"{shown(version.name)} ({step})" if version.name else step


async def _picture(context: Context, painting: Painting) -> Picture:
    canvas = await context.pictures.imagine(painting)
    return canvas.pixels(canvas.window)


def _tree(context: Context) -> Reply:
    history, everything = context.session.history, versions.landmarks(context.session)
    newest = sorted(number(each.at) for each in everything)[-_MOST_LANDMARKS:][0]
    lines, points = [f"The history has {counted(len(history.steps), 'step')}."], list[dict[str, Any]]()
    for at, after, named, here, tip in everything:
        if named or here or number(at) >= newest:
            words = [f"{'fork' if each.fork else 'named'} {shown(each.name)}" for each in named]
            words += ["on the easel now"] if here else []
            if tip and at is not None:
                words.append(f"the end of a branch, where {_who_did_what(context, history.steps[at])}")
            since = "the start" if after is None else f"on from {after}"
            lines.append(f"Step {number(at)}: {', '.join([since, *words])}.")
            points.append({"step": number(at), "after": after, "names": [each.name for each in named]})
    if recent := list(islice(history.states(), _LAST_STEPS)):
        lines.append("The last steps that led here:")
    for index, state in reversed(recent):
        undone = {"undone": " (undone)", "redone": " (undone)", "kept": " (passed over)"}.get(state, "")
        lines.append(f"{number(index)}: {_who_did_what(context, history.steps[index])}{undone}.")
    if fork := context.session.workspace.on_fork:
        lines.append(f"The fork {shown(fork)} follows what is painted next.")
    return Reply("\n".join(lines), {"at": number(history.at), "fork": fork, "points": points})
