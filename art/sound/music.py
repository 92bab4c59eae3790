"""The stages' music: sixteen bars each, which loop."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from art.arrays import Reals
from art.formats.ogg import write_ogg
from art.formats.snd import RATE
from art.sound.synth import brass, clock, decay, hertz, layer, level, noise, phase, thump

Instrument = Callable[[float, float], Reals]
STEPS = 8
"""In a bar."""
LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


def pluck(seconds: float, pitch: float) -> Reals:
    seconds += 0.25
    angle = 2 * np.pi * pitch * clock(seconds)
    return level(np.sum([np.sin(n * angle) * decay(seconds, 4 + 3 * n) / n**1.2 for n in range(1, 8)], axis=0), 1)


def flute(seconds: float, pitch: float) -> Reals:
    time = clock(seconds)
    angle = phase(pitch * (1 + 0.007 * np.sin(time * 33) * (time * 3).clip(0, 1)))
    tone = np.sin(angle) + 0.25 * np.sin(2 * angle) + 0.1 * np.sin(3 * angle) + 0.08 * noise(seconds, pitch * 3)
    return tone * decay(seconds, 0.7, 0.035) * 0.75


DRUMS = {
    "k": thump(0.22, 150, 52),
    "t": 0.7 * thump(0.3, 190, 92),
    "s": 0.75 * noise(0.16, 2400, 1.6) * decay(0.16, 24) + 0.3 * thump(0.16, 260, 180),
    "h": 0.22 * noise(0.05, 7500, 0.6) * decay(0.05, 60),
}


def note(name: str) -> int:
    """The MIDI number of a name such as A4, Bb3 or C#5."""
    return 12 * (int(name[-1]) + 1) + LETTERS[name[0]] + {"#": 1, "b": -1}.get(name[1], 0)


@dataclass(frozen=True)
class Tune:
    stage: str
    tempo: int
    lead: Instrument
    melody: str
    """A word for each step: a note, `-` to hold it or `.` to rest. `|` marks bars for the eye."""
    chords: str
    """A root for each bar, followed by `m` if the chord is minor."""
    drums: str
    """A letter of DRUMS, or `.`, for each half step."""

    def play(self) -> Reals:
        step, chords = 30 / self.tempo, self.chords.split()
        words = [word for word in self.melody.split() if word != "|"]
        tuned, rhythm = [], []
        for at, word in enumerate(words):
            if word not in "-.":
                held = next(n for n, later in enumerate([*words[at + 1 :], "."], 1) if later != "-")
                tuned.append((at * step, 0.5 * self.lead(held * step, hertz(note(word)))))
            chord = chords[at // STEPS]
            root, third = note(chord.removesuffix("m")), 3 if chord.endswith("m") else 4
            broken = (12, 19, 24, 24 + third, 19, 24, 12 + third, 19)[at % STEPS]
            tuned.append((at * step, 0.2 * pluck(step, hertz(root + broken))))
            rhythm.append((at * step, 0.4 * pluck(step * 0.4, hertz(root + (0, 0, 12, 0, 0, 7, 12, 7)[at % STEPS]))))
        for at in range(2 * len(words)):
            if (drum := self.drums[at % len(self.drums)]) != ".":
                rhythm.append((at * step / 2, 0.55 * DRUMS[drum]))
        voices = layer(*tuned)
        mixed = layer((0, voices), (1.5 * step, 0.25 * voices), (3 * step, 0.1 * voices), *rhythm)
        # What rings on past the end is heard at the start, so the loop has no seam.
        length = int(len(words) * step * RATE)
        mixed[: len(mixed) - length] += mixed[length:]
        return level(mixed[:length], 0.55)


TUNES = [
    Tune(
        "harbour",
        138,
        brass,
        """D4 - D4 F4 A4 - A4 G4 | F4 G4 A4 F4 D4 - - . | C4 - C4 E4 G4 - G4 F4 | E4 F4 G4 E4 C4 - - . |
           D4 - F4 A4 Bb4 - A4 G4 | A4 - C5 A4 F4 - G4 A4 | G4 - F4 E4 C4 - E4 - | D4 - - - - - . A4 |
           D5 - - C5 Bb4 - F4 Bb4 | C5 - - A4 F4 - A4 C5 | E5 - D5 C5 G4 - C5 E5 | D5 - - - A4 - . A4 |
           Bb4 - D5 F5 - - E5 D5 | D5 - Bb4 G4 - - A4 Bb4 | A4 - C#5 - E5 - C#5 - | A4 - - - G4 F4 E4 . """,
        "D2m D2m C2 C2 Bb1 F2 C2 D2m Bb1 F2 C2 D2m Bb1 G2m A1 A1",
        "k.h.s.h.k.k.s.h.k.h.s.h.k.k.s.ss",
    ),
    Tune(
        "shrine",
        126,
        flute,
        """E5 - - - A5 - G5 E5 | D5 - E5 - - - . . | C5 - - D5 E5 - C5 A4 | B4 - D5 - - - . . |
           E5 - - - A5 - B5 C6 | A5 - - G5 E5 - C5 - | D5 - - E5 G5 - D5 B4 | A4 - - - - - . . |
           A5 - - G5 A5 - C6 - | B5 - - A5 G5 - D5 - | E5 - G5 - B5 - G5 E5 | A5 - - - - - E5 G5 |
           A5 - - G5 F5 - D5 - | C5 - F5 - A5 - C6 - | B5 - - - G5 - E5 - | B4 - - - - - . . """,
        "A2m A2m F2 G2 A2m F2 G2 A2m F2 G2 E2m A2m D2m F2 E2m E2m",
        "k..kh.t.k.h.s.h.k..kh.t.k.t.s.tt",
    ),
]


def build(root: Path) -> None:
    for tune in TUNES:
        write_ogg(root / f"stages/{tune.stage}.ogg", tune.play())
