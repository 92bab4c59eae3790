"""`python -m art [PART…]` rewrites the generated files of the given parts, or of all."""

import argparse
from collections.abc import Callable
from pathlib import Path

from art.fighters import bram, mira
from art.platformer import sounds as platformer_sounds
from art.platformer import sprites as platformer_sprites
from art.scenery import harbour, shrine, terraces
from art.screen import effects, fonts, lifebar, motif
from art.sound import common, music

PARTS: dict[str, Callable[[Path], None]] = {
    "effects": effects.build,
    "fonts": fonts.build,
    "lifebar": lifebar.build,
    "motif": motif.build,
    "platformer-sounds": platformer_sounds.build,
    "platformer-sprites": platformer_sprites.build,
    "sounds": common.build,
    "mira": mira.FIGHTER.build,
    "bram": bram.FIGHTER.build,
    "harbour": harbour.build,
    "shrine": shrine.build,
    "terraces": terraces.build,
    "music": music.build,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m art", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    names = parser.parse_args().parts or list(PARTS)
    for unknown in (name for name in names if name not in PARTS):
        parser.error(f"there is no part called {unknown}")
    for name in names:
        PARTS[name](Path(__file__).resolve().parent.parent)


main()
