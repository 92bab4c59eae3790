"""data/fightfx: sparks, dust and flashes. Each lasts as long as M.U.G.E.N's, because NumExplod can tell."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from art.colour import ramp
from art.formats.air import Action, Element, air_text
from art.formats.sff import Sprite, SpriteFile
from art.glow import Field

RAMPS = {
    "fire": "d8401c ff8c28 ffd04c fff6b0 ffffff",
    "blood": "5c0c20 98142c d02838 f05850 ffa088",
    "ice": "2050c8 3890f8 70d4ff c4f4ff ffffff",
    "dust": "786878 a08c90 c4b0a8 e0d4c4 f8f0e0",
    "blue light": "081848 143c98 3080e0 88d0ff ffffff",
    "green light": "063018 107038 38c068 a0f8b0 ffffff",
    "gold light": "481404 984010 e09028 ffe080 ffffff",
}
SHADES = 5


def spark(field: Field, age: float, size: float, rays: int) -> None:
    """A flash that throws out needles and leaves a ring."""
    chance = np.random.default_rng(rays)
    grown = 1 - (1 - age) ** 2
    field.ball(0, 0, size * 0.42 * (1 - age * 2.2), 1.6)
    if 0.1 < age < 0.75:
        field.ring(size * (0.25 + 0.5 * grown), size * 0.09 * (1 - age), 1 - age, (0.7, 1))
    for n in range(rays):
        angle = (n + chance.uniform(-0.3, 0.3)) * 2 * np.pi / rays + 0.4
        reach = size * chance.uniform(0.85, 1.15) * (1 if n % 2 else 0.65)
        start, end = reach * (1.15 * grown - 0.2), reach * (0.8 + 0.4 * grown)
        field.ray(angle, start, end, size * 0.14 * (1 - 0.7 * age), 1.25 - 0.7 * age)


def splash(field: Field, age: float, size: float) -> None:
    chance = np.random.default_rng(int(size))
    field.ball(0, 0, size * 0.35 * (1 - age * 2.5))
    for _ in range(int(size * 0.7)):
        angle, reach = chance.uniform(-2.2, 0.7), chance.uniform(0.3, 1.1) * size * (age + 0.15) ** 0.7
        x, y = np.cos(angle) * reach, np.sin(angle) * reach + size * 0.6 * age * age
        field.ball(x, y, chance.uniform(1.5, 3.2) * (1 - 0.6 * age))


def shield(field: Field, age: float) -> None:
    """A crescent that turns the blow aside."""
    height = 15 + 14 * age**0.6
    outer = 1 - np.hypot((field.x - 8) / 15, field.y / height)
    field.add(np.minimum(outer * 9, (0.55 * (1 - age) - outer) * 3.5) * (1.1 - 0.6 * age) - (field.x - 2).clip(0) / 9)
    field.ball(-4, 0, 8 * (1 - age * 3), 1.5)
    for angle in (1.9, 2.5, 3.1, 3.7, 4.4):
        field.ray(angle, 5 + 24 * age, 19 + 15 * age, 2.2 * (1 - age), 1.1 - 0.6 * age)


def floor_impact(field: Field, age: float, size: float) -> None:
    chance = np.random.default_rng(int(size))
    spread = size * (0.35 + 0.65 * age**0.6)
    if age < 0.7:
        field.ring(spread * 1.1, 7 * (1 - age), 1, (1, 0.16))
    for place in (0.45, -0.45, 0.65, -0.65, 0.83, -0.83, 1, -1):
        radius = size * 0.17 * chance.uniform(0.7, 1.2) * abs(place) * np.sin(np.pi * (0.2 + 0.78 * age))
        field.puff(place * spread, -radius * 0.6 - age * size * chance.uniform(0.03, 0.25), radius)


def wall_impact(field: Field, age: float, size: float) -> None:
    field.ring(size * (0.3 + 0.7 * age**0.6), 8 * (1 - age), 1.2 - 0.7 * age, (0.3, 1))
    field.ring(size * 0.55 * age, 5 * (1 - age), 1 - age, (0.3, 1))
    for angle in (-1.3, -0.8, 0.8, 1.3, 1.85, 2.35, -1.85, -2.35):
        field.ray(angle, size * age * 0.8, size * (0.5 + 0.4 * age), 3 * (1 - age), 1 - 0.5 * age)


def super_flash(field: Field, age: float) -> None:
    """Light rushes inwards, and then bursts as a star."""
    chance = np.random.default_rng(5)
    burst = (age - 0.5) * 2
    if burst < 0:
        field.ring(-burst * 80 + 6, 4, 0.8)
        for n in range(18):
            reach = chance.uniform(70, 125) * -burst
            field.ray(n * np.pi / 9 + chance.uniform(-0.1, 0.1), reach * 0.5, reach + 14, 3)
        field.ball(0, 0, 9 + 22 * age, 1.2)
    else:
        field.ball(0, 0, 30 * (1 - burst), 1.3)
        field.ring(20 + 85 * burst**0.7, 9 * (1 - burst), 1 - 0.7 * burst)
        for n in range(8):
            field.ray(n * np.pi / 4 + 0.2, -8, (55 if n % 2 else 125) * (1 - 0.5 * burst), 8 * (1 - burst), 1.3 - burst)


def dust(field: Field, age: float) -> None:
    for x, y, radius in ((-4, 3, 3.2), (3, 1, 2.8), (0, 5, 4.2)):
        field.puff(x * (0.6 + age), -2 - y * age * 1.8, radius * np.sin(np.pi * (0.2 + 0.76 * age)))


def power_up(field: Field, age: float) -> None:
    field.ring(14 + 26 * age, 6 * (1 - age), 1, (1, 0.22))
    for n, x in enumerate(range(-24, 25, 8)):
        y = -12 - 60 * ((age + n * 0.37) % 1)
        field.line((x, y), (x, y - 14), 1.8)


@dataclass(frozen=True)
class Effect:
    number: int
    title: str
    ticks: int
    colours: str
    draw: Callable[[Field, float], None]


EFFECTS = [
    Effect(0, "Light hit", 12, "fire", partial(spark, size=22, rays=8)),
    Effect(1, "Medium hit", 10, "fire", partial(spark, size=28, rays=9)),
    Effect(2, "Hard hit", 13, "fire", partial(spark, size=36, rays=10)),
    Effect(3, "Very hard hit", 10, "fire", partial(spark, size=48, rays=14)),
    Effect(10, "Light cut", 12, "blood", partial(splash, size=16)),
    Effect(11, "Medium cut", 12, "blood", partial(splash, size=24)),
    Effect(12, "Deep cut", 22, "blood", partial(splash, size=36)),
    Effect(40, "Guarded hit", 13, "ice", shield),
    Effect(60, "Soft fall to the floor", 10, "dust", partial(floor_impact, size=34)),
    Effect(61, "Medium fall to the floor", 14, "dust", partial(floor_impact, size=48)),
    Effect(62, "Hard fall to the floor", 23, "dust", partial(floor_impact, size=72)),
    Effect(70, "Soft hit on a wall", 8, "dust", partial(wall_impact, size=28)),
    Effect(71, "Medium hit on a wall", 10, "dust", partial(wall_impact, size=42)),
    Effect(72, "Hard hit on a wall", 19, "dust", partial(wall_impact, size=64)),
    Effect(100, "Level 1 super", 30, "blue light", super_flash),
    Effect(101, "Level 2 super", 31, "green light", super_flash),
    Effect(102, "Level 3 super", 31, "gold light", super_flash),
    Effect(120, "Dust from the feet", 27, "dust", dust),
    Effect(130, "Powering up", 8, "gold light", power_up),
]


def build(root: Path) -> None:
    file = SpriteFile({(0, n): [(0, 0, 0), *ramp(colours)] for n, colours in enumerate(RAMPS.values())})
    actions = []
    for effect in EFFECTS:
        elements = []
        for index, tick in enumerate(range(0, effect.ticks, 2)):
            field = Field(130, 130)
            effect.draw(field, tick / effect.ticks)
            palette = (0, list(RAMPS).index(effect.colours))
            file.sprites[effect.number, index] = Sprite(field.bands(SHADES), field.axis, palette).cropped()
            blend = "A" if effect.colours.endswith("light") else ""
            elements.append(Element((effect.number, index), min(2, effect.ticks - tick), blend=blend))
        actions.append(Action(effect.number, effect.title, elements))
    file.write(root / "data/fightfx.sff")
    (root / "data/fightfx.air").write_text(air_text("Effects that every character can use.", actions))
