"""Play screen cases in the real M.U.G.E.N 1.1b1, and write NAME-FRAME.png and NAME.tsv beside each."""

import argparse
import os
import re
import subprocess
import tempfile
import tomllib
from pathlib import Path
from typing import Required, TypedDict, cast

from conformance.case import find
from conformance.failure import Failure
from conformance.record import add_mugen_argument
from conformance.recorder import Recorder, job, picture, raise_any_error, wine
from conformance.recorder.game import SETTINGS, configure, copy_writable, install_engine


class ScreenCase(TypedDict, total=False):
    game: Required[str]
    shots: Required[list[int]]
    motif: str
    select: str
    size: list[int]
    inputs: str
    p2_inputs: str
    winners: list[int]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", nargs="+", type=Path)
    add_mugen_argument(parser)
    parser.add_argument("--seed", type=int, default=1, help="a case that is free of luck gives the same with any")


def install(case: ScreenCase, source: Path, recorder: Recorder, game: Path) -> None:
    """The game's files go over M.U.G.E.N's, all but its mugen.cfg."""
    install_engine(recorder.mugen, recorder.driver, game, "screens.lua")
    config, motif = game / "data/mugen.cfg", case.get("motif", "data/system.def")
    stock = config.read_bytes()
    copy_writable(source, game)
    config.write_bytes(stock)
    width, height = case.get("size", [320, 240])
    own = {"motif": motif, "GameWidth": width, "GameHeight": height, "Sound": 0, "Precache": 0, "AI.RandomColor": 0}
    configure(config, SETTINGS | own)
    if "select" in case:
        (game / "data/recorded.def").write_text(case["select"])
        text = re.sub(rb"(?mi)^[ \t]*select[ \t]*=[^\r\n]*", b"select = recorded.def", (game / motif).read_bytes())
        (game / motif).write_bytes(text)


def play(case: ScreenCase, game: Path, seed: int) -> str:
    """Leaves the shots in the game's folder, and gives the table of screens."""
    masks = job.masks_of([case.get("inputs", ""), case.get("p2_inputs", "")], max(case["shots"]) + 1)
    shots = ",".join(f"[{frame}]=true" for frame in case["shots"])
    keys, winners = (",".join(map(str, numbers)) for numbers in (masks, case.get("winners", [])))
    (game / "job.lua").write_text(f"return {{shots={{{shots}}}, keys={{{keys}}}, winners={{{winners}}}}}")
    try:
        wine.run(["mugen.exe", "-nojoy", "-sessionseed", str(seed)], game, seconds=120)
    except subprocess.TimeoutExpired:
        raise Failure("M.U.G.E.N did not finish") from None
    raise_any_error(game)
    table = game / "screens.tsv"
    rows, _, status = (table.read_text() if table.exists() else "its start").rpartition("# ")
    if status.strip() != "done":
        raise Failure(f"M.U.G.E.N stopped early, at: {status.strip()[-200:]}")
    return "frame\tscreen\n" + rows


def run(options: argparse.Namespace) -> int:
    os.environ["STEADY_CLOCK"] = "1"
    recorder = Recorder(options.mugen)
    for path in find(options.cases):
        case = cast(ScreenCase, tomllib.loads(path.read_text("utf-8")))
        with tempfile.TemporaryDirectory() as scratch:
            game = Path(scratch) / "game"
            install(case, path.parent / case["game"], recorder, game)
            path.with_suffix(".tsv").write_text(play(case, game, options.seed))
            for frame in case["shots"]:
                path.with_name(f"{path.stem}-{frame}.png").write_bytes(picture(game, frame))
    return 0
