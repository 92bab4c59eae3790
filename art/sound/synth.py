"""Building blocks for sounds. A sound is an array of samples between -1 and 1."""

import numpy as np

from art.arrays import Reals
from art.formats.snd import RATE


def clock(seconds: float) -> Reals:
    return np.arange(int(seconds * RATE)) / RATE


def curve(seconds: float, *values: float) -> Reals:
    """A line through evenly spaced values."""
    return np.interp(clock(seconds), np.linspace(0, seconds, len(values)), values)


def decay(seconds: float, rate: float, attack: float = 0.002) -> Reals:
    time = clock(seconds)
    return np.asarray(np.exp(-time * rate) * (time / attack).clip(0, 1) * ((seconds - time) / 0.02).clip(0, 1))


def phase(frequency: Reals) -> Reals:
    return 2 * np.pi * np.cumsum(frequency) / RATE


def noise(seconds: float, centre: float, octaves: float = 1, seed: int = 0) -> Reals:
    """Noise in a band around `centre` hertz."""
    white = np.random.default_rng([seed, int(centre)]).normal(size=int(seconds * RATE))
    frequencies = np.fft.rfftfreq(len(white), 1 / RATE) + 1
    shaped = np.fft.irfft(np.fft.rfft(white) * np.exp(-((np.log2(frequencies / centre) / octaves) ** 2)), len(white))
    return level(shaped, 1)


def level(sound: Reals, peak: float) -> Reals:
    return sound * (peak / float(np.abs(sound).max()))


def layer(*parts: tuple[float, Reals]) -> Reals:
    """Mix sounds, each starting at its own time in seconds."""
    mixed = np.zeros(max(int(start * RATE) + len(sound) for start, sound in parts))
    for start, sound in parts:
        mixed[int(start * RATE) :][: len(sound)] += sound
    return mixed


def thump(seconds: float, high: float, low: float) -> Reals:
    """A drum skin: a tone that drops as it dies."""
    return np.sin(phase(low + (high - low) * np.exp(-clock(seconds) * 35))) * decay(seconds, 5 / seconds)


def impact(seconds: float, pitch: float, crack: float, peak: float) -> Reals:
    slap = noise(seconds, crack, 1.3) * decay(seconds, 12 / seconds)
    body = noise(seconds, crack / 5, 1.2) * decay(seconds, 6 / seconds)
    return level(np.tanh(2.2 * (0.8 * thump(seconds, pitch * 3, pitch) + 1.3 * slap + body)), peak)


def whoosh(seconds: float, low: float, high: float, peak: float) -> Reals:
    swell = curve(seconds, 0, 0.5, 1, 0.45, 0.12, 0)
    return level(swell * (noise(seconds, low, 0.7) * (1 - swell) + noise(seconds, high, 0.7) * swell), peak)


def bell(seconds: float, pitch: float, partials: tuple[float, ...] = (1, 2.01, 2.76, 4.07, 5.4)) -> Reals:
    time = clock(seconds)
    tones = [
        np.sin(2 * np.pi * pitch * ratio * time) * decay(seconds, (4 + 1.5 * n) / seconds) / (1 + 0.6 * n)
        for n, ratio in enumerate(partials)
    ]
    return level(np.sum(tones, axis=0), 1)


def brass(seconds: float, pitch: float) -> Reals:
    angle = phase(pitch * (1 + 0.004 * np.sin(clock(seconds) * 36)))
    swell = decay(seconds, 2 / seconds, 0.015)
    return level(np.sum([np.sin(n * angle) * swell ** (1 + n / 4) / n for n in range(1, 10)], axis=0), 1)


def zap(seconds: float, peak: float, *pitches: float) -> Reals:
    """Electricity: a rough gliding tone with crackle."""
    angle = phase(curve(seconds, *pitches))
    crackle = noise(seconds, 4000) * (noise(seconds, 60) > 0.1)
    tone = np.sin(angle + 2.5 * np.sin(angle * 0.51) + 3 * noise(seconds, 150))
    return level((0.6 * tone + crackle) * decay(seconds, 3 / seconds, 0.01), peak)


def shout(seconds: float, pitches: tuple[float, ...], vowel: tuple[float, float, float], rasp: float) -> Reals:
    """A breath and then a vowel: the harmonics of a gliding pitch, weighted by three formants."""
    pitch = curve(seconds, *pitches) * (1 + rasp * 0.12 * noise(seconds, 70))
    angle, opening = phase(pitch), curve(seconds, 0.8, 1, 1, 0.95, 0.85)
    voice = np.zeros(len(pitch))
    for n in range(1, int(5000 / max(pitches))):
        gain = sum(1 / (1 + ((n * pitch - formant * opening) / (70 + formant * 0.04)) ** 2) for formant in vowel)
        voice += np.sin(n * angle) * gain / n**0.7
    breath = np.sum([noise(seconds, formant, 0.25) for formant in vowel], axis=0)
    voiced = level(voice, 1) * curve(seconds, 0, 0.9, 1, 0.9, 0.7, 0.35, 0)
    return level(
        np.tanh(1.6 * voiced + rasp * 0.3 * breath * curve(seconds, 0, 1, 0.4, 0.3, 0.3, 0.2, 0.1, 0.1, 0)), 0.6
    )


def hertz(note: float) -> float:
    """The pitch of a MIDI note number."""
    return float(440 * 2 ** ((note - 69) / 12))
