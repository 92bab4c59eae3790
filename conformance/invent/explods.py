"""Moves that make, change and remove explods. A recording shows only how long each one lasts."""

from conformance.invent.author import Author, Parameters, do
from conformance.invent.parts import blows, freedom, move

IDS = range(1, 5)
WATCHED = [f"NumExplod({number})" for number in IDS]


def options(author: Author, animation: int) -> Parameters:
    number, length, word = author.number, author.length, author.word
    usual: Parameters = {"anim": animation, "removetime": author.dice.choice([-2, -1, 0, number(1, 40), number(1, 40)])}
    rare: Parameters = {
        "bindtime": author.dice.choice([-1, 0, number(1, 20)]), "removeongethit": word("1|1|0"),
        "postype": word("p1|p2|front|back|left|right"), "pos": f"{length(-60, 60)}, {-length(0, 90)}",
        "vel": f"{author.speed(-9, 9)}, {author.speed(-4, 4)}", "random": f"{length(0, 30)}, {length(0, 30)}",
        "ignorehitpause": word("0|1"), "supermove": 1, "ontop": 1, "ownpal": 1, "facing": -1,
    }  # fmt: skip
    return author.some(0.7, usual) | author.some(0.25, rare) | freedom(author)


def controllers(author: Author, state: int) -> str:
    number = author.number
    for animation in (state + 1, state + 2):
        author.action(animation, (number(1, 9), False), (author.dice.choice([-1, 0, *range(1, 15)]), False))

    def when() -> str:
        return author.word(f"Time = 0|Time = {number(1, 9)}|AnimElem = {number(2, 5)}|MoveContact = 1")

    def target() -> Parameters:
        return author.some(0.85, {"id": author.dice.choice(IDS)})

    made = [{"anim": state + 1} | target() | options(author, state + 1) for _ in range(number(1, 3))]
    return "".join(do("Explod", when(), parameters) for parameters in made) + author.maybe(
        0.4,
        do("ModifyExplod", when(), target() | options(author, state + 2)),
        do("ModifyExplod", when(), target() | options(author, state + 1)),
        do("ExplodBindTime", when(), target() | {"time": number(-1, 20)}),
        do("RemoveExplod", when(), target() | author.some(0.3, {"ignorehitpause": 1})),
    )


def effects(author: Author, state: int) -> None:
    move(author, state, controllers(author, state) + blows(author))


def helper_effects(author: Author, state: int) -> None:
    """Explods that their helper may leave behind."""
    spawn = {"id": state, "stateno": state + 3, "pos": f"{author.length(0, 70)}, 0", **freedom(author)}
    move(author, state, do("Helper", "AnimElem = 2 && NumHelper < 4", spawn), attacks=False)
    body = controllers(author, state) + do("NotHitBy", "1", {"value": "SCA"})
    body += do("DestroySelf", f"Time >= {author.number(2, 30)}", author.some(0.3, {"removeexplods": 1}))
    author.state(state + 3, {"type": "S", "physics": "N", "anim": state}, body)
