"""Bram's poses and moves. chars/bram refers to these actions and their element numbers."""

import numpy as np

from art.arrays import Reals
from art.fighters import bram_body
from art.fighters.basics import Style, running
from art.fighters.fighter import Effect, Fighter
from art.fighters.move import Frame, Move, blow, flutter, sequence
from art.formats.air import Action, Element
from art.formats.sff import Key
from art.glow import Field
from art.rig.pose import LimbName, Pose
from art.sound.synth import bell, impact, layer, level, shout, whoosh

BOTH_HANDS: tuple[LimbName, ...] = ("lead_hand", "rear_hand")

STAND = Pose(hip=(-6, 85), lean=11, twist=52, nod=4, lead_hand=(52, -18), rear_hand=(22, -66))
STAND = STAND.but(lead_foot=(38, 0), rear_foot=(-46, 0))
CROUCH = STAND.but(
    hip=(-18, 34), lean=38, twist=40, lead_hand=(48, -28), rear_hand=(30, -52), lead_foot=(32, 0), rear_foot=(-38, 0)
)
AIR = STAND.but(hip=(0, 92), lean=14, lead_foot=(32, 44), rear_foot=(-22, 30), rear_hand=(-15, -55), wind=(-0.6, 0.8))
RUN = Pose(hip=(0, 82), lean=30, twist=28, lead_hand=(35, -45), rear_hand=(10, -55), wind=(-3, 0.9))

OVERHEAD = STAND.but(hip=(-6, 90), lean=-12, twist=35, nod=-18, lead_hand=(-8, 85), rear_hand=(8, 88))
HAMMER = STAND.but(hip=(8, 56), lean=52, twist=5, nod=15, lead_hand=(72, -66), rear_hand=(70, -70), face="shout")
HAMMER = HAMMER.but(lead_foot=(52, 0), rear_foot=(-54, 0))
COCKED = STAND.but(hip=(-18, 82), lean=-4, twist=88, lead_hand=(62, -8), rear_hand=(-55, 5))
HAYMAKER = STAND.but(hip=(16, 76), lean=26, twist=-35, lead_hand=(-30, -50), rear_hand=(100, -6), face="shout")
HAYMAKER = HAYMAKER.but(lead_foot=(52, 0), rear_foot=(-50, 0))
DIP = CROUCH.but(lean=46, twist=70, rear_hand=(-35, -60))
UPPERCUT = STAND.but(hip=(8, 78), lean=0, twist=-30, nod=-25, rear_hand=(52, 72), lead_hand=(-20, -60), face="shout")


def normals() -> list[Move]:
    jab = STAND.but(hip=(2, 83), lean=17, twist=68, lead_hand=(98, -20))
    knee = STAND.but(hip=(-4, 93), lean=2, lead_foot=(26, 40), rear_foot=(-20, 0))
    stamp = knee.but(hip=(6, 88), lean=-10, lead_foot=(92, 30), rear_hand=(-20, -62))
    chamber = STAND.but(hip=(8, 94), lean=14, twist=25, rear_foot=(28, 62), lead_foot=(12, 0))
    boot = chamber.but(hip=(24, 94), lean=-26, twist=5, rear_foot=(124, 102), rear_hand=(-62, -45), face="shout")
    low_jab = CROUCH.but(hip=(-10, 34), twist=68, lead_hand=(98, -12))
    propped = CROUCH.but(hip=(-8, 30), lean=10, twist=50, lead_foot=(40, 8), rear_hand=(-25, -90))
    toe = propped.but(hip=(2, 27), lean=-8, lead_foot=(100, 6), rear_foot=(-26, 0))
    drawn = CROUCH.but(lean=20, twist=88, rear_hand=(-75, -25))
    scoop = CROUCH.but(
        hip=(10, 30), lean=60, twist=-35, rear_hand=(85, -58), lead_hand=(-50, -10), lead_foot=(48, 0), face="shout"
    )
    elbow = AIR.but(lean=26, twist=68, nod=15, lead_hand=(84, -52))
    raised = AIR.but(lean=-14, twist=30, nod=-10, lead_hand=(-15, 80), rear_hand=(0, 85))
    smash = AIR.but(lean=42, twist=5, nod=20, lead_hand=(72, -64), rear_hand=(70, -70), face="shout")
    tucked = AIR.but(lean=22, lead_foot=(25, 62), rear_foot=(5, 55))
    air_kick = AIR.but(lean=-8, twist=60, lead_foot=(84, 42), rear_foot=(-5, 52))
    drop_kick = AIR.but(
        lean=8, nod=35, roll=58, lead_foot=(12, -8), rear_foot=(0, -8), rear_hand=(-45, -40), face="shout"
    )
    return [
        blow(
            200, "Standing light punch", "lead_hand", (5, 3, 9), (STAND, STAND.but(lead_hand=(34, -15), twist=38), jab)
        ),
        blow(
            210,
            "Standing heavy punch",
            "rear_hand",
            (12, 4, 19),
            (STAND, COCKED, HAYMAKER),
            HAYMAKER.but(lean=32, twist=-45, rear_hand=(58, -52)),
        ),
        blow(230, "Standing light kick", "lead_foot", (6, 3, 11), (STAND, knee, stamp)),
        blow(
            240,
            "Standing heavy kick",
            "rear_foot",
            (13, 4, 20),
            (STAND, chamber, boot),
            boot.but(lean=-6, rear_foot=(66, 45), face="calm"),
        ),
        blow(400, "Crouching light punch", "lead_hand", (4, 3, 9), (CROUCH, CROUCH.but(lead_hand=(32, -22)), low_jab)),
        blow(
            410,
            "Crouching heavy punch",
            "rear_hand",
            (9, 5, 21),
            (CROUCH, DIP, UPPERCUT),
            UPPERCUT.but(hip=(0, 60), rear_hand=(22, 62)),
        ),
        blow(430, "Crouching light kick", "lead_foot", (6, 3, 10), (CROUCH, propped, toe)),
        blow(
            440,
            "Crouching heavy kick",
            "rear_hand",
            (11, 4, 24),
            (CROUCH, drawn, scoop),
            scoop.but(lean=48, rear_hand=(62, -20)),
        ),
        blow(600, "Jumping light punch", "lead_hand", (5, 8, 6), (AIR, AIR.but(lead_hand=(32, 15)), elbow)),
        blow(
            610,
            "Jumping heavy punch",
            "rear_hand",
            (9, 5, 12),
            (AIR, raised, smash),
            smash.but(lead_hand=(20, -90), rear_hand=(15, -92)),
        ),
        blow(630, "Jumping light kick", "lead_foot", (5, 8, 6), (AIR, tucked, air_kick)),
        blow(
            640, "Jumping heavy kick", "rear_foot", (9, 7, 12), (AIR, tucked, drop_kick), drop_kick.towards(tucked, 0.5)
        ),
    ]


def grabs() -> list[Move]:
    wide = STAND.but(lean=4, twist=70, lead_hand=(62, 40), rear_hand=(-62, 20), hands="oo")
    reach = STAND.but(hip=(8, 78), lean=26, twist=12, lead_hand=(85, -12), rear_hand=(80, -35), hands="oo")
    missed = reach.but(lean=36, nod=20, lead_hand=(48, -40), rear_hand=(55, -35), hands="ff")
    grip = reach.but(hip=(-4, 66), lead_hand=(58, -15), rear_hand=(58, -30), hands="ff")
    lift = OVERHEAD.but(lead_hand=(22, 88), rear_hand=(-4, 90), twist=55, hands="oo", face="shout")
    hurl = reach.but(lead_hand=(92, 30), rear_hand=(95, 15), face="shout")
    hoist = [Frame(grip, 10), Frame(grip.towards(lift, 0.55), 6), Frame(lift, 12)]
    return [
        Move(
            800,
            "Throw: reaching",
            [
                Frame(STAND.towards(reach, 0.5), 3),
                Frame(reach, 2, area=(10, -75, 48, -25)),
                Frame(missed, 12),
                Frame(missed.towards(STAND, 0.6), 6),
            ],
        ),
        Move(
            810,
            "Throw: hoist and hurl",
            [*hoist, Frame(hurl, 14, trail="rear_hand"), Frame(hurl.towards(STAND, 0.6), 6)],
        ),
        Move(
            1200,
            "Anvil Drop: reaching",
            [
                Frame(STAND.towards(wide, 0.6), 2),
                Frame(wide, 4),
                Frame(reach, 3, area=(10, -80, 62, -20), trail="rear_hand"),
                Frame(missed, 24),
                Frame(missed.towards(STAND, 0.6), 8),
            ],
        ),
        Move(1210, "Anvil Drop: hoisting", [*hoist[:2], Frame(lift, 6), Frame(lift.but(hip=(-6, 66)), 5)]),
        sequence(
            1211,
            "Anvil Drop: leaping",
            (lift.but(lead_foot=(18, 8), rear_foot=(-18, 0)), 12),
            (lift.but(lead_foot=(34, 42), rear_foot=(-24, 28)), -1),
        ),
        Move(
            1212,
            "Anvil Drop: the slam",
            [
                Frame(HAMMER, 6, glow=BOTH_HANDS),
                Frame(HAMMER.but(hip=(6, 50)), 16),
                Frame(HAMMER.towards(STAND, 0.4), 7),
                Frame(HAMMER.towards(STAND, 0.8), 6),
            ],
        ),
    ]


def specials() -> list[Move]:
    brace = STAND.but(hip=(-20, 68), lean=24, twist=80, nod=12, lead_hand=(10, -50), rear_hand=(-45, -45))
    charge = RUN.but(lean=40, twist=-25, nod=15, rear_hand=(48, 2), lead_hand=(-40, -35), face="shout")
    steps = [running(charge, n / 4).but(rear_hand=charge.rear_hand, twist=-25, ripple=n / 4) for n in range(4)]
    skid = HAYMAKER.but(hip=(0, 70), lean=8, rear_hand=(52, 15), lead_foot=(60, 0))
    spread = STAND.but(
        hip=(0, 92), lean=0, twist=90, gaze=70, nod=-10, lead_hand=(98, 18), rear_hand=(-98, 18), face="shout"
    )
    spread = spread.but(lead_foot=(22, 0), rear_foot=(-22, 0), wind=(-1, 1))
    spin = [
        Frame(spread.but(turn=-60 * n), 3, strike=BOTH_HANDS, area=(-30, -122, 30, -70), glow=BOTH_HANDS)
        for n in range(6)
    ]
    roar = STAND.but(
        hip=(-4, 78),
        lean=-10,
        twist=78,
        nod=-30,
        lead_hand=(52, -50),
        rear_hand=(-48, -55),
        face="shout",
        wind=(-0.5, 2),
    )
    rise = [Frame(HAMMER.towards(STAND, 0.4), 7), Frame(HAMMER.towards(STAND, 0.8), 6)]
    return [
        sequence(1000, "Bull Rush: bracing", (STAND.towards(brace, 0.6), 4), (brace, 7)),
        Move(
            1001,
            "Bull Rush: charging",
            [Frame(pose, 3, strike=("rear_hand",), area=(12, -80, 46, -30), glow=("rear_hand",)) for pose in steps],
        ),
        sequence(
            1002, "Bull Rush: stopping", (skid, 8), (skid.but(lean=14, face="calm"), 8), (skid.towards(STAND, 0.6), 6)
        ),
        Move(
            1100,
            "Furnace Wheel",
            [
                Frame(STAND.towards(COCKED, 0.7), 3),
                Frame(COCKED.towards(spread, 0.6), 3),
                *spin,
                *spin[:4],
                Frame(spread.but(turn=-290, lead_hand=(80, -45), rear_hand=(-75, -50), face="calm"), 8),
                Frame(spread.towards(STAND, 0.7), 10),
            ],
            lag=False,
        ),
        Move(
            1300,
            "Forge Quake",
            [
                Frame(STAND.towards(OVERHEAD, 0.6), 5),
                Frame(OVERHEAD, 9, glow=BOTH_HANDS),
                Frame(OVERHEAD.towards(HAYMAKER, 0.5), 3),
                Frame(HAMMER, 5, trail="rear_hand", exposed=BOTH_HANDS),
                Frame(HAMMER.but(hip=(6, 50)), 13, exposed=BOTH_HANDS),
                *rise,
            ],
        ),
        Move(
            3000,
            "Three Hammers",
            [
                Frame(STAND.towards(roar, 0.6), 2),
                *flutter(roar, 8, 3, BOTH_HANDS),
                Frame(COCKED, 8, glow=("rear_hand",)),
                Frame(
                    HAYMAKER, 6, strike=("rear_hand",), area=(15, -85, 65, -30), trail="rear_hand", glow=("rear_hand",)
                ),
                Frame(HAYMAKER.towards(DIP, 0.5), 4),
                Frame(DIP, 4, glow=("rear_hand",)),
                Frame(
                    UPPERCUT, 6, strike=("rear_hand",), area=(15, -100, 66, -30), trail="rear_hand", glow=("rear_hand",)
                ),
                Frame(UPPERCUT.towards(OVERHEAD, 0.5), 4),
                Frame(OVERHEAD, 8, glow=BOTH_HANDS),
                Frame(HAMMER, 5, strike=BOTH_HANDS, area=(15, -110, 82, 0), trail="rear_hand", glow=BOTH_HANDS),
                Frame(HAMMER.but(hip=(6, 50)), 20),
                *rise,
            ],
        ),
    ]


def ceremonies() -> list[Move]:
    tall = Pose(
        hip=(0, 95),
        lean=-3,
        twist=70,
        gaze=50,
        lead_foot=(28, 0),
        rear_foot=(-30, 0),
        lead_hand=(25, -85),
        rear_hand=(-22, -85),
    )
    apart = tall.but(lead_hand=(62, -28), rear_hand=(-50, -50))
    clash = tall.but(hip=(0, 88), lean=8, twist=35, lead_hand=(32, -28), rear_hand=(56, -34), face="shout")
    cheer = tall.but(lean=-7, nod=-14, gaze=60, lead_hand=(38, 58), rear_hand=(-4, -60), face="smile")
    laugh = cheer.but(hip=(0, 93), lean=-10, nod=-22, lead_hand=(34, 70), face="shout")
    clang = [Frame(apart, 9), Frame(clash, 5, glow=("rear_hand",)), Frame(clash, 9)]
    return [
        Move(
            180,
            "Win",
            [
                Frame(STAND.towards(tall, 0.6), 6),
                *clang,
                Frame(clash.towards(cheer, 0.6), 5),
                Frame(cheer, 9),
                Frame(laugh, 9),
            ],
            loop_start=5,
        ),
        Move(
            190,
            "Entrance",
            [
                Frame(tall.but(nod=22, face="shut"), 24),
                Frame(tall, 12),
                *clang,
                *clang,
                Frame(clash.towards(STAND, 0.6), 6),
            ],
        ),
        Move(195, "Taunt", [Frame(STAND.towards(tall, 0.6), 6), *clang, Frame(clash.towards(STAND, 0.6), 12)]),
    ]


def flames(field: Field, age: float, width: float, height: float) -> None:
    """Tongues of fire that stand on the floor."""
    for n, place in enumerate(np.linspace(-1, 1, 7)):
        tall = height * (1 - 0.65 * abs(place)) * (0.8 + 0.25 * np.sin(age * 6.28 + n * 2.4))
        for share in np.linspace(0, 1, 14):
            x = place * width * (1 - 0.2 * share) + np.sin(share * 5 - age * 6.28 + n) * share * 3
            field.ball(x, -share * tall, (3 + width * 0.2) * (1 - share) + 0.8, 1.1 - 0.55 * share - 0.3 * abs(place))
        field.ball(place * width * 1.2, -height * (0.5 + 0.7 * ((age + n * 0.41) % 1)), 1.6, 0.8)
    field.heat[field.y > 2] = -1


def eruption(field: Field, age: float) -> None:
    flames(field, age, 20 + 24 * age, 85 * np.sin(np.pi * (0.25 + 0.72 * age)))
    field.heat -= age**2 * 0.75
    field.ring(26 + 52 * age, 9 * (1 - age), 1, (1, 0.14))


def sounds() -> dict[Key, Reals]:
    ah, oh = (680, 1100, 2500), (480, 850, 2400)
    return {
        (0, 0): whoosh(0.16, 700, 1900, 0.34),
        (0, 1): whoosh(0.3, 350, 1200, 0.5),
        (1, 0): shout(0.2, (120, 140, 105), oh, 1),
        (1, 1): shout(0.4, (110, 160, 150, 110), ah, 1.1),
        (1, 2): shout(0.8, (100, 150, 175, 170, 125), ah, 1.4),
        (1, 3): layer(*((0.19 * n, shout(0.16, (165 - 10 * n, 135 - 10 * n), ah, 1)) for n in range(4))),
        (2, 0): level(layer((0, bell(0.55, 740)), (0, impact(0.1, 200, 3500, 0.8))), 0.55),
        (2, 1): level(layer((0, impact(0.8, 40, 800, 1)), (0.05, whoosh(0.6, 200, 900, 0.5))), 0.85),
        (10, 0): shout(0.2, (150, 125, 90), oh, 1.3),
        (11, 0): shout(0.9, (180, 190, 150, 115, 75), ah, 1.3),
    }


HOISTED = [Element((5011, 10), 10), Element((5031, 10), 6), Element((5031, 30), -1)]
WAVE = ((-14, -30, 14, 0),)

FIGHTER = Fighter(
    "Bram",
    bram_body.body,
    bram_body.PALETTES,
    Style(STAND, CROUCH, AIR, RUN, pace=5, acrobatic=False),
    STAND.but(lean=4, twist=62, gaze=62, nod=3, lead_hand=(15, -85), rear_hand=(30, -60)),
    normals() + grabs() + specials() + ceremonies(),
    [Action(820, "The victim of a grab, with the axis at their waist", HOISTED)],
    [
        Effect(
            1350,
            "Forge Quake: the wave",
            6,
            Element((0, 0), 3, attack_boxes=WAVE),
            lambda field, age: flames(field, age, 14, 42),
        ),
        Effect(1360, "An eruption", 9, Element((0, 0), 2), eruption),
    ],
    sounds,
)
