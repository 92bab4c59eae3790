"""The kinds of case, by what is in them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from conformance.invent import explods, rounds, stages
from conformance.invent.author import Author
from conformance.invent.moves import armour, dodge, helper, leap, pause, projectile, reversal, strike, throw

# Each probe that has other units, and about how many of them make one of the plain probe's.
SCALES = {"double": 2, "quadruple": 4}
MIXED = (strike, strike, reversal, armour, dodge, projectile, helper, throw, pause)


@dataclass(frozen=True)
class Kind:
    moves: Sequence[Callable[[Author, int], None]]
    players: int = 2
    ticks: int = 600
    # Each player is one of these.
    probes: Sequence[str] = ("probe",)
    grain: int = 4
    # Triggers to copy into variables, besides the usual ones.
    watched: Sequence[str] = ()
    watched_reals: Sequence[str] = ()
    by_commands: bool = False
    many_rounds: bool = False
    own_stage: bool = False


KINDS = {
    "strikes": Kind([strike]),
    "defences": Kind([strike, strike, reversal, armour, dodge]),
    "projectiles": Kind([projectile, projectile, strike]),
    "helpers": Kind([helper, helper, strike]),
    "throws": Kind([throw, throw, strike]),
    "pauses": Kind([pause, pause, strike, projectile, helper]),
    "mixed": Kind(MIXED),
    "simul": Kind(MIXED, players=4),
    "localcoords": Kind(MIXED, probes=["probe", "wide", *SCALES], grain=10, watched_reals=["Pos X", "FrontEdgeDist"]),
    "versions": Kind([*MIXED, explods.effects], probes=["old", "old", "version-one", "probe"], grain=10),
    "commands": Kind([strike, strike, strike, projectile, throw, pause], by_commands=True),
    "explods": Kind([explods.effects, explods.effects, explods.helper_effects, pause], watched=explods.WATCHED),
    "rounds": Kind(MIXED, ticks=1800, watched=rounds.WATCHED, many_rounds=True),
    "zoom": Kind(
        [leap, leap, leap, strike, projectile, helper, throw], grain=10, watched_reals=stages.WATCHED, own_stage=True
    ),
}
