"""Light that is drawn onto a fighter's frames."""

import numpy as np

from art.arrays import Integers
from art.fighters.boxes import tip
from art.glow import Field
from art.rig.pose import Build, LimbName, Skeleton
from art.rig.render import SHADES, index
from art.rig.surface import Material


def glowing(field: Field) -> Integers:
    """A field in the fighter's own colours of light."""
    bands = field.bands(SHADES).astype(int)
    return np.where(bands > 0, index(Material.GLOW, bands - 1), 0).astype(np.uint8)


def trail(field: Field, before: Skeleton, now: Skeleton, build: Build, limb: LimbName) -> None:
    """An arc about the shoulder or hip that thickens towards where the limb is now."""
    roots = [complex(*bones.limbs[limb][0].origin[:2]) for bones in (before, now)]
    start, end = (
        complex(*tip(bones, build, limb)[:2]) - root for bones, root in zip((before, now), roots, strict=True)
    )
    sweep = float(np.angle(end / start))
    for share in np.linspace(0.15, 1, 48):
        radius = abs(end) + (abs(start) - abs(end)) * (1 - share) ** 2
        spot = roots[1] + radius * np.exp(1j * (np.angle(start) + sweep * share))
        field.ball(spot.real, -max(spot.imag, 4 + spot.imag / 12), 0.8 + (build.fist + 2) * share**2, 0.5 + 0.4 * share)


def aura(field: Field, bones: Skeleton, build: Build, limb: LimbName, seed: int) -> None:
    """A crackling ball round a hand or foot."""
    x, y, _ = tip(bones, build, limb) * (1, -1, 1)
    field.ball(x, y, build.fist + 7, 0.95)
    for n, angle in enumerate(np.random.default_rng(seed).uniform(0, 2, 3) + (0, 2.1, 4.2)):
        reach = build.fist + 13
        field.lightning((x, y), (x + reach * np.cos(angle), y + reach * np.sin(angle)), 1.3, seed + n)
