"""SND sound files: numbered WAV files in a chain."""

import io
import struct
import wave
from pathlib import Path

from art.arrays import Reals

RATE = 22050
HEADER_SIZE = 512


def write_sounds(path: Path, sounds: dict[tuple[int, int], Reals]) -> None:
    header = b"ElecbyteSnd\0" + struct.pack("<3I", 4, len(sounds), HEADER_SIZE)
    data = bytearray(header.ljust(HEADER_SIZE, b"\0"))
    for key, samples in sounds.items():
        encoded = _wav(samples)
        data += struct.pack("<2I2i", len(data) + 16 + len(encoded), len(encoded), *key) + encoded
    path.write_bytes(data)


def _wav(samples: Reals) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes((samples.clip(-1, 1) * 32767).round().astype("<i2").tobytes())
    return buffer.getvalue()
