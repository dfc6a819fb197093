"""The paintings that are timed."""

from typing import NamedTuple

from benchmarks.scenes import Scene
from sable import Studio
from sable.document.reading import read
from sable.document.settings import MAX_BATCH
from sable.studio import files
from sable.studio.commands import Paint, SetSheet
from sable.studio.easel import Easel
from tooling.project import ROOT

WAYS: dict[str, dict[str, object]] = {
    "": {},
    ", all dry": {"wait": 120},
    ", all wet": {"water": 0.9, "layer": "mid", "wait": 0},
}
"""What is changed in every mark of a scene. All wet, each can mingle with the 220 before it."""

_EXAMPLE = "harbour"


class Subject(NamedTuple):
    name: str
    way: str
    easel: Easel

    @property
    def text(self) -> str:
        return files.to_text(self.easel)

    @property
    def is_a_scene(self) -> bool:
        return self.name != _EXAMPLE

    @property
    def size(self) -> int:
        return len(self.easel.painting.marks)


def subjects(scenes: dict[str, Scene]) -> list[Subject]:
    """Each scene in each way, and then a model-painted example, which has far more effects in it."""
    found = [
        Subject(name, way, easel_of([stroke | changes for stroke in scene]))
        for way, changes in WAYS.items()
        for name, scene in scenes.items()
    ]
    example = Studio.open(ROOT / "examples" / f"{_EXAMPLE}.sable").easel
    example.do(SetSheet(held=True), "agent")
    return [*found, Subject(_EXAMPLE, "", example)]


def easel_of(scene: Scene, medium: str = "watercolour") -> Easel:
    easel = Easel()
    # Held, or a slower machine would have less wet paint to mingle.
    easel.do(SetSheet(medium=medium, held=True), "agent")
    for start in range(0, len(scene), MAX_BATCH):
        easel.do(read({"strokes": scene[start : start + MAX_BATCH]}, Paint), "agent")
    return easel
