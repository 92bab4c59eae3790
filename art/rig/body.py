"""A body: shapes that hang on the skeleton."""

from dataclasses import dataclass, replace

import numpy as np

from art.arrays import Reals
from art.rig.pose import Bone, Build, Face, Pose, Skeleton
from art.rig.surface import Material, Point, Sculptor, Surface, join, unit


@dataclass(frozen=True)
class Streamer:
    """Hair or cloth that leaves a bone in one direction and then gives way to gravity and the wind."""

    bone: str
    root: Point
    direction: Point
    length: float
    radii: tuple[float, ...]
    material: Material
    flat: float = 1
    stiffness: float = 0.5
    phase: float = 0

    def path(self, bone: Bone, pose: Pose) -> Reals:
        links = 8
        points, heading = [bone.at(*self.root)], unit(bone.rotation @ self.direction)
        pull = unit(np.array([pose.wind[0] - 0.2 - 0.55 * max(pose.wind[1], 0), pose.wind[1] - 1, 0]))
        for link in range(links):
            points.append(points[-1] + heading * self.length / links)
            points[-1][1] = max(points[-1][1], 1.5)
            flutter = np.sin(2 * np.pi * (pose.ripple + self.phase) - link * 0.9) * (0.08 + 0.05 * link)
            heading = unit(
                heading * self.stiffness + (pull + flutter * np.cross(pull, (0, 0, 1))) * (1 - self.stiffness)
            )
        return np.array(points)


@dataclass(frozen=True)
class Body:
    """Limbs lie along y from their joint, with x to the front. Hands and feet start at the wrist and ankle."""

    build: Build
    sculptor: Sculptor
    torso: Surface
    heads: dict[Face, Surface]
    upper_arm: Surface
    forearm: Surface
    hands: dict[str, Surface]
    thigh: Surface
    shin: Surface
    foot: Surface
    streamers: list[Streamer]

    def parts(self, pose: Pose, bones: Skeleton) -> list[Surface]:
        """The posed body, in pieces that are outlined where they overlap."""
        parts = [self._torso(bones), _on(self.heads[pose.face], bones.head)]
        for name, limb in bones.limbs.items():
            if name.endswith("hand"):
                shapes = (self.upper_arm, self.forearm, self.hands[pose.hands[name == "rear_hand"]])
            else:
                shapes = (self.thigh, self.shin, self.foot)
            parts += [_on(shape, bone) for shape, bone in zip(shapes, limb, strict=True)]
        for streamer in self.streamers:
            path = streamer.path(getattr(bones, streamer.bone), pose)
            parts.append(self.sculptor.strand(streamer.material, path, streamer.radii, streamer.flat))
        return parts

    def _torso(self, bones: Skeleton) -> Surface:
        """The torso follows the pelvis below the waist and the chest above it."""
        low, high = _on(self.torso, bones.pelvis), _on(self.torso, bones.chest)
        share = ((self.torso.points[:, 1:2] - self.build.waist_height) / 16 + 0.5).clip(0, 1)
        points, normals = (
            low.points + (high.points - low.points) * share,
            low.normals + (high.normals - low.normals) * share,
        )
        return replace(self.torso, points=points, normals=normals)


def _on(surface: Surface, bone: Bone) -> Surface:
    return surface.moved(bone.rotation, bone.origin)


def hands(make: Sculptor, size: float, back: Material) -> dict[str, Surface]:
    """A fist and an open hand, with bare fingers. `size` is the fist's radius."""

    def scaled(x: float, y: float, z: float) -> Point:
        return x * size, y * size, z * size

    fist = [make.ball(back, scaled(0, 0.65, 0), scaled(0.95, 0.9, 0.9), square=0.6)]
    fist.append(make.ball(Material.SKIN, scaled(0.8, 0.8, 0), scaled(0.35, 0.55, 0.75)))
    palm = [make.ball(back, scaled(0.1, 0.6, 0), scaled(0.85, 0.85, 0.6))]
    thumb = [scaled(0.5, 0.3, 0), scaled(1.2, 0.6, 0), scaled(1.55, 1, 0)]
    palm.append(make.strand(Material.SKIN, thumb, scaled(0.4, 0.33, 0.2)))
    for place in (-0.6, 0, 0.6):
        fist.append(make.ball(Material.SKIN, scaled(place * 0.95, 1.35, 0), scaled(0.36, 0.45, 0.88)))
        finger = [scaled(place * 0.8, 0.9, 0), scaled(place * 1.15 + 0.1, 1.7, 0), scaled(place * 1.3 + 0.35, 2.3, 0)]
        palm.append(make.strand(Material.SKIN, finger, scaled(0.38, 0.32, 0.2)))
    return {"f": join(fist), "o": join(palm)}
