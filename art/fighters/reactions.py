"""Being hit: the poses that M.U.G.E.N requires of every character, and the animations made from them."""

from art.fighters.basics import Style, plus
from art.fighters.move import Move, sequence
from art.formats.sff import Key
from art.rig.pose import Build, Pose


def required_poses(style: Style, build: Build) -> dict[Key, Pose]:
    """By sprite number. Other characters' throws show these, so the numbers are fixed."""
    stand, crouch = style.stand.but(face="hurt", hands="oo"), style.crouch.but(face="hurt", hands="oo")
    high = stand.but(
        hip=(-10, 86), lean=-28, twist=62, nod=-42, lead_hand=(75, -25), rear_hand=(-20, -70), wind=(0.9, 0.8)
    )
    low = stand.but(hip=(-22, 80), lean=46, twist=25, nod=35, lead_hand=(20, -75), rear_hand=(-5, -55), wind=(0.6, 1))
    ducked = crouch.but(
        hip=plus(crouch.hip, -8, 0), lean=-16, nod=-35, lead_hand=(70, -25), rear_hand=(-25, -60), wind=(0.8, 0.6)
    )
    poses = {}
    for n, share in ((0, 0.45), (10, 0.75), (20, 1)):
        poses[5000, n], poses[5010, n] = stand.towards(high, share), stand.towards(low, share)
        poses[5020, n] = crouch.towards(ducked, share)

    flung = high.but(hip=(0, 82), lean=-14, nod=-25, lead_foot=(30, 8), rear_foot=(-8, -2), lead_hand=(85, -5))
    flung = flung.but(rear_hand=(45, -65), wind=(1.4, 0.8))
    folded = flung.but(lean=40, nod=35, lead_foot=(62, 25), rear_foot=(48, 8), roll=55)
    dropping = flung.but(wind=(0.5, 2.2), lead_hand=(80, 30), rear_hand=(75, -25))
    poses |= {(5030, 0): flung.but(roll=14), (5030, 10): flung.but(roll=42), (5030, 20): folded}
    poses |= {(5030, 30): flung.but(roll=78), (5030, 40): dropping.but(roll=100), (5030, 50): dropping.but(roll=125)}

    on_floor = (0, (build.girth * 0.8 - build.ankle) * 100 / build.leg - 90)
    lying = Pose(hip=(0, 90), twist=18, gaze=45, lead_foot=(-4, 6), rear_foot=(-4, -8), roll=90, shift=on_floor)
    lying = lying.but(lead_hand=(15, -85), rear_hand=(-8, -95), hands="oo", face="shut", wind=(-3, 0))
    jarred = lying.but(
        lean=10, nod=15, lead_foot=(55, 18), rear_foot=(36, 6), lead_hand=(75, -35), rear_hand=(45, -70), face="hurt"
    )
    poses |= {(5040, 0): jarred, (5040, 10): lying, (5040, 20): lying.towards(jarred, 0.55).but(lean=20)}

    upright = flung.but(
        hip=(0, 92), lean=-8, nod=-55, lead_foot=(10, 0), rear_foot=(-14, 2), lead_hand=(25, -88), rear_hand=(-30, -85)
    )
    poses |= {(5060, 0): upright.but(wind=(0, -1)), (5060, 10): upright.but(roll=175, wind=(-0.5, 2.5))}

    tripped = flung.but(lean=6, nod=-25, lead_foot=(-12, 14), rear_foot=(-36, 22), rear_hand=(60, 20), wind=(-0.6, 1.6))
    return poses | {
        (5070, 0): tripped.but(roll=-22),
        (5070, 10): tripped.but(roll=-52),
        (5070, 20): tripped.but(roll=-85),
    }


def reactions(style: Style, poses: dict[Key, Pose]) -> list[Move]:
    def shown(number: int, title: str, *steps: tuple[Pose, int]) -> Move:
        return sequence(number, title, *steps, lag=False)

    moves = []
    for group, place, rest in (
        (5000, "high", style.stand),
        (5010, "low", style.stand),
        (5020, "crouching", style.crouch),
    ):
        depths = [poses[group, n] for n in (0, 10, 20)]
        for n, strength in enumerate(("lightly", "firmly", "hard")):
            easing = [(pose, 3) for pose in reversed(depths[: n + 1])]
            moves += [
                shown(group + n, f"Hit {strength}, {place}", (depths[max(n - 1, 0)], 2), (depths[n], 4 + n)),
                shown(group + 5 + n, f"Straightening up, {place}", *easing, (depths[0].towards(rest, 0.45), -1)),
            ]

    flying = {n: poses[5030, n] for n in range(0, 60, 10)}
    jarred, lying, twitching = poses[5040, 0], poses[5040, 10], poses[5040, 20]
    sitting = lying.but(
        lean=55, nod=60, lead_foot=(0, 30), rear_foot=(0, 18), rear_hand=(-75, -55), face="hurt", wind=(0, 0)
    )
    kneeling = style.crouch.but(hip=(-14, 30), lean=40, nod=20, lead_hand=(30, -70), rear_hand=(15, -95))
    ball = style.air.but(lean=35, nod=30, lead_foot=(25, 62), rear_foot=(12, 55), wind=(0.5, 1.2))
    flip = [(ball.but(roll=angle), 3) for angle in (110, 180, 250, 320)]
    return [
        *moves,
        shown(5030, "Knocked back", (flying[0], 5), (flying[10], 5)),
        shown(5035, "Tipping over", (flying[10], 4)),
        shown(5040, "Righting in the air", (flying[10], 3), (flying[0], 4), (style.air, -1)),
        shown(5050, "Falling, on the way up", (flying[10], 5), (flying[30], -1)),
        shown(5060, "Falling, on the way down", (flying[30], 4), (flying[40], -1)),
        shown(5070, "Tripped", (poses[5070, 0], 4), (poses[5070, 10], 5), (poses[5070, 20], -1)),
        shown(5080, "Hit while lying", (twitching, 6), (lying, 30)),
        shown(5090, "Hit off the floor", (jarred, 7)),
        shown(5100, "Hitting the floor", (jarred, 4)),
        shown(5110, "Lying", (lying, 30)),
        shown(
            5120,
            "Getting up",
            (sitting, 6),
            (kneeling, 6),
            (style.crouch, 4),
            (style.crouch.towards(style.stand, 0.6), 4),
        ),
        shown(5140, "Knocked out", (lying, -1)),
        shown(5160, "Bouncing", (flying[30].but(shift=(0, -22)), -1)),
        shown(5170, "Settling", (twitching, 4)),
        shown(5200, "Springing off the floor", *flip, (style.air, -1)),
        shown(5210, "Flipping upright", (flying[20], 4), *flip, (style.air, -1)),
    ]
