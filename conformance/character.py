"""Finds the files that a character's .def names."""

import re
from pathlib import Path

# The keys that name states or commands.
CODE = r"cmd|st\d*|stcommon"


def file_entry(keys: str) -> re.Pattern[str]:
    """Matches a line with one of these keys. Its group is the file's name."""
    return re.compile(rf"(?mi)^\s*(?:{keys})\s*=[ \t]*([^;\n]*[^;\s])")


def named_files(definition: Path, keys: str) -> list[Path]:
    """Those that the character's own folder holds, in any letter case."""
    names = file_entry(keys).findall(definition.read_text("latin-1"))
    wanted, folder = {name.strip('"').replace("\\", "/").lower() for name in names}, definition.parent
    return sorted(path for path in folder.rglob("*") if path.relative_to(folder).as_posix().lower() in wanted)


def without_mark(file: Path) -> bytes:
    """Its contents, less a UTF-8 byte order mark."""
    return file.read_bytes().removeprefix(b"\xef\xbb\xbf")
