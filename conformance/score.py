"""Compare `BINARY trace CASE` with the recordings, and show where each case first departs."""

import argparse
import gzip
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from conformance.case import PROBE, find, recording
from conformance.failure import Failure

REALS = {"camx", "camy", "x", "y", "vx", "vy"}


class Verdict(NamedTuple):
    matched: int  # ticks before the first difference
    recorded: int
    difference: str  # empty if the case is exact


def close(expected: str, actual: str) -> bool:
    try:
        return abs(float(expected) - float(actual)) <= 0.01 + 1e-5 * abs(float(expected))
    except ValueError:
        return expected == actual


def variables(text: str) -> dict[str, str]:
    return dict(pair.partition("=")[::2] for pair in text.split(",") if pair != "-")


def differences(expected: dict[str, str], actual: dict[str, str]) -> list[str]:
    cells = [
        (name, value, actual.get(name, "missing"), name in REALS) for name, value in expected.items() if name != "vars"
    ]
    wanted, got = variables(expected["vars"]), variables(actual.get("vars", "-"))
    cells += [(name, wanted.get(name, "0"), got.get(name, "0"), "f" in name) for name in sorted(wanted | got)]
    return [f"{name} {b}, recorded {a}" for name, a, b, real in cells if not (close(a, b) if real else a == b)]


def table(text: str) -> list[dict[str, str]]:
    header, *rows = [line.split("\t") for line in text.splitlines()] or [[]]
    return [dict(zip(header, row, strict=False)) for row in rows]


def judge(binary: Path, case: Path) -> Verdict:
    recorded = table(gzip.decompress(recording(case).read_bytes()).decode())
    ticks = int(recorded[-1]["tick"]) + 1
    try:
        run = subprocess.run(
            [binary.resolve(), "trace", case], capture_output=True, text=True, errors="replace", timeout=30, check=False
        )
    except subprocess.TimeoutExpired:
        return Verdict(0, ticks, "no answer in 30 s")
    if run.returncode:
        return Verdict(0, ticks, f"exit {run.returncode}: {run.stderr.strip()[-200:]}")
    played = table(run.stdout)
    for expected, actual in zip(recorded, played + [{}] * len(recorded), strict=False):
        if actual != expected and (found := differences(expected, actual)):
            where = f"tick {expected['tick']} id {expected['id']}: "
            return Verdict(int(expected["tick"]), ticks, where + "; ".join(found[:4]))
    if len(played) > len(recorded):
        return Verdict(ticks - 1, ticks, "rows after the last recorded one")
    return Verdict(ticks, ticks, "")


def judge_all(binary: Path, cases: list[Path]) -> Iterator[tuple[Path, Verdict]]:
    with ThreadPoolExecutor(2) as pool:
        yield from zip(cases, pool.map(lambda case: judge(binary, case), cases), strict=True)


def summary(verdicts: list[Verdict]) -> str:
    exact = sum(not verdict.difference for verdict in verdicts)
    share = sum(verdict.matched for verdict in verdicts) / sum(verdict.recorded for verdict in verdicts)
    return f"{exact}/{len(verdicts)} cases exact, {share:.1%} of ticks before a difference"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("binary", type=Path)
    parser.add_argument("cases", nargs="*", type=Path, default=[PROBE.parent / "cases"], help="files or folders")
    parser.add_argument("--quiet", action="store_true", help="totals only")


def run(options: argparse.Namespace) -> int:
    found = find(options.cases)
    cases = [case for case in found if recording(case).exists()]
    if len(cases) < len(found):
        print(f"left out, with no recording: {len(found) - len(cases)}", file=sys.stderr)
    if not cases:
        raise Failure("no cases found")
    groups = defaultdict(list)
    for case, verdict in judge_all(options.binary, cases):
        groups[case.parent.name].append(verdict)
        if verdict.difference and not options.quiet:
            print(f"{case.parent.name}/{case.stem}: {verdict.difference}")
    everything = [verdict for verdicts in groups.values() for verdict in verdicts]
    for name, verdicts in [*groups.items(), ("total", everything)]:
        print(f"{name}: {summary(verdicts)}")
    return any(verdict.difference for verdict in everything)
