"""Mira: a slight storm-caller with a long ponytail, bell sleeves and a sash."""

import numpy as np

from art.rig.body import Body, Streamer, hands
from art.rig.face import Features
from art.rig.pose import FACES, Build
from art.rig.surface import Material as M
from art.rig.surface import Sculptor, Surface, folds, join

BUILD = Build(
    leg=52, arm=33, ankle=4, hip_width=4.6, waist_height=11, shoulder_height=26.5, shoulder_width=8.6,
    neck=(0.3, 32), head_height=7, girth=9, fist=3.1,
)  # fmt: skip
FEATURES = Features(-0.9, 3.3, (1.35, 1.6), 2.7, 0.3, M.INK, -5.3, 1.25)

COLOURS = {
    M.SKIN: "48202c a05c48 cc865c eeb080 fcd4a4",
    M.HAIR: "302858 7870b0 acacdc dce0f8 ffffff",
    M.TOP: "082838 0c5868 148c90 28bcb0 88ecd0",
    M.TROUSERS: "140c28 2c2050 443474 604c9c 8874c0",
    M.ACCENT: "400c24 901830 d03038 f85848 ff9870",
    M.LINEN: "403050 9888a0 d0c0bc f4ecd8 fffff4",
    M.GOLD: "502810 a86820 e0a030 ffd458 fff8b8",
    M.LEATHER: "100818 241830 382844 504060 706080",
    M.EYE: "ffffff",
    M.IRIS: "107890",
    M.INK: "200c24",
    M.MOUTH: "8c2c38",
    M.GLOW: "2848d0 3098ff 68e0ff c8fcff ffffff",
}
CRIMSON, NIGHT = "380818 781428 b82838 e84850 ff9080", "0c0c18 1c1c30 303048 4c4c68 787898"
PALETTES = [
    COLOURS,
    COLOURS | {M.TOP: CRIMSON, M.HAIR: "140c20 382c48 584468 80688c b8a0c0", M.ACCENT: COLOURS[M.GOLD],
               M.TROUSERS: COLOURS[M.LINEN], M.GLOW: "d03818 ff8828 ffd050 fff8b8 ffffff"},
    COLOURS | {M.TOP: COLOURS[M.LINEN], M.HAIR: "481810 a04820 d87830 f8a848 ffe090", M.ACCENT: COLOURS[M.TOP],
               M.TROUSERS: "0c1438 182c70 2848a8 4070d8 78a8f8"},
    COLOURS | {M.TOP: NIGHT, M.LINEN: COLOURS[M.TROUSERS], M.TROUSERS: NIGHT,
               M.ACCENT: "301048 682898 9848d0 c478f8 e8b8ff", M.GLOW: "6020b8 a050f0 d898ff f4dcff ffffff"},
    COLOURS | {M.TOP: "142c10 286020 489830 78c848 c0f080", M.HAIR: "504018 b08830 e0c050 f8ec90 ffffe0",
               M.TROUSERS: "201410 48301c 6c4c2c 947044 c09c68", M.GLOW: "108848 30d070 98f890 e0ffd0 ffffff"},
    COLOURS | {M.TOP: COLOURS[M.GOLD], M.HAIR: "481838 b04880 e878a8 ffb0cc ffe8f0", M.TROUSERS: NIGHT,
               M.SKIN: "301418 683828 8c5438 b47850 d8a070"},
]  # fmt: skip


def torso(make: Sculptor) -> Surface:
    tunic = make.loft(
        M.TOP,
        (9, 4.4, 5.4),
        (14, 4.4, 5.6),
        (18, 5.2, 6.6, 0.4),
        (21.5, 7, 7.6, 1.4),
        (26, 5, 8.6),
        (29, 3.4, 6),
        (30, 2, 2.5),
    )
    # The tunic fastens across the chest.
    tunic = tunic.painted(M.GOLD, lambda x, y, z: (x > 0) & (abs(z - (29 - y) * 0.62) < 0.7) & (y > 17))
    skirt = make.loft(M.TOP, (-3, 7.4, 10), (2, 7, 9.4), (7, 5.4, 7), (10, 4.4, 5.4), relief=folds(0.5, 8, 0))
    skirt = skirt.painted(M.GOLD, lambda x, y, z: y < -1.6).only(lambda x, y, z: y > abs(z) * 1.1 - 7)
    return join([
        tunic,
        skirt,
        make.ball(M.TROUSERS, (-0.5, 1, 0), (6, 7, 8.2)),
        make.loft(M.ACCENT, (7, 5.7, 7.3), (10, 5.5, 6.6), (13.5, 5.2, 6.4), relief=folds(0.5, 2, 0.9)),
        make.ball(M.ACCENT, (-5.5, 10, 1), (2.4, 2.6, 3.2)),
        make.loft(M.SKIN, (29, 2.2, 2.2, 0.2), (36, 2.1, 2.1, 0.6)),
        make.loft(M.TOP, (28.5, 3.2, 3.4), (32, 2.8, 2.9, 0.2)).painted(M.GOLD, lambda x, y, z: y > 30.9),
    ])  # fmt: skip


def skull(make: Sculptor) -> Surface:
    rings = (
        (-8.3, 0.6, 0.5, 3.9),
        (-7.4, 3, 2.6, 2.7),
        (-4.5, 5.8, 5.6, 0.9),
        (0, 6.9, 6.6),
        (5, 6.6, 6.3),
        (8, 0.5, 0.5),
    )
    skin = make.loft(M.SKIN, *rings).toned(0.3, lambda x, y, z: (x > 0) & (y < 0.5) & (y > -7.5))
    nose = make.ball(M.SKIN, (6.4, -2.8, 0), (0.85, 1.1, 0.55), 20)
    ears = make.ball(M.SKIN, (-1, -1.8, 6.3), (1.2, 1.8, 0.8)) + make.ball(M.GOLD, (-1, -4.4, 6.2), (0.8, 1.1, 0.8))
    return join([skin, nose, ears.paired()])


def hair(make: Sculptor) -> Surface:
    rings = (
        (-5.5, 3, 3.5, -2.5),
        (-2, 7, 6.6, -0.9),
        (3, 8.2, 7.6, -0.5),
        (7, 7.2, 6.8, -0.5),
        (9.8, 3.8, 3.6, -0.6),
        (10.1, 0.1, 0.1, -0.6),
    )
    cap = make.loft(M.HAIR, *rings, relief=folds(0.45, 12, 0.05))
    locks = [cap.only(lambda x, y, z: y > np.minimum(x * 1.1 + 2, 4.6))]
    for side, tip in ((-4.6, 0.6), (-1.8, 2.2), (0.4, 1), (3.2, 3), (5, 2.4)):
        front = 8.2 - side * side * 0.085
        path = [
            (2, 8.2, side * 0.4),
            (front - 1.4, 6.6, side * 0.8),
            (front + 0.3, 3.8, side),
            (front - 0.5, tip, side * 1.1),
        ]
        locks.append(make.strand(M.HAIR, path, (1.5, 1.8, 1.2, 0.1)))
    locks.append(
        make.strand(M.HAIR, [(2, 6, 5.6), (1.6, 1, 7.3), (1.2, -4, 6.9), (2.4, -9, 5.6)], (1.6, 1.4, 1, 0.1)).paired()
    )
    return join([*locks, make.ball(M.ACCENT, (-6.2, 7.8, 0), (2.9, 1.6, 2.9), 45)])


def body(make: Sculptor) -> Body:
    bare, locks = skull(make), hair(make)
    upper_arm = make.loft(
        M.SKIN,
        (-3, 0.1, 0.1),
        (-2.6, 1.9, 1.9),
        (-0.5, 3.2, 3),
        (3, 3.4, 3.1),
        (7, 2.8, 2.6),
        (14, 2.5, 2.4),
        (17, 2.3, 2.3),
    )
    sleeve = make.loft(
        M.LINEN,
        (-3, 0.4, 0.4),
        (-2.5, 2.9, 2.9),
        (3, 3.3, 3.1),
        (10, 4.3, 3.7, -0.9),
        (15, 5.4, 4, -1.9),
        (15.2, 0.5, 0.5),
        relief=folds(0.4, 5, 0.1),
    )
    thigh = make.loft(
        M.TROUSERS,
        (-4, 1, 1),
        (-2, 4.8, 4.4),
        (7, 6, 5.4),
        (18, 5.8, 5.2),
        (26, 5, 4.8),
        (30, 1, 1),
        relief=folds(0.8, 4, 0.14),
    )
    shin = make.loft(M.TROUSERS, (-3, 2, 2), (0, 4.9, 4.7), (8, 5.6, 5.2, -0.5), (12.5, 5.2, 4.8), (14, 2.5, 2.5),
                     relief=folds(0.8, 5, 0.06))  # fmt: skip
    wraps = make.loft(M.LINEN, (12, 3.4, 3.2), (17, 2.9, 2.7), (23, 2.1, 2.1), (27, 2.2, 2.2))
    shoe = make.ball(M.LEATHER, (3, -2.3, 0), (6.2, 1.9, 2.6), square=0.7) + make.ball(
        M.LEATHER, (0.2, -1, 0), (3.2, 2.8, 2.5)
    )
    return Body(
        BUILD,
        make,
        torso(make),
        {face: FEATURES.paint(bare, face) + locks for face in FACES},
        upper_arm.painted(M.GOLD, lambda x, y, z: abs(y - 8) < 0.8),
        sleeve.painted(M.ACCENT, lambda x, y, z: y > 12) + make.loft(M.SKIN, (13, 1.8, 1.8), (18, 1.7, 1.7)),
        hands(make, BUILD.fist, M.SKIN),
        thigh,
        shin + wraps.toned(-0.45, lambda x, y, z: (y + x * 0.5) % 3.2 < 1),
        shoe.painted(M.ACCENT, lambda x, y, z: y > -2.9),
        [
            Streamer("head", (-6, 7.5, 0), (-0.8, 0.7, -0.2), 42, (1.8, 4, 4.4, 3.6, 2.4, 0.2), M.HAIR, 0.8, 0.55),
            Streamer("head", (-6, 7.5, 1), (-0.7, 1, 0.1), 31, (1.2, 2.4, 2.4, 1.6, 0.1), M.HAIR, 0.8, 0.66, 0.15),
            Streamer("pelvis", (-6, 10, 3), (-1, -0.3, 0), 33, (1.2, 2, 2.6, 2.8, 0.6), M.ACCENT, 0.35, 0.6, 0.3),
            Streamer("pelvis", (-6, 10, 0), (-1, 0.2, 0), 25, (1.2, 2, 2.4, 2.4, 0.6), M.ACCENT, 0.35, 0.68, 0.55),
        ],
    )
