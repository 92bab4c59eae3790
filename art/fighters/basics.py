"""The animations of the common states for moving and guarding, worked out from a fighter's own stances."""

from dataclasses import dataclass
from math import cos, sin, tau

from art.fighters.move import Frame, Move, cycle, flutter, sequence
from art.rig.pose import Pair, Pose


@dataclass(frozen=True)
class Style:
    stand: Pose
    crouch: Pose
    air: Pose
    run: Pose
    pace: int
    """Ticks in a frame of walking."""
    acrobatic: bool


def plus(pair: Pair, x: float, y: float) -> Pair:
    return pair[0] + x, pair[1] + y


def breathing(pose: Pose, share: float, depth: float) -> Pose:
    dip, late = cos(share * tau) - 1, sin(share * tau)
    return pose.but(
        hip=plus(pose.hip, 0, dip * depth),
        lean=pose.lean - dip,
        lead_hand=plus(pose.lead_hand, late * 3, late * 4),
        rear_hand=plus(pose.rear_hand, late * 2, late * 3),
    )


def stride(share: float, centre: float, reach: float, lift: float) -> Pair:
    """A foot that slides back along the floor for half a cycle, and swings forward for the other."""
    return centre + reach * cos(share * tau), max(0, -sin(share * tau)) * lift


def walking(pose: Pose, share: float, lean: float) -> Pose:
    return pose.but(
        hip=plus(pose.hip, 0, 2 - 2 * cos(share * tau)),
        lean=pose.lean + lean,
        twist=pose.twist + 5 * cos(share * tau),
        lead_foot=stride(share, 22, 24, 11),
        rear_foot=stride(share + 0.5, -24, 24, 11),
        lead_hand=plus(pose.lead_hand, 4 * sin(share * tau), 0),
        wind=(-lean / 8, 0.1),
    )


def running(pose: Pose, share: float) -> Pose:
    swing = cos(share * tau)
    return pose.but(
        hip=plus(pose.hip, 0, 4 * cos(2 * share * tau)),
        twist=pose.twist - 14 * swing,
        lead_foot=stride(share + 0.05, -6, 60, 42),
        rear_foot=stride(share + 0.55, -6, 60, 42),
        lead_hand=plus(pose.lead_hand, -20 * swing, 0),
        rear_hand=plus(pose.rear_hand, 20 * swing, 0),
    )


def movement(style: Style) -> list[Move]:
    stand, crouch, air = style.stand, style.crouch, style.air
    low, lower = stand.towards(crouch, 0.35), stand.towards(crouch, 0.75)
    rising = air.but(hip=(0, 97), lean=-3, nod=-12, lead_foot=(22, 32), rear_foot=(-12, -4), wind=(0, -1))
    falling = air.but(hip=(0, 94), nod=10, lead_foot=(24, 6), rear_foot=(-20, 18), wind=(-0.8, 2.4))
    falling = falling.but(lead_hand=(75, 10), rear_hand=(-45, -30))
    tuck = air.but(lean=40, nod=40, lead_foot=(22, 68), rear_foot=(10, 60), lead_hand=(35, -55), rear_hand=(35, -55))

    def jump(number: int, title: str, way: int) -> Move:
        start = rising.but(roll=-10 * way, wind=(-0.8 * way, -0.5))
        if way and style.acrobatic:
            winds = ((-1, -1), (-1.5, 1.5), (0.5, 2.5), (1.5, 1), (0, -1))
            top = [Frame(tuck.but(roll=-60 * way * (n + 1), wind=wind), 4) for n, wind in enumerate(winds)]
        else:
            top = [Frame(start.towards(air, 0.5), 5), Frame(air, 9), Frame(air.towards(falling, 0.5), 6)]
        return Move(number, title, [Frame(start, 9), *top, *flutter(falling, 4, 2)], len(top) + 1, lag=False)

    def turning(number: int, title: str, pose: Pose) -> Move:
        behind = pose.but(twist=95, gaze=120, lean=0, lead_hand=(25, -45), rear_hand=(-25, -45), wind=(1.5, 0.4))
        return sequence(number, title, (behind, 3), (behind.towards(pose, 0.55), 3))

    hop = air.but(lean=14, lead_foot=(48, 12), rear_foot=(-8, 16), wind=(1.2, 0.6))
    return [
        cycle(0, "Standing", 8, 6, lambda share: breathing(stand, share, 2.2)),
        turning(5, "Turning", stand),
        turning(6, "Turning in a crouch", crouch),
        sequence(10, "Going down", (low, 2), (lower, 2)),
        cycle(11, "Crouching", 4, 11, lambda share: breathing(crouch, share, 1)),
        sequence(12, "Rising", (lower, 2), (low, 2)),
        cycle(20, "Walking forward", 8, style.pace, lambda share: walking(stand, share, 4)),
        cycle(21, "Walking back", 8, style.pace, lambda share: walking(stand, -share, -4)),
        sequence(40, "Bending to jump", (lower, 3 if style.acrobatic else 4)),
        jump(41, "Jumping up", 0),
        jump(42, "Jumping forward", 1),
        jump(43, "Jumping back", -1),
        sequence(47, "Landing", (lower, 3), (low, 2)),
        cycle(100, "Running", 8, style.pace - 1, lambda share: running(style.run, share)),
        sequence(105, "Hopping back", (hop, 7), (hop.but(lead_foot=(36, 8), rear_foot=(-34, 2), wind=(1, 1.6)), -1)),
    ]


def guarding(style: Style) -> list[Move]:
    moves = []
    for n, (name, pose) in enumerate(
        (("standing", style.stand), ("crouching", style.crouch), ("in the air", style.air))
    ):
        guard = pose.but(
            hip=plus(pose.hip, -6, -2), twist=12, nod=16, lead_hand=(42, 36), rear_hand=(52, 22), hands="ff"
        )
        jolted = guard.but(hip=plus(guard.hip, -7, -2), lean=guard.lean - 8, face="hurt", wind=(0.8, 0.5))
        half = pose.towards(guard, 0.6)
        moves += [
            sequence(120 + n, f"Raising the guard, {name}", (half, 2), (guard, 1), lag=False),
            sequence(130 + n, f"Guarding, {name}", (guard, -1)),
            sequence(140 + n, f"Lowering the guard, {name}", (half, 3)),
            sequence(150 + n, f"Guarding a hit, {name}", (jolted, 6), (guard, -1 if n == 2 else 30), lag=False),
        ]
    return moves


def defeat() -> list[Move]:
    slump = Pose(hip=(-3, 94), lean=16, twist=35, nod=38, face="shut")
    shrug = Pose(lean=-3, twist=65, nod=-8, lead_hand=(62, -35), rear_hand=(-50, -55), hands="oo")

    def reeling(share: float) -> Pose:
        sway = sin(share * tau)
        return slump.but(hip=(-6 * sway, 88), lean=10 + 14 * sway, nod=12 + 20 * cos(share * tau), face="hurt")

    return [
        sequence(170, "Lost on time", (Pose(), 8), (Pose().towards(slump, 0.5), 8), (slump, -1)),
        sequence(175, "Drew on time", (Pose(), 8), (Pose().towards(shrug, 0.6), 6), (shrug, -1)),
        cycle(5300, "Dizzy", 6, 9, reeling),
    ]
