"""Solid shapes as dense clouds of points. x is forward, y up and z the figure's right; a unit is a sprite's pixel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from art.arrays import Integers, Mask, Reals

Point = tuple[float, float, float]
Region = Callable[[Reals, Reals, Reals], Mask]
Relief = Callable[[Reals, Reals], Reals]


class Material(IntEnum):
    """Each has a ramp of shades in the palette."""

    SKIN = 1
    HAIR = 2
    TOP = 3
    TROUSERS = 4
    ACCENT = 5
    LINEN = 6
    GOLD = 7
    LEATHER = 8
    STEEL = 9
    EYE = 10
    IRIS = 11
    INK = 12
    MOUTH = 13
    GLOW = 14


@dataclass(frozen=True)
class Surface:
    points: Reals
    normals: Reals
    materials: Integers
    tones: Reals
    """Added to the light that each point receives."""

    def __add__(self, other: "Surface") -> "Surface":
        return join([self, other])

    def moved(self, rotation: Reals, origin: Reals | Point = (0, 0, 0)) -> "Surface":
        turn = rotation.T.astype(np.float32)
        return replace(self, points=self.points @ turn + np.asarray(origin, np.float32), normals=self.normals @ turn)

    def mirrored(self) -> "Surface":
        return self.moved(np.diag([1.0, 1.0, -1.0]))

    def paired(self) -> "Surface":
        return self + self.mirrored()

    def painted(self, material: Material, region: Region) -> "Surface":
        return replace(self, materials=np.where(region(*self.points.T), np.uint8(material), self.materials))

    def toned(self, amount: float, region: Region) -> "Surface":
        return replace(self, tones=self.tones + np.float32(amount) * region(*self.points.T))

    def only(self, region: Region) -> "Surface":
        keep = region(*self.points.T)
        return Surface(self.points[keep], self.normals[keep], self.materials[keep], self.tones[keep])


def join(surfaces: Sequence[Surface]) -> Surface:
    return Surface(
        np.concatenate([surface.points for surface in surfaces]),
        np.concatenate([surface.normals for surface in surfaces]),
        np.concatenate([surface.materials for surface in surfaces]),
        np.concatenate([surface.tones for surface in surfaces]),
    )


def unit(vectors: Reals) -> Reals:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def roll(degrees: float) -> Reals:
    """Tips the top backwards."""
    sin, cos = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def yaw(degrees: float) -> Reals:
    """Turns the front towards the viewer."""
    sin, cos = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]])


def folds(depth: float, around: int, slope: float) -> Relief:
    """Creases in cloth that wind about a limb."""
    return lambda y, angle: depth * (np.abs(np.sin(angle * around / 2 + y * slope + np.sin(y * 0.3 + angle))) - 0.6)


@dataclass(frozen=True)
class Sculptor:
    """Makes shapes whose points are at most `step` apart."""

    step: float

    def ball(self, material: Material, centre: Point, radii: Point, tilt: float = 0, square: float = 1) -> Surface:
        """An ellipsoid, which is boxier as `square` falls below 1."""
        along = np.linspace(-np.pi / 2, np.pi / 2, 40)
        girth = np.cos(along).clip(0) ** square
        rings = np.stack([np.sin(along) * radii[1], girth * radii[0], girth * radii[2], 0 * along], axis=1)
        return self._skin(material, rings, None).moved(roll(tilt), centre)

    def loft(self, material: Material, *rings: tuple[float, ...], relief: Relief | None = None) -> Surface:
        """A smooth skin over rising rings, each (y, radius in x, radius in z, forward offset if any)."""
        return self._skin(material, _rounded(np.array([(*ring, 0)[:4] for ring in rings], float)), relief)

    def strand(
        self, material: Material, path: Sequence[Point] | Reals, radii: Sequence[float], flat: float = 1
    ) -> Surface:
        """A lock of hair or a strip of cloth along a path. `flat` scales its thickness in z."""
        widths = np.interp(np.linspace(0, 1, len(path)), np.linspace(0, 1, len(radii)), radii)
        line = _spaced(_rounded(np.column_stack([np.asarray(path), widths])), self.step * 0.5)
        tangent = unit(np.gradient(line[:, :3], axis=0))
        across = unit(np.cross(tangent, (0.01, 0, 1)))[:, None]
        deep = np.cross(across, tangent[:, None])
        angle = self._around(max(radii) * max(flat, 1))[None, :, None]
        grid = line[:, None, :3] + line[:, None, 3:] * (np.cos(angle) * across + flat * np.sin(angle) * deep)
        return _surface(material, grid, flat * np.cos(angle) * across + np.sin(angle) * deep)

    def _around(self, radius: float) -> Reals:
        return np.linspace(-np.pi, np.pi, int(2 * np.pi * radius / self.step) + 8)

    def _skin(self, material: Material, rings: Reals, relief: Relief | None) -> Surface:
        y, deep, wide, forward = _spaced(rings, self.step).T[:, :, None]
        angle = self._around(float(rings[:, 1:3].max()))[None, :]
        lift = relief(y, angle) if relief else 0
        x, z = forward + (deep + lift) * np.cos(angle), (wide + lift) * np.sin(angle)
        grid = np.stack([x, y + 0 * angle, z], axis=-1)
        return _surface(material, grid, np.cross(np.gradient(grid, axis=0), np.gradient(grid, axis=1)))


def _surface(material: Material, grid: Reals, normals: Reals) -> Surface:
    points = grid.reshape(-1, 3).astype(np.float32)
    materials = np.full(len(points), material, np.uint8)
    return Surface(
        points, unit(normals.reshape(-1, 3)).astype(np.float32), materials, np.zeros(len(points), np.float32)
    )


def _rounded(line: Reals) -> Reals:
    """Cut the corners off a line, keeping its ends."""
    for _ in range(3):
        cuts = np.stack([0.75 * line[:-1] + 0.25 * line[1:], 0.25 * line[:-1] + 0.75 * line[1:]], axis=1)
        line = np.vstack([line[:1], cuts.reshape(-1, line.shape[1]), line[-1:]])
    return line


def _spaced(line: Reals, step: float) -> Reals:
    distance = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1))])
    places = np.linspace(0, distance[-1], int(distance[-1] / step) + 3)
    return np.stack([np.interp(places, distance, column) for column in line.T], axis=1)
