"""Points of the history: naming them, finding them and telling them apart.

Painters count steps from 1, and call the sheet as its history began step 0.
"""

from typing import NamedTuple

from msgspec.structs import replace

from sable.commands.command import counted
from sable.document.painting import Change, Painting
from sable.document.refusal import Refusal, plain, shown
from sable.document.settings import MAX_NAME, Author
from sable.session.describing import ids_of, joined, listed
from sable.session.session import Session
from sable.session.workspace import MAX_VERSIONS, Version

NOW = "now"


class Landmark(NamedTuple):
    """A point at which the history begins, branches, ends, has a name or now stands."""

    at: int | None
    after: int | None
    """The number of the landmark before it."""
    versions: list[Version]
    here: bool
    tip: bool


def number(at: int | None) -> int:
    return 0 if at is None else at + 1


def find(session: Session, name: str, place: str = "version") -> Version:
    """By its name, its step's number, or as "now". One that has no name is given an empty one."""
    word, steps = name.strip().casefold(), len(session.history.steps)
    if named := _named(session, name):
        return named
    if word == NOW:
        return Version(name="", at=session.history.at, clock=session.painting.sheet.clock)
    digits = word.removeprefix("step").strip()
    if digits.isascii() and digits.isdecimal() and int(digits) <= steps:
        return Version(name="", at=int(digits) - 1 if int(digits) else None)
    names = "".join(f"{shown(each.name)}, " for each in session.table.versions[-8:])
    raise Refusal(f'{place} is {shown(name)}; use {names}"{NOW}" or a step from 0 to {steps:,}.')


def painting_of(session: Session, version: Version) -> Painting:
    return session.history.painting_at(version.at).at_time(version.clock)


def keep(session: Session, name: str, version: Version, author: Author, *, fork: bool) -> None:
    word = plain(name)
    if not name.strip() or len(name) > MAX_NAME:
        raise Refusal(f"name is {shown(name)}; use text of 1 to {MAX_NAME} characters.")
    if _named(session, name):
        raise Refusal(
            f"name is {shown(name)}; use words that no other version has, or forget that one first."
        )
    if word == NOW or word.removeprefix("step").isdecimal():
        raise Refusal(f'name is {shown(name)}; use words, and not a number or "{NOW}".')
    if len(session.table.versions) == MAX_VERSIONS:
        raise Refusal(f"The sheet has {MAX_VERSIONS} named versions, the most it can hold; forget one first.")
    kept = replace(version, name=name.strip(), fork=fork, origin=version.at if fork else None)
    session.set_table(author, versions=(*session.table.versions, kept))


def forget(session: Session, version: Version, author: Author) -> None:
    """Only the name goes."""
    if not version.name:
        raise Refusal("version is a step, and the history keeps every step; give a name to forget.")
    table = session.table
    session.set_table(
        author,
        versions=tuple(each for each in table.versions if each != version),
        on_fork=None if table.on_fork == version.name else table.on_fork,
    )


def landmarks(session: Session) -> list[Landmark]:
    """Each comes after the one that it grew from."""
    history = session.history
    children: dict[int | None, list[int]] = {}
    named: dict[int | None, list[Version]] = {}
    for index, step in enumerate(history.steps):
        children.setdefault(step.parent, []).append(index)
    for version in session.table.versions:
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
    fields = (name for name in first.sheet.__struct_fields__ if name != "clock")

    def settled(painting: Painting, name: str) -> object:
        value = getattr(painting.sheet, name)
        return [replace(layer, skipped=0) for layer in value] if name == "layers" else value

    return {
        "added": ids_of(mark for mark in change.put if mark.id not in first.marks),
        "removed": ids_of(mark for mark in change.drop if mark.id not in second.marks),
        "changed": ids_of(mark for mark in change.put if mark.id in first.marks),
        "sheet": [name for name in fields if settled(first, name) != settled(second, name)],
    }


def differences_in_words(found: dict[str, list[str]], *, ids: bool) -> str:
    verbs = {"added": "adds", "removed": "lacks", "changed": "changes"}
    clauses = [
        f"{verb} {listed(found[key]) if ids else counted(len(found[key]))}"
        for key, verb in verbs.items()
        if found[key]
    ]
    clauses += [f"differs in its {joined(found['sheet']).replace('_', ' ')}"] if found["sheet"] else []
    return f"The second {joined(clauses)}." if clauses else "They are the same."


def _named(session: Session, name: str) -> Version | None:
    def spelling(text: str) -> str:
        return plain(text) or text.strip()

    return next((each for each in session.table.versions if spelling(each.name) == spelling(name)), None)
