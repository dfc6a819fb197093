"""The part of a mark that decides where its water goes, apart from its colour and its company."""

from __future__ import annotations

from functools import lru_cache

from sable.document.mark import Mark
from sable.document.settings import Board, Gesture, Record, Spatter
from sable.geometry.box import Box
from sable.geometry.path import flatten
from sable.media.field import CELL
from sable.media.watercolour import brushes
from sable.media.watercolour.brushes import BRUSHES, PENCIL, Brush
from sable.media.watercolour.drying import is_wet
from sable.media.watercolour.papers import PAPERS, Paper

LONGEST_RUN = 170
MARGIN = 24
"""Water is followed this far past the sheet, so that no rim shows along the sheet's edge."""

_STEADY_HAND = Gesture()
_SALT = Spatter(density=26, size=2.4)
_RUNS_ABOVE = 0.36
"""Of slope times water."""


class Ground(Record):
    """The paper, and how much of it there is."""

    paper_name: str
    size: tuple[int, int]

    @property
    def paper(self) -> Paper:
        return PAPERS[self.paper_name]

    @property
    def nodes(self) -> Box:
        return Box(0, 0, *self.size).grown(MARGIN).scaled(1 / CELL)


class Form(Record):
    """Two marks that differ only in colour have equal forms, so recolouring one disturbs no other."""

    path: str
    fill: bool
    brush: Brush
    width: float
    pressure: float
    gesture: Gesture
    water: float
    spatter: Spatter | None
    board: Board | None
    seed: int
    ground: Ground

    @property
    def widest(self) -> float:
        return brushes.widest(self.width, self.pressure, self.gesture)

    @property
    def running(self) -> float:
        """How freely it runs down the board, from 0 to 1."""
        flow = self.board.slope * self.water if self.board and not self.spatter else 0
        return max(flow - _RUNS_ABOVE, 0) / (1 - _RUNS_ABOVE)

    @property
    def box(self) -> Box:
        """Nodes that hold all of its water, known without drawing it."""
        beyond = 0.6 * self.widest + 6 + (LONGEST_RUN + 12 if self.running else 0)
        beyond += 3 * self.spatter.size if self.spatter else 0
        return flatten(self.path).box.grown(int(beyond)).scaled(1 / CELL) & self.ground.nodes


@lru_cache(maxsize=8192)
def form_of(mark: Mark, ground: Ground) -> Form:
    brush = BRUSHES[mark.brush]
    return Form(
        path=mark.path,
        fill=mark.fill,
        brush=brush,
        width=brush.width if mark.fill else mark.width or brush.width,
        pressure=mark.pressure,
        gesture=mark.gesture or _STEADY_HAND,
        water=0.2 if mark.brush == PENCIL else mark.water,
        spatter=mark.spatter or (_SALT if mark.salt else None),
        board=mark.board if is_wet(mark) else None,
        seed=mark.seed,
        ground=ground,
    )
