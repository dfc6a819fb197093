"""Path tracing with one bounce, made clean by sharing samples between neighbours on one surface.

Shadows and bounced light vary slowly, so they are sampled on coarser grids. Each pixel of a small square
takes different directions (Keller and Heidrich, "Interleaved Sampling", 2001), and a blur that keeps to one
surface pools them. Outlines, shading and highlights are worked out at every pixel.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sable.geometry.box import Box
from sable.geometry.rng import Numbers
from sable.imaging.colour import encoded
from sable.imaging.grid import blur
from sable.imaging.picture import Picture
from sable.media.field import Field, extent
from sable.still_life.arrangement import Stand
from sable.still_life.scene import Scene, SceneHits
from sable.still_life.solids import Vectors

_Sampler = Callable[[SceneHits, NDArray[np.intp]], Vectors]
Steps = Iterator[None]
"""Work that pauses every few milliseconds."""

_RAYS_AT_ONCE = 6000
_SQUARE = np.array([[0, 5, 7], [8, 1, 3], [4, 6, 2]])
_WITHIN_A_PIXEL = [(0.1, 0.3), (0.3, 0.9), (0.7, 0.1), (0.9, 0.7)]
_GOLDEN_ANGLE = 2.399963


class _PooledLight:
    """Light on each surface, carried a little past its outline so that any pixel of it finds some."""

    def __init__(self, by: int) -> None:
        self._by, self._fields = by, dict[int, Field]()
        self._usual = np.zeros((1, 1), np.float32)
        """The mean light, which stands in on a face too thin for the grid to have hit."""

    def gather(self, scene: Scene, size: Box, samples: int, sigma: float, sample: _Sampler) -> Steps:
        """Sample and pool the light. `sample` is told each point's index among nine times `samples`."""
        grid, surfaces, sums = size.scaled(1 / self._by), [], []
        for row, column in _batches(np.arange(grid.width * grid.height), grid.width):
            hits, total = scene.cast((column + 0.5) * self._by, (row + 0.5) * self._by), np.zeros(1)
            for i in range(samples):
                total = total + sample(hits, i * _SQUARE.size + _SQUARE[row % 3, column % 3])
                yield
            surfaces.append(hits.surfaces.astype(np.int8))
            sums.append((total / samples).astype(np.float32))
        surface = np.concatenate(surfaces).reshape(grid.shape)
        light = np.hstack(sums).reshape(-1, *grid.shape)
        self._usual = light.mean(axis=(1, 2))[:, None]
        for key in set(surface.ravel().tolist()):
            box = extent(surface == key, grid).grown(4) & grid
            own = (surface[box.index] == key).astype(np.float32)
            values = light[:, *box.index] * own
            usual = values.sum(axis=(1, 2), keepdims=True) / own.sum()
            self._fields[key] = Field(box, (blur(values, sigma) + 1e-5 * usual) / (blur(own, sigma) + 1e-5))
            yield

    def at(self, x: Numbers, y: Numbers, surfaces: NDArray[np.intp]) -> Vectors:
        found = np.repeat(self._usual.astype(np.float64), x.size, axis=1)
        for key in self._fields.keys() & set(surfaces.tolist()):
            (some,), field = (surfaces == key).nonzero(), self._fields[key]
            box, flat = field.box, field.grid.reshape(len(found), -1)
            column, across = np.divmod((x[some] / self._by - 0.5 - box.left).clip(0, box.width - 1.001), 1)
            row, down = np.divmod((y[some] / self._by - 0.5 - box.top).clip(0, box.height - 1.001), 1)
            first = (row * box.width + column).astype(np.intp)
            upper, lower = (
                flat.take(at, axis=1) * (1 - across) + flat.take(at + 1, axis=1) * across
                for at in (first, first + box.width)
            )
            found[:, some] = upper + (lower - upper) * down
        return found


class Tracing:
    """A still life, traced a slice at a time. Each point of the shadows' grid sends `samples` rays."""

    def __init__(self, stand: Stand, width_px: int, height_px: int, samples: int) -> None:
        self.picture, self.backlog = np.full((height_px, width_px, 4), 255, np.uint8), 1
        self._steps = _trace(stand, self.picture, samples)

    def work(self) -> bool:
        self.backlog = next((1 for _ in self._steps), 0)
        return bool(self.backlog)


def _trace(stand: Stand, picture: Picture, samples: int) -> Steps:
    height_px, width_px, _ = picture.shape
    scene, size = Scene(stand, width_px, height_px), Box(0, 0, width_px, height_px)
    lamp, bounces = _spiral(samples * _SQUARE.size), _spiral(2 * samples * _SQUARE.size)
    shadows, glow = _PooledLight(2), _PooledLight(5)

    def direct(hits: SceneHits, i: NDArray[np.intp]) -> Vectors:
        return scene.sees_lamp(hits.points, lamp[i])[None]

    def bounced(hits: SceneHits, i: NDArray[np.intp]) -> Vectors:
        return scene.bounced(hits, bounces[i], lamp[i * 31 % lamp.size])

    yield from shadows.gather(scene, size, samples, 1.15, direct)
    yield from glow.gather(scene, size, 2 * samples, 2.2, bounced)

    def look(x: NDArray[Any], y: NDArray[Any]) -> tuple[Any, NDArray[np.intp]]:
        hits = scene.cast(x, y)
        light = scene.shaded(hits, shadows.at(x, y, hits.surfaces)[0], glow.at(x, y, hits.surfaces))
        # Highlights roll off, as they do for the eye.
        return encoded(light / np.sqrt(np.sqrt(1 + np.square(np.square(light))))), hits.surfaces

    surfaces = np.empty(size.shape, np.int8)
    for row, column in _batches(np.arange(surfaces.size), width_px):
        levels, surfaces[row, column] = look(column + 0.5, row + 0.5)
        picture[row, column, :3] = levels.T + 0.5
        yield
    edges = np.zeros(size.shape, bool)
    for flags, faces in ((edges, surfaces), (edges.T, surfaces.T)):
        differs = faces[1:] != faces[:-1]
        flags[1:] |= differs
        flags[:-1] |= differs
    for row, column in _batches(np.flatnonzero(edges), width_px):
        levels = sum(look(column + dx, row + dy)[0] for dx, dy in _WITHIN_A_PIXEL)
        levels += picture[row, column, :3].T
        picture[row, column, :3] = levels.T / (len(_WITHIN_A_PIXEL) + 1) + 0.5
        yield


def _batches(pixels: NDArray[np.intp], width: int) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """The rows and columns of some flat pixel indices, _RAYS_AT_ONCE at a time."""
    return (np.divmod(pixels[i : i + _RAYS_AT_ONCE], width) for i in range(0, pixels.size, _RAYS_AT_ONCE))


def _spiral(count: int) -> NDArray[np.complex128]:
    """Points spread evenly over the unit disc (Vogel 1979)."""
    n = np.arange(count)
    return np.sqrt((n + 0.5) / count) * np.exp(1j * _GOLDEN_ANGLE * n)
