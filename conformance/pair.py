"""Write cases between characters of a crowd, who perform their own commands at random or play by their own AI."""

import argparse
import itertools
import os
import random
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from conformance import crowd
from conformance.case import wrap
from conformance.character import CODE, named_files
from conformance.failure import Failure

TICKS = 1500
ARGUMENT = r"(?:\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\))?"
REDIRECTION = rf"(?:\b(?:root|parent|helper|target|partner|enemynear|enemy|playerid)[ \t]*{ARGUMENT}[ \t]*,[ \t]*)?"
AI_LEVEL = re.compile(rf'("[^"\n]*"|^[ \t]*\[[^\n]*)|{REDIRECTION}\bAILevel\b'.encode(), re.IGNORECASE | re.MULTILINE)
DIRECTIONS = dict(F="F", B="B", U="U", D="D", DF="D+F", DB="D+B", UF="U+F", UB="U+B")


def motions(definition: Path) -> list[list[tuple[str, int]]]:
    """Each multi-step command of a character, as (keys, ticks) steps."""
    text = "".join(file.read_text("latin-1") for file in named_files(definition, "cmd"))
    found = []
    for command in sorted(set(re.findall(r"(?mi)^\s*command\s*=\s*([^;\n\"]+)", text))):
        steps: list[tuple[str, int]] = []
        for step in command.split(","):
            charge = re.search(r"~(\d+)", step)
            keys = [DIRECTIONS.get(key, key) for key in re.findall(r"[DU][FB]|[FBUD]|[abcxyzs]", step)]
            if steps and steps[-1][0] == "+".join(keys):
                steps.append(("-", 1))
            steps.append(("+".join(keys) or "-", min(int(charge[1]), 70) + 2 if charge else 2))
        if (len(steps) > 1 or "+" in steps[0][0]) and len(steps) < 10:
            found.append(steps)
    return found


def inputs(dice: random.Random, definition: Path, forward: str) -> str:
    known, runs, tick = motions(definition), ["-*200"], 200
    while tick < TICKS:
        ahead = forward if dice.random() < 0.8 else "LR".replace(forward, "")
        button, roll = dice.choice("abcxyz"), dice.random()
        if roll < 0.3 and known:
            steps = dice.choice(known) + [("-", dice.randint(4, 25))]
        elif roll < 0.55:
            steps = [(dice.choice(["", "", "D+", "F+"]) + button, dice.randint(2, 6)), ("-", dice.randint(2, 14))]
        elif roll < 0.75:
            steps = [("F", dice.randint(8, 35))]
        elif roll < 0.83:
            steps = [(dice.choice(["U", "U+F", "U+F", "U+B"]), 4), ("-", dice.randint(5, 22)), (button, 3), ("-", 8)]
        else:
            steps = [(dice.choice(["B", "D+B", "D", "-"]), dice.randint(8, 30))]
        for keys, count in steps:
            runs.append(keys.replace("F", ahead).replace("B", "LR".replace(ahead, "")) + f"*{count}")
            tick += count
    return wrap(runs)


def has_ai(definition: Path) -> bool:
    return sum(file.read_bytes().lower().count(b"ailevel") for file in named_files(definition, CODE)) >= 10


def force_ai(definition: Path, folder: Path) -> Path:
    """Copy a character with AILevel replaced by (8), so that its AI runs in any engine with no key pressed."""
    copy = folder / definition.parent.name / definition.name
    shutil.copytree(definition.parent, copy.parent, dirs_exist_ok=True)
    for file in named_files(copy, CODE):
        file.write_bytes(AI_LEVEL.sub(lambda found: found[1] or b"(8)", file.read_bytes()))
    return copy


def case(dice: random.Random, players: list[Path], stages: list[Path], folder: Path, own_ai: bool) -> str:
    stage = os.path.relpath(dice.choice(stages), folder)
    names = " against ".join(definition.parent.name for definition in players)
    text = f'about = "{"Their own AI" if own_ai else "Random commands"}: {names}."\n'
    text += f'stage = "{stage}"\nticks = {TICKS}\nseed = {dice.randint(2, 2**30)}\n'
    for side, definition in enumerate(players):
        played = force_ai(definition, folder / "forced") if own_ai else definition
        text += f'\n[p{side + 1}]\ncharacter = "{os.path.relpath(played, folder)}"\npower = 3000\n'
        if not own_ai:
            text += f'inputs = """\n{inputs(dice, definition, "RL"[side])}"""\n'
    return text


def pairings(dice: random.Random, characters: list[Path]) -> Iterator[tuple[str, list[Path]]]:
    """Names and players without end. Everyone plays once before the crowd is shuffled again."""
    for shuffle in itertools.count(1):
        dice.shuffle(characters)
        for first, second in zip(characters[::2], characters[1::2], strict=False):
            yield f"{first.parent.name}--{second.parent.name}" + f"--{shuffle}" * (shuffle > 1), [first, second]


def write(characters: list[Path], stages: list[Path], folder: Path, seed: int, count: int, own_ai: bool) -> list[Path]:
    characters = [definition for definition in characters if not own_ai or has_ai(definition)]
    if len(characters) < 2:
        raise Failure(f"fewer than two characters{' with an AI' * own_ai} are on this side of the split")
    dice, paths = random.Random(seed), []
    folder.mkdir(parents=True, exist_ok=True)
    for name, players in itertools.islice(pairings(dice, characters), max(count, 0)):
        paths.append(folder / f"{name}.toml")
        paths[-1].write_text(case(dice, players, stages, folder, own_ai), "utf-8")
    return paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("manifest", type=Path, help=f"tab-separated, with the columns {', '.join(crowd.COLUMNS)}")
    parser.add_argument("chars", type=Path, help="holds each character as SLUG/DEF")
    parser.add_argument("folder", type=Path, help="gets the cases")
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int, help="how many cases")
    parser.add_argument("--stages", type=Path, nargs="+", required=True, metavar="DEF", help="each case draws one")
    parser.add_argument("--ai", action="store_true", help="characters that have an AI, and no keys")
    parser.add_argument("--set-aside", action="store_true", help="the characters kept for measuring, not the others")


def run(options: argparse.Namespace) -> int:
    characters = crowd.members(options.manifest, options.chars, options.set_aside)
    write(characters, options.stages, options.folder, options.seed, options.count, options.ai)
    return 0
