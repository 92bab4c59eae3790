"""stages/shrine.sff: a mountain terrace under the moon."""

from pathlib import Path

import numpy as np

from art.colour import gradient
from art.formats.sff import SpriteFile
from art.scenery.layer import FLOOR_TOP, Layer, clouds, hanging, mountains, scatter, sky

MOON = (34, 88)
STONE = "141830 2c3458 404c70 58648c 90a4c8"
LACQUER = "200c24 501c38 782840 a03848 d86860"
TILES = "0c1028 182444 283860 7090c0"
LANTERN_ROPE = ((-86, 60), (86, 60), 7)
LANTERNS = [hanging(*LANTERN_ROPE, share) for share in (0.1, 0.27, 0.73, 0.9)]
STONE_LANTERNS = (-140, 140)


def heavens(width: int = 340) -> Layer:
    layer = Layer(width)
    moon = layer.distance(*MOON)
    sky(layer, "080820 141844 243068 385490 6890b8", 170, 0.38 * np.exp(-moon / 48))
    stars = scatter(layer.x, layer.y * 3 + layer.x // 7, 7)
    layer.shade((stars > 0.994) & (moon > 48) & (layer.y < 120), (stars - 0.994) / 0.006, "485890 485890 8898c8 e8f0ff")
    seas = layer.noise(15, 13, 21) * 0.9 + (layer.x - MOON[0]) / 130
    layer.shade(moon < 29, 0.66 + seas, "a8c0d8 c0d4e4 dce8ec f4f8f0")
    return layer


def cloud_bank() -> Layer:
    layer = Layer(512)
    clouds(layer, 20, 18, "181c48 202858 303c70 485c90", 6, 1)
    clouds(layer, 108, 11, "304078 405890 6080b0 a0bcd8", 14, 1)
    return layer


def far_peaks(width: int = 370) -> Layer:
    layer = Layer(width)
    peaks = [(-60, 92.0), (120, 98), (-150, 84), (180, 88), (-8, 124), (66, 128)]
    mountains(layer, [*peaks], "283868 304478 486498 6080b0 6888b8", 166, 30)
    return layer


def roof(layer: Layer, x: float, y: float, half: float, height: float) -> None:
    """Its eaves curl up at the ends."""
    out = abs(layer.x - x) / half
    eaves = y - out**4 * height * 0.6
    layer.solid(
        (out < 1) & (layer.y <= eaves) & (layer.y > y - height * (1.25 - out).clip(0.25, 1) - out**4 * height * 0.6),
        TILES,
        layer.x % 3 / 3,
    )


def near_peaks(width: int = 420) -> Layer:
    layer = Layer(width)
    mountains(layer, [(-196, 104), (196, 112), (-52, 128), (118, 146)], "141c40 1c2850 2c4070 385080 5070a0", 206, 50)
    for storey in range(4):
        y, half = 146 - storey * 13, 11 - storey * 1.5
        layer.solid(layer.box(-52 - half, y - 10, -52 + half, y + 4), "141830 402848 583050 402848", layer.x > -50)
        layer.fill(layer.box(-49 - half, y - 5, -54 + half, y - 1) & (layer.x % 4 < 2), "f8b860")
        roof(layer, -52, y - 8, half + 8, 6)
    layer.fill(layer.line((-52, 82), (-52, 94)) | layer.box(-53, 87, -50, 88), "7090c0")
    return layer


def blossom_tree(layer: Layer, x: int, way: int, seed: int) -> None:
    chance = np.random.default_rng(seed)
    crowns = [(x + way * chance.uniform(-45, 78), chance.uniform(8, 92)) for _ in range(34)]
    crowns = sorted((spot for spot in crowns if spot[1] < 108 - way * (spot[0] - x) * 0.5), key=lambda spot: -spot[1])
    fork = (x + way * 10, 112)
    wood = layer.line((x - way * 4, 226), (x - way * 2, 160), (x + way * 9, 134), fork, width=13)
    for spot in crowns[::3]:
        wood |= layer.line(fork, ((fork[0] + spot[0]) / 2 + way * 6, (fork[1] + spot[1]) / 2 + 5), spot, width=4)
    layer.solid(wood, "0c0c20 20182c 342844 484060 484060", 0.45 + layer.noise(4, 16, seed) * 1.2)
    petals = layer.noise(5, 4, seed, 2)
    for cx, cy in crowns:
        radius = chance.uniform(16, 25)
        light = 0.95 - layer.distance(cx + way * 5, cy - 9, 0.7) / radius * 0.62 + petals * 0.6
        layer.shade(
            layer.distance(cx, cy, 0.62) + petals * 15 < radius, light, "402858 603870 884c88 b06ca0 d898c0 f0c8e0"
        )


def trees(width: int = 480) -> Layer:
    layer = Layer(width)
    blossom_tree(layer, -196, 1, 3)
    blossom_tree(layer, 200, -1, 8)
    return layer


def terrace() -> Layer:
    layer, base = Layer(520), FLOOR_TOP + 3
    worn = 0.5 + layer.noise(7, 5, 2) * 0.8
    layer.solid(layer.box(-260, 166, 260, 182) & (layer.x % 10 < 3 + (abs(layer.y - 175) < 3)), STONE, worn - 0.2)
    for top, bottom in ((162, 166), (180, FLOOR_TOP + 1)):
        layer.solid(layer.box(-260, top, 260, bottom), STONE, worn)
    for x in (-240, -190, -30, 30, 190, 240):
        layer.solid(
            layer.box(x - 4, 158, x + 4, base - 1) | (layer.distance(x - 0.5, 154) < 4),
            STONE,
            worn + (layer.x - x) / 12,
        )
    layer.fill(layer.rope(*LANTERN_ROPE), "a08870")
    for x in (-92, 92):
        layer.solid(layer.box(x - 6, 36, x + 6, base), LACQUER, 0.5 - (layer.x - x + 0.5) * np.sign(x) / 11)
        layer.solid(layer.box(x - 8, 170, x + 8, base + 1), TILES, 0.5 - (layer.x - x) * np.sign(x) / 11)
    layer.solid(layer.box(-114, 52, 114, 59), LACQUER)
    layer.solid(layer.box(-118, 36, 118, 42), LACQUER)
    roof(layer, 0, 36, 134, 10)
    layer.solid(layer.box(-8, 40, 8, 57), "200c24 a87838 e0b060")
    layer.fill(layer.box(-6, 42, 6, 55), "182444")
    layer.fill((layer.distance(-0.5, 48) < 4.4) & (layer.distance(1.5, 47) > 3.6), "e0b060")
    for x in STONE_LANTERNS:
        for half, top, bottom in ((4, 152, 180), (10, 179, base + 2), (7, 135, 149), (10, 149, 153)):
            layer.solid(layer.box(x - half, top, x + half, bottom), STONE, worn + (layer.x - x) / 20)
        layer.solid(layer.polygon((x - 14, 135), (x - 4, 128), (x, 121), (x + 3, 128), (x + 13, 135)), STONE, worn)
    return layer


def lights(frame: int) -> tuple[Layer, Layer]:
    """The flames, and the halos that are added round them."""
    flames, halos = Layer(360), Layer(360)
    glow = np.zeros(halos.x.shape)
    for n, (x, y) in enumerate(LANTERNS):
        flicker, paper = (0, 0.08, -0.06)[(frame + n) % 3], flames.distance(x, y + 10, 1.25)
        flames.solid(
            paper < 6.5,
            "601828 d84838 f88848 ffc068 fff0b0 d84838",
            1 - paper / 7 + flicker - (flames.y % 3 < 1) * 0.15,
        )
        flames.fill(flames.box(x - 3, y + 1, x + 3, y + 3) | flames.box(x - 3, y + 17, x + 3, y + 19), "200c24")
        glow += (1 + flicker - halos.distance(x, y + 10) / 22).clip(0)
    for n, x in enumerate(STONE_LANTERNS):
        flicker = (0, 0.1, -0.08)[(frame + n) % 3]
        flames.shade(
            flames.box(x - 4, 138, x + 4, 147), 1 + flicker - flames.distance(x - 0.5, 144) / 7, "e87838 ffc068 fff0b0"
        )
        glow += (1 + flicker - halos.distance(x, 143) / 26).clip(0)
    halos.shade(glow > 0.05, glow, gradient("080400 281008 582c10", 6), 0.9)
    return flames, halos


def flagstones() -> Layer:
    layer = Layer(680)
    across, away = layer.ground()
    row = away // 30
    column = (across + row % 2 * 26) // 52
    joint = (row != np.roll(row, 1, 0)) | (column != np.roll(column, 1, 1))
    tone = (
        0.34
        + scatter(column, row, 2) * 0.13
        + layer.noise(16, 3, 4) * 0.15
        + 0.22 * np.exp(-(((across - 20) / 130) ** 2))
    )
    tone += 0.12 * np.roll(joint, 1, 0) - 0.28 * joint - 0.2 * (layer.y < FLOOR_TOP + 5) - (layer.y - 214).clip(0) / 170
    layer.shade(layer.y >= FLOOR_TOP, tone, gradient("101430 303860 546490 90a8c8", 16))
    fallen = (scatter(layer.x // 2, layer.y, 9) > 0.995 - (abs(across) / 900) ** 2 * 0.5) & (layer.y >= FLOOR_TOP)
    layer.shade(fallen, scatter(layer.x // 2, layer.y, 10), "785088 a86ca0 c890b8")
    return layer


def petals() -> Layer:
    layer, chance = Layer(360), np.random.default_rng(4)
    for n in range(22):
        x, y = int(chance.integers(-176, 176)), int(chance.integers(-40, 236))
        layer.fill(
            layer.box(x, y, x + 2, y + 1) | layer.box(x + n % 2, y + 1, x + 2 + n % 2, y + 2),
            ("f0c8e0", "c888b0")[n % 2],
        )
    return layer


def build(root: Path) -> None:
    file = SpriteFile()
    for group, layer in ((0, heavens()), (2, far_peaks()), (3, near_peaks()), (4, trees()), (6, terrace())):
        layer.add_to(file, group)
    cloud_bank().add_to(file, 1, tiles=True)
    flagstones().add_floor_to(file, 5)
    for frame in range(3):
        for group, layer in zip((7, 8), lights(frame), strict=True):
            layer.add_to(file, group, frame)
    petals().add_to(file, 9, tiles=True)
    file.write(root / "stages/shrine.sff")
