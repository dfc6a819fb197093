"""The history's tree as the page shows it, and what the person does there."""

from collections import Counter
from typing import Any

from sable.session import versions
from sable.session.versions import number
from sable.ui.editor import Editor
from sable.ui.panels.bars import logged


class Versions:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor

    def version_tree(self, first: str, second: str) -> dict[str, Any]:
        """With two versions compared. See the typedef Tree in web/dialogs/versions.js."""
        session = self._editor.session
        landmarks, depths = versions.landmarks(session), dict[int | None, int]()
        branches = Counter(each.after for each in landmarks)
        points = []
        for at, after, named, here, _ in landmarks:
            depths[number(at)] = depths.get(after, 0) + (branches[after] > 1)
            names = [{"name": each.name, "fork": each.fork} for each in named]
            points.append(self._point(at) | {"depth": depths[number(at)], "names": names, "here": here})
        pair = [versions.find(session, name) for name in (first, second)]
        found = versions.differences(*(versions.painting_of(session, each) for each in pair))
        return {
            "points": points,
            "pair": [self._point(each.at) | {"name": each.name} for each in pair],
            "differences": versions.differences_in_words(found, ids=False),
            "fork": session.table.on_fork,
        }

    def name_version(self, version: str, name: str, fork: bool) -> None:
        session = self._editor.session
        versions.keep(session, name, versions.find(session, version), self._editor.hand, fork=fork)

    def forget_version(self, version: str) -> None:
        versions.forget(self._editor.session, versions.find(self._editor.session, version), self._editor.hand)

    def switch_version(self, version: str) -> None:
        self._editor.session.switch(versions.find(self._editor.session, version), self._editor.hand)

    def _point(self, at: int | None) -> dict[str, Any]:
        entry = {} if at is None else logged(self._editor.session.history.steps[at])
        return {"step": number(at), "what": f"{entry['who']} {entry['what']}" if entry else "The start"}
