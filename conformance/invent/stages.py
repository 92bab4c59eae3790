"""Stages with cameras of their own."""

import shutil
from pathlib import Path

from conformance.case import PROBE
from conformance.invent.author import Author, Parameters, lines

LOCALCOORDS = [(320, 240), (320, 240), (320, 240), (640, 480), (1280, 720), (427, 240)]
WATCHED = (
    "Pos X|Pos Y|ScreenPos X|ScreenPos Y|CameraPos X|CameraPos Y|CameraZoom|LeftEdge|RightEdge|TopEdge|BottomEdge|"
    "FrontEdge|BackEdge|FrontEdgeDist|BackEdgeDist|FrontEdgeBodyDist|BackEdgeBodyDist|GameWidth|GameHeight"
).split("|")


def write(author: Author, folder: Path) -> Path:
    width, height = author.dice.choice(LOCALCOORDS)
    author = Author(author.dice, scale=width // 320)
    length, word = author.length, author.word
    reach, start = length(60, 400), length(50, 90)
    camera: Parameters = {
        "startx": 0, "starty": 0, "boundleft": -reach, "boundright": reach, "boundhigh": -length(0, 200), "boundlow": 0,
        "verticalfollow": word("0|.2|.25|.5|.85|1"), "floortension": length(0, 100), "tension": length(20, 90),
    }  # fmt: skip
    camera |= author.some(0.15, {"startx": length(-30, 30), "boundleft": -length(60, 400)})
    if author.dice.random() < 0.75:
        camera |= {"zoomout": word(".5|.625|.7|.75|.9"), "zoomin": word("1|1|1|1.2")}
        camera |= author.some(0.3, {"startzoom": word("1|.9")})
    if author.dice.random() < 0.35:
        camera |= {"tensionhigh": length(20, 110), "tensionlow": length(10, 50)}
    sections: dict[str, Parameters] = {
        "Info": {"name": '"Invented"', "mugenversion": "1.1"},
        "Camera": camera,
        "PlayerInfo": {
            "p1startx": -start, "p1starty": 0, "p1facing": 1, "p2startx": start, "p2starty": 0, "p2facing": -1,
            "leftbound": -length(200, 1000), "rightbound": length(200, 1000),
        },
        "Bound": {"screenleft": length(5, 40), "screenright": length(5, 40)},
        "StageInfo": {"zoffset": height - length(15, 45), "autoturn": 1, "localcoord": f"{width}, {height}"},
        "BGDef": {"spr": "grid.sff"},
        "BG wall": {"type": "normal", "spriteno": "0, 0", "tile": "1, 1"},
    }  # fmt: skip
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(PROBE / "stage/grid.sff", folder / "grid.sff")
    (folder / "stage.def").write_text("\n".join(f"[{title}]\n{lines(values)}" for title, values in sections.items()))
    return folder / "stage.def"
