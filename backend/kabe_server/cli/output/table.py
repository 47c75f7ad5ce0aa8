"""Printing CSV that a spreadsheet shows as it is, and never runs."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from kabe_rules.text.words import printable
from kabe_server.cli.output.terminal import say

SIGN = "[-=+@\uff1d\uff0b\uff0d\uff20]"
FORMULA_START = re.compile(rf"""(?:^(?=\s*{SIGN})|(?<=;)(?=[\s"]*{SIGN}))""")
"""A sheet that splits at semicolons does not see our quotes, so there a cell starts after any of them."""


def say_row(cells: Iterable[object]) -> None:
    line = StringIO()
    csv.writer(line, lineterminator="").writerow(map(harmless, cells))
    say(line.getvalue())


def harmless(cell: object) -> object:
    """Escape tabs and line ends, and put an apostrophe wherever a formula could start."""
    return FORMULA_START.sub("'", printable(cell)) if isinstance(cell, str) else cell
