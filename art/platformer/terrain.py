"""Rock tiles and the backdrop."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from art.arrays import Integers, Mask
from art.colour import ramp, rgb

Figure = tuple[tuple[int, int], Image.Image, tuple[int, int]]

TILE = 16
# The rock repeats every 4 by 2 tiles.
ROCK_SIZE = (64, 32)
BACKDROP = (384, 128)
ROCK = np.array(ramp("1c1630 2c2444 352b4e 3e3358 4c4066 6a5878"))
TURF = np.array(ramp("b4e678 62b85c 3a8a54 245848"))


def rock() -> Integers:
    """Stones, as shades of `ROCK`: the cells round scattered points, lit from above."""
    random = np.random.default_rng(4)
    points = np.array([(x + 5 * (y // 8 % 2), y) for y in range(0, 32, 8) for x in range(0, 64, 13)])
    points = points + random.integers(-2, 3, points.shape)
    size = np.array(ROCK_SIZE)
    grid = np.stack(np.meshgrid(np.arange(size[0]), np.arange(size[1])), -1)
    gaps = ((grid[:, :, None] - points + size // 2) % size - size // 2) * (1, 1.4)
    cell = (gaps**2).sum(-1).argmin(-1)
    crack = (cell != np.roll(cell, -1, 0)) | (cell != np.roll(cell, -1, 1))
    shades: Integers = np.where(crack, 1, 2 + random.integers(0, 2, len(points))[cell] + np.roll(crack, 1, 0))
    return shades


def tile(solid: Mask, shades: Integers, overhang: int = 0) -> Image.Image:
    """Rock with turf on top and an edge elsewhere. `solid` holds the tile and a tile's margin all round.

    The turf may hang `overhang` pixels over the tile below.
    """
    height = TILE + overhang

    def open_at(down: int, right: int) -> Mask:
        return ~solid[TILE + down : TILE + down + height, TILE + right : 2 * TILE + right]

    colours = ROCK[np.pad(shades, [(0, overhang), (0, 0)])]
    shown = np.zeros((height, TILE), np.bool_)
    shown[:TILE] = True
    colours[open_at(0, -2) | open_at(0, 2)] = ROCK[5]
    colours[open_at(2, 0)] = ROCK[4]
    colours[open_at(0, -1) | open_at(0, 1) | open_at(1, 0)] = ROCK[0]
    fringe = np.array([int(length) for length in "4554345654434554"])
    for depth in range(7, 0, -1):
        shaded = open_at(-depth, 0) & (depth <= fringe + 1)
        shown |= shaded
        colours[shaded] = ROCK[0]
        colours[open_at(-depth, 0) & (depth <= fringe)] = TURF[[0, 1, 1, 2, 2, 3, 3][depth - 1]]
    return Image.fromarray(np.dstack([colours, 255 * (shown & ~open_at(0, 0))]).astype(np.uint8))


def tiles() -> Iterator[Figure]:
    """Numbered as `Picture` in src/platform_game/assets.rs says."""
    y, x = np.mgrid[-TILE : 2 * TILE, -TILE : 2 * TILE]
    stones = rock()
    for place in range(8):
        shades = stones[place // 4 * TILE :, place % 4 * TILE :][:TILE, :TILE]
        for sides in range(16):
            air = np.zeros(x.shape, np.bool_)
            for bit, beyond in enumerate([y < 0, x >= TILE, y >= TILE, x < 0]):
                air |= beyond & bool(sides >> bit & 1)
            yield (0, 16 * place + sides), tile(~air, shades), (8, 8)
        for slope in range(4):
            surface = (4 if slope & 2 else 12) + (x - 7.5) / (-2 if slope & 1 else 2)
            yield (1, 16 * place + slope), tile(y + 0.5 > surface, shades, overhang=6), (8, 8)
            yield (2, 16 * place + slope), tile(y + 0.5 < surface, shades), (8, 8)


def ridge(seed: int, body: str, rim: str, pines: int) -> Image.Image:
    """A skyline that joins up with itself. The game continues `body` below it."""
    random, (width, height) = np.random.default_rng(seed), BACKDROP
    across = np.arange(width) / width
    peaks = [np.abs((across * count + random.random()) % 1 - 0.5) * 130 / count for count in (2, 3, 7, 13, 29)]
    skyline = (np.sum(peaks, axis=0) * (0.6 if pines else 1) + 14 * bool(pines)).astype(int)
    picture = Image.new("RGBA", BACKDROP)
    pen = ImageDraw.Draw(picture)
    for x, top in enumerate(skyline.tolist()):
        pen.line([(x, top), (x, height)], rgb(body))
        pen.line([(x, top), (x, top + max(0, int(skyline[(x + 6) % width]) - top))], rgb(rim))
    for x in random.integers(6, width - 6, pines).tolist():
        foot, tall = int(skyline[x]) + 3, int(random.integers(11, 20))
        for tier in range(3):
            top = foot - tall + tier * tall // 4
            pen.polygon([(x, top), (x - 2 - tier, top + tall // 2), (x + 2 + tier, top + tall // 2)], rgb(body))
    return picture


def stars() -> Image.Image:
    random, picture = np.random.default_rng(2), Image.new("RGBA", BACKDROP)
    pen = ImageDraw.Draw(picture)
    for n in range(70):
        x, y = int(random.integers(2, BACKDROP[0] - 2)), int(random.random() ** 1.6 * 100) + 2
        if n % 12 == 0:
            pen.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], rgb("8478b8"))
        pen.point((x, y), rgb("fff4dc" if n % 3 == 0 else "9c8cc8"))
    return picture


def backdrop() -> Iterator[Figure]:
    yield (40, 0), ridge(1, "683e70", "94567e", 0), (0, 0)
    yield (40, 1), ridge(5, "4a3464", "4a3464", 46), (0, 0)
    yield (41, 0), stars(), (0, 0)
