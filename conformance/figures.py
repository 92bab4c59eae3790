"""Measure the engine on cases that it has never met: write them from a new seed, record them and score them."""

import argparse
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conformance import crowd, invent, pair, record, score
from conformance.failure import Failure
from conformance.recorder import Recorder

CORES = 2
# Seeds that people choose are smaller.
NEW_SEEDS = range(10**6, 10**9)


def measure(recorder: Recorder, binary: Path, cases: list[Path]) -> list[score.Verdict]:
    """A verdict on each case that M.U.G.E.N plays to the end."""

    def one(case: Path) -> score.Verdict | None:
        try:
            recorder.play(case).save(case)
        except Failure as problem:
            print(f"{case}: {problem}", file=sys.stderr)
            return None
        return score.judge(binary, case)

    with ThreadPoolExecutor(CORES) as pool:
        return [verdict for verdict in pool.map(one, cases) if verdict]


def report(name: str, verdicts: list[score.Verdict], written: int) -> None:
    summary = score.summary(verdicts) if verdicts else "nothing to score"
    print(f"{name}: {summary}; M.U.G.E.N did not finish {written - len(verdicts)} of {written}", flush=True)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("binary", type=Path)
    parser.add_argument("folder", type=Path, help="gets the cases and their recordings, in a folder named by the seed")
    record.add_mugen_argument(parser)
    parser.add_argument("--seed", type=int, help="repeats an earlier run; a new one by default")
    parser.add_argument("--count", type=int, default=30, help="invented cases of each kind (%(default)s)")
    parser.add_argument("--pairs", type=int, default=150, help="matches on keys, and as many by AI (%(default)s)")
    parser.add_argument("--crowd", type=Path, nargs=2, metavar=("MANIFEST", "CHARS"), help="as for `pair`")
    parser.add_argument("--stages", type=Path, nargs="+", metavar="DEF", default=[invent.GRID], help="for the pairs")


def run(options: argparse.Namespace) -> int:
    if not options.binary.is_file():
        raise Failure(f"there is no {options.binary}")
    characters = crowd.members(options.crowd[0], options.crowd[1], set_aside=True) if options.crowd else None
    recorder = Recorder(options.mugen, hidden=True)
    seed = random.choice(NEW_SEEDS) if options.seed is None else options.seed
    folder = options.folder / str(seed)
    print(f"seed {seed}; the cases are in {folder}", flush=True)

    def group(name: str, cases: list[Path]) -> list[score.Verdict]:
        verdicts = measure(recorder, options.binary, cases)
        report(name, verdicts, len(cases))
        return verdicts

    invented = []
    for kind in invent.KINDS:
        invented += group(kind, invent.write(kind, folder / kind, range(seed, seed + options.count)))
    report("all invented", invented, len(invent.KINDS) * options.count)
    if characters is None:
        print("pairs: skipped, as no crowd of characters was given")
        return 0
    for name, own_ai in (("keys", False), ("ai", True)):
        group(f"pairs, {name}", pair.write(characters, options.stages, folder / name, seed, options.pairs, own_ai))
    return 0
