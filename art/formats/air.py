"""AIR animation files."""

from dataclasses import dataclass

Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Element:
    sprite: tuple[int, int]
    ticks: int
    offset: tuple[int, int] = (0, 0)
    flip: str = ""
    blend: str = ""
    attack_boxes: tuple[Box, ...] = ()
    body_boxes: tuple[Box, ...] = ()

    def lines(self) -> list[str]:
        lines = []
        for name, boxes in (("Clsn1", self.attack_boxes), ("Clsn2", self.body_boxes)):
            if boxes:
                lines.append(f"{name}: {len(boxes)}")
                lines += [f"  {name}[{n}] = {', '.join(map(str, box))}" for n, box in enumerate(boxes)]
        fields = "{},{}, {},{}, {}, {}, {}".format(*self.sprite, *self.offset, self.ticks, self.flip, self.blend)
        return [*lines, fields.rstrip(", ")]


@dataclass(frozen=True)
class Action:
    number: int
    title: str
    elements: list[Element]
    loop_start: int = 0

    def text(self) -> str:
        lines = [f"; {self.title}", f"[Begin Action {self.number}]"]
        for index, element in enumerate(self.elements):
            if index == self.loop_start > 0:
                lines.append("Loopstart")
            lines += element.lines()
        return "\n".join(lines) + "\n"


def air_text(heading: str, actions: list[Action]) -> str:
    legend = "; An element is: sprite group,number, x,y offset, ticks (-1 holds), flip, blend.\n"
    ordered = sorted(actions, key=lambda action: action.number)
    return "\n".join([f"; {heading}\n{legend}", *(action.text() for action in ordered)])
