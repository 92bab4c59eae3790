"""What moves are made of."""

from conformance.invent.author import Author, Parameters, do


def hit(author: Author, attribute: str) -> Parameters:
    number, length, speed, word = author.number, author.length, author.speed, author.word
    usual: Parameters = {
        "damage": f"{number(5, 40)}, {number(0, 6)}",
        "pausetime": f"{number(0, 10)}, {number(0, 12)}",
        "guardflag": word("MA|MA|HA|L|M"),
        "hitflag": word("MAF|MAF|MAFD|MA|MAF-|MAF+|MAFP"),
        "ground.velocity": f"{speed(-6, 0)}, {author.among(0, 0, 0, -5)}",
        "ground.hittime": number(5, 20),
        "ground.slidetime": number(3, 14),
        "air.velocity": f"{speed(-4, 0)}, {speed(-7, 1)}",
        "priority": f"{number(3, 5)}, {word('Hit|Hit|Miss|Dodge')}",
        "animtype": word("Light|Medium|Hard|Back|Up"),
    }
    rare: Parameters = {
        "ground.type": word("High|Low|Trip"), "air.type": word("High|Low|Trip"), "fall": 1, "air.fall": 1,
        "fall.recover": number(0, 1), "fall.recovertime": number(1, 20), "fall.damage": number(1, 20),
        "fall.yvelocity": speed(-6, 0), "fall.xvelocity": speed(-3, 0), "air.hittime": number(8, 25),
        "guard.ctrltime": number(4, 18), "guard.velocity": speed(-7, 0),
        "guard.pausetime": f"{number(0, 8)}, {number(0, 8)}", "airguard.velocity": f"{speed(-3, 0)}, {speed(-3, 0)}",
        "guard.dist": length(0, 200), "down.velocity": f"{speed(-4, 0)}, {author.among(0, -3)}",
        "down.hittime": number(5, 25), "down.bounce": 1, "air.juggle": number(0, 9),
        "yaccel": author.among(0.4, 0.5, 0.75), "ground.cornerpush.veloff": speed(-9, 0),
        "getpower": f"{number(0, 60)}, {number(0, 30)}", "givepower": f"{number(0, 60)}, {number(0, 30)}",
        "id": number(1, 3), "nochainid": number(1, 3), "hitonce": number(0, 1), "numhits": number(0, 2), "kill": 0,
        "forcestand": 1, "forcenofall": 1, "p2facing": word("1|-1"), "mindist": length(20, 50),
        "maxdist": length(50, 90), "envshake.time": number(2, 8),
    }  # fmt: skip
    return {"attr": attribute, **author.some(0.85, usual), **author.some(0.09, rare)}


def blows(author: Author) -> str:
    attribute = author.word("S, NA|S, NA|C, NA|S, SA|S, HA")
    first = do("HitDef", author.word("Time = 0|AnimElem = 2|AnimElem = 2"), hit(author, attribute))
    return first + author.maybe(0.35, do("HitDef", "AnimElem = 4", hit(author, attribute)))


def freedom(author: Author) -> Parameters:
    return author.some(0.3, {"supermovetime": author.number(1, 30), "pausemovetime": author.number(1, 30)})


def move(author: Author, state: int, body: str, attacks: bool = True) -> None:
    """A state that starts from the ground and ends with its animation."""
    number, length, speed, word = author.number, author.length, author.speed, author.word
    frames = [(2, 6, False), (1, 5, attacks), (1, 3, False), (1, 4, attacks), (4, 12, False)]
    author.action(state, *[(number(least, most), active) for least, most, active in frames])
    header: Parameters = {
        "type": word("S|S|C"), "movetype": "A" if attacks else "I", "physics": "S", "anim": state, "ctrl": 0,
    }  # fmt: skip
    rare: Parameters = {
        "juggle": number(0, 8), "poweradd": number(5, 40), "velset": f"{speed(0, 6)}, 0", "facep2": 1,
        "movehitpersist": 1,
    }  # fmt: skip
    extras = author.maybe(
        0.12,
        do("PosAdd", "AnimElem = 2", {"x": length(4, 30)}),
        do("VelSet", "AnimElem = 2", {"x": speed(2, 9)}),
        do("Width", "1", {"value": f"{length(0, 20)}, {length(0, 10)}"}),
        do("PlayerPush", "1", {"value": 0}),
        do("AttackMulSet", "Time = 0", {"value": word("0.5|1|1.25")}),
        do("PowerAdd", "MoveHit = 1", {"value": 7}),
        do("Explod", "Time = 1", {"anim": 0, "id": state, "removetime": number(3, 25), **freedom(author)}),
    )
    end = do("ChangeState", "AnimTime = 0", {"value": 0, "ctrl": 1})
    author.state(state, header | author.some(0.25, rare), body + extras + end)


def stagger(author: Author, state: int) -> None:
    leave: Parameters = {"value": "IfElse(Pos Y < 0, 5050, 0)", "ctrl": "Pos Y >= 0"}
    end = do("SelfState", f"Time >= {author.number(4, 20)}", leave)
    author.state(state, {"type": "U", "movetype": author.word("H|I"), "physics": "N", "velset": "0, 0", "ctrl": 0}, end)
