"""The format of the catalogue's files.

Each is JSON Lines: a header with the format's version, then a row for each puzzle. A puzzle's code is its
place in the file, from 0, so rows are never removed or reordered.

Version 2 adds `hardest` and `technique_ids` to a row. A row of version 1 is a row of version 2 that has not
been regraded, so migrating a file changes only its header. A row may also be marked `demo` or `featured`.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

HEADER = {"format": "kabe-catalogue", "version": 2}
READABLE_HEADERS = ({**HEADER, "version": 1}, HEADER)

Row = dict[str, Any]


def read_rows(path: Path) -> list[Row]:
    """Read a file of any version so far. Raises ValueError if it is of another."""
    header, *rows = map(json.loads, path.read_text("utf-8").splitlines())
    if header not in READABLE_HEADERS:
        raise ValueError(f"{path.name} has the header {header}, and this version of Kabe reads {HEADER}")
    return rows


def write_rows(path: Path, rows: Iterable[Row]) -> None:
    """Write a file in the present version. It is replaced in one move, so an interruption loses nothing."""
    unfinished = path.with_suffix(".tmp")
    unfinished.write_text("".join(json.dumps(row) + "\n" for row in (HEADER, *rows)), "utf-8", newline="\n")
    unfinished.replace(path)
