"""The stand in its room: the camera and the lamp, what a ray hits, and what light falls there."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sable.geometry.path import Points
from sable.geometry.rng import Numbers
from sable.imaging.colour import levels_of, linear
from sable.still_life.arrangement import FRUIT, Light, Room, Stand
from sable.still_life.solids import MOST_FACES, Vectors, dot, solids, unit

_TABLE, _WALL, _FIRST_THING = 0, 1, 2
_CAMERA_AWAY, _LAMP_AWAY = 5.0, 5.5
"""The distances to the camera and the lamp, in radii of the whole group."""
_MARGIN = 1.2
_STALK = "#4a3620"
_CLEARANCE = 0.04
"""A ray leaves from this far off a surface, or the flat pieces of a curve would shadow each other."""
_DAYLIGHT = np.array([[0.105], [0.118], [0.14]])
"""The light from the rest of the room. It is cool, so that shadows are."""


class SceneHits(NamedTuple):
    """Where each ray landed."""

    points: Vectors
    normals: Vectors
    surfaces: NDArray[np.intp]
    """A number for each face of each thing, and -1 for the open room."""


class Scene:
    def __init__(self, stand: Stand, width_px: int, height_px: int) -> None:
        light, room = stand.light or Light(), stand.room or Room()
        self._solids = solids(stand.objects)
        colours = [room.table, room.wall, *(thing.colour for thing in stand.objects)]
        reflectances = np.array([linear(levels_of(each)) for each in colours], float)
        self._colours = reflectances.T.repeat(MOST_FACES, axis=1)
        for i, thing in enumerate(stand.objects, _FIRST_THING):
            if thing.shape in FRUIT:
                self._colours[:, i * MOST_FACES + 1] = linear(levels_of(_STALK))
        self._gloss = np.array([0, 0, *(thing.gloss for thing in stand.objects)])
        ring = np.exp(2j * np.pi * np.arange(12) / 12)
        rims = [
            each.foot + np.array([ring.real * each.radius, np.full(12, y), ring.imag * each.radius])
            for each in self._solids
            for y in (0, 1.05 * each.height)
        ]
        bounds = np.hstack(rims)
        self._middle = (bounds.min(axis=1, keepdims=True) + bounds.max(axis=1, keepdims=True)) / 2
        radius = float(np.sqrt(dot(bounds - self._middle, bounds - self._middle)).max())
        self._wall_at = bounds[2].max() + 0.3 * radius

        self.camera = self._middle + _toward(0, stand.eye or 15) * _CAMERA_AWAY * radius
        self._axes = _axes(unit(self._middle - self.camera))
        across, up, ahead = self._axes @ (bounds - self.camera)
        projected = np.array([across, up]) / ahead
        self._pixel = _MARGIN * max(np.ptp(projected[0]) / width_px, np.ptp(projected[1]) / height_px)
        centre = (projected.min(axis=1) + projected.max(axis=1)) / 2
        self._corner = centre + self._pixel * np.array([-width_px, height_px]) / 2

        self._lamp_away = _LAMP_AWAY * radius
        self._lamp = self._middle + _toward(light.side, light.height) * self._lamp_away
        self._lamp_axes = _axes(unit(self._middle - self._lamp))
        self._lamp_radius = self._lamp_away * (0.015 + 0.26 * light.softness)
        self._lamp_colour = 1.45 * linear(levels_of(light.colour))[:, None]

    def cast(self, x: Numbers, y: Numbers) -> SceneHits:
        """Cast rays from the camera through places on the picture, given in pixels."""
        left, top = self._corner
        rays = self._axes.T @ np.array([left + x * self._pixel, top - y * self._pixel, np.ones_like(x)])
        return self.follow(np.broadcast_to(self.camera, rays.shape), unit(rays))

    def follow(self, origins: Vectors, rays: Vectors) -> SceneHits:
        to_table = np.where(rays[1] < 0, origins[1] / (1e-12 - np.minimum(rays[1], 0)), 1e9)
        to_wall = np.where(rays[2] > 0, (self._wall_at - origins[2]) / (1e-12 + np.maximum(rays[2], 0)), 1e9)
        distance, walled = np.minimum(to_table, to_wall), to_wall < to_table
        surfaces = np.where(distance < 2 * self._lamp_away, np.where(walled, _WALL, _TABLE) * MOST_FACES, -1)
        normals = np.array([np.zeros_like(distance), ~walled, -1.0 * walled])
        for i, solid in enumerate(self._solids, _FIRST_THING):
            if (some := solid.near(origins, rays)).size:
                hits = solid.intersect(origins[:, some], rays[:, some])
                nearer = hits.distance < distance[some]
                some = some[nearer]
                distance[some], normals[:, some] = hits.distance[nearer], hits.normal[:, nearer]
                surfaces[some] = i * MOST_FACES + hits.face[nearer]
        return SceneHits(origins + rays * distance + normals * _CLEARANCE, normals, surfaces)

    def sees_lamp(self, points: Vectors, spots: Points) -> Numbers:
        """1 where nothing stands between a point and its spot on the lamp, whose radius is 1, or else 0."""
        spot = self._lamp + self._lamp_axes[:2].T @ np.array([spots.real, spots.imag]) * self._lamp_radius
        rays, clear = unit(spot - points), np.ones(spots.size)
        for solid in self._solids:
            if (some := solid.near(points, rays)).size:
                clear[some[np.isfinite(solid.intersect(points[:, some], rays[:, some]).distance)]] = 0
        return clear

    def bounced(self, hits: SceneHits, spots: Points, on_lamp: Points) -> Vectors:
        """The light that reaches points from the directions that lie over `spots` of a unit disc."""
        normals, up = hits.normals, np.sqrt(np.maximum(1 - abs(spots) ** 2, 0))
        across = unit(np.cross(normals, np.array([0.96, 0.2, 0.196]), axis=0) + 1e-9)
        rays = across * spots.real + np.cross(normals, across, axis=0) * spots.imag + normals * up
        there = self.follow(hits.points, rays)
        light = self._lit(there)[0] * self.sees_lamp(there.points, on_lamp) + 1.3 * _DAYLIGHT
        return np.where(there.surfaces < 0, _DAYLIGHT, self._colours[:, there.surfaces] * light)

    def shaded(self, hits: SceneHits, lamp_seen: Numbers, bounced: Vectors) -> Vectors:
        """Linear sRGB, from the share of the lamp that each point sees and the light bounced to it."""
        (direct, to_lamp), surfaces = self._lit(hits), np.maximum(hits.surfaces, 0)
        direct *= lamp_seen
        gloss, halfway = self._gloss[surfaces // MOST_FACES], unit(to_lamp + unit(self.camera - hits.points))
        roughness = 0.42 * (1 - gloss) ** 2 + 0.03
        tight = 2 / (roughness**2 + (0.35 * self._lamp_radius / self._lamp_away) ** 2)
        shine = gloss * (0.1 + tight / 150) * np.exp(tight * (dot(halfway, hits.normals) - 1))
        return self._colours[:, surfaces] * (direct + bounced) + direct * shine

    def _lit(self, hits: SceneHits) -> tuple[Vectors, Vectors]:
        """The lamp's light if nothing were in its way, and the direction that it comes from."""
        to_lamp = self._lamp - hits.points
        squared = dot(to_lamp, to_lamp)
        to_lamp /= np.sqrt(squared)
        # A wide lamp reaches a little round the form. It is shaded, so its light pools about the group.
        wrap = 0.5 * self._lamp_radius / self._lamp_away
        facing = dot(to_lamp, hits.normals)
        facing = np.where(facing > wrap, facing, np.maximum(facing + wrap, 0) ** 2 / (4 * wrap))
        pool = 1 / (1 + 16 * (1 + self._lamp_axes[2] @ to_lamp))
        return self._lamp_colour * (facing * pool * self._lamp_away**2 / squared), to_lamp


def _toward(side: float, height: float) -> Vectors:
    side, height = math.radians(side), math.radians(height)
    level = math.cos(height)
    return np.array([[math.sin(side) * level], [math.sin(height)], [-math.cos(side) * level]])


def _axes(ahead: Vectors) -> Vectors:
    """Rows for right, up and ahead."""
    right = unit(np.cross([[0], [1], [0]], ahead, axis=0))
    return np.hstack([right, np.cross(ahead, right, axis=0), ahead]).T
