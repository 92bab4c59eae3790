"""stages/terraces.sff: the shrine's mountains, behind stonework that is drawn from the stage's own tile map."""

import re
from pathlib import Path

import numpy as np

from art.arrays import Mask
from art.formats.sff import SpriteFile
from art.scenery import shrine
from art.scenery.layer import TOP, Layer, scatter

TILE, GROUND = 16, 214
SURFACES = {"#": (0, 0), "e": (0, 8), "f": (8, 16), "g": (16, 8), "h": (8, 0)}
"""How far below a tile's top its surface lies, at its left and its right."""


def solid_part(layer: Layer, rows: list[str]) -> Mask:
    mask = np.zeros(layer.x.shape, bool)
    for row, symbols in enumerate(rows):
        for column, symbol in enumerate(symbols):
            if symbol in SURFACES:
                left, top = (column - len(symbols) / 2) * TILE, GROUND + (row - len(rows)) * TILE
                start, end = SURFACES[symbol]
                surface = top + start + (end - start) * (layer.x - left) / TILE
                mask |= layer.box(left, top, left + TILE, top + TILE) & (layer.y >= surface)
    return mask


def stonework(rows: list[str]) -> Layer:
    layer = Layer(len(rows[0]) * TILE)
    solid = solid_part(layer, rows)
    hanging = solid & (layer.y < GROUND - 4 * TILE)
    for x in (layer.x[hanging].min() + 6, layer.x[hanging].max() - 6):
        chain = layer.box(x - 1, TOP, x + 1, layer.y[hanging].min())
        layer.solid(chain, "0c1028 404c70 90a4c8 90a4c8", layer.y % 4 / 4)

    # The surface lies a little above the feet, as the floor does, so that fighters stand on it and not behind it.
    top = np.any([np.roll(solid, -rise, 0) for rise in range(1, 4)], axis=0) & ~solid
    course = (layer.y - GROUND) // 8
    along = layer.x + course % 2 * 8
    tone = (
        0.2 + scatter(along // 16, course, 3) * 0.5 + layer.noise(5, 4, 8) * 0.4 + ((layer.y - GROUND) % 8 == 1) * 0.3
    )
    layer.solid(solid | top, shrine.STONE, tone)
    layer.fill(solid & (((layer.y - GROUND) % 8 == 0) | (along % 16 == 0)), "1c2240")
    layer.solid(hanging, shrine.LACQUER, 0.9 - (layer.y - GROUND) % TILE / TILE + layer.noise(24, 2, 5) * 0.5)
    layer.fill(hanging & (layer.x % TILE // 2 == 4) & ((layer.y - GROUND) % TILE // 2 == 3), "e8b868")
    coping = (top | solid & ~np.roll(solid, 2, 0)) & ~hanging
    layer.shade(coping, 0.3 + top * 0.4 + layer.noise(6, 3, 2) * 0.5, "58648c 7888b0 90a4c8 b8c8e0")
    layer.shade(top & np.roll(hanging, -3, 0), 0.5 + layer.noise(20, 2, 2), "a03848 d86860 e88878")
    moss = solid & ~hanging & ~coping & ~np.roll(solid, 9, 0) & (layer.noise(9, 14, 12) > 0.06)
    layer.shade(moss, 0.5 + layer.noise(3, 3, 4), "1c3c48 2c5858 407868")
    return layer


def build(root: Path) -> None:
    rows = re.findall(r'^row = "(.*)"', (root / "stages/terraces.def").read_text(), re.MULTILINE)
    file = SpriteFile()
    behind = ((0, shrine.heavens()), (2, shrine.far_peaks()), (3, shrine.near_peaks()), (4, shrine.trees()))
    for group, layer in (*behind, (6, stonework(rows))):
        layer.add_to(file, group)
    shrine.cloud_bank().add_to(file, 1, tiles=True)
    shrine.flagstones().add_floor_to(file, 5)
    shrine.petals().add_to(file, 9, tiles=True)
    file.write(root / "stages/terraces.sff")
