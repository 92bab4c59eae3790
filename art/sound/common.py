"""data/common.snd, fight.snd and system.snd, under the numbers that characters, lifebars and menus expect."""

from pathlib import Path

from art.arrays import Reals
from art.formats.snd import write_sounds
from art.sound.synth import bell, brass, decay, hertz, impact, layer, level, noise, thump, whoosh, zap


def fanfare(*notes: int) -> Reals:
    """Short notes, and a long last one with its fifth, over a drum."""
    last = 0.11 * (len(notes) - 1)
    run = [(0.11 * n, brass(0.13, hertz(note))) for n, note in enumerate(notes[:-1])]
    chord = [(last, 0.7 * brass(0.55, hertz(notes[-1] + interval))) for interval in (0, -5, -12)]
    return level(layer(*run, *chord, (last, 1.5 * thump(0.4, 180, 70))), 0.6)


def gong(seconds: float, pitch: float) -> Reals:
    shimmer = noise(seconds, 3000) * decay(seconds, 6 / seconds) * 0.3
    ring = bell(seconds, pitch, (1, 1.52, 2.03, 2.61, 3.42, 4.19, 5.7))
    return level(layer((0, ring), (0, shimmer), (0, impact(0.5, 50, 1200, 0.8))), 0.8)


def build(root: Path) -> None:
    chime = [(0.06 * n, bell(0.4, hertz(note))) for n, note in enumerate((76, 81, 85, 88))]
    common = {
        (5, 0): impact(0.14, 150, 2800, 0.55),  # hits, from light to crushing
        (5, 1): impact(0.17, 120, 2100, 0.6),
        (5, 2): impact(0.23, 95, 2400, 0.7),
        (5, 3): impact(0.32, 75, 1700, 0.78),
        (5, 4): impact(0.5, 55, 1400, 0.85),
        (6, 0): level(layer((0, impact(0.09, 240, 3800, 1)), (0, 0.5 * bell(0.13, 620))), 0.5),  # guard
        (7, 0): impact(0.22, 70, 450, 0.45),  # falls to the floor
        (7, 1): impact(0.32, 58, 520, 0.6),
        (7, 2): level(layer((0, impact(0.7, 42, 650, 1)), (0.09, impact(0.3, 60, 900, 0.3))), 0.8),
        (20, 0): level(layer((0, whoosh(0.4, 700, 4500, 1)), (0, zap(0.3, 0.4, 300, 1800)), *chime), 0.65),  # super
    }
    fight = {
        (0, 1): fanfare(62, 69),  # rounds 1 to 3
        (0, 2): fanfare(62, 65, 72),
        (0, 3): fanfare(62, 65, 69, 74),
        (1, 0): gong(0.9, 294),  # fight
        (2, 0): gong(1.4, 98),  # knock-out
        (2, 1): level(layer((0, gong(0.8, 110)), (0.3, gong(1.2, 82))), 0.8),  # double knock-out
        (2, 2): level(layer(*((0.2 * n, bell(0.6, 880)) for n in range(3))), 0.6),  # time over
        (21, 0): level(layer(*chime), 0.35),  # a level of power
    }
    system = {
        (100, 0): level(bell(0.07, hertz(88)), 0.25),  # the menus: move, confirm, back, refuse
        (100, 1): level(layer((0, bell(0.12, hertz(81))), (0.05, bell(0.3, hertz(88)))), 0.4),
        (100, 2): level(layer((0, bell(0.1, hertz(76))), (0.05, bell(0.2, hertz(69)))), 0.3),
        (100, 3): level(layer((0, brass(0.08, hertz(45))), (0.1, brass(0.14, hertz(44)))), 0.35),
    }
    write_sounds(root / "data/system.snd", system)
    write_sounds(root / "data/common.snd", common)
    write_sounds(root / "data/fight.snd", fight)
