"""`python -m art.sheet NAME OUT.png [FIRST LAST]` draws a fighter's sprite groups on one contact sheet."""

import argparse
import io
import struct
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

WIDTH, ROW, FLOOR = 1500, 160, 146


def sprites(data: bytes) -> Iterator[tuple[int, Image.Image, int]]:
    """The group, picture and axis height of each sprite with pixels of its own, in a file that we wrote."""
    table, count, _, _, start = struct.unpack_from("<5I", data, 36)
    palette = np.frombuffer(data, np.uint8, 1024, start).reshape(256, 4)
    for index in range(count):
        group, axis_y, offset, length = struct.unpack_from("<H8xh4x2I", data, table + 28 * index)
        if length:
            picture = Image.open(io.BytesIO(data[start + offset + 4 : start + offset + length]))
            yield group, Image.fromarray(palette[np.asarray(picture)]), axis_y or FLOOR - 4


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art.sheet", description=__doc__)
    parser.add_argument("name")
    parser.add_argument("out", type=Path)
    parser.add_argument("first", type=int, nargs="?", default=0)
    parser.add_argument("last", type=int, nargs="?", default=65535)
    options = parser.parse_args()
    data = (Path(__file__).parent.parent / "chars" / options.name / f"{options.name}.sff").read_bytes()
    sheet, x, y = Image.new("RGB", (WIDTH, ROW * 40), "#6e7887"), 0, 0
    for group, picture, axis_y in sprites(data):
        if options.first <= group <= options.last:
            if x + picture.width > WIDTH:
                x, y = 0, y + ROW
            sheet.paste(picture, (x, y + min(FLOOR - axis_y, ROW - picture.height)), picture)
            ImageDraw.Draw(sheet).text((x, y + FLOOR), str(group))
            x += picture.width + 4
    sheet.crop((0, 0, WIDTH, y + ROW)).save(options.out)


main()
