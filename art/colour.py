"""Colours, written as hexadecimal text."""

Colour = tuple[int, int, int]


def rgb(text: str) -> Colour:
    return int(text[0:2], 16), int(text[2:4], 16), int(text[4:6], 16)


def ramp(text: str) -> list[Colour]:
    """Several colours, separated by spaces."""
    return [rgb(word) for word in text.split()]


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def gradient(text: str, steps: int) -> list[Colour]:
    """`steps` colours that pass evenly through the given ones."""
    stops = ramp(text)
    places = [step * (len(stops) - 1) / (steps - 1) for step in range(steps)]
    return [mix(stops[int(at)], stops[min(int(at) + 1, len(stops) - 1)], at % 1) for at in places]
