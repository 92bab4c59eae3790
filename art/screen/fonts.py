"""data/font: bitmap fonts of every printable ASCII character and the arrows, in nine colours."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from art.arrays import Integers
from art.colour import Colour, gradient, rgb
from art.formats.sff import Sprite, SpriteFile
from art.screen.lettering import FILL_SHADES, dotted, glyphs, penned

BANKS = {
    "white": "ffffff dce4f4 98a8cc",
    "red": "ff9078 f04038 b01838",
    "green": "b0f890 58d060 209058",
    "blue": "a0c8ff 5890f8 3850c8",
    "orange": "ffd080 ff9830 d85018",
    "cyan": "c8ffff 60e0f0 2098c0",
    "purple": "f0b8ff c070f0 8040c0",
    "yellow": "fff8a8 ffd038 f08018",
    "grey": "a0a4b8 84889c 606478",
}


def bank_palette(bank: str) -> list[Colour]:
    return [(0, 0, 0), rgb("140c20"), rgb("ffffff"), *gradient(BANKS[bank], FILL_SHADES)]


@dataclass(frozen=True)
class Font:
    name: str
    purpose: str
    draw: Callable[[str], Integers]
    size: tuple[int, int]
    spacing: tuple[int, int]
    shapes: dict[str, str] | None = None
    """The shape of each letter that it has, if it does not have them all."""


CLOCK = {digit: digit for digit in "0123456789"} | {"o": "∞"}
FONTS = [
    Font("small", "menus, names and debug text", dotted, (5, 9), (-1, 2)),
    Font("medium", "headings and counters", partial(penned, pitch=1.5), (10, 13), (-4, 4)),
    Font("large", "titles", partial(penned, pitch=2.5), (14, 21), (-5, 6)),
    Font("clock", "the clock, where `o` is infinity", partial(penned, pitch=1.5), (10, 13), (-4, 4), CLOCK),
]

DEFINITION = """\
; A font for {font.purpose}.
; Banks: {banks}.

[FNT v2]
fntversion = 2,00
name = "statedef {font.name}"

[Def]
Type = bitmap
BankType = palette
Size = {font.size[0]},{font.size[1]}
; Neighbours overlap, to share their outlines.
Spacing = {font.spacing[0]},{font.spacing[1]}
Offset = 0,0
File = {font.name}.sff
"""


def build(root: Path) -> None:
    banks = ", ".join(f"{number} {name}" for number, name in enumerate(BANKS))
    for font in FONTS:
        file = SpriteFile({(0, number): bank_palette(bank) for number, bank in enumerate(BANKS)})
        for character, shape in (font.shapes or {letter: letter for letter in glyphs()}).items():
            file.sprites[0, ord(character)] = Sprite(font.draw(shape), (0, 0), (0, 0))
        file.write(root / f"data/font/{font.name}.sff")
        (root / f"data/font/{font.name}.def").write_text(DEFINITION.format(font=font, banks=banks))
