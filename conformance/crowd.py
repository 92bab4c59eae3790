"""A crowd of other people's characters, and the part of it that is set aside for measuring."""

import csv
import hashlib
import re
from collections import Counter
from pathlib import Path

from conformance.failure import Failure

SET_ASIDE = 150
COLUMNS = ("slug", "def", "author", "mugen")


def members(manifest: Path, folder: Path, set_aside: bool) -> list[Path]:
    """The .def of each character that M.U.G.E.N loads: either those that are set aside, or the others."""
    table = csv.DictReader(manifest.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    if missing := [column for column in COLUMNS if column not in (table.fieldnames or ())]:
        raise Failure(f"{manifest} has no column `{missing[0]}`")
    rows = [row for row in table if row["mugen"] == "loads"]
    authors = [re.sub(r"\W", "", row["author"].lower()) for row in rows]
    aside = authors_set_aside(Counter(authors))
    chosen = (row for row, author in zip(rows, authors, strict=True) if (author in aside) == set_aside)
    return [folder / row["slug"] / row["def"] for row in chosen]


def authors_set_aside(characters: Counter[str]) -> set[str]:
    """Whole authors, since one author's characters share code, in an order that nobody chose."""
    aside: set[str] = set()
    for author in sorted(characters, key=lambda author: hashlib.sha256(author.encode()).digest()):
        if sum(characters[taken] for taken in aside) >= SET_ASIDE:
            break
        aside.add(author)
    return aside
