"""data/platformer/sounds.snd: group 0 by the physics' sound ids, and group 1 for the game's own."""

from pathlib import Path

import numpy as np

from art.arrays import Reals
from art.formats.snd import write_sounds
from art.sound.synth import bell, curve, decay, hertz, impact, layer, level, noise, phase, thump


def chirp(seconds: float, peak: float, *pitches: float) -> Reals:
    """A soft square wave that glides through the pitches."""
    return level(np.tanh(3 * np.sin(phase(curve(seconds, *pitches)))) * decay(seconds, 2.5 / seconds), peak)


def hiss(seconds: float, centre: float, peak: float) -> Reals:
    return level(noise(seconds, centre, 1.2) * decay(seconds, 4 / seconds, 0.008), peak)


def tune(step: float, *notes: int) -> Reals:
    lengths = [step * 1.5] * (len(notes) - 1) + [0.45]
    return level(
        layer(*[(step * n, chirp(lengths[n], 1, hertz(note), hertz(note))) for n, note in enumerate(notes)]), 0.3
    )


def build(root: Path) -> None:
    sounds = {
        (0, 3): level(thump(0.1, 620, 240), 0.4),  # head bump
        (0, 15): chirp(0.13, 0.2, 260, 420, 640),  # jump
        (0, 16): layer((0, chirp(0.26, 0.3, 760, 380, 520, 170)), (0, hiss(0.1, 2200, 0.25))),  # hurt
        (0, 23): impact(0.11, 80, 520, 0.3),  # landing
        (0, 24): hiss(0.04, 900, 0.1),  # footstep
        (0, 32): chirp(0.06, 0.15, 1100, 500),  # weak shot
        (0, 49): layer((0, chirp(0.07, 0.14, 900, 200)), (0, hiss(0.06, 2600, 0.18))),  # shot
        (0, 56): layer((0, hiss(0.35, 2400, 0.3)), (0.04, chirp(0.08, 0.08, 380, 900))),  # splash
        (0, 113): hiss(0.1, 650, 0.22),  # booster
        (1, 0): tune(0.07, 72, 76, 79, 84),  # pick-up
        (1, 1): level(layer((0, bell(0.5, hertz(79))), (0.1, bell(0.6, hertz(86)))), 0.35),  # checkpoint
        (1, 2): tune(0.09, 67, 63, 60, 55),  # setback
        (1, 3): tune(0.12, 67, 72, 76, 79, 76, 79, 84),  # goal
    }
    write_sounds(root / "data/platformer/sounds.snd", sounds)
