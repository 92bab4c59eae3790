"""What M.U.G.E.N is told about a case: its command line, and job.lua for trace.lua."""

from conformance.case import Case, keys_by_tick, players
from conformance.failure import Failure
from conformance.recorder.game import KEYS, STAGE

MODULUS = 2**31 - 1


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
    masks = [0] * case["ticks"]
    for side, player in enumerate((case["p1"], case["p2"])):
        try:
            for tick, keys in enumerate(keys_by_tick(player.get("inputs", "").split())[: len(masks)]):
                for key in keys.split("+") if keys != "-" else []:
                    masks[tick] |= 1 << side * len(KEYS) + list(KEYS).index(key)
        except ValueError as problem:
            raise Failure(f"p{side + 1}.inputs cannot be read: {problem}") from None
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
