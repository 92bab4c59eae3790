"""Bram: a huge bearded smith in steel gauntlets."""

import numpy as np

from art.rig.body import Body, Streamer, hands
from art.rig.face import Features
from art.rig.pose import FACES, Build
from art.rig.surface import Material as M
from art.rig.surface import Sculptor, Surface, folds, join

BUILD = Build(
    leg=50, arm=41, ankle=5, hip_width=7, waist_height=13, shoulder_height=36, shoulder_width=17,
    neck=(3.5, 43), head_height=7, girth=15, fist=5.4,
)  # fmt: skip
FEATURES = Features(0.6, 3.3, (0.95, 1.5), 1.8, 0.75, M.ACCENT, -4.9, 2.2)

COLOURS = {
    M.SKIN: "501c20 a8543c d88458 f4b07c ffd8a8",
    M.HAIR: "380c10 782014 b03c18 dc6824 f89c44",
    M.TOP: "0c1838 1c3068 2c50a0 4878d0 80b0f0",
    M.TROUSERS: "101c18 243c2c 3c5c38 5c8448 8cac64",
    M.ACCENT: "681c10",  # eyebrows
    M.LINEN: "403040 908088 c4b8a8 ece4cc fffff0",
    M.GOLD: "502810 a86820 e0a030 ffd458 fff8b8",
    M.LEATHER: "1c0c10 3c2020 5c3428 845034 ac7448",
    M.STEEL: "141828 384060 606c90 98a8c4 e8f4ff",
    M.EYE: "ffffff",
    M.IRIS: "204878",
    M.INK: "280c14",
    M.MOUTH: "500c1c",
    M.GLOW: "c82810 ff7020 ffc040 fff4a8 ffffff",
}
RED, BLACK = "300810 681420 a02428 d04438 f08060", "0c0c14 1c1c28 303040 4c4c60 747490"
PALETTES = [
    COLOURS,
    COLOURS | {M.HAIR: BLACK, M.ACCENT: "1c1c28", M.TROUSERS: COLOURS[M.TOP], M.TOP: RED, M.STEEL: COLOURS[M.GOLD],
               M.SKIN: "281014 582c20 804830 a86c44 cc9460"},
    COLOURS | {M.HAIR: "303040 787890 a8a8bc d8d8e4 ffffff", M.ACCENT: "585870", M.TROUSERS: RED, M.TOP: BLACK},
    COLOURS | {M.HAIR: "483010 987020 d0a030 f0d058 fff8a8", M.TROUSERS: COLOURS[M.LINEN], M.STEEL: RED},
    COLOURS | {M.HAIR: COLOURS[M.LEATHER], M.TROUSERS: BLACK, M.TOP: COLOURS[M.GOLD],
               M.STEEL: "082828 145858 288c80 58c4a8 c8fce0", M.GLOW: "108848 30d070 98f890 e0ffd0 ffffff"},
    COLOURS | {M.SKIN: "1c2038 485478 7080a4 9cb0cc d0e0f0", M.HAIR: COLOURS[M.LINEN], M.ACCENT: "403040",
               M.STEEL: BLACK, M.TROUSERS: "201030 402060 603888 8858b0 b088d8",
               M.GLOW: "2848d0 3098ff 68e0ff c8fcff ffffff"},
]  # fmt: skip


def torso(make: Sculptor) -> Surface:
    muscles = [
        make.loft(M.SKIN, (7, 9.5, 11), (14, 10, 11.4, 0.6), (22, 10.4, 13.5), (31, 11.4, 17, -0.6), (38, 9, 15.5, -1),
                  (43, 5.5, 7.5), (45, 1, 1)),
        make.ball(M.SKIN, (6.6, 31.5, 7), (6.4, 6, 7.8), 12, 0.8).paired(),
        make.ball(M.SKIN, (-1.5, 40, 6), (5.5, 5, 8)).paired(),
        make.ball(M.SKIN, (-6.5, 31, 7), (6, 9, 7.5)).paired(),
        make.loft(M.SKIN, (39, 5.6, 5.8, 1.5), (48, 4.8, 5, 3.5)),
        *(make.ball(M.SKIN, (8.7, y, 3.1), (3, 2.7, 3.4), square=0.7).paired() for y in (13.5, 18, 22.5)),
    ]  # fmt: skip
    # One strap crosses the chest and back.
    chest = join(muscles).painted(M.LEATHER, lambda x, y, z: (abs(z + (y - 26) * 0.72) < 2.6) & (y < 44.5))
    chest = chest.painted(
        M.GOLD, lambda x, y, z: (x > 0) & (abs(z + (y - 26) * 0.72) < 2.8) & (abs(y - 31 - z * 0.5 - 2) < 1.5)
    )
    belt = make.loft(M.LEATHER, (3.5, 10.8, 12.8), (7, 11.4, 12.9), (11, 10.9, 12.2))
    buckle = make.ball(M.GOLD, (11, 7.3, 0), (1.8, 4.6, 5), square=0.5)
    buckle = buckle.toned(-0.55, lambda x, y, z: (abs(y - 7.3) < 2) & (abs(z) < 2.4))
    studs = [
        make.ball(M.GOLD, (11.3 * np.cos(a), 7.3, 12.8 * np.sin(a)), (1.1, 1.1, 1.1)) for a in (0.8, 1.3, 1.8, 2.3)
    ]
    return join([chest, belt, buckle, join(studs).paired(), make.ball(M.TROUSERS, (0, 1.5, 0), (10.2, 9, 12.4))])


def skull(make: Sculptor) -> Surface:
    rings = (-8, 1, 1, 2.5), (-7.4, 5.4, 5.2, 1.6), (-3, 6.8, 6.6, 0.4), (2, 7, 6.6), (6.5, 6.2, 5.8), (8.2, 0.5, 0.5)
    skin = make.loft(M.SKIN, *rings).toned(0.25, lambda x, y, z: (x > 0) & (y < 3))
    whiskers = (-14, 0.4, 0.4, 6.5), (-11.5, 3.8, 3.8, 4.8), (-7, 6.4, 6.6, 2), (-3, 7.1, 7.1, 0.6), (3, 7, 7)
    beard = make.loft(M.HAIR, *whiskers, relief=folds(0.6, 13, 0.05))
    beard = beard.only(lambda x, y, z: (y < np.maximum(-3.4, 5 - x * 3.4)) & (x > -0.8 - (y < -3) * 3))
    return skin + beard


def trimmings(make: Sculptor) -> Surface:
    """What lies over the painted face: nose, moustache, ears and headscarf."""
    moustache = make.strand(
        M.HAIR, [(8, -2.7, 0.2), (7.9, -3, 2.4), (6.6, -4.6, 4.2), (6.4, -7.4, 4.4)], (0.8, 1.1, 1, 0.3)
    )
    scarf = make.loft(
        M.TOP,
        (0, 7.5, 7.2, -0.3),
        (4, 7.7, 7.2),
        (7, 6.8, 6.4, -0.3),
        (9.3, 3.6, 3.4),
        (9.6, 0.1, 0.1),
        relief=folds(0.35, 2, 0.9),
    )
    return join([
        make.ball(M.SKIN, (7.1, -0.8, 0), (1.5, 1.9, 1.25), 18).toned(0.15, lambda x, y, z: y > -2),
        moustache.toned(0.25, lambda x, y, z: y > -8).paired(),
        make.ball(M.SKIN, (-1.8, -0.6, 6.7), (1.4, 2.1, 1)).paired(),
        scarf.only(lambda x, y, z: y > np.minimum(2.6 + x * 0.4, 4.1)),
        make.ball(M.TOP, (-7.6, 1.5, 0), (2, 2, 2.2)),
    ])  # fmt: skip


def body(make: Sculptor) -> Body:
    bare, extras = skull(make), trimmings(make)
    upper_arm = join([
        make.ball(M.SKIN, (0, 1.5, 0), (7.2, 8, 7)),
        make.loft(M.SKIN, (2, 5, 5), (12, 5.4, 5.2), (21, 4.4, 4.4), (24.5, 1, 1)),
        make.ball(M.SKIN, (2.4, 12.5, 0), (4.6, 6.6, 4.8)),
        make.ball(M.SKIN, (-2.4, 10.5, 0), (4.4, 7, 5)),
    ])  # fmt: skip
    gauntlet = make.loft(M.STEEL, (6, 4, 4), (6.3, 7, 6.8), (9, 6.8, 6.6), (16, 5.4, 5.2), (20.5, 5.2, 5), (21, 2, 2))
    gauntlet = gauntlet.painted(M.GOLD, lambda x, y, z: y < 8.3).toned(-0.6, lambda x, y, z: (y > 9) & (y % 4.4 < 0.9))
    thigh = make.loft(M.TROUSERS, (-5, 1, 1), (-3, 7, 6.5), (7, 9, 8), (17, 8.4, 7.6), (25, 6.6, 6.4), (30.5, 1.5, 1.5),
                      relief=folds(1, 4, 0.15))  # fmt: skip
    shin = join([
        make.loft(M.TROUSERS, (-4, 2, 2), (-1, 6.4, 6.2), (7, 7.2, 6.8, -0.5), (11, 5, 5), relief=folds(1, 5, 0.1)),
        make.loft(M.LINEN, (9, 4, 4), (9.3, 6.8, 6.6), (13, 6.8, 6.6), (13.4, 4, 4), relief=folds(0.5, 11, 0)),
        make.loft(M.LEATHER, (12, 5.9, 5.6), (18, 5.2, 4.9), (23, 4.4, 4.3), (27, 4.6, 4.4), relief=folds(0.4, 2, 0.7)),
    ])  # fmt: skip
    boot = make.ball(M.LEATHER, (3.6, -2.4, 0), (9, 2.9, 4.6), square=0.5) + make.ball(
        M.LEATHER, (0.8, -0.6, 0), (5.4, 4, 4.3)
    )
    return Body(
        BUILD,
        make,
        torso(make),
        {face: FEATURES.paint(bare, face) + extras for face in FACES},
        upper_arm,
        make.loft(M.SKIN, (-3.5, 1, 1), (-1, 4.4, 4.4), (4, 5.8, 5.4), (9, 5, 5)) + gauntlet,
        hands(make, BUILD.fist, M.STEEL),
        thigh,
        shin,
        boot.painted(M.STEEL, lambda x, y, z: x > 8).toned(-0.7, lambda x, y, z: y < -3.8),
        [
            Streamer("head", (-8, 1.5, 1), (-1, 0.3, 0.2), 15, (0.9, 2, 2, 0.2), M.TOP, 0.4, 0.78),
            Streamer("head", (-8, 1.5, 0), (-1, 0.9, 0), 12, (0.9, 1.8, 1.7, 0.2), M.TOP, 0.4, 0.82, 0.3),
            Streamer("pelvis", (-6, 5, 12), (-0.7, -0.7, 0.9), 20, (2, 3, 3.6, 3.4, 1), M.TOP, 0.3, 0.6, 0.5),
        ],
    )
