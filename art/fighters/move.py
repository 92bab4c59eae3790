"""Animations as lists of poses, and ways to write the usual kinds briefly."""

from collections.abc import Callable
from dataclasses import dataclass

from art.formats.air import Box
from art.rig.pose import LimbName, Pose


@dataclass(frozen=True)
class Frame:
    pose: Pose
    ticks: int
    strike: tuple[LimbName, ...] = ()
    """Limbs that get an attack box."""
    area: Box | None = None
    """An attack box that follows no limb."""
    exposed: tuple[LimbName, ...] = ()
    """Limbs that are stretched out, and so can be hit."""
    trail: LimbName | None = None
    """A limb that leaves an arc from where it was in the frame before."""
    glow: tuple[LimbName, ...] = ()


@dataclass(frozen=True)
class Move:
    number: int
    title: str
    frames: list[Frame]
    loop_start: int = 0
    lag: bool = True
    """Whether hair and cloth trail behind the motion from one frame to the next."""


def sequence(number: int, title: str, *steps: tuple[Pose, int], lag: bool = True) -> Move:
    return Move(number, title, [Frame(pose, ticks) for pose, ticks in steps], lag=lag)


def cycle(number: int, title: str, count: int, ticks: int, pose_at: Callable[[float], Pose]) -> Move:
    """A loop, from a function of the share of it that has passed."""
    return Move(
        number, title, [Frame(pose_at(n / count).but(ripple=n / count), ticks) for n in range(count)], lag=False
    )


def flutter(pose: Pose, ticks: int, count: int = 3, glow: tuple[LimbName, ...] = ()) -> list[Frame]:
    """A held pose in which only hair and cloth move."""
    return [Frame(pose.but(ripple=n / count), ticks, glow=glow) for n in range(count)]


def blow(
    number: int,
    title: str,
    limb: LimbName,
    timing: tuple[int, int, int],
    poses: tuple[Pose, Pose, Pose],
    follow: Pose | None = None,
) -> Move:
    """An attack of six elements, of which the third hits.

    `timing` is its start-up, active and recovery ticks, and `poses` its rest, wind-up and strike.
    A heavy blow swings on into `follow`, and leaves a trail.
    """
    (start, active, recovery), (rest, wind_up, strike) = timing, poses
    after = follow or strike.towards(wind_up, 0.5)
    third = recovery // 3
    frames = [
        Frame(rest.towards(wind_up, 0.6), start // 2),
        Frame(wind_up, start - start // 2),
        Frame(strike, active, strike=(limb,), exposed=(limb,), trail=limb if follow else None),
        Frame(strike.towards(after, 0.2), third, exposed=(limb,)),
        Frame(after, recovery - 2 * third, exposed=(limb,)),
        Frame(after.towards(rest, 0.65), third),
    ]
    return Move(number, title, frames)
