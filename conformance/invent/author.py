"""Dice, and the text of the states, commands and animations that they have chosen."""

import random

Parameters = dict[str, object]


def lines(parameters: Parameters) -> str:
    return "".join(f"{key} = {value}\n" for key, value in parameters.items())


def do(kind: str, when: str, parameters: Parameters | None = None) -> str:
    return f"[State @, {kind}]\ntype = {kind}\ntrigger1 = {when}\n{lines(parameters or {})}"


class Author:
    """Writes one side. Lengths are asked for at a width of 320, and written `scale` times as long."""

    def __init__(self, dice: random.Random, scale: int = 1, grain: int = 4) -> None:
        """Reals are multiples of 1/grain. Quarters add up exactly; tenths show how M.U.G.E.N rounds."""
        self.dice, self.scale, self.grain = dice, scale, grain
        self.states = self.commands = self.animations = ""

    def number(self, low: int, high: int) -> int:
        return self.dice.randint(low, high)

    def length(self, low: int, high: int) -> int:
        return self.number(low * self.scale, high * self.scale)

    def speed(self, low: int, high: int) -> float:
        return self.length(low * self.grain, high * self.grain) / self.grain

    def among(self, *lengths: float) -> str:
        return f"{self.dice.choice(lengths) * self.scale:g}"

    def word(self, words: str) -> str:
        return self.dice.choice(words.split("|"))

    def some(self, share: float, parameters: Parameters) -> Parameters:
        return {key: value for key, value in parameters.items() if self.dice.random() < share}

    def maybe(self, share: float, *controllers: str) -> str:
        return "".join(text for text in controllers if self.dice.random() < share)

    def state(self, number: int, header: Parameters, body: str) -> None:
        self.states += f"[Statedef {number}]\n{lines(header)}" + body.replace("[State @,", f"[State {number},")

    def action(self, number: int, *frames: tuple[int, bool]) -> None:
        """Each frame is its length, and whether it has an attack box."""
        body = f"{-15 * self.scale},{-80 * self.scale}, {self.length(15, 30)},0"
        self.animations += f"[Begin Action {number}]\nClsn2Default: 1\n  Clsn2[0] = {body}\n"
        for ticks, attacks in frames:
            if attacks:
                self.animations += f"Clsn1: 1\n  Clsn1[0] = 0,{-self.length(45, 100)}, {self.length(35, 80)},0\n"
            self.animations += f"0,0, 0,0, {ticks}\n"
