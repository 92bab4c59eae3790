"""Mira's poses and moves. chars/mira refers to these actions and their element numbers."""

import numpy as np

from art.arrays import Reals
from art.fighters import mira_body
from art.fighters.basics import Style
from art.fighters.fighter import Effect, Fighter
from art.fighters.move import Frame, Move, blow, flutter, sequence
from art.formats.air import Action, Box, Element
from art.formats.sff import Key
from art.glow import Field
from art.rig.pose import LimbName, Pose
from art.sound.synth import bell, impact, layer, level, shout, whoosh, zap

BOTH_HANDS: tuple[LimbName, ...] = ("lead_hand", "rear_hand")

STAND = Pose(hip=(-4, 86), lean=4, twist=50, lead_hand=(78, 2), rear_hand=(30, -48), hands="of", wind=(-0.15, 0))
STAND = STAND.but(lead_foot=(36, 0), rear_foot=(-40, 0))
CROUCH = STAND.but(hip=(-10, 34), lean=30, twist=40, lead_hand=(72, -10), lead_foot=(34, 0), rear_foot=(-30, 0))
AIR = STAND.but(hip=(0, 92), lean=12, lead_foot=(30, 52), rear_foot=(-14, 34), lead_hand=(62, -5), wind=(-0.6, 0.8))
RUN = Pose(
    hip=(6, 78), lean=40, twist=25, nod=5, lead_hand=(-62, -45), rear_hand=(-72, -35), hands="oo", wind=(-3, 0.9)
)


def normals() -> list[Move]:
    jab = STAND.but(hip=(8, 84), lean=12, twist=72, lead_hand=(100, 2), rear_hand=(10, -50))
    coil = STAND.but(hip=(-14, 82), lean=-6, twist=80, lead_hand=(70, -15), rear_hand=(-50, -30), hands="oo")
    palm = STAND.but(
        hip=(24, 72), lean=22, twist=-40, lead_hand=(-55, -40), rear_hand=(100, 6), hands="fo", face="shout"
    )
    palm = palm.but(lead_foot=(58, 0), rear_foot=(-44, 0))
    knee = STAND.but(hip=(0, 94), lean=-6, lead_foot=(26, 48), rear_foot=(-14, 0), lead_hand=(55, 0))
    snap = knee.but(hip=(10, 92), lean=-16, twist=62, lead_foot=(106, 62), rear_hand=(-25, -55))
    step = STAND.but(hip=(10, 90), lean=10, twist=65, rear_foot=(-35, 38), lead_foot=(20, 0), rear_hand=(40, -20))
    high = step.but(hip=(22, 96), lean=-36, twist=-25, nod=-5, rear_foot=(122, 128), face="shout")
    high = high.but(rear_hand=(-45, -75), lead_hand=(50, 5), hands="ff")
    low_jab = CROUCH.but(hip=(0, 34), lean=34, twist=72, lead_hand=(100, -2))
    dip = CROUCH.but(hip=(-10, 30), lean=42, twist=65, rear_hand=(-25, -70), hands="oo")
    upward = CROUCH.but(
        hip=(10, 68), lean=2, twist=-30, nod=-25, rear_hand=(52, 86), lead_hand=(-30, -60), hands="fo", face="shout"
    )
    propped = CROUCH.but(hip=(-4, 28), lean=-8, twist=55, lead_foot=(40, 8), rear_hand=(-40, -90), hands="fo")
    toe = propped.but(hip=(8, 25), lean=-24, lead_foot=(106, 8), rear_foot=(-18, 0))
    wound = CROUCH.but(hip=(0, 28), lean=48, twist=85, rear_foot=(-80, 2), lead_foot=(18, 0), lead_hand=(15, -95))
    sweep = wound.but(
        hip=(24, 22), lean=-22, twist=-30, rear_foot=(124, 6), lead_hand=(-45, -85), rear_hand=(-20, -60), face="shout"
    )
    chop = AIR.but(lean=26, twist=72, nod=15, lead_hand=(88, -48))
    raised = AIR.but(lean=-14, twist=70, rear_hand=(-20, 85), hands="oo")
    slash = AIR.but(lean=38, twist=-35, nod=18, rear_hand=(92, -40), lead_hand=(-60, -15), hands="oo", face="shout")
    tucked = AIR.but(lean=20, lead_foot=(25, 66), rear_foot=(0, 55))
    air_kick = AIR.but(lean=-18, twist=62, lead_foot=(98, 74), rear_foot=(8, 58), rear_hand=(-40, -45))
    dive = AIR.but(
        lean=-26, twist=-15, nod=14, rear_foot=(84, 34), lead_foot=(8, 62), rear_hand=(-75, -10), face="shout"
    )
    return [
        blow(
            200, "Standing light punch", "lead_hand", (3, 3, 7), (STAND, STAND.but(lead_hand=(48, -8), twist=40), jab)
        ),
        blow(
            210,
            "Standing heavy punch",
            "rear_hand",
            (8, 3, 16),
            (STAND, coil, palm),
            palm.but(lean=14, twist=-5, rear_hand=(72, -15)),
        ),
        blow(230, "Standing light kick", "lead_foot", (5, 3, 10), (STAND, knee, snap)),
        blow(
            240,
            "Standing heavy kick",
            "rear_foot",
            (11, 4, 19),
            (STAND, step, high),
            high.but(lean=-14, rear_foot=(58, 58), face="calm"),
        ),
        blow(400, "Crouching light punch", "lead_hand", (3, 3, 7), (CROUCH, CROUCH.but(lead_hand=(45, -12)), low_jab)),
        blow(
            410,
            "Crouching heavy punch",
            "rear_hand",
            (7, 5, 19),
            (CROUCH, dip, upward),
            upward.but(hip=(4, 55), rear_hand=(25, 70)),
        ),
        blow(430, "Crouching light kick", "lead_foot", (5, 3, 9), (CROUCH, propped, toe)),
        blow(
            440,
            "Crouching heavy kick",
            "rear_foot",
            (9, 3, 24),
            (CROUCH, wound, sweep),
            sweep.but(hip=(10, 26), lean=10, twist=0, rear_foot=(62, 3)),
        ),
        blow(600, "Jumping light punch", "lead_hand", (4, 8, 6), (AIR, AIR.but(lead_hand=(38, 15)), chop)),
        blow(610, "Jumping heavy punch", "rear_hand", (7, 5, 12), (AIR, raised, slash), slash.but(rear_hand=(25, -90))),
        blow(630, "Jumping light kick", "lead_foot", (4, 8, 6), (AIR, tucked, air_kick)),
        blow(
            640,
            "Jumping heavy kick",
            "rear_foot",
            (7, 7, 12),
            (AIR, tucked.but(rear_foot=(40, 85)), dive),
            dive.towards(tucked, 0.5),
        ),
    ]


def specials() -> list[Move]:
    gather = STAND.but(
        hip=(-18, 76), lean=2, twist=88, lead_hand=(-28, -62), rear_hand=(-42, -45), hands="oo", wind=(0.4, 1)
    )
    thrust = STAND.but(hip=(16, 70), lean=20, twist=5, lead_hand=(98, 8), rear_hand=(96, -16), hands="oo", face="shout")
    thrust = thrust.but(lead_foot=(52, 0), rear_foot=(-56, 0), wind=(-2.5, 1))
    settle = [Frame(thrust.towards(STAND, 0.45), 5), Frame(thrust.towards(STAND, 0.8), 4)]
    reach = STAND.but(hip=(10, 84), lean=16, twist=15, lead_hand=(92, 0), rear_hand=(85, -15), hands="oo")
    hold = gather.but(hip=(0, 80), lead_hand=(90, 5), twist=70, hands="fo")
    spring = CROUCH.but(hip=(4, 44), rear_foot=(-50, 0), rear_hand=(-60, -40), lead_hand=(20, -70))
    heron = Pose(
        hip=(6, 96), lean=-34, twist=-10, nod=-30, rear_foot=(62, 176), lead_foot=(-2, 0), face="shout", wind=(-0.5, -1)
    )
    heron = heron.but(lead_hand=(-70, -45), rear_hand=(-85, -25), hands="oo")
    over = heron.but(lean=-10, rear_foot=(70, 140), lead_foot=(10, 40), face="calm", wind=(0.5, 1))
    call = STAND.but(
        hip=(0, 94), lean=-6, twist=68, nod=-20, lead_hand=(62, 72), lead_foot=(24, 0), rear_foot=(-26, 0), wind=(-1, 1)
    )
    mirror = STAND.but(
        hip=(-16, 74), lean=-2, twist=62, lead_hand=(62, 42), rear_hand=(66, -52), hands="oo", face="shut"
    )
    mirror = mirror.but(lead_foot=(46, 0), rear_foot=(-34, 0), wind=(-0.8, 1.3))
    sky = call.but(lean=-12, nod=-35, twist=70, lead_hand=(18, 95), rear_hand=(-8, 95), hands="oo", wind=(-0.6, 2.5))
    return [
        Move(
            800,
            "Throw: reaching",
            [
                Frame(STAND.towards(reach, 0.5), 3),
                Frame(reach, 2, area=(8, -75, 40, -25)),
                Frame(reach.but(hands="ff", lean=22), 12),
                Frame(reach.towards(STAND, 0.6), 6),
            ],
        ),
        Move(
            810,
            "Throw: a shock at arm's length",
            [
                Frame(reach, 6),
                *flutter(hold, 5, 3, ("rear_hand",)),
                Frame(thrust, 5, glow=BOTH_HANDS),
                *flutter(thrust, 4, 2),
                *settle,
            ],
        ),
        Move(
            1000,
            "Spark Bolt",
            [
                Frame(STAND.towards(gather, 0.6), 3),
                Frame(gather, 6, glow=("rear_hand",)),
                Frame(gather.towards(thrust, 0.5), 3, glow=("rear_hand",)),
                Frame(thrust, 4, exposed=BOTH_HANDS, glow=BOTH_HANDS),
                *flutter(thrust, 7),
                *settle,
            ],
        ),
        Move(
            1100,
            "Rising Heron",
            [
                Frame(spring, 4),
                Frame(heron.but(lean=-18, rear_foot=(98, 105)), 3, strike=("rear_foot",), trail="rear_foot"),
                Frame(heron, 9, strike=("rear_foot",), trail="rear_foot", glow=("rear_foot",)),
                *(Frame(over.but(roll=angle), 4) for angle in (50, 120, 190, 260)),
                Frame(AIR.but(roll=-30), 4),
                Frame(AIR.but(lead_foot=(25, 10), rear_foot=(-20, 15), wind=(-0.6, 2.4)), -1),
            ],
        ),
        sequence(
            1101,
            "Rising Heron: landing",
            (CROUCH.but(lean=44, nod=20), 9),
            (CROUCH, 4),
            (CROUCH.towards(STAND, 0.6), 4),
        ),
        Move(
            1200,
            "Lantern Wisp",
            [
                Frame(STAND.but(lead_hand=(35, -20), face="shut"), 6),
                Frame(STAND.towards(call, 0.6), 8, glow=("lead_hand",)),
                *flutter(call, 5, 3),
                Frame(call.towards(STAND, 0.6), 6),
            ],
        ),
        Move(
            1300,
            "Mirror Palm",
            [
                Frame(STAND.towards(mirror, 0.6), 2),
                *(Frame(mirror.but(ripple=n / 3), 6, area=(-14, -98, 34, -22), glow=BOTH_HANDS) for n in range(3)),
                Frame(mirror.but(face="calm", wind=(0, 0)), 12),
                Frame(mirror.towards(STAND, 0.6), 8),
            ],
        ),
        Move(
            1310,
            "Mirror Palm: the answer",
            [
                Frame(gather, 5, glow=("rear_hand",)),
                Frame(thrust, 5, strike=BOTH_HANDS, area=(10, -95, 85, -20), glow=BOTH_HANDS),
                *flutter(thrust, 4, 2),
                *settle,
            ],
        ),
        Move(
            3000,
            "Thunder Lance",
            [
                Frame(STAND.towards(sky, 0.6), 2),
                *flutter(sky, 8, 3, BOTH_HANDS),
                Frame(gather, 6, glow=BOTH_HANDS),
                Frame(gather.towards(thrust, 0.5), 2, glow=BOTH_HANDS),
                *flutter(thrust, 5, 3, BOTH_HANDS),
                *flutter(thrust, 7),
                *settle,
            ],
        ),
    ]


def ceremonies() -> list[Move]:
    calm = Pose(
        twist=60,
        nod=14,
        lead_hand=(18, -28),
        rear_hand=(52, -30),
        hands="of",
        face="shut",
        lead_foot=(9, 0),
        rear_foot=(-9, 0),
    )
    bow = calm.but(hip=(-8, 96), lean=30, nod=40, twist=40, lead_hand=(40, -30))
    flare = STAND.but(
        hip=(0, 96),
        twist=70,
        lead_foot=(22, 55),
        rear_foot=(-6, 0),
        lead_hand=(75, 62),
        rear_hand=(-85, 35),
        hands="oo",
    )
    proud = Pose(
        hip=(4, 97),
        lean=-5,
        twist=68,
        gaze=62,
        lead_hand=(66, 38),
        rear_hand=(-4, -58),
        hands="of",
        face="smile",
        wind=(-1.6, 0.6),
    )
    beckon = STAND.but(hip=(-6, 94), lean=-8, lead_hand=(92, -12), face="smile")
    return [
        Move(
            180,
            "Win",
            [
                Frame(STAND.towards(flare, 0.5), 5),
                Frame(flare, 12),
                Frame(flare.towards(proud, 0.6), 6),
                *flutter(proud, 6, 5, ("lead_hand",)),
            ],
            loop_start=3,
        ),
        Move(
            190,
            "Entrance",
            [
                *flutter(calm.but(wind=(-0.8, 0.3)), 7),
                Frame(calm.towards(bow, 0.5), 5),
                Frame(bow, 20),
                Frame(calm, 8),
                Frame(calm.towards(flare, 0.6), 4),
                *flutter(flare, 6, 3, BOTH_HANDS),
                Frame(flare.towards(STAND, 0.6), 5),
            ],
        ),
        sequence(
            195, "Taunt", *[(beckon, 10), (beckon.but(lead_hand=(62, 12)), 8)] * 2, (beckon.towards(STAND, 0.5), 6)
        ),
    ]


def bolt(field: Field, age: float, size: float) -> None:
    seed = int(age * 100)
    for step in range(12):
        field.ball(
            -step * size * 0.2,
            np.sin(step * 0.8 - age * 6.28) * step * 0.2,
            size * (1 - step / 13),
            0.95 - step / 16,
            0.85,
        )
    for n in (-1, 0, 1):
        field.lightning((size * 0.3, n * size * 0.7), (-size * 3.2, n * size * 1.1), 0.9 + size / 14, seed + n + 1)


def lance(field: Field, age: float) -> None:
    bolt(field, age, 22)
    field.ray(0, -70, 46, 15, 1.05)
    field.ring(27 + 6 * age, 3.5, 1, (0.3, 1))


def burst(field: Field, age: float, size: float) -> None:
    field.ball(0, 0, size * 0.75 * (1 - age * 1.4), 1.05)
    field.ring(size * (0.55 + 0.5 * age), 4 * (1 - age), 1 - 0.5 * age)
    for n in range(7):
        way = np.array([np.cos(n * 0.9 + age), np.sin(n * 0.9 + age)]) * size
        field.lightning(tuple(way * age), tuple(way * 1.25), 2.2 * (1 - 0.6 * age), n + int(age * 50))


def wisp(field: Field, age: float) -> None:
    for step in range(8):
        field.ball(np.sin(step * 0.7 - age * 6.28) * step * 0.4, -step * 2, 8.5 - step, 1 - step / 10)
    for n in range(3):
        angle = (age + n) * 2.094
        field.ball(14 * np.cos(angle), 6 * np.sin(angle) + 4 * np.cos(angle), 2.4)


def timed(ticks: int, box: Box | None = None, solid: bool = True) -> Element:
    boxes = (box,) if box else ()
    return Element((0, 0), ticks, attack_boxes=boxes, body_boxes=boxes if solid else ())


def sounds() -> dict[Key, Reals]:
    ah, eh = (950, 1500, 3000), (640, 2200, 3000)
    return {
        (0, 0): whoosh(0.13, 1200, 3200, 0.3),
        (0, 1): whoosh(0.22, 700, 2200, 0.42),
        (1, 0): shout(0.15, (340, 390, 330), ah, 0.4),
        (1, 1): shout(0.32, (330, 450, 430, 340), eh, 0.4),
        (1, 2): shout(0.7, (320, 420, 470, 480, 400), ah, 0.5),
        (2, 0): zap(0.35, 0.5, 1400, 500, 300),
        (2, 1): level(layer((0, bell(0.5, 1175)), (0.08, bell(0.5, 1568))), 0.35),
        (2, 2): level(layer((0, zap(0.9, 1, 900, 200, 160, 90)), (0, impact(0.7, 48, 2200, 1))), 0.8),
        (10, 0): shout(0.16, (430, 380, 290), eh, 0.8),
        (11, 0): shout(0.8, (500, 530, 440, 360, 260), ah, 0.7),
    }


FIGHTER = Fighter(
    "Mira",
    mira_body.body,
    mira_body.PALETTES,
    Style(STAND, CROUCH, AIR, RUN, pace=4, acrobatic=True),
    STAND.but(lean=0, twist=58, gaze=62, nod=4, lead_hand=(30, -80), rear_hand=(22, -70), wind=(0.1, 0)),
    normals() + specials() + ceremonies(),
    [Action(820, "The victim of the throw", [Element((5010, 0), 6), Element((5010, 10), 8), Element((5010, 20), -1)])],
    [
        Effect(1050, "Spark Bolt: in flight", 4, timed(2, (-14, -8, 10, 8)), lambda field, age: bolt(field, age, 11)),
        Effect(1060, "A burst of sparks", 6, timed(2), lambda field, age: burst(field, age, 22)),
        Effect(1250, "Lantern Wisp: drifting", 6, timed(3), wisp),
        Effect(
            1260,
            "Lantern Wisp: bursting",
            6,
            timed(3, (-28, -28, 28, 28), False),
            lambda field, age: burst(field, age, 32),
        ),
        Effect(3050, "Thunder Lance: in flight", 4, timed(2, (-40, -18, 30, 18)), lance),
    ],
    sounds,
)
