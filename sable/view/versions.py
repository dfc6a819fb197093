"""The history's tree as the page shows it, and what the person does there."""

from collections import Counter
from typing import Any

from sable.studio import versions
from sable.studio.versions import number
from sable.view.desk import Desk
from sable.view.panels.bars import logged


class Versions:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def version_tree(self, first: str, second: str) -> dict[str, Any]:
        """With two versions compared. See the typedef Tree in web/versions.js."""
        easel = self._desk.easel
        landmarks, depths = versions.landmarks(easel), dict[int | None, int]()
        branches = Counter(each.after for each in landmarks)
        points = []
        for at, after, named, here, _ in landmarks:
            depths[number(at)] = depths.get(after, 0) + (branches[after] > 1)
            names = [{"name": each.name, "fork": each.fork} for each in named]
            points.append(self._point(at) | {"depth": depths[number(at)], "names": names, "here": here})
        pair = [versions.find(easel, name) for name in (first, second)]
        found = versions.differences(*(versions.painting_of(easel, each) for each in pair))
        return {
            "points": points,
            "pair": [self._point(each.at) | {"name": each.name} for each in pair],
            "differences": versions.differences_in_words(found, ids=False),
            "fork": easel.table.on_fork,
        }

    def name_version(self, version: str, name: str, fork: bool) -> None:
        easel = self._desk.easel
        versions.keep(easel, name, versions.find(easel, version), self._desk.hand, fork=fork)

    def forget_version(self, version: str) -> None:
        versions.forget(self._desk.easel, versions.find(self._desk.easel, version), self._desk.hand)

    def switch_version(self, version: str) -> None:
        self._desk.easel.switch(versions.find(self._desk.easel, version), self._desk.hand)

    def _point(self, at: int | None) -> dict[str, Any]:
        entry = {} if at is None else logged(self._desk.easel.history.steps[at])
        return {"step": number(at), "what": f"{entry['who']} {entry['what']}" if entry else "The start"}
