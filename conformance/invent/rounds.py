"""What a character does around the fighting: intros, win poses, and variables that outlast a round."""

from conformance.invent.author import Author, Parameters, do

WATCHED = (
    "RoundsExisted MatchOver Win WinKO WinTime WinPerfect Lose LoseKO LoseTime DrawGame LifeMax NumEnemy NumPartner "
    "P2Life TeamMode=Turns"
).split()


def poses(author: Author) -> None:
    number, word = author.number, author.word
    intro = do("AssertSpecial", "1", {"flag": "Intro"}) + flourishes(author)
    intro += do("ChangeState", f"Time >= {number(1, 70)}", {"value": 0})
    author.state(191, {"type": "S", "ctrl": 0, "physics": word("S|N")}, intro)
    for state in (170, 175, 180):
        # Win poses are up to the character, and common1.cns has the other two.
        if state == 180 or author.dice.random() < 0.5:
            wait = do("AssertSpecial", f"Time < {number(0, 220)}", {"flag": "RoundNotOver"})
            author.state(state, {"type": "S", "ctrl": 0, "anim": 0}, wait + flourishes(author))


def flourishes(author: Author) -> str:
    def when() -> str:
        return f"Time = {author.number(0, 20)}"

    return author.maybe(
        0.2,
        do("PosAdd", when(), {"x": author.length(-120, 60)}),
        do("VelSet", when(), {"x": author.speed(-3, 3)}),
        do("PowerAdd", when(), {"value": author.number(1, 300)}),
        do("LifeAdd", when(), {"value": author.number(-30, 30)}),
        do("Explod", when(), {"anim": 0, "removetime": -1}),
        do("CtrlSet", when(), {"value": 1}),
        do("Turn", when()),
    )


def upkeep(author: Author) -> str:
    """For state -2. It keeps life low, so that rounds are short."""
    number, word = author.number, author.word
    # The probe keeps variables from var(50) and fvar(30).
    counters: list[Parameters] = [{"var(49)": 1}, {"var(51)": 1}, {"fvar(29)": 0.5}, {"fvar(30)": 0.5}]
    counters += [{"sysvar(4)": 1}, {"sysfvar(4)": 0.5}]
    text = "".join(do("VarAdd", f"GameTime % {number(20, 90)} = 0", counter) for counter in counters)
    text += do("LifeSet", f"RoundState = {word('1|2')} && Life > 200", {"value": number(1, 70)})
    return text + author.maybe(
        0.15,
        *(
            do("AssertSpecial", f"GameTime % {number(40, 200)} < {number(1, 40)}", {"flag": flag})
            for flag in ("NoKOSlow", "NoKO", "TimerFreeze")
        ),
        do("LifeAdd", "RoundState = 2 && GameTime % 100 = 0", {"value": -25}),
        do("ChangeState", "RoundState = 0 && RoundNo > 1 && StateNo = 0", {"value": 191}),
    )
