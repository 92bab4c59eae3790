"""Commands, and the keys of a player who performs them more or less well."""

from conformance.invent.author import Author, lines

Step = tuple[str, int]  # keys, with F and B for the sides, and for how many ticks
MOTIONS = (
    "~D, DF, F|~D, DB, B|~F, D, DF|D, F|~B, DB, D, DF, F|~D, DF, F, D, DF, F|D, D|F, F|B, F|~D, U|$D, $F|~$D, $B|"
    "~20$B, F|~15$D, $U|~10B, $F|/F|/$D|/DB|F, >~F, >F|x|a, b|/y"
)
ENDINGS = "x|y|a|b|x|a|~x|~a|x+y|a+b|/x|>a|F+x|~8b"


def define(author: Author, name: str) -> str:
    command = ", ".join(filter(None, [author.maybe(0.85, author.word(MOTIONS)), author.word(ENDINGS)]))
    timing = author.some(0.7, {"time": author.number(1, 30)}) | author.some(0.3, {"buffer.time": author.number(1, 8)})
    author.commands += "[Command]\n" + lines({"name": f'"{name}"', "command": command, **timing})
    return command


def perform(author: Author, command: str) -> list[Step]:
    steps: list[Step] = []
    held: list[str] = []
    for step in command.split(", "):
        charge = "".join(filter(str.isdigit, step))
        keys = [key for key in step if key.isalpha()]
        if steps and steps[-1][0] == "+".join(held + keys) or author.dice.random() < 0.1:
            steps.append(("+".join(held) or "-", author.number(1, 2)))
        elif steps and keys[0].islower() and not held and author.dice.random() < 0.5:
            held = [key for key in steps[-1][0] if key.isupper()]
        ticks = int(charge) + author.number(-1, 4) if charge else author.number(1, 4)
        steps.append(("+".join(dict.fromkeys(held + keys)), ticks))
        held = keys if "/" in step else held
    return [*steps, (author.word("-|-|-|F|B|D"), author.number(1, 14))]
