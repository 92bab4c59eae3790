"""Measures the probe's tones in 44,100 Hz 16-bit stereo sound."""

import cmath
import struct
from operator import mul

FRAMES = 735  # in a tick
PERIOD = 49  # the frames in which every tone repeats: tone n is 900n Hz
AMPLITUDE = 4096  # of a tone in its file, which is level 1
WAVES = [[cmath.exp(cmath.tau * 1j * tone * frame / PERIOD) for frame in range(PERIOD)] for tone in range(1, 9)]
COLUMNS = [f"{tone}{side}" for tone in range(1, 9) for side in "LR"]


def measure(sound: bytes) -> list[list[float]]:
    """For each tick, the level in each of COLUMNS: the tone's amplitude in a Fourier transform of that tick."""
    rows = []
    for samples in struct.iter_unpack(f"<{2 * FRAMES}h", sound):
        sides = [[sum(samples[2 * frame + side :: 2 * PERIOD]) for frame in range(PERIOD)] for side in range(2)]
        rows.append([2 * abs(sum(map(mul, side, wave))) / FRAMES / AMPLITUDE for wave in WAVES for side in sides])
    return rows


def table(sound: bytes) -> str:
    rows = [[str(tick), *(f"{round(level, 2):g}" for level in row)] for tick, row in enumerate(measure(sound))]
    return "".join("\t".join(row) + "\n" for row in [["tick", *COLUMNS], *rows])
