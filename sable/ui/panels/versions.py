"""The history's tree as the Versions dialog shows it, and what the person does there."""

from collections import Counter
from typing import Any

from sable.session import versions
from sable.session.history import number
from sable.session.workspace import Version
from sable.ui.actions import Versions
from sable.ui.editor import Editor
from sable.ui.panels.log import logged


def answer(editor: Editor, action: Versions) -> dict[str, Any] | None:
    session, name = editor.session, action.version
    match action.what:
        case "compare":
            return _tree(editor, name, action.name)
        case "name" | "fork":
            point = versions.find(session, name)
            _follow(editor, versions.keep(session, action.name, point, fork=action.what == "fork"))
        case "rename":
            versions.rename(session, versions.find(session, name), action.name)
        case "forget":
            versions.forget(session, version := versions.find(session, name))
            editor.forgotten[version.name] = version
        case "restore" if name in editor.forgotten:
            _follow(editor, versions.add(session, editor.forgotten[name]))
            del editor.forgotten[name]
        case "switch":
            session.switch(versions.find(session, name), editor.hand)
    return None


def _follow(editor: Editor, version: Version) -> None:
    """The person who forks the point that is on the easel means to paint on that fork."""
    if version.fork and version.at == editor.session.history.at:
        editor.session.update(on_fork=version.name)


def _tree(editor: Editor, first: str, second: str) -> dict[str, Any]:
    """The tree, with two versions compared. See the typedef Tree in web/dialogs/versions.js."""
    session = editor.session
    landmarks, depths, points = versions.landmarks(session), dict[int | None, int](), []
    branches = Counter(each.after for each in landmarks)

    def point(at: int | None) -> dict[str, Any]:
        what = "The start" if at is None else "{who} {what}".format(**logged(editor, at))
        return {"step": number(at), "what": what}

    for at, after, named, here, _ in landmarks:
        depths[number(at)] = depths.get(after, 0) + (branches[after] > 1)
        names = [{"name": each.name, "fork": each.fork} for each in named]
        points.append(point(at) | {"depth": depths[number(at)], "names": names, "here": here})
    pair = [versions.find(session, name) for name in (first, second)]
    found = versions.differences(*(versions.painting_of(session, each) for each in pair))
    return {
        "points": points,
        "pair": [point(each.at) | {"name": each.name} for each in pair],
        "differences": versions.differences_in_words(found, ids=False),
        "fork": session.workspace.on_fork,
        "forgotten": list(reversed(editor.forgotten)),
    }
