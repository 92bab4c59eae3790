"""Eyes, brows and mouths, painted onto the front of a head whose centre is the origin."""

from dataclasses import dataclass

import numpy as np

from art.arrays import Mask, Reals
from art.rig.pose import Face
from art.rig.surface import Material, Region, Surface


def oval(height: float, side: float, tall: float, wide: float, slope: float = 0) -> Region:
    """A patch on both sides of the face, `side` from its middle, whose outer end rises by `slope`."""

    def inside(x: Reals, y: Reals, z: Reals) -> Mask:
        across = np.abs(z) - side
        return np.asarray((x > 1.5) & (np.hypot((y - height - slope * across) / tall, across / wide) < 1))

    return inside


@dataclass(frozen=True)
class Features:
    eye_height: float
    eye_side: float
    eye_size: tuple[float, float]
    brow_gap: float
    brow_weight: float
    brow_material: Material
    mouth_height: float
    mouth_width: float

    def paint(self, head: Surface, face: Face) -> Surface:
        return self._mouth(self._eyes(head, face), face)

    def _eyes(self, head: Surface, face: Face) -> Surface:
        y, side, (tall, wide) = self.eye_height, self.eye_side, self.eye_size
        frown = {"shout": 0.5, "hurt": -0.25, "smile": 0.1, "shut": 0.1, "calm": 0.3}[face]
        head = head.painted(self.brow_material, oval(y + self.brow_gap, side, self.brow_weight, wide * 1.25, frown))
        if face in ("hurt", "shut"):
            return head.painted(Material.INK, oval(y - 0.1, side, 0.5, wide * 1.15, 0.3 if face == "hurt" else 0))
        head = head.painted(Material.INK, oval(y + 0.5, side + 0.15, tall * 0.85, wide * 1.22, 0.25))
        white = oval(y - 0.15, side, tall * 0.9, wide, 0.15)
        head = head.painted(Material.EYE, white)

        def looking_ahead(size: float, lift: float = 0, aside: float = 0) -> Region:
            # The head is turned to the viewer, so both eyes look to its left, at the opponent.
            spot = oval(y + lift, side, size * tall * 1.1, size * wide * 0.56)
            return lambda x, y, z: white(x, y, z) & spot(x, y, z + 0.45 + aside)

        head = head.painted(Material.IRIS, looking_ahead(1)).painted(Material.INK, looking_ahead(0.5, 0.1))
        return head.painted(Material.EYE, looking_ahead(0.24, 0.35, -0.35))

    def _mouth(self, head: Surface, face: Face) -> Surface:
        y, wide = self.mouth_height, self.mouth_width
        if face == "shout":
            head = head.painted(Material.MOUTH, oval(y - 0.3, 0, 1.35, wide * 1.1))
            return head.painted(Material.EYE, oval(y + 0.6, 0, 0.35, wide * 0.8))
        if face == "hurt":
            head = head.painted(Material.MOUTH, oval(y, 0, 0.95, wide * 1.2, -0.2))
            return head.painted(Material.EYE, oval(y + 0.1, 0, 0.45, wide, -0.2))
        if face == "smile":
            head = head.painted(Material.MOUTH, oval(y - 0.2, 0, 0.75, wide * 1.3, 0.35))
            return head.painted(Material.EYE, oval(y, 0, 0.38, wide * 1.05, 0.3))
        return head.painted(Material.MOUTH, oval(y, 0, 0.3, wide, 0.08))
