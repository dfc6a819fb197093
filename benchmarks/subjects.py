"""The paintings that are timed."""

from typing import NamedTuple

from benchmarks.scenes import Scene
from sable import Studio
from sable.commands import Paint, SetSheet
from sable.document.parsing import read
from sable.document.settings import MAX_BATCH
from sable.session.session import Session
from sable.storage import files
from tooling.project import ROOT

VARIANTS: dict[str, dict[str, object]] = {
    "": {},
    ", all dry": {"wait": 120},
    ", all wet": {"water": 0.9, "layer": "mid", "wait": 0},
}
"""What each variant changes in every mark. When all are wet, each can mingle with the 220 before it."""

_EXAMPLE = "harbour"


class Subject(NamedTuple):
    name: str
    variant: str
    session: Session

    @property
    def text(self) -> str:
        return files.to_text(self.session)

    @property
    def is_a_scene(self) -> bool:
        return self.name != _EXAMPLE

    @property
    def size(self) -> int:
        return len(self.session.painting.marks)


def subjects(scenes: dict[str, Scene]) -> list[Subject]:
    """Each scene in each variant, and then a model-painted example, which has far more effects in it."""
    found = [
        Subject(name, variant, session_of([stroke | changes for stroke in scene]))
        for variant, changes in VARIANTS.items()
        for name, scene in scenes.items()
    ]
    example = Studio.open(ROOT / "examples" / f"{_EXAMPLE}.sable").session
    example.do(SetSheet(held=True), "agent")
    return [*found, Subject(_EXAMPLE, "", example)]


def session_of(scene: Scene, medium: str = "watercolour") -> Session:
    session = Session()
    # The clock is held, or a slower machine would have less wet paint to mingle.
    session.do(SetSheet(medium=medium, held=True), "agent")
    for start in range(0, len(scene), MAX_BATCH):
        session.do(read({"strokes": scene[start : start + MAX_BATCH]}, Paint), "agent")
    return session
