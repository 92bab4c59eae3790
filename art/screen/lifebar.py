"""data/fight.sff: the pictures that data/fight.def lays out. Each is drawn for the left side, and mirrored there."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from art.colour import ramp, rgb
from art.formats.sff import SpriteFile
from art.screen.fonts import bank_palette
from art.screen.lettering import OUTLINE, SHINE, dotted, penned

INK, GOLD, PALE_GOLD, BRONZE, SLATE = ramp("140c20 e0b050 fff0b0 886030 282848")
LIFE = "fffbd0 fff080 ffe048 ffd030 ffc028 f8a820 f09018 e07818"
LOST_LIFE = "ff8870 f04838 e03030 e03030 d02830 c02030 b01830 981430"
POWER = "d0ffff 68e0ff 38a8f8 2870e0"
EMPTY = "181428 201c38 282444 282444 302c50 302c50 38345c 38345c"
WIN_ICONS = {
    100: ("V", "d03038"),
    101: ("S", "2870e0"),
    102: ("H", "9048d0"),
    103: ("G", "209058"),
    104: ("C", "d87818"),
    105: ("T", "2098a8"),
    106: ("X", "606478"),
    107: ("+", "606478"),
}


def stripes(colours: str, width: int, height: int) -> Image.Image:
    shades = ramp(colours)
    picture = Image.new("RGBA", (width, height))
    for y in range(height):
        ImageDraw.Draw(picture).line((0, y, width, y), shades[y * len(shades) // height])
    return picture


def trough(width: int, height: int) -> Image.Image:
    """The gilt frame of an empty bar, three pixels larger all round."""
    picture = Image.new("RGBA", (width + 6, height + 6))
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((0, 0, width + 5, height + 5), 2, INK)
    draw.rectangle((1, 1, width + 4, height + 4), INK, GOLD)
    draw.line((2, 1, width + 3, 1), PALE_GOLD)
    draw.line((2, height + 4, width + 3, height + 4), BRONZE)
    picture.paste(stripes(EMPTY, width, height), (3, 3))
    return picture


def plaque(width: int, height: int, corner: int, colour: tuple[int, int, int] = SLATE) -> Image.Image:
    picture = Image.new("RGBA", (width, height))
    for inset, fill in enumerate((INK, GOLD, INK, colour)):
        left, top, right, bottom, cut = inset, inset, width - 1 - inset, height - 1 - inset, max(corner - inset // 2, 0)
        corners = [(left + cut, top), (right - cut, top), (right, top + cut), (right, bottom - cut)]
        corners += [(right - cut, bottom), (left + cut, bottom), (left, bottom - cut), (left, top + cut)]
        ImageDraw.Draw(picture).polygon(corners, fill)
    ImageDraw.Draw(picture).line((corner + 1, 1, width - corner - 2, 1), PALE_GOLD)
    ImageDraw.Draw(picture).line((corner + 1, height - 2, width - corner - 2, height - 2), BRONZE)
    return picture


def coloured(indices: np.ndarray, bank: str) -> Image.Image:
    palette = np.array([(*colour, 255 * (n > 0)) for n, colour in enumerate(bank_palette(bank))], np.uint8)
    return Image.fromarray(palette[indices])


def add_bars(file: SpriteFile) -> None:
    """A bar's axis is its inner end, towards which it empties."""
    for group, width, height, front in ((10, 108, 8, LIFE), (20, 108, 4, LIFE), (40, 80, 4, POWER)):
        file.add_picture((group, 0), trough(width, height), (width + 2, 3))
        file.add_picture((group, 1), stripes(LOST_LIFE, width, height), (width - 1, 0))
        file.add_picture((group, 2), stripes(front, width, height), (width - 1, 0))


def add_icons(file: SpriteFile) -> None:
    for group, (letter, colour) in WIN_ICONS.items():
        icon = plaque(13, 13, 3, rgb(colour))
        shape = dotted(letter)
        icon.alpha_composite(coloured(np.where(shape > OUTLINE, SHINE, 0), "white"), (3, 2))
        file.add_picture((group, 0), icon, (6, 6))
    star = Image.new("RGBA", (9, 9))
    ImageDraw.Draw(star).polygon([(4, 0), (5, 3), (8, 4), (5, 5), (4, 8), (3, 5), (0, 4), (3, 3)], PALE_GOLD)
    file.add_picture((110, 0), star, (0, 9))
    cross = Image.new("RGBA", (13, 13))
    for line in ((0, 0, 12, 12), (0, 12, 12, 0)):
        ImageDraw.Draw(cross).line(line, rgb("f04038"), 2)
    file.add_picture((61, 0), cross, (0, 0))


def add_banner(file: SpriteFile, group: int, text: str, pitch: float, bank: str) -> None:
    """0 is the word, 1 its white flash, 2 and 3 are larger, and 4 to 6 flatten it away."""
    shape = penned(text, pitch)
    word = coloured(shape, bank)
    flash = coloured(np.where(shape > OUTLINE, SHINE, shape), bank)
    pictures = [word, flash, *(coloured(penned(text, pitch * zoom), bank) for zoom in (1.2, 1.45))]
    for wider, flatter in ((1.1, 0.6), (1.25, 0.3), (1.45, 0.1)):
        pictures.append(
            flash.resize((round(word.width * wider), round(word.height * flatter)), Image.Resampling.NEAREST)
        )
    for index, picture in enumerate(pictures):
        file.add_picture((group, index), picture, (picture.width // 2, round(picture.height * 0.4)))


def build(root: Path) -> None:
    file = SpriteFile()
    add_bars(file)
    add_icons(file)
    file.add_picture((30, 0), plaque(36, 25, 6), (18, 0))
    file.add_picture((41, 0), plaque(21, 19, 4), (10, 9))
    file.add_picture((50, 0), plaque(31, 31, 2, rgb("485888")), (3, 3))
    file.add_picture((60, 0), plaque(17, 17, 1, rgb("485888")), (2, 2))
    add_banner(file, 80, "FIGHT!", 5, "yellow")
    add_banner(file, 200, "K.O.", 8, "red")
    file.write(root / "data/fight.sff")
