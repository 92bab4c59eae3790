"""A pose, in terms that suit any build of body, and the skeleton that it gives."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

import numpy as np

from art.arrays import Reals
from art.rig.surface import roll, unit, yaw

Pair = tuple[float, float]
Face = Literal["calm", "shout", "hurt", "smile", "shut"]
FACES: tuple[Face, ...] = get_args(Face)
LimbName = Literal["lead_hand", "rear_hand", "lead_foot", "rear_foot"]


@dataclass(frozen=True)
class Pose:
    """The figure faces right. Its lead side is its left, away from the viewer. Angles are in degrees.

    The hip and feet are placed from the axis, in hundredths of a leg's length, with y up.
    Hands are placed from their shoulders, in hundredths of an arm's length.
    """

    hip: Pair = (0, 97)
    lean: float = 0
    twist: float = 40
    """How far the chest is turned towards the viewer."""
    nod: float = 0
    gaze: float = 38
    """How far the face is turned towards the viewer."""
    lead_hand: Pair = (10, -92)
    rear_hand: Pair = (-5, -92)
    lead_foot: Pair = (18, 0)
    rear_foot: Pair = (-18, 0)
    roll: float = 0
    """Tips the whole figure backwards about its hip."""
    turn: float = 0
    """Spins the whole figure on the spot."""
    shift: Pair = (0, 0)
    """Moves the whole figure, last of all."""
    wind: Pair = (0, 0)
    """Pulls on hair and cloth, where gravity is 1."""
    ripple: float = 0
    """The phase of their flutter, in turns."""
    hands: str = "ff"
    """Lead, then rear: f for a fist, o for an open hand."""
    face: Face = "calm"

    def but(self, **changes: Any) -> "Pose":
        return replace(self, **changes)

    def towards(self, other: "Pose", share: float) -> "Pose":
        changes: dict[str, Any] = {}
        for field in fields(self):
            a, b = getattr(self, field.name), getattr(other, field.name)
            if isinstance(a, str):
                changes[field.name] = a if share < 0.5 else b
            elif isinstance(a, tuple):
                changes[field.name] = (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)
            else:
                changes[field.name] = a + (b - a) * share
        return Pose(**changes)


@dataclass(frozen=True)
class Build:
    """Proportions, in pixels. Heights on the torso are from the hip."""

    leg: float
    arm: float
    ankle: float
    hip_width: float
    waist_height: float
    shoulder_height: float
    shoulder_width: float
    neck: Pair
    """Where the head pivots."""
    head_height: float
    girth: float
    """Half the torso's thickness, for its collision box."""
    fist: float


@dataclass(frozen=True)
class Bone:
    origin: Reals
    rotation: Reals

    def at(self, x: float, y: float, z: float) -> Reals:
        return np.asarray(self.origin + self.rotation @ (x, y, z))


Limb = tuple[Bone, Bone, Bone]


@dataclass(frozen=True)
class Skeleton:
    pelvis: Bone
    chest: Bone
    head: Bone
    limbs: dict[LimbName, Limb]


def _along(origin: Reals, end: Reals, front: Reals) -> Bone:
    """A bone whose y runs to `end`, and whose x is as near to `front` as it can be."""
    y = unit(end - origin)
    x = unit(front - y * (front @ y))
    return Bone(origin, np.column_stack([x, y, np.cross(x, y)]))


def _reach(root: Reals, target: Reals, length: float, bend: float, splay: float) -> tuple[Bone, Bone, Reals]:
    """Two equal bones from root to target. `bend` is 1 for a knee and -1 for an elbow."""
    direction = unit(target - root)
    distance = min(float(np.linalg.norm(target - root)), length * 0.995)
    pole: Reals = roll(90 * bend) @ (direction * (1, 1, 0)) + (0, 0, splay)
    pole = unit(pole - direction * (pole @ direction))
    end = root + direction * distance
    joint = (root + end) / 2 + pole * np.sqrt(length**2 - distance**2) / 2
    side = np.cross(direction, pole) * bend
    return _along(root, joint, np.cross(side, joint - root)), _along(joint, end, np.cross(side, end - joint)), end


def _arm(pose: Pose, build: Build, chest: Bone, side: int) -> Limb:
    x, y = pose.rear_hand if side > 0 else pose.lead_hand
    shoulder = chest.at(0, build.shoulder_height, side * build.shoulder_width)
    # The near arm passes in front of the chest, and the far one comes in towards the line of the fight.
    depth = 3 if side > 0 else -shoulder[2] * 0.3
    target = shoulder + (x * build.arm / 100, y * build.arm / 100, depth)
    upper, lower, wrist = _reach(shoulder, target, build.arm, -1, side * 0.3)
    return upper, lower, Bone(wrist, lower.rotation)


def _leg(pose: Pose, build: Build, pelvis: Bone, side: int) -> Limb:
    x, y = pose.rear_foot if side > 0 else pose.lead_foot
    socket = pelvis.at(0, 0, side * build.hip_width)
    target = np.array([x * build.leg / 100, y * build.leg / 100 + build.ankle, socket[2]])
    # A foot planted behind the body turns out, and its knee with it.
    behind = float(np.clip((pose.hip[0] - x) / 35, 0, 1))
    thigh, shin, ankle = _reach(socket, target, build.leg, 1, 0.15 + (0.9 * behind if side > 0 and y < 5 else 0))
    down = shin.rotation[:, 1]
    pointed = np.degrees(np.arctan2(down[0], -down[1])) - 40
    lifted = float(np.clip((ankle[1] - build.ankle) / 7, 0, 1))
    return thigh, shin, Bone(ankle, roll(pointed * lifted) @ yaw((12 + 40 * behind) * (1 - lifted)))


def skeleton(pose: Pose, build: Build) -> Skeleton:
    hip = np.array([pose.hip[0] * build.leg / 100, pose.hip[1] * build.leg / 100 + build.ankle, 0])
    pelvis = Bone(hip, roll(-pose.lean * 0.45) @ yaw(20 + pose.twist * 0.45))
    turned = roll(-pose.lean * 1.15) @ yaw(pose.twist)
    chest = Bone(pelvis.at(0, build.waist_height, 0) - turned @ (0, build.waist_height, 0), turned)
    facing = roll(-pose.nod) @ yaw(pose.gaze)
    head = Bone(chest.at(*build.neck, 0) + facing @ (1, build.head_height, 0), facing)
    limbs: dict[LimbName, Limb] = {
        "lead_hand": _arm(pose, build, chest, -1),
        "rear_hand": _arm(pose, build, chest, 1),
        "lead_foot": _leg(pose, build, pelvis, -1),
        "rear_foot": _leg(pose, build, pelvis, 1),
    }
    whole = roll(pose.roll) @ yaw(pose.turn)
    shift = np.array([*pose.shift, 0]) * build.leg / 100

    def placed(bone: Bone) -> Bone:
        return Bone(hip + shift + whole @ (bone.origin - hip), whole @ bone.rotation)

    # On a whole pixel, the face is drawn the same way from frame to frame.
    head = Bone(placed(head).origin.round(), placed(head).rotation)
    limbs = {name: (placed(a), placed(b), placed(c)) for name, (a, b, c) in limbs.items()}
    return Skeleton(placed(pelvis), placed(chest), head, limbs)
