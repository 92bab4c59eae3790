"""Collision boxes, measured from a posed skeleton."""

import numpy as np

from art.arrays import Reals
from art.formats.air import Box
from art.rig.pose import Build, LimbName, Skeleton


def _around(points: list[Reals], margin: float) -> Box:
    left, bottom, _ = np.min(points, axis=0) - margin
    right, top, _ = np.max(points, axis=0) + margin
    return round(left), round(-top), round(right), min(round(-bottom), 0)


def tip(bones: Skeleton, build: Build, limb: LimbName) -> Reals:
    """The middle of a fist, or the ball of a foot."""
    end = bones.limbs[limb][2]
    return end.at(0, build.fist, 0) if limb.endswith("hand") else end.at(6, -2, 0)


def attack_box(bones: Skeleton, build: Build, limb: LimbName) -> Box:
    """From above the elbow or knee, so that a blow does not pass through someone standing close."""
    upper, lower, _ = bones.limbs[limb]
    return _around([(upper.origin + lower.origin) / 2, lower.origin, tip(bones, build, limb)], build.fist + 3)


def body_boxes(bones: Skeleton, build: Build, exposed: tuple[LimbName, ...]) -> tuple[Box, ...]:
    """Head, trunk and legs, and each exposed limb up to the wrist or ankle."""
    legs = [bone.origin for name in ("lead_foot", "rear_foot") if name not in exposed for bone in bones.limbs[name]]
    return (
        _around([bones.head.origin], 8),
        _around(
            [bones.pelvis.at(0, build.girth / 2, 0), bones.chest.at(0, build.shoulder_height - 6, 0)], build.girth + 3
        ),
        _around([bones.pelvis.origin, *legs], build.ankle),
        *(_around([bone.origin for bone in bones.limbs[name]], build.fist) for name in exposed),
    )
