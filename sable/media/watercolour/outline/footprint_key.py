"""The part of a mark that decides where its water goes, apart from its colour and other marks."""

from __future__ import annotations

from functools import lru_cache

from sable.document.mark import PENCIL, Mark
from sable.document.settings import Board, Gesture, Record, Spatter
from sable.geometry.box import NOWHERE, Box
from sable.geometry.path import flatten
from sable.media import stroke_width
from sable.media.field import CELL
from sable.media.stretch import place_in_stroke
from sable.media.watercolour.drying import is_wet
from sable.media.watercolour.materials.brushes import BRUSHES, Brush
from sable.media.watercolour.materials.papers import PAPERS, Paper

LONGEST_RUN = 170
MARGIN = 24
"""Water is followed this far past the sheet, so that no rim shows along the sheet's edge."""

FLECKS_BELOW = 0.62
"""A wash with less water than this has flecks of bare paper in it."""

_TIP = 6
_SALT = Spatter(density=75, size=2.2)
_RUNS_ABOVE = 0.36
"""A wash runs when its board's slope times its water is above this."""


class Ground(Record, frozen=True):
    """The sheet's paper and size, and the nodes on which water is followed."""

    paper: Paper
    size: tuple[int, int]
    nodes: Box

    @classmethod
    def of(cls, paper: str, size: tuple[int, int]) -> Ground:
        return cls(paper=PAPERS[paper], size=size, nodes=Box(0, 0, *size).grown(MARGIN).scaled(1 / CELL))


class Form(Record, frozen=True):
    """What shapes a mark's water. Colour is no part of it, so recolouring a mark disturbs no other."""

    path: str
    fill: bool
    brush: Brush
    width: float
    pressure: float
    gesture: Gesture
    water: float
    ragged: float
    spatter: Spatter | None
    board: Board | None
    seed: int
    ground: Ground
    widest: float
    running: float
    """How freely the mark runs down the board, from 0 to 1."""
    flecked: bool
    """Whether a fill has flecks of bare paper. A shape that only limits other paint has none."""
    after: float
    goes_on: bool
    """`after` and `goes_on` are those of the mark, if it is a Stretch."""
    box: Box
    """Nodes that hold all of the mark's water, known without drawing it."""


@lru_cache(maxsize=1024)
def form_of(mark: Mark, ground: Ground, *, as_limit: bool = False) -> Form:
    brush, gesture = BRUSHES[mark.brush], mark.gesture or stroke_width.STEADY_HAND
    # A fill with nothing inside it is drawn with the tip, rather than not at all.
    width = min(brush.width, _TIP) if mark.fill else mark.width or brush.width
    widest = stroke_width.widest(width, mark.pressure, gesture)
    spatter = mark.spatter or (_SALT if mark.salt else None)
    board = mark.board if mark.board and mark.board.slope and is_wet(mark) and not spatter else None
    running = max(board.slope * mark.water - _RUNS_ABOVE, 0) / (1 - _RUNS_ABOVE) if board else 0
    beyond = (
        0.62 * widest
        + (10 if mark.fill else 4)
        + mark.ragged * (22 if mark.fill else 0.2 * widest)
        + (LONGEST_RUN + 12 if running else 0)
        + (4 * spatter.size + 2 if spatter else 0)
    )
    left, top, right, bottom = flatten(mark.path).bounds
    left, top, right, bottom = left - beyond, top - beyond, right + beyond, bottom + beyond
    box = Box.around(left / CELL, top / CELL, right / CELL + 1, bottom / CELL + 1)
    after, goes_on = place_in_stroke(mark)
    return Form(
        path=mark.path,
        fill=mark.fill,
        brush=brush,
        width=width,
        pressure=mark.pressure,
        gesture=gesture,
        water=0.2 if mark.brush == PENCIL else mark.water,
        ragged=mark.ragged,
        spatter=spatter,
        board=board,
        seed=mark.seed,
        ground=ground,
        widest=widest,
        running=running,
        flecked=mark.fill and mark.water < FLECKS_BELOW and mark.colours and not as_limit,
        after=after,
        goes_on=goes_on,
        box=(box & ground.nodes) or NOWHERE,
    )
