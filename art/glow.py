"""Shapes of light and smoke. Each is a field of heat that is then cut into bands of colour."""

import numpy as np

from art.arrays import Integers, Reals


class Field:
    """Heat around an origin, with y down: under 0 is empty and 1 is white hot. Shapes add by keeping the hotter."""

    def __init__(self, half_width: int, half_height: int) -> None:
        self.axis = (half_width, half_height)
        self.y, self.x = np.mgrid[-half_height:half_height, -half_width:half_width] + 0.5
        self.heat: Reals = np.full(self.x.shape, -1.0)

    def add(self, heat: Reals) -> None:
        self.heat = np.maximum(self.heat, heat)

    def ball(self, x: float, y: float, radius: float, heat: float = 1, squash: float = 1) -> None:
        if radius > 0.3:
            self.add(heat * (1 - (np.hypot(self.x - x, (self.y - y) / squash) / radius) ** 2))

    def ring(self, radius: float, width: float, heat: float = 1, stretch: tuple[float, float] = (1, 1)) -> None:
        distance = np.hypot(self.x / stretch[0], self.y / stretch[1])
        self.add(heat * (1 - np.abs(distance - radius) / max(width, 0.5)))

    def ray(self, angle: float, start: float, end: float, width: float, heat: float = 1) -> None:
        """A needle that points away from the origin, widest near its inner end."""
        along = (self.x * np.cos(angle) + self.y * np.sin(angle) - start) / max(end - start, 0.1)
        across = np.abs(self.y * np.cos(angle) - self.x * np.sin(angle))
        self.add(heat * (np.minimum(along * 5, (1 - along) * 1.25) - across / max(width, 0.6)))

    def line(self, a: tuple[float, float], b: tuple[float, float], width: float, heat: float = 1) -> None:
        dx, dy = b[0] - a[0], b[1] - a[1]
        along = (((self.x - a[0]) * dx + (self.y - a[1]) * dy) / max(dx * dx + dy * dy, 1e-6)).clip(0, 1)
        self.add(heat * (1 - np.hypot(self.x - a[0] - along * dx, self.y - a[1] - along * dy) / width))

    def lightning(self, a: tuple[float, float], b: tuple[float, float], width: float, seed: int) -> None:
        steps = max(3, int(np.hypot(b[0] - a[0], b[1] - a[1]) / 6))
        points = np.linspace(a, b, steps + 1)
        points[1:] += np.random.default_rng(seed).uniform(-3.5, 3.5, (steps, 2))
        for n in range(steps):
            self.line(tuple(points[n]), tuple(points[n + 1]), width * (1 - 0.5 * n / steps))

    def puff(self, x: float, y: float, radius: float) -> None:
        """A ball of smoke, lit from above, that covers whatever is behind it."""
        inside = np.hypot(self.x - x, self.y - y) < radius
        light = 1 - np.hypot(self.x - x - radius * 0.2, self.y - y + radius * 0.45) / (max(radius, 0.1) * 1.6)
        self.heat = np.where(inside, light.clip(0.05, 1), self.heat)

    def bands(self, count: int) -> Integers:
        """0 where empty, and otherwise 1 (coolest) to `count`."""
        return np.asarray(np.ceil(self.heat.clip(0, 1) * count * 1.15).clip(0, count), np.uint8)
