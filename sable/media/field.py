"""Quantities that vary slowly over the sheet, held on a grid of nodes that every mark shares."""

from __future__ import annotations

import numpy as np
from msgspec import Struct

from sable.geometry.box import NOWHERE, Box
from sable.imaging.grid import Grid, enlarge

CELL = 2
"""Sheet units between nodes, at any scale. Node (0, 0) is the sheet's top left corner."""


class Field(Struct, frozen=True):
    """A grid, or a stack of them, over the nodes in `box`. It is zero everywhere else."""

    box: Box
    grid: Grid

    def over(self, box: Box) -> Grid:
        """The values at the nodes in another box. Not to be written to."""
        shared = box & self.box
        if shared == box:
            return self.grid[..., *box.inside(self.box)]
        out = np.zeros(self.grid.shape[:-2] + box.shape, np.float32)
        if shared:
            out[..., *shared.inside(box)] = self.grid[..., *shared.inside(self.box)]
        return out

    def pixels(self, cells: Box, cell_px: int, times: float = 1) -> Grid:
        """The field at every pixel of some cells. A cell lies right of and below the node of its number."""
        return enlarge(self.over(nodes_of(cells)) * times, cell_px)

    def differs(self, other: Field) -> Box:
        """The cells whose pixels are not the same in the two."""
        box = self.box | other.box
        nodes = extent((self.over(box) != other.over(box)).reshape(-1, *box.shape).any(axis=0), box)
        return nodes and nodes.grown(1)


def nodes_of(cells: Box) -> Box:
    return Box(cells.left, cells.top, cells.right + 1, cells.bottom + 1)


def extent(flags: np.ndarray, box: Box) -> Box:
    """The smallest box that holds everything true in `flags`, an array over `box`."""
    rows = np.flatnonzero(flags.any(axis=1))
    if not rows.size:
        return NOWHERE
    top, bottom = int(rows[0]), int(rows[-1]) + 1
    columns = np.flatnonzero(flags[top:bottom].any(axis=0))
    return Box(box.left + int(columns[0]), box.top + top, box.left + int(columns[-1]) + 1, box.top + bottom)


def positions(box: Box) -> tuple[Grid, Grid]:
    """The nodes' x as a row and their y as a column, in sheet units."""
    x = np.arange(box.left * CELL, box.right * CELL, CELL, dtype=np.float32)
    return x, np.arange(box.top * CELL, box.bottom * CELL, CELL, dtype=np.float32)[:, None]
