"""Taking off what is drawn round a table's cells: rules, a frame, and the labels of rows and columns."""

from __future__ import annotations

from kabe_rules.formats.grids.reading import POSSIBLE, UNUSUAL, USUAL
from kabe_rules.formats.grids.words import is_blank, words_of
from kabe_rules.notation.digits import DIGITS, is_digits
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.formats.grids.reading import Reading

UPRIGHTS = "\u2502\u2503\u2506\u2507\u250a\u250b\u254e\u254f\u2551"
LEVELS = "\u2500\u2501\u2504\u2505\u2508\u2509\u254c\u254d\u2550"
RULE_CHARACTERS = "-=+:| "
LETTERS = DIGITS[10:]
LABELS_NOTE = Message("format.grid.note.labels")
FEWEST_LABELS = 3
SMALLEST_USUAL_SQUARE = 7
"""From this size on, hardly any published board is one row short of a square."""


def plain_lines(text: str) -> str:
    """Write box drawing with the `|`, `=` and `+` of a typed table."""
    for char in () if text.isascii() else set(text):
        if "\u2500" <= char <= "\u257f":
            text = text.replace(char, "|" if char in UPRIGHTS else "=" if char in LEVELS else "+")
    return text


def without_borders(reading: Reading) -> list[Reading]:
    """List the ways to keep only the lines of cells. Uprights between the cells stay, as separators."""
    readings = [each for unlabelled in _without_top_labels(reading) for each in _without_rules(unlabelled)]
    lines = [line.strip() for line in reading.content]
    fence = lines[0][:1]
    is_fenced = len(lines) > 2 and lines[0] == lines[-1] and set(lines[0]) == {fence} and fence in "#*"
    if is_fenced and all(line[:1] == line[-1:] == fence and len(line) > 2 for line in lines):
        readings.append(reading.then([line[1:-1] for line in lines[1:-1]], -POSSIBLE))
    return [each.then(_unframed(each.content)) for each in readings if each.content]


def _without_top_labels(reading: Reading) -> list[Reading]:
    lines = reading.content
    at = 1 if len(lines) > 2 and _is_rule(lines[0]) else 0
    words = words_of(lines[at])
    is_packed = len(words) == 1 and len(words[0]) > FEWEST_LABELS  # A shorter run of digits may be a clue.
    labels = list(words[0]) if is_packed else words
    if len(lines) < 2 or not (_are_labels(labels) or (len(labels) > 3 and _are_labels(labels[1:]))):
        return [reading]
    return [reading, reading.then([line for line in lines if line != lines[at]], POSSIBLE, LABELS_NOTE)]


def without_side_labels(reading: Reading) -> list[Reading]:
    """List the rows of cells as they are, and without their first column if that numbers them."""
    rows = reading.content
    while len(rows) > 1 and not any(rows[-1]):  # A row without even a label is no row of the board.
        rows = rows[:-1]
    has_top = LABELS_NOTE in reading.notes
    labels = [row[0] for row in rows if len(row) > 1]
    if len(labels) < max(len(rows), 2 if has_top else FEWEST_LABELS):
        return [reading]
    if not _are_labels(labels) and not _are_labels(labels[::-1]):
        return [reading]
    inner = [row[1:-1] for row in rows] if [row[-1] for row in rows] == labels else [row[1:] for row in rows]
    return [reading, reading.then(inner, -UNUSUAL) if has_top else reading.then(inner, POSSIBLE, LABELS_NOTE)]


def _are_labels(words: list[str]) -> bool:
    """Tell whether the words count up from 0, 1 or A. They may have a prefix, or only their last digit."""
    words = [word.lower() for word in words]
    if len(words) < 2:
        return False
    if words[0] == "a":
        names = [first + last for first in ["", *LETTERS[: len(words) // 26]] for last in LETTERS]
        return words == names[: len(words)]
    numbers = [word.lstrip(LETTERS).rstrip(":") for word in words]
    first = 0 if numbers[0] in ("0", "00") else 1
    return all(
        is_digits(number) and number.lstrip("0") in (str(count).lstrip("0"), str(count % 10).lstrip("0"))
        for count, number in enumerate(numbers, first)
    )


def _is_rule(line: str) -> bool:
    return len(line.strip()) > 1 and not line.strip(RULE_CHARACTERS) and ("=" in line or "-" in line)


def _without_rules(reading: Reading) -> list[Reading]:
    """Drop the level lines of a table. Where a dash is an empty cell, a line of them may be a row instead."""
    lines = reading.content
    has_dashes = any("-" in line and not _is_rule(line) for line in lines)
    has_uprights = any("|" in line for line in lines)
    is_rule = [_is_sure_rule(line, has_dashes, has_uprights) for line in lines]
    rules = [line for at, line in enumerate(lines) if is_rule[at]]
    rows = [_with_uprights(line, rules) for at, line in enumerate(lines) if not is_rule[at]]
    readings = [reading.then(rows)]
    if has_uprights and len(rows) > 1:
        # Markdown has one rule, below a head that is the first row or is left blank.
        if len(rules) == 1 and is_rule[1] and is_blank(lines[0]):
            is_square = len(rows) == lines[0].count("|") - 1 >= SMALLEST_USUAL_SQUARE
            headless = reading.then(rows[1:], note=Message("format.grid.note.blank-head"))
            readings = [headless, reading.then(rows, USUAL if is_square else POSSIBLE)]
        elif not rules and _is_rule(lines[1]):
            cost = POSSIBLE if (" " in lines[0]) == (" " in lines[1]) else -UNUSUAL
            readings.append(reading.then(rows[2:] if is_blank(rows[0]) else rows[:1] + rows[2:], cost))
    return readings


def _is_sure_rule(line: str, has_dashes: bool, has_uprights: bool) -> bool:
    if not _is_rule(line):
        return has_uprights and line.strip()[:1] == "+" and not line.strip("+ ")
    if "=" in line or ":" in line:
        return True
    if not has_uprights:
        return "--" in line and (not has_dashes or line.strip()[0] == line.strip()[-1] == "+")
    is_framed_row = line.count("|") == 2 and "+" not in line
    return not has_dashes or "|" not in line or ("--" in line and not is_framed_row)


def _with_uprights(line: str, rules: list[str]) -> str:
    """Where only the corners in the rules show the columns, put the uprights in."""
    if not rules or rules[0].count("+") <= line.count("|") or len(line) != len(rules[0]):
        return line
    return "".join(["|" if char == " " and rules[0][at] == "+" else char for at, char in enumerate(line)])


def _unframed(lines: list[str]) -> list[str]:
    """Take off the uprights at both ends of every line, and no more: an outer cell may be blank."""
    trimmed = [line.strip(" ") for line in lines]
    if all(len(line) > 1 and line[0] == line[-1] == "|" for line in trimmed):
        return [line[1:-1] for line in trimmed]
    return lines
