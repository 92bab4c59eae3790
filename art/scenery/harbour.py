"""stages/harbour.sff: a quay at sunset."""

from pathlib import Path

import numpy as np

from art.colour import gradient
from art.formats.sff import SpriteFile
from art.scenery.layer import FLOOR_TOP, Layer, clouds, hanging, mountains, scatter, sky

HORIZON = 132
SUN = (14, 108)
WOOD = "281424 48283c 643848 80504c c88058"
IRON = "180c20 282038 403450 a06860"


def heavens() -> Layer:
    layer = Layer(340)
    sun = layer.distance(*SUN)
    sky(layer, "282058 503078 904888 d86878 f89868 ffd088", HORIZON, 0.22 * np.exp(-sun / 55))
    layer.shade(sun < 21, 1 - sun / 21, "ffe8a0 fff4c0 fff4c0 fffce0 fffce0 fffce0")
    return layer


def cloud_bank() -> Layer:
    layer = Layer(512)
    clouds(layer, 8, 30, "483070 603878 884888 c06888 f09088", 4, -1)
    clouds(layer, 70, 17, "a05080 c06080 e88078 ffb080 ffd8a0", 11, -1)
    return layer


def headland() -> Layer:
    layer = Layer(370)
    mountains(
        layer,
        [(-170, 78), (-118, 96), (-76, 116), (178, 92), (132, 110)],
        "784878 885080 a86080 d88080",
        HORIZON + 6,
        3,
    )
    layer.fill(layer.distance(84, 136, 0.45) + layer.noise(8, 8, 2) * 9 < 26, "704070")
    tower = layer.polygon((81, 98), (87, 98), (89, 127), (79, 127))
    layer.shade(tower, ((layer.y // 6) % 2) * 0.5 + (layer.x < 83) * 0.25, "884068 b05068 b88098 f0b8a0")
    layer.fill(layer.polygon((84, 88), (89, 93), (79, 93)) | layer.box(79, 97, 90, 99), "603868")
    layer.fill(layer.box(82, 93, 87, 97), "fff4c0")
    layer.pixels[layer.y > HORIZON + 1] = 0
    return layer


def sea(frame: int) -> Layer:
    layer, turn = Layer(370), frame * np.pi / 2
    depth = (layer.y - HORIZON) / 60
    swell = layer.noise(22, 1.7, 5, 2) * np.cos(turn) + layer.noise(22, 1.7, 8, 2) * np.sin(turn)
    path = np.exp(-(((layer.x - SUN[0]) / (16 + 34 * depth.clip(0))) ** 2))
    water = (depth >= 0) & (layer.y < 226)
    layer.shade(water, 0.72 - depth * 0.55 + swell * 0.42 + path * 0.25, gradient("302860 584080 985888 e08880", 9))
    layer.shade(water & (path * 0.6 + swell > 0.46), path * 0.8 + swell - 0.4, "f8a070 ffd088 fff4c0")
    return layer


def ship() -> Layer:
    layer, dark = Layer(420), "482858"
    for x, top in ((-92, 76), (-66, 60), (-42, 80)):
        layer.fill(layer.line((x, top), (x, 140)) | layer.line((x - 17, 138), (x, top + 4), (x + 20, 138)), dark)
        for n, y in enumerate(range(top + 8, 122, 17)):
            half = 7 + 2.4 * n
            belly = layer.x - x - 3 * np.sin((layer.y - y) / 4.6)
            sail = (abs(belly) < half) & (layer.y >= y) & (layer.y < y + 14)
            layer.shade(sail, 0.5 + belly / half * 0.5, "885078 a86880 d08888 f8b890")
            layer.fill(layer.line((x - half - 1, y), (x + half + 1, y)), dark)
        layer.fill(layer.polygon((x, top), (x + 8, top + 1), (x, top + 3)), "c84058")
    hull = layer.polygon((-116, 130), (-100, 131), (-98, 137), (-40, 138), (-22, 133), (-34, 149), (-110, 149))
    layer.solid(hull | layer.line((-26, 135), (-6, 127)), f"{dark} {dark} 583060 c07070", (layer.y % 4 < 1) * 0.9)
    layer.fill(layer.box(-104, 141, -40, 143) & (layer.x % 9 < 2), "ffc070")
    layer.fill(layer.box(-112, 150, -32, 162) & (layer.noise(16, 1.3, 1) > (layer.y - 156) / 22), "483068")
    return layer


def house(layer: Layer, left: int, right: int, eaves: int, wall: str) -> None:
    middle, peak = (left + right) / 2, eaves - (right - left) * 0.55
    bricks = scatter((layer.x + layer.y // 3 % 2 * 3) // 6, layer.y // 3, left % 97) * 0.3
    sunward = (layer.x - left) / (right - left) if left < 0 else (right - layer.x) / (right - left)
    layer.solid(layer.box(middle + 9, peak + 2, middle + 16, eaves), wall)
    front = layer.polygon((left, 226), (left, eaves), (middle, peak), (right, eaves), (right, 226))
    layer.solid(front, wall, 0.1 + bricks + sunward**3 * 0.6)
    for y in range(eaves, 200, 26):
        layer.fill(front & layer.box(left, y, right, y + 2), "382040")
        for n, x in enumerate(range(left + 7, right - 11, 15)):
            lit = (n * 2 + y // 26 + left) % 3 > 0
            pane = layer.box(x, y + 8, x + 8, y + 20)
            layer.solid(
                pane,
                "281830 " + ("e88848 ffb858 ffd880 c86840" if lit else "383058 504070 383058"),
                (layer.y - y - 8) / 12,
            )
            layer.fill(pane & ((layer.x == x + 4) | (layer.y == y + 13)), "482840")
    layer.solid(layer.distance(middle, eaves - 11) < 3.6, "281830 ffb858 e88848")
    layer.solid(
        layer.line((left - 4, eaves + 3), (middle, peak - 1), (right + 4, eaves + 3), width=4), "281830 583050 e08068"
    )


def town() -> Layer:
    layer = Layer(460)
    house(layer, -232, -176, 52, "302040 483058 583860 784868 c07070")
    house(layer, -178, -126, 88, "302040 603858 784060 a05868 e08870")
    house(layer, 180, 234, 62, "302040 603858 784060 a05868 e08870")
    house(layer, 130, 182, 100, "302040 403860 504470 705880 d08078")
    return layer


def crate(layer: Layer, x: int, bottom: int, size: int) -> None:
    top = bottom - size
    layer.solid(layer.box(x, top, x + size, bottom), WOOD, 0.4 - ((layer.x - x) % 5 == 0) * 0.3)
    layer.solid(layer.line((x + 2, bottom - 3), (x + size - 3, top + 2), width=3), WOOD, 0.8)
    layer.solid(layer.box(x, top, x + size, bottom) & ~layer.box(x + 3, top + 3, x + size - 3, bottom - 3), WOOD, 0.8)


def barrel(layer: Layer, x: int, bottom: int) -> None:
    up = (bottom - layer.y) / 26
    across = (layer.x - x) / (8 + 2.5 * np.sin(up.clip(0, 1) * np.pi))
    body = (abs(across) < 1) & (up > 0) & (up <= 1)
    layer.solid(body, WOOD, 0.55 - across * np.sign(x) * 0.4 - (across * 2.5 % 1 < 0.25) * 0.3)
    layer.fill(body & (abs(abs(up - 0.5) - 0.26) < 0.04), "282038")


def quay() -> Layer:
    layer, base = Layer(520), FLOOR_TOP + 3
    posts = range(-210, 211, 60)
    for x in posts:
        layer.solid(layer.rope((x, 163), (x + 60, 163), 9), "382038 b88060 b88060")
    for x in posts:
        layer.solid(layer.box(x - 4, 157, x + 4, base), WOOD, 0.5 - (layer.x - x) * np.sign(x) / 9)
        layer.solid(layer.box(x - 5, 162, x + 5, 167), "382038 885850 b88060 d8a070", layer.y % 2)
    layer.solid(layer.box(-260, FLOOR_TOP - 3, 260, FLOOR_TOP + 1), WOOD, 0.3 + layer.noise(30, 2, 3))
    ends = (-138, 62), (138, 62)
    layer.fill(layer.rope(*ends, 12), "382040")
    for n in range(1, 20):
        across, down = hanging(*ends, 12, n / 20)
        layer.fill(
            layer.polygon((across - 3, down + 1), (across + 3, down + 1), (across, down + 8)),
            ("b83858", "e8a860", "487898")[n % 3],
        )
    for x, y in ends:
        layer.solid(layer.box(x - 1, y - 4, x + 2, base) | layer.box(x - 3, 168, x + 4, base), IRON)
        layer.solid(
            layer.polygon((x - 6, 68), (x + 6, 68), (x + 4, 81), (x - 4, 81)),
            "180c20 ffa848 ffd878 fff8c8 180c20",
            1 - layer.distance(x, 75) / 7,
        )
        layer.solid(layer.polygon((x, 61), (x + 8, 67), (x - 8, 67)), IRON)
    for x, bottom, size in (
        (-246, base, 32),
        (-213, base, 27),
        (-233, base - 33, 25),
        (196, base, 30),
        (227, base, 26),
        (209, base - 31, 24),
    ):
        crate(layer, x, bottom, size)
    for x in (-172, 160, 182):
        barrel(layer, x, base + 1)
    return layer


def planks() -> Layer:
    layer = Layer(680)
    across, away = layer.ground()
    plank = across // 24
    board = (away + scatter(plank, 0 * plank, 1) * 110) // 110
    grain = scatter(across // 2, (away + across * 37) // 260, 4) * 0.06 + scatter(across // 3, board, 6) * 0.07
    tone = 0.22 + scatter(plank, board, 2) * 0.14 + grain + 0.3 * np.exp(-((across / 120) ** 2)) * (away / 380) ** 2
    tone -= 0.2 * (layer.y < FLOOR_TOP + 5) + (layer.y - 214).clip(0) / 240
    joint = (plank != np.roll(plank, 1, 1)) | ((board != np.roll(board, 1, 0)) & (plank == np.roll(plank, 1, 0)))
    tone += 0.1 * np.roll(joint, 1, 1) - 0.26 * joint
    layer.shade(layer.y >= FLOOR_TOP, tone, gradient("281428 583040 885050 c07858 f0b070", 18))
    return layer


def gulls(frame: int) -> Layer:
    layer = Layer(512)
    for n, (x, y) in enumerate(((-60, 52), (-42, 44), (-24, 56), (150, 36), (172, 46))):
        lift = (-3, -1, 2, 0)[(frame + n) % 4]
        layer.fill(
            layer.line((x - 5, y + lift), (x - 2, y - 1), (x, y + 1), (x + 2, y - 1), (x + 5, y + lift)), "ffe0c8"
        )
    return layer


def build(root: Path) -> None:
    file = SpriteFile()
    heavens().add_to(file, 0)
    cloud_bank().add_to(file, 1, tiles=True)
    for frame in range(4):
        sea(frame).add_to(file, 2, frame)
        gulls(frame).add_to(file, 8, frame, tiles=True)
    for group, layer in ((3, headland()), (4, ship()), (5, town()), (7, quay())):
        layer.add_to(file, group)
    planks().add_floor_to(file, 6)
    file.write(root / "stages/harbour.sff")
