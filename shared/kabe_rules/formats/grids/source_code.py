"""Grids copied from a program: nested lists in any language's brackets, and rows in quotes."""

from __future__ import annotations

from kabe_rules.formats.grids.cutting import unquoted
from kabe_rules.formats.grids.surroundings import check_length
from kabe_rules.formats.grids.words import EMPTY, SEPARATORS
from kabe_rules.model.errors import BadPuzzle, SeveralPuzzles
from kabe_rules.model.grid import check_size
from kabe_rules.text.message import Message

OPENINGS = ("[[", "[(", "((", "{{")
SEARCHED_START = 400
DEEPEST = 4
"""A list of tables may be the argument of a call."""
NOTHING = ("null", "none", "nil", "nan")


def is_nested_list(text: str) -> bool:
    """Tell whether two brackets open near the start, or the first lines are each a list."""
    start = "".join(text[:SEARCHED_START].split())
    is_list_of_rows = start[:1] == "[" and ("][" in start or "],[" in start) and not start[1:2].isalpha()
    after = [start.partition(opening)[2][:4].lower() for opening in OPENINGS if opening in start]
    return is_list_of_rows or any(not each[:1].isalpha() or each.startswith(NOTHING) for each in after)


def nested_tables(text: str) -> list[list[list[str]]]:
    """Return the tables of cells. Each innermost pair of brackets is a row, and the next pair a table."""
    check_length(text)
    for bracket, plain in ("([", "{[", ")]", "}]"):
        text = text.replace(bracket, plain)
    tables: list[list[list[str]]] = [[]]
    depth = 0
    for piece in text.split("[")[1:]:
        depth += 1
        if depth > DEEPEST:
            raise BadPuzzle(Message("format.grid.deep-list"))
        row, *after = piece.split("]")
        depth -= len(after)
        if after and row.strip():  # Empty brackets are part of a type, as in `int[][]`.
            tables[-1].append(_cells_of(row))
            check_size(len(tables[-1][-1]), len(tables[-1]))
        if len(after) > 1 and tables[-1]:
            tables.append([])
        if len(tables) > DEEPEST:
            raise SeveralPuzzles
    if depth or not tables[0]:
        raise BadPuzzle(Message("format.grid.open-list"))
    return [_without_minus_one(table) for table in tables if table]


def _cells_of(row: str) -> list[str]:
    fields = row.strip().removesuffix(",").split(",") if "," in row else row.split()
    check_size(len(fields), 1)
    cells = [unquoted(field) for field in fields]
    cells = [cell.removesuffix(".") or cell for cell in cells]  # NumPy writes 2.0 as "2.".
    return ["" if cell.lower() in NOTHING else cell for cell in cells]


def _without_minus_one(rows: list[list[str]]) -> list[list[str]]:
    """Read -1 as the empty cell, if nothing else is."""
    if any(cell in EMPTY for row in rows for cell in row):
        return rows
    return [["" if cell == "-1" else cell for cell in row] for row in rows]


def without_quotes(text: str) -> str:
    """If the text is a program's strings, each a row or several, return those rows. Else return the text."""
    quote = '"' if '"' in text else "'"
    pieces = text.split(quote)
    strings, between = pieces[1::2], pieces[2:-1:2]
    is_code = len(pieces) % 2 and strings and not "".join(between).strip(" \t\n,+\\")
    is_listed = pieces[0].rstrip().endswith(("[", "{")) or all("\n" in gap for gap in between)
    is_alone = not any(char in pieces[0] for char in SEPARATORS) and (between or "\\n" in text)
    if not (is_code and is_listed and is_alone) or "\n" in "".join(strings):
        return text
    if len([string for string in strings if string.count("\\n") > 1]) > 1:
        raise SeveralPuzzles
    return "\n".join([string.removesuffix("\\n").replace("\\n", "\n") for string in strings])
