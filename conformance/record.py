"""Play cases in the real M.U.G.E.N 1.1b1, and write NAME.tsv.gz (and pictures or sound levels) beside each."""

import argparse
import gzip
import os
import sys
from pathlib import Path

from conformance.case import find, recording
from conformance.failure import Failure
from conformance.recorder import Recorder


def add_mugen_argument(parser: argparse.ArgumentParser) -> None:
    folder = os.environ.get("MUGEN_DIR")
    parser.add_argument("--mugen", type=Path, default=folder, required=not folder, help="its folder, or set MUGEN_DIR")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cases", nargs="+", type=Path, help="files or folders")
    add_mugen_argument(parser)
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--print", action="store_true", help="print the trace instead of saving it")
    instead.add_argument("--check", action="store_true", help="play again and compare with the saved trace")
    parser.add_argument("--hidden", action="store_true", help="also write NAME.hidden.tsv.gz, for `explain --against`")
    parser.add_argument("--realtime", action="store_true", help="play at 60 ticks a second")


def run(options: argparse.Namespace) -> int:
    recorder, failed = Recorder(options.mugen, options.hidden, options.realtime), False
    for path in find(options.cases):
        try:
            played = recorder.play(path)
            if options.print:
                sys.stdout.write(played.trace)
            elif not options.check:
                played.save(path)
            elif gzip.decompress(recording(path).read_bytes()).decode() != played.trace:
                raise Failure("differs from the saved trace")
        except (Failure, FileNotFoundError) as problem:
            print(f"{path}: {problem}", file=sys.stderr)
            failed = True
    return failed
