"""Plays a case in the unmodified M.U.G.E.N 1.1b1, and collects what it left behind."""

import gzip
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from conformance.case import Case, read, recording
from conformance.failure import Failure
from conformance.recorder import job, levels, wine
from conformance.recorder.game import install_case, install_engine

COLUMNS = (
    "tick id round roundstate camx camy state prevstate statetype movetype ctrl anim elem x y vx vy "
    "facing life power alive hitpause movehit moveguarded numtarget numproj numexplod vars"
).split()


@dataclass
class Recording:
    trace: str
    # Contents, by what follows the case's name in the file's.
    extras: dict[str, bytes]

    def save(self, case: Path) -> None:
        recording(case).write_bytes(gzip.compress(self.trace.encode(), mtime=0))
        # One from an earlier recording would mislead `explain`.
        case.with_suffix(".hidden.tsv.gz").unlink(missing_ok=True)
        for ending, contents in self.extras.items():
            case.with_name(case.stem + ending).write_bytes(contents)


class Recorder:
    def __init__(self, mugen: Path, hidden: bool = False, realtime: bool = False) -> None:
        if not (mugen / "mugen.exe").exists():
            raise Failure(f"there is no mugen.exe in {mugen}")
        wine.prepare()
        self.mugen, self.driver, self.hidden, self.realtime = mugen, wine.build_driver(mugen), hidden, realtime

    def play(self, path: Path) -> Recording:
        case = read(path)
        with tempfile.TemporaryDirectory() as scratch:
            game = Path(scratch) / "game"
            install_engine(self.mugen, self.driver, game)
            install_case(case, path.resolve().parent, game, self.realtime)
            (game / "job.lua").write_text(job.lua(case, self.hidden))
            try:
                wine.run(job.command_line(case), game, seconds=20 + case["ticks"] // 40)
            except subprocess.TimeoutExpired:
                raise Failure("M.U.G.E.N did not finish") from None
            return Recording(trace(case, game), self.extras(case, game))

    def extras(self, case: Case, game: Path) -> dict[str, bytes]:
        extras = {f"-{tick}.png": picture(game, tick) for tick in case.get("shots", [])}
        if self.hidden:
            extras[".hidden.tsv.gz"] = gzip.compress((game / "hidden.tsv").read_bytes(), 3, mtime=0)
        if (sound := game / "sound.raw").exists():
            extras[".levels.tsv.gz"] = gzip.compress(levels.table(sound.read_bytes()).encode(), mtime=0)
        return extras


def raise_any_error(game: Path) -> None:
    if (error := game / "error.txt").exists():
        raise Failure("M.U.G.E.N says:\n" + error.read_text("latin-1").partition("Clipboard tail")[0].strip())


def trace(case: Case, game: Path) -> str:
    raise_any_error(game)
    if not (game / "trace.tsv").exists():
        raise Failure("M.U.G.E.N did not start")
    if f"Match RNG seed: {job.seed(case)}\n" not in (game / "mugen.log").read_text("latin-1"):
        raise Failure("M.U.G.E.N did not start the match with this seed")
    rows, _, status = (game / "trace.tsv").read_text().rpartition("# ")
    if status.strip() != "done":
        last = status.rstrip().rsplit("\n", 1)[-1][:100]
        raise Failure(f"the match ended or M.U.G.E.N stopped early, at: {last}")
    return "\t".join(COLUMNS) + "\n" + rows


def picture(game: Path, tick: int) -> bytes:
    if not (shot := game / f"shot-{tick}.bmp").exists():
        raise Failure(f"tick {tick} was not drawn; try again on a quieter machine")
    return subprocess.check_output(["convert", shot, "-alpha", "off", "-strip", "PNG24:-"])
