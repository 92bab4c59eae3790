"""Renders a fighter's moves, and writes the sprites, animations and sounds into chars/NAME."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from art.arrays import Reals
from art.fighters import basics, flourish
from art.fighters.boxes import attack_box, body_boxes
from art.fighters.move import Frame, Move
from art.fighters.reactions import reactions, required_poses
from art.formats.air import Action, Element, air_text
from art.formats.sff import Key, Sprite, SpriteFile
from art.formats.snd import write_sounds
from art.glow import Field
from art.rig.body import Body
from art.rig.pose import Pose, skeleton
from art.rig.render import palette, render, sculptor
from art.rig.surface import Material, Sculptor

OWN_PALETTE = (1, 1)
CANVAS = (110, 170)
"""How far a frame may reach from its axis."""


@dataclass(frozen=True)
class Effect:
    """An animation of light alone. `draw` gets the share of it that has passed; `element` lends its ticks and boxes."""

    number: int
    title: str
    count: int
    element: Element
    draw: Callable[[Field, float], None]


@dataclass(frozen=True)
class Fighter:
    name: str
    body: Callable[[Sculptor], Body]
    palettes: list[dict[Material, str]]
    style: basics.Style
    portrait: Pose
    moves: list[Move]
    victims: list[Action]
    """What a thrown opponent plays, in their own required sprites."""
    effects: list[Effect]
    sounds: Callable[[], dict[Key, Reals]]

    def build(self, root: Path) -> None:
        studio = Studio(self.body(sculptor(1)))
        studio.file.palettes = {(1, n + 1): palette(colours) for n, colours in enumerate(self.palettes)}
        studio.file.sprites[9000, 0] = self._portrait((25, 25), (12, 12), 1.35)
        studio.file.sprites[9000, 1] = self._portrait((120, 140), (62, 54), 3.7)
        required = required_poses(self.style, studio.body.build)
        for key, pose in required.items():
            studio.add_required(key, pose)
        moves = basics.movement(self.style) + basics.guarding(self.style) + basics.defeat()
        moves += reactions(self.style, required) + self.moves
        actions = [*map(studio.action, moves), *map(studio.effect, self.effects), *self.victims]
        stem = root / "chars" / self.name.lower() / self.name.lower()
        studio.file.write(stem.with_suffix(".sff"))
        heading = f"{self.name}'s animations. Clsn1 boxes hit, and Clsn2 boxes can be hit."
        stem.with_suffix(".air").write_text(air_text(heading, actions))
        write_sounds(stem.with_suffix(".snd"), self.sounds())

    def _portrait(self, size: tuple[int, int], head_at: tuple[int, int], zoom: float) -> Sprite:
        body = self.body(sculptor(zoom))
        bones = skeleton(self.portrait, body.build)
        x, y, _ = bones.head.origin * zoom
        # Outlines wrap round the edges, so those are drawn and then cut off.
        axis = (head_at[0] + 1 - x, head_at[1] + 1 + y)
        pixels = render(body.parts(self.portrait, bones), (size[0] + 2, size[1] + 2), axis, zoom)
        return Sprite(pixels[1:-1, 1:-1], (0, 0), OWN_PALETTE)


class Studio:
    """Collects one fighter's sprites, drawing each distinct picture once."""

    def __init__(self, body: Body) -> None:
        self.body = body
        self.file = SpriteFile()
        self.drawn: dict[object, Key] = {}

    def add_required(self, key: Key, pose: Pose) -> None:
        """Also as the next two groups, with the axis at the waist and at the head."""
        sprite = self.file.sprites[self._sprite(key, Frame(pose, 0), pose)]
        bones = skeleton(pose, self.body.build)
        if key[0] != 5020:
            for step, (x, y, _) in enumerate(
                (bones.pelvis.at(0, self.body.build.waist_height, 0), bones.head.origin), 1
            ):
                axis = (sprite.axis[0] + round(x), sprite.axis[1] - round(y))
                self.file.sprites[key[0] + step, key[1]] = replace(sprite, axis=axis)

    def action(self, move: Move) -> Action:
        build, elements, before = self.body.build, [], move.frames[0].pose
        for number, frame in enumerate(move.frames):
            bones = skeleton(frame.pose, build)
            shown = frame
            if move.lag and number:
                x, y, _ = (skeleton(before, build).head.origin - bones.head.origin) / 9
                wind = basics.plus(frame.pose.wind, min(x, 0.6), y * 0.7 + abs(x) * 0.3)
                shown = replace(frame, pose=frame.pose.but(wind=wind, ripple=frame.pose.ripple or number * 0.17))
            attack = [attack_box(bones, build, limb) for limb in frame.strike] + ([frame.area] if frame.area else [])
            # The groups from 5000 belong to the required sprites.
            key = self._sprite((move.number + 10000 * (move.number >= 5000), number), shown, before)
            hurt = body_boxes(bones, build, frame.exposed)
            elements.append(Element(key, frame.ticks, attack_boxes=tuple(attack), body_boxes=hurt))
            before = frame.pose
        return Action(move.number, move.title, elements, move.loop_start)

    def effect(self, effect: Effect) -> Action:
        keys = [(effect.number, number) for number in range(effect.count)]
        for key in keys:
            field = Field(*CANVAS)
            effect.draw(field, key[1] / effect.count)
            self.file.sprites[key] = Sprite(flourish.glowing(field), CANVAS, OWN_PALETTE).cropped()
        return Action(effect.number, effect.title, [replace(effect.element, sprite=key) for key in keys])

    def _sprite(self, key: Key, frame: Frame, before: Pose) -> Key:
        identity = (frame.pose, frame.glow, frame.trail and (frame.trail, before))
        if identity in self.drawn:
            return self.drawn[identity]
        build = self.body.build
        bones = skeleton(frame.pose, build)
        pixels = render(self.body.parts(frame.pose, bones), (CANVAS[0] * 2, CANVAS[1] * 2), CANVAS)
        behind = Field(*CANVAS)
        if frame.trail:
            flourish.trail(behind, skeleton(before, build), bones, build, frame.trail)
        for number, limb in enumerate(frame.glow):
            flourish.aura(behind, bones, build, limb, key[0] + key[1] * 7 + number * 50)
        self.file.sprites[key] = Sprite(
            np.where(pixels, pixels, flourish.glowing(behind)), CANVAS, OWN_PALETTE
        ).cropped()
        self.drawn[identity] = key
        return key
