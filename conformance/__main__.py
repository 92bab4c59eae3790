"""Write cases, record them in M.U.G.E.N, and compare statedef with the recordings."""

import argparse
import sys

from conformance import figures, invent, pair, record, scenes, score, screens, shrink
from conformance.failure import Failure

COMMANDS = {
    "invent": invent,
    "pair": pair,
    "record": record,
    "scenes": scenes,
    "screens": screens,
    "score": score,
    "shrink": shrink,
    "figures": figures,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m conformance", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    options = parser.parse_args()
    try:
        return int(options.run(options))
    except (Failure, OSError) as problem:
        print(f"error: {problem}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
