"""One player: its moves, what starts them, what it copies into variables, and its keys."""

from conformance.case import wrap
from conformance.invent import commands, rounds
from conformance.invent.author import Author, do
from conformance.invent.kinds import Kind

STATES = range(300, 380, 10)
FIRST_CONTROL = 130
HIT_VARS = "damage hitcount fallcount hitshaketime hittime slidetime ctrltime recovertime chainid guarded isbound fall"
WATCHED = [f"GetHitVar({name})" for name in HIT_VARS.split()] + (
    "Time HitCount UniqHitCount MoveContact MoveReversed HitShakeOver HitOver HitFall CanRecover InGuardDist NumHelper "
    "ProjContactTime(0) ProjHitTime(0) ProjGuardedTime(0) ProjCancelTime(0) P2StateNo Random"
).split()
WATCHED_REALS = ["GetHitVar(xvel)", "GetHitVar(yvel)", "P2BodyDist X", "P2Dist Y", "BackEdgeBodyDist"]


def write(author: Author, kind: Kind) -> list[str]:
    """Returns its commands."""
    picks, motions = "", []
    for state in STATES:
        author.dice.choice(kind.moves)(author, state)
        period = author.number(50, 140)
        start = author.number(0, period - 5)
        cue = f"(GameTime % {period} = [{start}, {start + 4}])"
        if kind.by_commands:
            motions += [commands.define(author, str(state)) for _ in range(author.dice.choice([1, 1, 2]))]
            cue = f'Command = "{state}"'
        ready = author.word("Ctrl|Ctrl|Ctrl|(Ctrl + (MoveContact && StateNo % 10 = 0))")
        picks += do("ChangeState", f"RoundState = 2 && StateType != A && {ready} && {cue}", {"value": state})
    author.state(-3, {}, picks)
    author.state(-2, {}, copies(author, kind) + (rounds.upkeep(author) if kind.many_rounds else ""))
    if kind.many_rounds:
        rounds.poses(author)
    return motions


def copies(author: Author, kind: Kind) -> str:
    active = [f'Command = "{state}"' for state in STATES if kind.by_commands]
    integers = [*author.dice.sample(WATCHED, 10), *kind.watched, *active]
    reals = [*author.dice.sample(WATCHED_REALS, 2), *kind.watched_reals]
    named = [(f"var({n})", text) for n, text in enumerate(integers)]
    named += [(f"fvar({n})", text) for n, text in enumerate(reals)]
    when = "1" if kind.many_rounds else "RoundState = 2"
    return "".join(do("VarSet", when, {name: text, "ignorehitpause": 1}) for name, text in named)


def inputs(author: Author, kind: Kind, motions: list[str], forward: str, back: str) -> str:
    held = ["F"] * 4 + ["B", "B", "D+B", "D", "U+F", "x+y", "-"]
    if kind.own_stage:
        held += ["B", "B", "B", "U+B", "U"]
    if kind.many_rounds and author.dice.random() < 0.6:
        held.remove("x+y")  # A button cuts intros and win poses short.
    steps, tick = [("-", FIRST_CONTROL)], FIRST_CONTROL
    while tick < kind.ticks:
        if motions and author.dice.random() < 0.7:
            more = commands.perform(author, author.dice.choice(motions))
        else:
            count = author.number(4, 30)
            more = [(author.dice.choice(held), count)]
        steps += more
        tick += sum(count for _, count in more)
    return wrap(f"{keys.replace('F', forward).replace('B', back)}*{count}" for keys, count in steps)
