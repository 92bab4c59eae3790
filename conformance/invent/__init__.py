"""Write cases in which probes fight with randomly written, ordinary moves. A kind and a seed give one case."""

import argparse
import os
import random
from pathlib import Path

from conformance.case import PROBE
from conformance.invent import fighter, stages
from conformance.invent.author import Author
from conformance.invent.kinds import KINDS, SCALES, Kind

__all__ = ["GRID", "KINDS", "add_arguments", "run", "write"]

GRID = PROBE / "stage/grid.def"


def player(dice: random.Random, kind: Kind, slot: int, folder: Path) -> str:
    probe = dice.choice(kind.probes) if len(kind.probes) > 1 else kind.probes[0]
    author = Author(dice, SCALES.get(probe, 1), kind.grain)
    motions = fighter.write(author, kind)
    text = f'\n[p{slot + 1}]\ncharacter = "{os.path.relpath(PROBE, folder)}/{probe}.def"\n'
    text += author.maybe(0.12, f"life = {author.number(40, 200)}\n")
    if slot < 2:
        text += f'inputs = """\n{fighter.inputs(author, kind, motions, "RL"[slot], "LR"[slot])}"""\n'
    overlays = {"states": author.states, "commands": author.commands, "animations": author.animations}
    return text + "".join(f"{key} = '''\n{overlay}'''\n" for key, overlay in overlays.items() if overlay)


def case(name: str, seed: int, folder: Path) -> str:
    kind, dice = KINDS[name], random.Random(f"{name} {seed}")
    stage = stages.write(Author(dice), folder / f"stages/{seed}") if kind.own_stage else GRID
    text = f'about = "Invented moves: {name}."\nstage = "{os.path.relpath(stage, folder)}"\nticks = {kind.ticks}\n'
    if kind.many_rounds:
        text += f"time = {dice.choice([2, 4, 6, 99])}\n"
    return text + "".join(player(dice, kind, slot, folder) for slot in range(kind.players))


def write(kind: str, folder: Path, seeds: range) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{seed}.toml" for seed in seeds]
    for seed, path in zip(seeds, paths, strict=True):
        path.write_text(case(kind, seed, folder))
    return paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="gets one folder for each kind")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, help="how many seeds of each kind")
    parser.add_argument("--kind", choices=KINDS, action="append", help="may be repeated; every kind by default")


def run(options: argparse.Namespace) -> int:
    for kind in options.kind or KINDS:
        write(kind, options.folder / kind, range(options.first, options.first + options.count))
    return 0
