"""Ogg Vorbis files that are the same on every run."""

import io
import struct
from pathlib import Path

import soundfile

from art.arrays import Reals
from art.formats.snd import RATE

PAGE_HEADER = 27


def write_ogg(path: Path, samples: Reals) -> None:
    buffer = io.BytesIO()
    soundfile.write(buffer, samples, RATE, format="OGG", subtype="VORBIS", compression_level=0.65)
    data, start = bytearray(buffer.getvalue()), 0
    # The encoder gives the stream a random serial number, so each page gets a fixed one and a new checksum.
    while start < len(data):
        lengths = data[start + PAGE_HEADER :][: data[start + PAGE_HEADER - 1]]
        end = start + PAGE_HEADER + len(lengths) + sum(lengths)
        struct.pack_into("<I", data, start + 14, 1)
        struct.pack_into("<I", data, start + 22, 0)
        struct.pack_into("<I", data, start + 22, _checksum(data[start:end]))
        start = end
    path.write_bytes(data)


def _checksum(page: bytearray) -> int:
    total = 0
    for byte in page:
        total ^= byte << 24
        for _ in range(8):
            total = (total << 1) ^ (0x104C11DB7 if total >> 31 else 0)
    return total
