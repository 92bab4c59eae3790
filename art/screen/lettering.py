"""Letter shapes. glyphs.txt holds them as dots; the larger sizes join the dots with a broad slanted pen."""

from functools import cache
from pathlib import Path

import numpy as np

from art.arrays import Integers, Mask

CAP_ROWS = 7
ROWS = 9
CELL = 7
OUTLINE, SHINE, FILL = 1, 2, 3
FILL_SHADES = 6
SLANT = 0.18

# A column and a row, and how far the pen moves from there.
Stroke = tuple[int, int, int, int]
# Joining the dots of these would round a V into a U, and run the strokes of an M together into an N.
STRAIGHT: dict[str, list[Stroke]] = {
    "V": [(0, 0, 2, 6), (4, 0, -2, 6)],
    "v": [(0, 2, 2, 4), (4, 2, -2, 4)],
    "M": [(0, 0, 0, 6), (0, 0, 3, 4), (6, 0, -3, 4), (6, 0, 0, 6)],
    "m": [(0, 2, 0, 4), (0, 2, 5, 0), (3, 2, 0, 4), (6, 3, 0, 3)],
    "∞": [
        (0, 2, 0, 2),
        (0, 2, 1, -1),
        (1, 1, 7, 4),
        (8, 5, 1, -1),
        (9, 2, 0, 2),
        (8, 1, 1, 1),
        (8, 1, -7, 4),
        (0, 4, 1, 1),
    ],
}


@cache
def glyphs() -> dict[str, Mask]:
    found = {}
    for block in Path(__file__).with_name("glyphs.txt").read_text("utf-8").split("\n\n"):
        names, *rows = block.splitlines()
        for left in range(0, len(names), CELL):
            found[names[left]] = np.array([[dot == "#" for dot in row[left : left + CELL].strip()] for row in rows])
    return found


def grown(mask: Mask) -> Mask:
    """The mask and every pixel that touches it. It must have an empty border."""
    return np.asarray(np.any([np.roll(mask, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)], axis=0))


def dotted(character: str) -> Integers:
    """One pixel a dot, outlined."""
    mask = np.pad(glyphs()[character], 1)
    shade = np.array([0, 0, 0, 0, 0, 1, 1, 2, 2, 2, 2])[:, None]
    return np.where(mask, FILL + shade, grown(mask) * OUTLINE)


def _joined(dots: Mask) -> list[Stroke]:
    padded = np.pad(dots, 1)
    strokes = []
    for y, x in np.argwhere(dots).tolist():
        for dx, dy in ((0, 0), (1, 0), (0, 1), (1, 1), (-1, 1)):
            cuts_a_corner = dx and dy and (padded[y + 1, x + 1 + dx] or padded[y + 1 + dy, x + 1])
            if padded[y + 1 + dy, x + 1 + dx] and not cuts_a_corner:
                strokes.append((x, y, dx, dy))
    return strokes


def penned(text: str, pitch: float) -> Integers:
    """Bold italics with `pitch` pixels between dots, shaded like metal, outlined and shadowed."""
    strokes: list[Stroke] = []
    length = 0
    for character in text:
        own = STRAIGHT.get(character) or _joined(glyphs()[character])
        strokes += [(length + x, y, dx, dy) for x, y, dx, dy in own]
        length += (
            max(x + max(dx, 0) for x, _, dx, _ in own) + 1 if character in STRAIGHT else glyphs()[character].shape[1]
        ) + 1
    wide, pen_x, pen_y = pitch * 1.1, pitch * 0.9, pitch * 0.68
    height = round((ROWS - 1) * pitch + 2 * pen_y) + 4
    width = round((length - 2) * wide + 2 * pen_x + SLANT * height) + 4
    rows, columns = np.mgrid[:height, :width] + 0.5
    y = rows - 1 - pen_y
    x = columns - 1 - pen_x - SLANT * ((ROWS - 1) * pitch - y)
    mask = np.zeros((height, width), bool)
    for column, row, dx, dy in strokes:
        for share in np.linspace(0, 1, 6 * max(abs(dx), dy, 1) + 1):
            across, down = abs(x - (column + dx * share) * wide) / pen_x, abs(y - (row + dy * share) * pitch) / pen_y
            mask |= (across < 1) & (down < 1) & (across + down < 1.6)
    shade = (y / ((CAP_ROWS - 1) * pitch) * FILL_SHADES).clip(0, FILL_SHADES - 1).astype(int)
    face = np.where(np.roll(mask, 1, 0), FILL + shade, SHINE)
    edge = grown(mask)
    return np.where(mask, face, (edge | np.roll(edge, (1, 1), (0, 1))) * OUTLINE)
