"""SFF 2.01 sprite files, with every sprite an 8-bit PNG."""

import io
import struct
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from art.arrays import Integers
from art.colour import Colour

Key = tuple[int, int]
HEADER_SIZE = 512
PNG8 = 10


@dataclass(frozen=True)
class Sprite:
    """Palette indices, of which 0 is transparent, and the pixel that is the axis."""

    pixels: Integers
    axis: tuple[int, int]
    palette: Key

    def cropped(self) -> "Sprite":
        rows, columns = np.nonzero(self.pixels)
        if not len(rows):
            return Sprite(self.pixels[:2, :2], (0, 0), self.palette)
        top, left = int(rows.min()), int(columns.min())
        pixels = self.pixels[top : rows.max() + 1, left : columns.max() + 1]
        return Sprite(pixels, (self.axis[0] - left, self.axis[1] - top), self.palette)


@dataclass
class SpriteFile:
    palettes: dict[Key, list[Colour]] = field(default_factory=dict)
    sprites: dict[Key, Sprite] = field(default_factory=dict)

    def add_picture(self, key: Key, picture: Image.Image, axis: tuple[int, int], crop: bool = True) -> None:
        """Add an RGBA picture of at most 255 colours, sharing the last palette if they fit in it."""
        data = np.asarray(picture)
        solid = data[..., 3] > 127
        unique, inverse = np.unique(data[solid][:, :3], axis=0, return_inverse=True)
        colours = [(int(red), int(green), int(blue)) for red, green, blue in unique]
        if len(colours) > 255:
            raise ValueError(f"sprite {key} has {len(colours)} colours")
        number = (0, len(self.palettes) - 1)
        if not self.palettes or len({*self.palettes[number][1:], *colours}) > 255:
            number = (0, len(self.palettes))
            self.palettes[number] = [(0, 0, 0)]
        palette = self.palettes[number]
        palette += [colour for colour in colours if colour not in palette[1:]]
        pixels = np.zeros(solid.shape, np.uint8)
        pixels[solid] = np.array([palette.index(colour, 1) for colour in colours], np.uint8)[inverse.ravel()]
        sprite = Sprite(pixels, axis, number)
        self.sprites[key] = sprite.cropped() if crop else sprite

    def write(self, path: Path) -> None:
        data, palette_table, sprite_table = bytearray(), bytearray(), bytearray()
        for key, colours in self.palettes.items():
            entries = b"".join(bytes([*colour, 255 * (n > 0)]) for n, colour in enumerate(colours)).ljust(1024, b"\0")
            palette_table += struct.pack("<4H2I", *key, 256, 0, len(data), len(entries))
            data += entries
        first_with: dict[bytes, int] = {}
        for index, (key, sprite) in enumerate(self.sprites.items()):
            height, width = sprite.pixels.shape
            encoded = struct.pack("<I", width * height) + _png(sprite.pixels)
            # A sprite that repeats earlier pixels links to them, and keeps its own axis.
            link = first_with.setdefault(encoded, index)
            own = encoded if link == index else b""
            palette = list(self.palettes).index(sprite.palette)
            sprite_table += struct.pack("<4H2h", *key, width, height, *sprite.axis)
            sprite_table += struct.pack("<H2B2I2H", 0 if own else link, PNG8, 8, len(data), len(own), palette, 0)
            data += own
        sprites_at = HEADER_SIZE + len(palette_table)
        data_at = sprites_at + len(sprite_table)
        version = bytes([0, 1, 0, 2])
        header = b"ElecbyteSpr\0" + version + bytes(8) + version + bytes(8)
        header += struct.pack("<4I", sprites_at, len(self.sprites), HEADER_SIZE, len(self.palettes))
        header += struct.pack("<4I", data_at, len(data), data_at + len(data), 0)
        path.write_bytes(header.ljust(HEADER_SIZE, b"\0") + palette_table + sprite_table + data)


def _png(pixels: Integers) -> bytes:
    image = Image.fromarray(pixels.astype(np.uint8))
    # The colours come from the SFF's palette, so the PNG's own is blank.
    image.putpalette(bytes(3 * (int(pixels.max()) + 1)))
    buffer = io.BytesIO()
    image.save(buffer, "PNG", bits=8, compress_level=9)
    return buffer.getvalue()
