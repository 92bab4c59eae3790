"""A case file, as tests/conformance/README.md describes it."""

import json
import textwrap
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, Required, TypedDict, cast

from conformance.failure import Failure

PROBE = Path(__file__).resolve().parent.parent / "tests/conformance/probe"

Side = Literal["p1", "p2", "p3", "p4"]
SIDES: tuple[Side, ...] = ("p1", "p2", "p3", "p4")


class Player(TypedDict, total=False):
    character: Required[str]
    palette: int
    life: int
    power: int
    inputs: str
    states: str
    commands: str
    animations: str


class Case(TypedDict, total=False):
    about: str
    stage: Required[str]
    lifebar: str
    ticks: Required[int]
    seed: int
    time: int
    shots: list[int]
    p1: Required[Player]
    p2: Required[Player]
    p3: Player
    p4: Player


def read(path: Path) -> Case:
    try:
        case = tomllib.loads(path.read_text("utf-8"))
    except ValueError as problem:
        raise Failure(f"it is not TOML: {problem}") from None
    missing = [key for key in ("stage", "ticks", "p1", "p2") if key not in case]
    missing += [f"{side}.character" for side in SIDES if side in case and "character" not in case[side]]
    if missing:
        raise Failure(f"it has no `{missing[0]}`")
    return cast(Case, case)


def write(case: Case, path: Path) -> None:
    def spell(value: object) -> str:
        return f"'''\n{value}'''" if "\n" in str(value) else json.dumps(value)

    def table(values: Mapping[str, object]) -> str:
        return "".join(f"{key} = {spell(value)}\n" for key, value in values.items() if key not in SIDES and value != "")

    path.write_text(table(case) + "".join(f"\n[{side}]\n{table(player)}" for side, player in players(case)), "utf-8")


def players(case: Case) -> list[tuple[Side, Player]]:
    return [(side, case[side]) for side in SIDES if side in case]


def find(paths: Iterable[Path]) -> list[Path]:
    """The cases among these files and in these folders."""
    return sorted(case for path in paths for case in (path.rglob("*.toml") if path.is_dir() else [path]))


def recording(path: Path) -> Path:
    return path.with_suffix(".tsv.gz")


def keys_by_tick(runs: Iterable[str]) -> list[str]:
    """`D+a*2` gives `D+a` twice."""
    return [keys for keys, _, count in (run.partition("*") for run in runs) for _ in range(int(count or 1))]


def wrap(runs: Iterable[str]) -> str:
    return textwrap.fill(" ".join(runs), 118, break_on_hyphens=False)
