"""Cut a case that differs from M.U.G.E.N down to the few lines that make it differ."""

import argparse
import itertools
import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from conformance import case, record, score
from conformance.character import CODE, named_files, without_mark
from conformance.failure import Failure
from conformance.recorder import Recorder
from conformance.recorder.game import copy_writable

Piece = frozenset[tuple[str, int]]  # lines, each named by its text and its index there


class Shrinker:
    def __init__(self, recorder: Recorder, binary: Path, source: Path, folder: Path) -> None:
        self.recorder, self.binary, self.folder, self.path = recorder, binary, folder, folder / "case.toml"
        self.case = case.read(source)
        self.case.pop("shots", None)
        self.case["stage"] = os.path.relpath(source.parent / self.case["stage"], folder)
        self.texts: dict[str, list[str]] = {}
        self.files: list[Path] = []
        self.gone: Piece = frozenset()
        self.verdict = self.column = ""
        for side, player in case.players(self.case):
            self.adopt(side, player, (source.parent / player["character"]).resolve())

    def adopt(self, side: str, player: case.Player, definition: Path) -> None:
        """A probe has nothing to cut. Any other character is cut in a copy."""
        if definition.parent.name != case.PROBE.name:
            copy_writable(definition.parent, self.folder / side)
            definition = self.folder / side / definition.name
            for file in named_files(definition, CODE):
                self.files.append(file)
                self.texts[str(file)] = re.findall(r"[^\r\n]+", without_mark(file).decode("latin-1"))
        player["character"] = os.path.relpath(definition, self.folder)
        self.texts[f"{side}.states"] = player.get("states", "").splitlines()
        self.texts[f"{side}.inputs"] = player.get("inputs", "").split()

    def inputs(self, name: str, gone: Piece) -> str:
        runs = (re.sub(r"^[^*]*", "-", run) if (name, n) in gone else run for n, run in enumerate(self.texts[name]))
        ticks = case.keys_by_tick(runs)[: self.case["ticks"]]
        return " ".join(f"{keys}*{len(list(run))}" for keys, run in itertools.groupby(ticks))

    def code(self, name: str, gone: Piece) -> str:
        kept = "".join(f"{line}\n" for n, line in enumerate(self.texts[name]) if (name, n) not in gone)
        kept = re.sub(r"(?m)^\s*;.*\n", "", kept)
        # M.U.G.E.N refuses a state with no controller.
        empty = r"(?im)^\s*\[statedef[^\n]*\n(?:(?!\s*\[)[^\n]*\n)*(?=\s*\[(?!state )|\Z)"
        return re.sub(empty, lambda state: state[0] + "[State 0, none]\ntype = Null\ntrigger1 = 0\n", kept)

    def write(self, gone: Piece) -> None:
        for file in self.files:
            file.write_bytes(self.code(str(file), gone).encode("latin-1"))
        for side, player in case.players(self.case):
            player["states"] = self.code(f"{side}.states", gone)
            player["inputs"] = self.inputs(f"{side}.inputs", gone)
        case.write(self.case, self.path)

    def ours(self, gone: Piece) -> bytes:
        self.write(gone)
        return subprocess.run([self.binary, "trace", self.path], capture_output=True, check=False).stdout

    def differs(self, gone: Piece) -> bool:
        """Whether the engines still disagree in the same column without those lines. If so, the case now ends there."""
        self.write(gone)
        try:
            self.recorder.play(self.path).save(self.path)
        except Failure:
            return False
        tick, _, verdict = score.judge(self.binary, self.path)
        columns = re.findall(r"[:;] (\w+) ", verdict) if verdict.startswith("tick") else []
        self.column = self.column or "".join(columns[:1])
        if self.column not in columns:
            return False
        self.case["ticks"], self.verdict = tick + 1, verdict
        return True

    def sections(self, start: str, end: str) -> list[Piece]:
        """The runs of remaining lines from each that matches `start` up to the next that matches `end`."""
        found: list[set[tuple[str, int]]] = []
        for name, lines in self.texts.items():
            inside = False
            for n, line in enumerate(lines if not name.endswith(".inputs") else []):
                inside = inside and not re.match(end, line, re.IGNORECASE)
                if re.match(start, line, re.IGNORECASE):
                    found.append(set())
                    inside = True
                if inside:
                    found[-1].add((name, n))
        return [piece for piece in (frozenset(lines) - self.gone for lines in found) if piece]

    def single_lines(self) -> list[Piece]:
        states = frozenset().union(*self.sections(r"\s*\[state", r"\s*\["))
        needed = r"\s*(\[|;|$|trigger1|type|attr)"
        lines = [at for at in sorted(states) if not re.match(needed, self.texts[at[0]][at[1]], re.IGNORECASE)]
        return [frozenset([at]) for at in lines]

    def keys(self) -> list[Piece]:
        inputs = [(name, runs) for name, runs in self.texts.items() if name.endswith(".inputs")]
        held = [(name, n) for name, runs in inputs for n, run in enumerate(runs) if run[0] != "-"]
        return [frozenset([at]) for at in held if at not in self.gone]

    def cut(self, pieces: list[Piece], only_idle: bool = False) -> None:
        """Our engine is the quicker, so first try at one stroke all that makes no difference to it."""
        before = self.ours(self.gone)
        idle = drop(pieces, self.gone, lambda gone: self.ours(gone) == before)
        self.gone = drop([piece for piece in pieces if piece <= idle], self.gone, self.differs)
        if not only_idle:
            self.gone = drop([piece for piece in pieces if not piece <= idle], self.gone, self.differs)
        kept = sum(not piece <= self.gone for piece in pieces)
        print(f"{kept} of {len(pieces)} kept; {self.verdict}", file=sys.stderr)


def drop(pieces: list[Piece], gone: Piece, allowed: Callable[[Piece], bool]) -> Piece:
    """Add to `gone` as many of the pieces as are allowed, by halving."""
    if not pieces:
        return gone
    if allowed(without := gone.union(*pieces)):
        return without
    if len(pieces) == 1:
        return gone
    half = len(pieces) // 2
    return drop(pieces[:half], drop(pieces[half:], gone, allowed), allowed)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("binary", type=Path)
    parser.add_argument("case", type=Path)
    parser.add_argument("folder", type=Path, help="a new folder for case.toml, its recording and cut-down characters")
    record.add_mugen_argument(parser)


def run(options: argparse.Namespace) -> int:
    recorder = Recorder(options.mugen, hidden=True)
    options.folder.mkdir(parents=True)
    shrinker = Shrinker(recorder, options.binary.resolve(), options.case.resolve(), options.folder.resolve())
    if not shrinker.differs(shrinker.gone):
        raise Failure("the case does not differ, or M.U.G.E.N cannot play it")
    shrinker.cut(shrinker.sections(r"\s*\[state ", r"\s*\["))
    shrinker.cut(shrinker.sections(r"\s*\[statedef +(?!-1\b)", r"\s*\[(?!state )"), only_idle=True)
    shrinker.cut(shrinker.keys())
    shrinker.cut(shrinker.single_lines())
    shrinker.differs(shrinker.gone)
    print(f"{shrinker.path}: {shrinker.verdict}")
    return 0
