"""Runs Windows programs without a display, and builds the library that stands in front of M.U.G.E.N's SDL."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from conformance.failure import Failure

SOURCE = Path(__file__).resolve().with_name("driver.c")
CACHE = SOURCE.parents[2] / "target/recorder"
SDL = "Elecbyte.MUGEN.libs/SDL.dll"
COMPILER = "i686-w64-mingw32-gcc"
FOR_LUA = ("on_tick", "hold", "shoot", "save_sound", "find_generator", "generator")
REPLACED = ("SDL_PollEvent", "SDL_UpdateRect", "SDL_OpenAudio")
ENVIRONMENT = {
    "WINEPREFIX": str(CACHE / "wine"),
    "WINEARCH": "win32",
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe=",
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "DISPLAY": "",
}


def run(command: list[str], folder: Path | None = None, seconds: int | None = None) -> None:
    subprocess.run(
        ["wine", *command],
        cwd=folder,
        env=os.environ | ENVIRONMENT,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        timeout=seconds,
        check=False,
    )


def prepare() -> None:
    for program in ("wine", COMPILER):
        if not shutil.which(program):
            raise Failure(f"`{program}` is not installed; tests/conformance/README.md lists the packages")
    CACHE.mkdir(parents=True, exist_ok=True)
    if not (CACHE / "wine").exists():
        run(["reg", "add", r"HKCU\Software\Wine\Drivers", "/v", "Graphics", "/d", "null"])
        run(["wineboot", "--end-session", "--shutdown"])  # The driver is read at start-up.


def build_driver(mugen: Path) -> Path:
    driver = CACHE / "SDL.dll"
    if driver.exists() and driver.stat().st_mtime > SOURCE.stat().st_mtime:
        return driver
    dump = subprocess.check_output(["i686-w64-mingw32-objdump", "-p", mugen / SDL], text=True)
    names = re.findall(r"^\t\[ *\d+\] (SDL_\w+)$", dump, re.MULTILINE)
    exports = [*FOR_LUA, *(name if name in REPLACED else f"{name} = SDL_real.{name}" for name in names)]
    # Built aside, since another recorder may be reading it.
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        built, listing = Path(scratch) / driver.name, Path(scratch) / "SDL.def"
        listing.write_text("EXPORTS\n" + "\n".join(exports) + "\n")
        subprocess.check_call([COMPILER, "-O2", "-shared", "-static-libgcc", "-o", built, SOURCE, listing])
        return built.replace(driver)
