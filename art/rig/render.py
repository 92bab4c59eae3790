"""Turns posed surfaces into palette indices: lit, shadowed, cut into a few shades and outlined."""

import numpy as np

from art.arrays import Integers, Reals
from art.colour import Colour, ramp
from art.rig.surface import Material, Sculptor, Surface, join, unit

SHADES = 5
"""A material's colours: its outline, and then from darkest to lightest."""
SAMPLES = 3
"""Along each side of a pixel."""
LIGHT = unit(np.array([0.5, 0.68, 0.6])).astype(np.float32)
SHADE_EDGES = (0.02, 0.43, 0.87)
NEIGHBOURS = ((0, 1), (0, -1), (1, 0), (-1, 0))
FAR = -1000.0

# Small features win a pixel that they only partly cover.
WEIGHTS = np.ones(len(Material) + 1, np.float32)
WEIGHTS[[Material.INK, Material.IRIS, Material.EYE, Material.MOUTH, Material.GOLD]] = 1.7, 2.2, 1.9, 2.1, 1.3


def sculptor(zoom: float) -> Sculptor:
    """Points close enough to leave no gaps at this magnification."""
    return Sculptor(0.68 / (SAMPLES * zoom))


def palette(ramps: dict[Material, str]) -> list[Colour]:
    colours = [(0, 0, 0)]
    for material in Material:
        shades = ramp(ramps.get(material, "000000"))
        colours += [shades[n * len(shades) // SHADES] for n in range(SHADES)]
    return colours


def index(material: Integers | Material, shade: Integers | int) -> Integers:
    return np.asarray((material - 1) * SHADES + 1 + shade)


def _shadowed(points: Reals, asked: Reals, zoom: float) -> Reals:
    """1 for each of `asked` that has something between it and the light."""
    across = unit(np.cross(LIGHT, (0, 1, 0)))
    view = np.column_stack([across * 1.5 * zoom, np.cross(LIGHT, across) * 1.5 * zoom, LIGHT]).astype(np.float32)
    seen, asked = points @ view, asked @ view
    low = np.array([seen[:, 0].min(), seen[:, 1].min()]) - 1
    cells, asked_cells = (seen[:, :2] - low).astype(int), (asked[:, :2] - low).astype(int)
    width = int(cells[:, 0].max()) + 2
    nearest = np.full(width * (int(cells[:, 1].max()) + 2), FAR, np.float32)
    np.maximum.at(nearest, cells[:, 1] * width + cells[:, 0], seen[:, 2])
    return np.asarray(nearest[asked_cells[:, 1] * width + asked_cells[:, 0]] > asked[:, 2] + 2.4, np.float32)


def render(parts: list[Surface], size: tuple[int, int], axis: tuple[float, float], zoom: float = 1) -> Integers:
    """A picture of `size` in which the origin falls on `axis`."""
    width, height = size
    cloud = join(parts)
    part_of = np.repeat(np.arange(len(parts)), [len(part.points) for part in parts])
    x = np.floor((axis[0] + cloud.points[:, 0] * zoom) * SAMPLES).astype(int)
    y = np.floor((axis[1] - cloud.points[:, 1] * zoom) * SAMPLES).astype(int)
    inside = np.flatnonzero((x >= 0) & (y >= 0) & (x < width * SAMPLES) & (y < height * SAMPLES))
    x, y, depth = x[inside], y[inside], cloud.points[inside, 2]
    cell = ((y // SAMPLES * width + x // SAMPLES) * SAMPLES + y % SAMPLES) * SAMPLES + x % SAMPLES
    nearest = np.full(width * height * SAMPLES**2, FAR, np.float32)
    np.maximum.at(nearest, cell, depth)
    front = depth == nearest[cell]
    shown: Integers = np.full(len(nearest), -1)
    shown[cell[front]] = inside[front]
    shown = shown.reshape(width * height, -1)
    covered = (shown >= 0).mean(axis=1) > 0.5

    # Each pixel takes the material that most of its samples have, and their average light.
    samples = shown[covered]
    materials = np.where(samples >= 0, cloud.materials[samples], 0).astype(int)
    votes = (materials[:, :, None] == materials[:, None, :]).sum(axis=2) * WEIGHTS[materials] * (materials > 0)
    winner = samples[np.arange(len(samples)), votes.argmax(axis=1)]
    agrees = materials == cloud.materials[winner][:, None]
    light = cloud.normals[samples] @ LIGHT
    shadow = _shadowed(cloud.points, cloud.points[samples.ravel()], zoom).reshape(light.shape)
    light = light - shadow * (light - 0.25).clip(0) + cloud.tones[samples]
    tone = (light * agrees).sum(axis=1) / agrees.sum(axis=1)

    def picture(values: Integers | Reals, empty: float) -> np.ndarray:
        full = np.full(width * height, empty, values.dtype)
        full[covered] = values
        return full.reshape(height, width)

    material = picture(cloud.materials[winner].astype(int), 0)
    shade = picture(1 + np.digitize(tone, SHADE_EDGES), 0)
    return _outlined(material, shade, picture(cloud.points[winner, 2], FAR), picture(part_of[winner], -1), zoom)


def _outlined(material: Integers, shade: Integers, depth: Reals, part: Integers, zoom: float) -> Integers:
    """Draw a line round the figure, and round whatever stands well in front of something else."""
    pixels = np.where(material > 0, index(material, shade), 0)
    for step in NEIGHBOURS:
        other = np.roll(material, step, (0, 1))
        gap = np.roll(depth, step, (0, 1)) - depth
        needed = np.where(np.roll(part, step, (0, 1)) == part, 5.5, 3.2) / zoom**0.9
        on_a_face = (material >= Material.EYE) | (other >= Material.EYE)
        line = (other > 0) & (gap > needed) & ((material == 0) | ~on_a_face)
        pixels = np.where(line, index(other, 0), pixels)
    return pixels.astype(np.uint8)
