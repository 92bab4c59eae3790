"""Ordinary moves. Each writes a state, and may use the nine numbers after it."""

from conformance.invent.author import Author, Parameters, do
from conformance.invent.parts import blows, freedom, hit, move, stagger


def strike(author: Author, state: int) -> None:
    move(author, state, blows(author))


def reversal(author: Author, state: int) -> None:
    number, word = author.number, author.word
    caught = word("SCA, AA|SCA, NA, SA|S, NA|SCA, AA, AP")
    rare: Parameters = {"pausetime": f"{number(0, 9)}, {number(0, 9)}", "p1stateno": state + 1, "p2stateno": state + 2}
    options = author.some(0.5, rare)
    move(author, state, do("ReversalDef", word("Time = 0|Time < 9"), {"reversal.attr": caught, **options}))
    strike(author, state + 1)
    stagger(author, state + 2)


def armour(author: Author, state: int) -> None:
    caught = author.word("SCA, AA|SCA, AA, AP|SCA, NA, NP")
    options: Parameters = {"attr": caught, "stateno": state + 1, "time": author.number(4, 25)}
    override = do("HitOverride", "Time = 0", options | author.some(0.3, {"slot": 1}))
    move(author, state, override + author.maybe(0.5, blows(author)))
    stagger(author, state + 1)


def dodge(author: Author, state: int) -> None:
    word = author.word
    value = word("SCA|, NA, SA|, AP|SCA, AT|C")
    guard = do(word("NotHitBy|NotHitBy|HitBy"), "Time = 0", {word("value|value2"): value, "time": author.number(2, 25)})
    move(author, state, guard + blows(author))


def projectile(author: Author, state: int) -> None:
    number, length, scale = author.number, author.length, author.scale
    author.action(state + 1, (-1, True))
    author.action(state + 2, (number(2, 9), False))
    usual: Parameters = {
        "projanim": state + 1, "velocity": f"{author.speed(2, 8)}, 0", "offset": f"{length(0, 30)}, {-length(0, 20)}",
        "projid": state,
    }  # fmt: skip
    rare: Parameters = {
        "projhits": number(2, 4), "projmisstime": number(1, 9), "projpriority": number(1, 3),
        "projremovetime": number(8, 50), "projremove": 0, "projhitanim": state + 2, "projremanim": state + 2,
        "projcancelanim": state + 2, "accel": f"{0.25 * scale}, 0", "velmul": "0.875, 1", "remvelocity": f"{scale}, 0",
        "projedgebound": length(0, 60),
    }  # fmt: skip
    shot = usual | author.some(0.25, rare) | freedom(author) | hit(author, author.word("S, NP|S, SP|S, HP"))
    move(author, state, do("Projectile", "AnimElem = 2", shot), attacks=author.dice.random() < 0.7)


def helper(author: Author, state: int) -> None:
    number, length, word = author.number, author.length, author.word
    spawn: Parameters = {
        "id": state, "stateno": state + 1, "pos": f"{length(0, 50)}, 0", "postype": word("p1|p1|p1|p2|back|front"),
    }  # fmt: skip
    spawn |= freedom(author) | author.some(0.15, {"facing": -1})
    move(author, state, do("Helper", "AnimElem = 2 && NumHelper < 4", spawn))
    author.action(state + 1, (number(1, 4), False), (number(8, 25), True))
    body = do("HitDef", word("Time = 0|Time % 8 = 0|!MoveContact"), hit(author, word("S, SP|S, SA|S, HP")))
    shield = do("HitOverride", "1", {"attr": "SCA, AA, AP, AT", "stateno": state + 2, "time": 1})
    body += author.dice.choice([shield, do("NotHitBy", "1", {"value": "SCA"})])
    body += author.maybe(
        0.25,
        do(word("BindToParent|BindToRoot"), f"Time < {number(2, 15)}", {"pos": f"{length(0, 50)}, 0"}),
        do("ParentVarAdd", "MoveHit = 1", {"var(50)": 1}),
        do("PlayerPush", "1", {"value": 1}),
        do("ChangeState", "MoveContact", {"value": state + 2}),
        do("TargetLifeAdd", "NumTarget", {"value": -1}),
    )
    header: Parameters = {"type": "S", "movetype": "A", "physics": "N", "anim": state + 1}
    header["velset"] = f"{author.speed(0, 7)}, 0"
    author.state(state + 1, header, body + do("DestroySelf", f"Time >= {number(12, 45)}"))
    fade = do("NotHitBy", "1", {"value": "SCA"}) + do("DestroySelf", f"Time >= {number(0, 6)}")
    author.state(state + 2, {"type": "S", "movetype": "I", "physics": "N", "anim": 0, "velset": "0, 0"}, fade)


def throw(author: Author, state: int) -> None:
    number, word = author.number, author.word
    grab: Parameters = {
        "attr": word("S, NT|S, ST|S, SA"), "hitflag": word("M-|M-|MAF"), "priority": "1, Miss", "fall": 1,
        "p1stateno": state + 1, "p2stateno": state + 2,
    }  # fmt: skip
    rare = {"p2facing": 1, "p1facing": word("1|-1"), "pausetime": f"{number(0, 6)}, {number(0, 6)}", "id": state}
    move(author, state, do("HitDef", "Time = 0", grab | author.some(0.4, rare)))
    hold(author, state + 1, then=state + 3)
    held = author.maybe(0.6, do("ChangeAnim2", "Time = 0", {"value": state + 1}))
    held += do("SelfState", word("Time > 40|Time > 1 && !GetHitVar(isbound)"), {"value": 5050})
    author.state(state + 2, {"type": "A", "movetype": "H", "physics": "N", "velset": "0, 0"}, held)
    flight(author, state + 3)


def hold(author: Author, state: int, then: int) -> None:
    number, length, word = author.number, author.length, author.word
    release = number(6, 22)
    place = {"pos": f"{length(-40, 50)}, {-length(0, 50)}", **author.some(0.3, {"time": number(2, 6)})}
    body = do("TargetBind", f"Time < {release}", place)
    body += author.maybe(
        0.3,
        do("TargetLifeAdd", f"Time = {number(1, release)}", {"value": -number(5, 40)}),
        do("Turn", f"Time = {number(1, release)}"),
        do("TargetFacing", f"Time = {number(1, release)}", {"value": word("1|-1")}),
        do("VelSet", "1", {"x": author.speed(-4, 6)}),
        do("TargetPowerAdd", "Time = 2", {"value": 15}),
        do("Width", "1", {"edge": f"{length(0, 60)}, {length(0, 60)}"}),
        do("NotHitBy", "1", {"value": "SCA"}),
        do("HitDef", f"Time = {release}", hit(author, "S, NA")),
    )
    body += do("TargetState", f"Time = {release}", {"value": then})
    body += author.maybe(0.3, do("TargetDrop", f"Time = {release + 1}"))
    body += do("ChangeState", f"Time >= {release + number(2, 12)}", {"value": 0, "ctrl": 1})
    author.action(state, (release, False), (3, True), (-1, False))
    author.state(state, {"type": "S", "movetype": "A", "physics": word("N|S"), "anim": state}, body)


def flight(author: Author, state: int) -> None:
    speed = author.speed
    body = do("VelAdd", "1", {"y": 0.5 * author.scale}) + author.maybe(
        0.3,
        do("HitFallSet", "Time = 0", {"value": 1, "yvel": speed(-5, 0)}),
        do("LifeAdd", "Time = 1", {"value": -author.number(5, 30)}),
    )
    body += do("SelfState", "Vel Y > 0 && Pos Y >= 0", {"value": 5100})
    velocity = f"{speed(-6, 5)}, {speed(-7, -1)}"
    author.state(state, {"type": "A", "movetype": "H", "physics": "N", "velset": velocity}, body)


def pause(author: Author, state: int) -> None:
    number, time = author.number, author.number(3, 20)
    options = {"time": time, **author.some(0.6, {"movetime": number(0, time)})}
    kind = author.word("Pause|SuperPause|SuperPause")
    if kind == "SuperPause":
        options |= author.some(0.4, {"anim": -1, "poweradd": -number(0, 50), "unhittable": 0, "p2defmul": 1})
    when = author.word("Time = 1|AnimElem = 2|MoveContact")
    move(author, state, do(kind, when, options | {"persistent": 0}) + blows(author))


def leap(author: Author, state: int) -> None:
    """Crosses the screen and leaves it, which works the camera."""
    length, speed, word = author.length, author.speed, author.word
    follows = f"{word('0|1')}, {word('0|1')}"
    body = do("VelAdd", "1", {"y": author.among(0.44, 0.6, 0.85)}) + author.maybe(
        0.25,
        do("ScreenBound", word("1|Time < 12"), {"value": word("0|1"), "movecamera": follows}),
        do("Width", "1", {"edge": f"{length(0, 60)}, {length(0, 60)}"}),
        do("PosAdd", "Time = 5", {"x": length(-150, 150)}),
        do("PosSet", "Time = 8", {"x": length(-150, 150)}),
        do("PosFreeze", "Time = [10, 14]"),
    )
    body += do("ChangeState", "Vel Y > 0 && Pos Y >= 0", {"value": 52})
    velocity = f"{speed(-10, 10)}, {speed(-15, -3)}"
    author.state(state, {"type": "A", "physics": "N", "anim": 41, "ctrl": 0, "velset": velocity}, body)
