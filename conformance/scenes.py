"""Record pictures of the busiest moments of random matches between characters that have their own sprites."""

import argparse
import csv
import os
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conformance import case, figures, pair, record
from conformance.failure import Failure
from conformance.recorder import Recorder

# Shots of one match are at least this many ticks apart.
GAP = 70


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="gets the cases, their recordings and their pictures")
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int, help="how many matches")
    parser.add_argument("--characters", type=Path, nargs="+", required=True, metavar="DEF")
    parser.add_argument("--stages", type=Path, nargs="+", required=True, metavar="DEF", help="each match draws one")
    parser.add_argument("--lifebars", type=Path, nargs="+", required=True, metavar="DEF", help="likewise")
    parser.add_argument("--shots", type=int, default=4, help="for each match (%(default)s)")
    record.add_mugen_argument(parser)


def busiest(trace: str, count: int, dice: random.Random) -> list[int]:
    """By the actors, explods and projectiles on the stage, and those who are being hit."""
    bustle: Counter[int] = Counter()
    for row in csv.DictReader(trace.splitlines(), delimiter="\t"):
        bustle[int(row["tick"])] += 1 + int(row["numexplod"]) + int(row["numproj"]) + 3 * (row["movetype"] == "H")
    chosen: list[int] = []
    for tick in sorted(bustle, key=lambda tick: (-bustle[tick], dice.random())):
        if len(chosen) < count and tick < max(bustle) and all(abs(tick - other) >= GAP for other in chosen):
            chosen.append(tick)
    return sorted(chosen)


def run(options: argparse.Namespace) -> int:
    recorder = Recorder(options.mugen)

    def shoot(path: Path) -> None:
        dice, scene = random.Random(f"{options.seed} {path.name}"), case.read(path)
        scene["lifebar"] = os.path.relpath(dice.choice(options.lifebars), path.parent)
        try:
            case.write(scene, path)
            scene["shots"] = busiest(recorder.play(path).trace, options.shots, dice)
            scene["ticks"] = scene["shots"][-1] + 2
            case.write(scene, path)
            recorder.play(path).save(path)
        except Failure as problem:
            print(f"{path}: {problem}", file=sys.stderr)

    paths = pair.write(options.characters, options.stages, options.folder, options.seed, options.count, own_ai=False)
    with ThreadPoolExecutor(figures.CORES) as pool:
        list(pool.map(shoot, paths))
    return 0
