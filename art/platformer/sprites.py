"""data/platformer/sprites.sff, numbered as `Picture` in src/platform_game/assets.rs says."""

import math
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw

from art.colour import ramp
from art.formats.sff import SpriteFile
from art.platformer.terrain import Figure, backdrop, tiles

INK = dict(
    zip(
        "kwsgGnrRtTbBhcCyoOlLpP",
        ramp(
            "140e24 fff6e6 c4bcd0 8c88a8 54506e 202c54 f05048 a82c48 38b4b0 207484 8a5438 5c3430 d8a068 "
            "78ecff 3898d8 ffe070 f89c38 c05c28 8cd468 489c58 ff9cc0 c85898"
        ),
        strict=True,
    )
)
CENTRE = (8, 8)


def drawn() -> Iterator[Figure]:
    """The figures of figures.txt, and those that are one of them recoloured or turned."""
    for block in Path(__file__).with_name("figures.txt").read_text().split("\n= ")[1:]:
        header, *rows = block.strip().splitlines()
        group, number, x, y = map(int, header.split())
        picture = paint(rows)
        yield (group, number), picture, (x, y)
        if group in (20, 24):  # an unlit lantern and a lost heart
            yield (group, 0), paint([row.translate(str.maketrans("oywrR", "nnGnn")) for row in rows]), (x, y)
        if group == 11:  # the gun aimed up and down
            yield (group, 1), picture.transpose(Image.Transpose.ROTATE_90), (y, x)
            yield (group, 2), picture.transpose(Image.Transpose.ROTATE_270), (y, x)
        if group in (30, 31):  # a breath out
            yield (group, 1), paint(["." * 16, *rows[:9], *rows[10:]] if group == 30 else rows), (x, y)


def paint(rows: list[str]) -> Image.Image:
    picture = Image.new("RGBA", (len(rows[0]), len(rows)))
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter != ".":
                picture.putpixel((x, y), INK[letter])
    return picture


def blank(width: int = 16, height: int = 16) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    picture = Image.new("RGBA", (width, height))
    return picture, ImageDraw.Draw(picture)


def flag(pose: int) -> Image.Image:
    picture, pen = blank(24, 40)
    for x in range(18):
        top = 6 + round(math.sin(x / 3 - pose * math.pi / 2) * min(x / 5, 1.5))
        pen.line([(x + 4, top - 1), (x + 4, top + 12)], INK["k"])
        for y in range(12):
            pen.point((x + 4, top + y), INK["y" if (x // 3 + y // 3) % 2 else "r"])
    pen.rectangle((1, 3, 4, 40), INK["s"], INK["k"])
    pen.ellipse((0, 0, 5, 5), INK["y"], INK["k"])
    return picture


def fan(pose: int) -> Image.Image:
    """It blows upward."""
    picture, pen = blank()
    pen.rectangle((0, 0, 15, 15), INK["G"], INK["k"])
    pen.rectangle((1, 1, 14, 5), INK["n"])
    for x in range(1 + pose, 15, 3):
        pen.line([(x, 1), (x, 4)], INK["s"])
    pen.line([(1, 6), (14, 6)], INK["g"])
    pen.polygon([(7, 8), (8, 8), (12, 12), (3, 12)], INK["y"])
    return picture


def burr(pose: int) -> Image.Image:
    picture, pen = blank()
    angles = [(n + pose) * math.pi / 8 for n in range(16)]
    points = [
        (7.5 + math.cos(a) * (4.5 if n % 2 else 8), 7.5 + math.sin(a) * (4.5 if n % 2 else 8))
        for n, a in enumerate(angles)
    ]
    pen.polygon([(round(x), round(y)) for x, y in points], INK["o"], INK["y"])
    pen.ellipse((3, 3, 12, 12), INK["R"], INK["k"])
    for x in (5, 9):
        pen.rectangle((x, 6, x + 1, 8), INK["w"])
    return picture


def slab(pose: int) -> Image.Image:
    picture, pen = blank()
    pen.rectangle((0, 0, 15, 15), INK["g"], INK["k"])
    pen.rectangle((1, 1, 14, 2), INK["s"])
    pen.rectangle((1, 12, 14, 14), INK["G"])
    pen.point([(2, 4), (13, 4), (2, 10), (13, 10)], INK["G"])
    pen.rectangle((5, 5, 10, 9), INK["c" if pose else "C"], INK["n"])
    return picture


def build(root: Path) -> None:
    file = SpriteFile()
    figures = [*tiles(), *backdrop(), *drawn()]
    figures += [((21, pose), flag(pose), (3, 32)) for pose in range(4)]
    for group, draw, poses in [(23, fan, 3), (32, burr, 2), (33, slab, 2)]:
        figures += [((group, pose), draw(pose), CENTRE) for pose in range(poses)]
    for key, picture, axis in figures:
        file.add_picture(key, picture, axis)
    file.write(root / "data/platformer/sprites.sff")
