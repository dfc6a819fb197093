"""Points of the history: naming them, finding them and telling them apart."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sable.commands.command import counted
from sable.document.change import Change
from sable.document.names import index_of, loose_index_of
from sable.document.painting import Painting
from sable.document.refusal import Refusal, shown
from sable.document.settings import MAX_NAME
from sable.session.describing import fields_in_words, ids_of, joined, listed
from sable.session.history import number
from sable.session.session import Session
from sable.session.workspace import MAX_VERSIONS, Version

NOW = "now"
_STEP = re.compile(r"(?:step)?\s*([0-9]{1,80})")


class Landmark(NamedTuple):
    """A point at which the history begins, branches, ends, has a name or now stands."""

    at: int | None
    after: int | None
    """The number of the landmark before it."""
    versions: list[Version]
    here: bool
    tip: bool


def find(session: Session, name: str, place: str = "version") -> Version:
    """A version by its name, its step's number, or as "now". One that has no name is given an empty one."""
    word, steps, kept = name.strip().casefold(), len(session.history.steps), session.workspace.versions
    names = [each.name for each in kept]
    if word == NOW:
        return Version(name="", at=session.history.at, clock=session.painting.sheet.clock)
    if (step := _STEP.fullmatch(word)) and int(step[1]) <= steps:
        return Version(name="", at=int(step[1]) - 1 if int(step[1]) else None)
    if not step and (
        (i := index_of(name, names)) is not None or (i := loose_index_of(name, names)) is not None
    ):
        return kept[i]
    latest = "".join(f"{shown(each)}, " for each in names[-8:])
    raise Refusal(f'{place} is {shown(name)}; use {latest}"{NOW}" or a step from 0 to {steps:,}.')


def painting_of(session: Session, version: Version) -> Painting:
    return session.history.painting_at(version.at).at_time(version.clock)


def keep(session: Session, name: str, version: Version, *, fork: bool) -> Version:
    """Give a point a name, beside any that it has."""
    return add(session, replace(version, name=name, fork=fork, origin=version.at if fork else None))


def add(session: Session, version: Version) -> Version:
    kept = session.workspace.versions
    version = replace(version, name=_free_name(version.name, kept))
    if len(kept) == MAX_VERSIONS:
        raise Refusal(f"The sheet has {MAX_VERSIONS} named versions, the most it can hold; forget one first.")
    session.update(versions=(*kept, version))
    return version


def rename(session: Session, version: Version, name: str) -> None:
    if not version.name:
        raise Refusal("version is a step, which has no name to change; give the name of a version.")
    kept, on_fork = session.workspace.versions, session.workspace.on_fork
    name = _free_name(name, [each for each in kept if each != version])
    session.update(
        versions=tuple(replace(each, name=name) if each == version else each for each in kept),
        on_fork=name if on_fork == version.name else on_fork,
    )


def forget(session: Session, version: Version) -> None:
    """Drop a version's name. Its step stays in the history."""
    if not version.name:
        raise Refusal("version is a step, and the history keeps every step; give a name to forget.")
    workspace = session.workspace
    session.update(
        versions=tuple(each for each in workspace.versions if each != version),
        on_fork=None if workspace.on_fork == version.name else workspace.on_fork,
    )


def landmarks(session: Session) -> list[Landmark]:
    """The landmarks, each after the one that it grew from."""
    history = session.history
    children: dict[int | None, list[int]] = {}
    named: dict[int | None, list[Version]] = {}
    for index, step in enumerate(history.steps):
        children.setdefault(step.parent, []).append(index)
    for version in session.workspace.versions:
        named.setdefault(version.at, []).append(version)
    found: list[Landmark] = []
    waiting: list[tuple[int | None, int | None]] = [(None, None)]
    while waiting:
        at, after = waiting.pop()
        on, here = children.get(at, []), at == history.at
        if at is None or len(on) != 1 or here or at in named:
            found.append(Landmark(at, after, named.get(at, []), here, not on))
            after = number(at)
        waiting += [(child, after) for child in reversed(on)]
    return found


def differences(first: Painting, second: Painting) -> dict[str, list[str]]:
    """The ids of the marks that the second adds, removes or changes, and the sheet's fields that differ."""
    change = Change.between(first, second)

    def layers(painting: Painting) -> list[object]:
        return [replace(layer, skipped=0, order=0) for layer in painting.sheet.layers]

    fields = [{"size": "shape"}.get(name, name) for each in change.sheet.revised for name in each.after]
    fields += ["layers"] if layers(first) != layers(second) else []
    return {
        "added": ids_of(change.marks.added),
        "removed": ids_of(change.marks.removed),
        "changed": [each.id for each in change.marks.revised],
        "sheet": [*fields, "brushes"] if change.brushes else fields,
    }


def differences_in_words(found: dict[str, list[str]], *, ids: bool) -> str:
    verbs = {"added": "adds", "removed": "lacks", "changed": "changes"}
    clauses = [
        f"{verb} {listed(found[key]) if ids else counted(len(found[key]))}"
        for key, verb in verbs.items()
        if found[key]
    ]
    clauses += [f"differs in its {fields_in_words(found['sheet'])}"] if found["sheet"] else []
    return f"The second {joined(clauses)}." if clauses else "They are the same."


def _free_name(name: str, others: Sequence[Version]) -> str:
    """The name as it is to be kept. Refuses one that `find` would take for something else."""
    word = name.strip().casefold()
    if not word or len(name) > MAX_NAME:
        raise Refusal(f"name is {shown(name)}; use text of 1 to {MAX_NAME} characters.")
    if index_of(name, [each.name for each in others]) is not None:
        advice = "use words that no other version has, or forget that one first"
        raise Refusal(f"name is {shown(name)}; {advice}.")
    if word == NOW or _STEP.fullmatch(word):
        raise Refusal(f'name is {shown(name)}; use words, and not a number or "{NOW}".')
    return name.strip()
