"""Lays out a scratch copy of M.U.G.E.N with a case's characters and stage."""

import re
import shutil
from pathlib import Path

from conformance.case import PROBE, Case, Player, players
from conformance.character import file_entry, named_files, without_mark
from conformance.failure import Failure
from conformance.recorder.wine import SDL

# Each key of a case, and its name in mugen.cfg.
KEYS = {"U": "Jump", "D": "Crouch", "L": "Left", "R": "Right"} | {key: key.upper() for key in "abcxyz"} | {"s": "Start"}
STAGE = "recorded"
SETTINGS = {
    "RenderMode": "System",
    "GameWidth": 320,
    "GameHeight": 240,
    "motif": "data/system.def",
    "HideDevelopmentBuildBanner": 1,
    "AllowDebugKeys": 0,
}


def copy_writable(source: Path, target: Path) -> None:
    shutil.copytree(source, target, copy_function=shutil.copyfile, dirs_exist_ok=True)
    for folder in [target, *(path for path in target.rglob("*") if path.is_dir())]:
        folder.chmod(0o755)


def install_engine(mugen: Path, driver: Path, game: Path, script: str = "trace.lua") -> None:
    unused = shutil.ignore_patterns("chars", "stages", "docs", "old_tools", "mugen1", ".git")
    shutil.copytree(mugen, game, ignore=unused)
    shutil.move(game / SDL, game / "SDL_real.dll")
    shutil.copy(driver, game / SDL)
    with open(game / "data/init.lua", "a") as init:
        init.write("\n" + Path(__file__).with_name(script).read_text())


def install_case(case: Case, folder: Path, game: Path, realtime: bool) -> None:
    """Cases in a folder named `lifebar` or `sound` use the probe's lifebar, and the latter have sound."""
    if folder.name in ("lifebar", "sound"):
        copy_writable(PROBE / "lifebar", game / "data")
    if "lifebar" in case:
        install_lifebar((folder / case["lifebar"]).resolve(), game)
    settings = SETTINGS | {"Sound": int(folder.name == "sound"), "Speedup": int(not realtime)}
    configure(game / "data/mugen.cfg", settings | ({"Time": case["time"]} if "time" in case else {}))
    for side, player in players(case):
        install_character(player, (folder / player["character"]).resolve(), game / "chars" / side)
    stage = (folder / case["stage"]).resolve()
    copy_writable(stage.parent, game / "stages")
    shutil.copyfile(stage, game / f"stages/{STAGE}.def")


def install_lifebar(definition: Path, game: Path) -> None:
    """With the `font` folder of the game that it came from, and in the units of its own motif."""
    copy_writable(definition.parent, game / "data/lifebar")
    shutil.copyfile(definition, game / "data/lifebar/recorded.def")
    for fonts in (above / "font" for above in definition.parents[:3]):
        if fonts.is_dir():
            copy_writable(fonts, game / "font")
    motif = game / "data/system.def"
    text = re.sub(rb"(?m)^fight *=[^\r\n]*", b"fight = lifebar/recorded.def", motif.read_bytes())
    units = re.compile(rb"(?mi)^localcoord *=[^\r\n]*")
    for source in (definition, definition.with_name("system.def")):
        if source.exists() and (stated := units.search(source.read_bytes())):
            text = text.replace(units.findall(text)[0], stated[0])
            break
    motif.write_bytes(text)


def configure(config: Path, settings: dict[str, object]) -> None:
    text = config.read_text("utf-8")
    for name, value in settings.items():
        text = re.sub(rf"(?m)^{name} *=.*$", f"{name} = {value}", text)
    for side in range(2):
        bindings = "".join(f"{name} = {ord('a') + side * len(KEYS) + n}\n" for n, name in enumerate(KEYS.values()))
        text = re.sub(rf"(?s)(\[P{side + 1} Keys\]\s*?\n).*?(?=\n\[)", rf"\g<1>{bindings}", text)
    config.write_text(text, "utf-8")


def install_character(player: Player, definition: Path, folder: Path) -> None:
    text = definition.read_text("latin-1")
    copy_writable(definition.parent, folder)
    overlays = {"st": player.get("states"), "cmd": player.get("commands"), "anim": player.get("animations")}
    for key, overlay in overlays.items():
        if overlay is None:
            continue
        entry, originals = file_entry(key).search(text), named_files(definition, key)
        if not entry or not originals:
            raise Failure(f"{definition.name} has no `{key}` file")
        (folder / f"overlay.{key}").write_bytes(overlay.encode() + b"\n" + without_mark(originals[0]))
        text = text[: entry.start(1)] + f"overlay.{key}" + text[entry.end(1) :]
    (folder / f"{folder.name}.def").write_text(text, "latin-1")
