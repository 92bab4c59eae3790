"""data/system.sff: the pictures that data/system.def and data/extras.def lay out."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from art.colour import Colour, mix, rgb
from art.formats.sff import SpriteFile
from art.scenery import shrine
from art.scenery.layer import TOP, Layer
from art.screen.lettering import dotted, penned
from art.screen.lifebar import BRONZE, GOLD, INK, PALE_GOLD, SLATE, coloured

WIDTH = 520
"""Enough for a window twice as wide as it is high."""
SIDES = rgb("e03038"), rgb("3888f8")
DUSK = np.array([96, 88, 128, 256])
CELL = 25


def flattened(*layers: Layer) -> Image.Image:
    picture = Image.new("RGBA", (WIDTH, 240))
    for layer in layers:
        own = Image.fromarray(layer.pixels)
        left = (own.width - WIDTH) // 2
        picture.alpha_composite(own.crop((left, -TOP, left + WIDTH, 240 - TOP)))
    return picture


def in_255_colours(picture: Image.Image) -> Image.Image:
    reduced = picture.convert("RGB").quantize(255, dither=Image.Dither.NONE).convert("RGBA")
    reduced.putalpha(picture.getchannel("A"))
    return reduced


def add_scenery(file: SpriteFile) -> None:
    sky, clouds = shrine.heavens(WIDTH), shrine.cloud_bank()
    land = [
        shrine.far_peaks(WIDTH),
        shrine.near_peaks(WIDTH),
        shrine.trees(WIDTH),
        shrine.flagstones(),
        shrine.terrace(),
    ]
    land.append(shrine.lights(0)[0])
    file.add_picture((0, 0), flattened(sky), (WIDTH // 2, 0))
    clouds.add_to(file, 0, 1, tiles=True)
    file.add_picture((0, 2), in_255_colours(flattened(*land)), (WIDTH // 2, 0))
    shrine.petals().add_to(file, 0, 3, tiles=True)
    dusk = np.asarray(flattened(sky, clouds, *land)) * DUSK // 256
    file.add_picture((1, 0), in_255_colours(Image.fromarray(dusk.astype(np.uint8))), (WIDTH // 2, 0))


def shaded(width: int, height: int, top: Colour, bottom: Colour) -> Image.Image:
    picture = Image.new("RGBA", (width, height))
    for y in range(height):
        ImageDraw.Draw(picture).line((0, y, width, y), mix(top, bottom, y // 2 * 2 / height))
    return picture


def gilded(inside: Image.Image) -> Image.Image:
    """In a frame three pixels wide."""
    width, height = inside.width + 6, inside.height + 6
    picture = Image.new("RGBA", (width, height), INK)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((1, 1, width - 2, height - 2), INK, GOLD)
    draw.line((2, 1, width - 3, 1), PALE_GOLD)
    draw.line((2, height - 2, width - 3, height - 2), BRONZE)
    picture.paste(inside, (3, 3))
    return picture


def with_mark(picture: Image.Image, mark: Image.Image, y: int) -> Image.Image:
    picture.alpha_composite(mark, ((picture.width - mark.width) // 2, y))
    return picture


def add_panels(file: SpriteFile) -> None:
    heading = shaded(16, 24, INK, INK)
    ImageDraw.Draw(heading).line((0, 23, 16, 23), GOLD)
    file.add_picture((10, 0), heading, (0, 0))
    file.add_picture((10, 1), shaded(16, 62, INK, INK), (0, 0))
    file.add_picture((10, 2), shaded(96, 13, mix(INK, SIDES[0], 0.9), mix(INK, SIDES[0], 0.5)), (48, 10))
    for number, size in enumerate([(96, 125), (292, 46)]):
        file.add_picture((11, number), gilded(shaded(*size, SLATE, INK)), (3, 3))
    stage = with_mark(shaded(152, 118, SLATE, INK), coloured(penned("?", 5), "yellow"), 30)
    file.add_picture((11, 2), gilded(stage), (3, 3))
    for side, colour in enumerate(SIDES):
        for group, size in ((12, (76, 109)), (13, (112, 128))):
            file.add_picture(
                (group, side), gilded(shaded(*size, mix(INK, colour, 0.1), mix(INK, colour, 0.75))), (3, 3)
            )


def ring(colours: list[Colour]) -> Image.Image:
    """Around a cell, from the outside in."""
    picture = Image.new("RGBA", (CELL + 4, CELL + 4))
    for inset, colour in enumerate(colours):
        ImageDraw.Draw(picture).rectangle((inset, inset, CELL + 3 - inset, CELL + 3 - inset), outline=colour)
    return picture


def add_cursors(file: SpriteFile) -> None:
    cell = Image.new("RGBA", (CELL + 2, CELL + 2), BRONZE)
    cell.paste(SLATE, (1, 1, CELL + 1, CELL + 1))
    file.add_picture((20, 0), cell, (1, 1))
    file.add_picture(
        (20, 1), with_mark(Image.new("RGBA", (CELL, CELL)), coloured(penned("?", 1.5), "yellow"), 5), (0, 0)
    )
    for side, colour in enumerate(SIDES):
        for number, colours in enumerate(([colour, colour, PALE_GOLD], [colour, colour])):
            file.add_picture((21 + side, number), ring(colours), (2, 2))
    file.add_picture((23, 0), coloured(dotted("→"), "yellow"), (4, 8))
    for number, colour in enumerate((PALE_GOLD, SLATE)):
        pip = Image.new("RGBA", (6, 8), INK)
        pip.paste(colour, (1, 1, 5, 7))
        file.add_picture((23, 1 + number), pip, (0, 8))


def add_word(file: SpriteFile, key: tuple[int, int], text: str, pitch: float, bank: str) -> None:
    word = coloured(penned(text, pitch), bank)
    file.add_picture(key, word, (word.width // 2, word.height // 2))


def build(root: Path) -> None:
    file = SpriteFile()
    add_scenery(file)
    add_panels(file)
    add_cursors(file)
    add_word(file, (30, 0), "STATEDEF", 4, "yellow")
    for number, pitch in enumerate((3.6, 5, 7, 9)):
        add_word(file, (31, number), "VS", pitch, "orange")
    file.write(root / "data/system.sff")
