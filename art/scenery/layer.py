"""A canvas for one layer of a stage, and the textures that both stages use."""

import numpy as np
from PIL import Image, ImageDraw

from art.arrays import Mask, Reals
from art.colour import Colour, gradient, ramp, rgb
from art.formats.sff import SpriteFile

TOP, BOTTOM = -44, 240
FLOOR_TOP, VANISHING_LINE = 184, 107
"""With the fighters' feet on line 214, these give the floor's `delta` and `xscale` in the stage's .def."""
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 0.47
Spot = tuple[float, float]


class Layer:
    """Drawn in the stage's own coordinates: x from the middle of the screen, y down from its top."""

    def __init__(self, width: int) -> None:
        self.y, self.x = np.mgrid[TOP:BOTTOM, -width // 2 : width // 2].astype(float)
        self.pixels = np.zeros((*self.x.shape, 4), np.uint8)

    def shade(self, mask: Mask, tone: Reals, colours: str | list[Colour], dither: float = 0) -> None:
        """Fill with the colour that `tone` picks, from the first at 0 to the last at 1."""
        shades = np.array([(*colour, 255) for colour in (ramp(colours) if isinstance(colours, str) else colours)])
        grain = BAYER[self.y.astype(int) % 4, self.x.astype(int) % 4] * dither
        self.pixels[mask] = shades[(tone * len(shades) + grain).clip(0, len(shades) - 1).astype(int)[mask]]

    def fill(self, mask: Mask, colour: str) -> None:
        self.pixels[mask] = (*rgb(colour), 255)

    def box(self, left: float, top: float, right: float, bottom: float) -> Mask:
        return np.asarray((self.x >= left) & (self.x < right) & (self.y >= top) & (self.y < bottom))

    def distance(self, x: float, y: float, squash: float = 1) -> Reals:
        return np.asarray(np.hypot(self.x - x, (self.y - y) / squash))

    def polygon(self, *corners: Spot) -> Mask:
        image = Image.new("1", self.x.shape[::-1])
        ImageDraw.Draw(image).polygon(self._shifted(corners), 1)
        return np.array(image, bool)

    def line(self, *points: Spot, width: int = 1) -> Mask:
        image = Image.new("1", self.x.shape[::-1])
        ImageDraw.Draw(image).line(self._shifted(points), 1, width)
        return np.array(image, bool)

    def rope(self, start: Spot, end: Spot, sag: float, width: int = 1) -> Mask:
        return self.line(*(hanging(start, end, sag, n / 16) for n in range(17)), width=width)

    def solid(self, mask: Mask, colours: str, tone: Reals | float = 0.5) -> None:
        """Outlined in the first colour, lit along the top in the last, and shaded with those between."""
        line, *middle, light = colours.split()
        self.fill(np.any([np.roll(mask, step, axis) for step in (1, -1) for axis in (0, 1)], axis=0), line)
        self.shade(mask, tone + 0 * self.x, " ".join(middle))
        self.fill(mask & ~np.roll(mask, 1, 0), light)

    def noise(self, wide: float, tall: float, seed: int, octaves: int = 3) -> Reals:
        """Smooth noise of about -0.5 to 0.5, with features of that size. It repeats across the layer's width."""
        total = np.zeros(self.x.shape)
        for octave in range(octaves):
            columns = max(1, round(self.x.shape[1] / wide * 2**octave))
            u, v = self.x * columns / self.x.shape[1], self.y / tall * 2**octave
            across, down = (share * share * (3 - 2 * share) for share in (u % 1, v % 1))
            for right, below in ((0, 0), (1, 0), (0, 1), (1, 1)):
                value = scatter(np.floor(u + right) % columns, np.floor(v + below), seed + octave) - 0.5
                total += value * (across if right else 1 - across) * (down if below else 1 - down) / 2**octave
        return total * 0.75

    def add_to(self, file: SpriteFile, group: int, number: int = 0, tiles: bool = False) -> None:
        file.add_picture((group, number), Image.fromarray(self.pixels), (self.x.shape[1] // 2, -TOP), crop=not tiles)

    def add_floor_to(self, file: SpriteFile, group: int) -> None:
        file.add_picture((group, 0), Image.fromarray(self.pixels[FLOOR_TOP - TOP :]), (self.x.shape[1] // 2, 0))

    def ground(self) -> tuple[Reals, Reals]:
        """Where each pixel lies on the floor: across it, and away from the viewer."""
        nearness = (self.y - VANISHING_LINE).clip(1) / (214 - VANISHING_LINE)
        return self.x / nearness, 300 / nearness

    def _shifted(self, points: tuple[Spot, ...]) -> list[tuple[int, int]]:
        return [(round(x) + self.x.shape[1] // 2, round(y) - TOP) for x, y in points]


def scatter(a: Reals, b: Reals, seed: int) -> Reals:
    """A number from 0 to 1 that depends, at random, on two whole numbers."""
    return np.asarray(np.random.default_rng(seed).random((509, 127))[a.astype(int) % 509, b.astype(int) % 127])


def hanging(start: Spot, end: Spot, sag: float, share: float) -> Spot:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1] + 4 * sag * (1 - share)) * share


def sky(layer: Layer, colours: str, horizon: float, glow: Reals) -> None:
    layer.shade(layer.y < BOTTOM, (layer.y - TOP) / (horizon - TOP) * 0.85 + glow, gradient(colours, 26), 0.8)


def clouds(layer: Layer, height: float, depth: float, colours: str, seed: int, lit_from: int) -> None:
    """A band of cloud, lit from above (1) or below (-1)."""
    density = layer.noise(90, 15, seed, 4) + 0.04 - ((layer.y - height) / depth) ** 2 * 0.3
    layer.shade(density > 0, 0.45 + (density - np.roll(density, 3 * lit_from, 0)) * 3.4 - density, colours, 0.4)


def mountains(layer: Layer, peaks: list[Spot], colours: str, mist_line: float, seed: int) -> None:
    """Crags lit from the right, fading into their last colour at `mist_line`."""
    *rock, mist = colours.split()
    for n, (x, top) in enumerate(peaks):
        slope = abs(layer.x - x) ** 0.92 * 1.15 + layer.noise(26, 60, seed + n, 4) * 20
        mask = layer.y > top + slope
        ridge = layer.x - x + layer.noise(16, 12, seed + n) * (layer.y - top) * 1.3
        layer.shade(mask, 0.3 + 0.42 * (ridge > 0) + layer.noise(7, 14, seed + 9) * 0.5, " ".join(rock))
        fade = (layer.y - mist_line) / 26 + 1 + layer.noise(60, 6, seed) * 0.5
        layer.shade(mask & (fade > 0), fade, gradient(f"{rock[1]} {mist}", 6), 0.9)
