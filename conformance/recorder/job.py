"""What M.U.G.E.N is told about a case: its command line, and job.lua for trace.lua."""

from conformance.case import Case, keys_by_tick, players
from conformance.failure import Failure
from conformance.recorder.game import KEYS, STAGE

MODULUS = 2**31 - 1
SHARED_KEYS = {"esc": 22, "enter": 23}


def seed(case: Case) -> int:
    return case.get("seed", 16808)


def command_line(case: Case) -> list[str]:
    # M.U.G.E.N derives the match's seed from the session's.
    session_seed = (seed(case) - 1) * pow(16807, -1, MODULUS) % MODULUS
    command = ["mugen.exe", "-nojoy", "-sessionseed", str(session_seed)]
    for side, player in players(case):
        options = {"color": player.get("palette", 1), "life": player.get("life"), "power": player.get("power")}
        command += [f"-{side}", side]
        for option, value in options.items():
            command += [] if value is None else [f"-{side}.{option}", str(value)]
    return [*command, "-s", STAGE]


def key_masks(case: Case) -> list[int]:
    """For each tick, the argument of driver.c's `hold`."""
    return masks_of([case["p1"].get("inputs", ""), case["p2"].get("inputs", "")], case["ticks"])


def masks_of(inputs: list[str], ticks: int) -> list[int]:
    masks = [0] * ticks
    for side, runs in enumerate(inputs):
        bits = {key: side * len(KEYS) + n for n, key in enumerate(KEYS)} | SHARED_KEYS
        try:
            for tick, keys in enumerate(keys_by_tick(runs.split())[:ticks]):
                for key in keys.split("+") if keys != "-" else []:
                    masks[tick] |= 1 << bits[key]
        except (KeyError, ValueError) as problem:
            raise Failure(f"the inputs of p{side + 1} cannot be read: {problem}") from None
    return masks


def lua(case: Case, hidden: bool) -> str:
    fields = {
        "seed": seed(case),
        "ticks": case["ticks"],
        "hidden": str(hidden).lower(),
        "shots": "{" + ",".join(f"[{tick}]=true" for tick in case.get("shots", [])) + "}",
        "keys": "{" + ",".join(map(str, key_masks(case))) + "}",
    }
    return "return {" + ", ".join(f"{name}={value}" for name, value in fields.items()) + "}"
