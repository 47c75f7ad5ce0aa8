"""A puzzle typed out again in each form that people's files have. Nothing here uses Kabe's own writers."""

from string import ascii_uppercase

from kabe_rules import UNKNOWN


def cells(puzzle, empty="."):
    tokens = ["?" if clue == UNKNOWN else str(clue) if clue else empty for clue in puzzle.clues]
    return split(puzzle, tokens)


def split(puzzle, tokens):
    return [list(tokens[at : at + puzzle.width]) for at in range(0, len(tokens), puzzle.width)]


def joined(rows, separator="", width=0):
    return "".join(separator.join(cell.rjust(width) for cell in row) + "\n" for row in rows)


def ruled(rows, upright="|", top="", between="", bottom=""):
    """Each rule is given as its left end, its line, its crossing and its right end."""

    def rule(signs):
        return signs and signs[0] + signs[2].join([signs[1] * 5] * len(rows[0])) + signs[3] + "\n"

    lines = [upright + "".join(cell.center(5) + upright for cell in row) + "\n" for row in rows]
    return rule(top) + rule(between).join(lines) + rule(bottom)


def markdown(rows, rule="-----"):
    head, _, rest = ruled(rows).partition("\n")
    return f"{head}\n|{'|'.join([rule] * len(rows[0]))}|\n{rest}"


def framed(rows):
    rule = "+" + "-" * len(rows[0]) + "+\n"
    return rule + "".join(f"|{''.join(row)}|\n" for row in rows) + rule


def column_letters(count):
    return [first + last for first in ["", *ascii_uppercase] for last in ascii_uppercase][:count]


def labelled(rows, first=1, letters=False):
    top = column_letters(len(rows[0])) if letters else [str(at + first) for at in range(len(rows[0]))]
    return [["", *top]] + [[str(number), *row] for number, row in enumerate(rows, first)]


def nested(rows, brackets="[]", between=", "):
    left, right = brackets
    return left + between.join(left + ", ".join(row) + right for row in rows) + right


def lettered(rows, letters=ascii_uppercase):
    return [[letters[int(cell) - 10] if len(cell) > 1 else cell for cell in row] for row in rows]


TABLES = {
    "spaces between cells": (".", lambda rows: joined(rows, " ")),
    "aligned zeros": ("0", lambda rows: joined(rows, " ", 3)),
    "commas": ("", lambda rows: joined(rows, ",")),
    "tabs": ("", lambda rows: joined(rows, "\t")),
    "pipes": ("", ruled),
    "Markdown": ("", markdown),
    "Markdown with a blank head": ("", lambda rows: markdown([[""] * len(rows[0]), *rows], ":-:")),
    "Markdown with dots and single dashes": (".", lambda rows: markdown(rows, "-")),
    "Markdown with labels": ("", lambda rows: markdown(labelled(rows, letters=True))),
    "rules of dashes": ("", lambda rows: ruled(rows, "|", "----", "----", "----")),
    "rules with crossings": ("", lambda rows: ruled(rows, "|", "+-++", "+-++", "+-++")),
    "rules, and dashes for cells": ("-", lambda rows: ruled(rows, "|", "+-++", "+-++", "+-++")),
    "box drawing": ("", lambda rows: ruled(rows, "│", "┌─┬┐", "├─┼┤", "└─┴┘")),
    "sheet numbered from 0": ("", lambda rows: joined(labelled(rows, 0), ",")),
    "sheet numbered from 1": ("", lambda rows: joined(labelled(rows), "\t")),
    "sheet with a head of letters": ("", lambda rows: joined([column_letters(len(rows[0])), *rows], ",")),
    "typed grid with labels": (".", lambda rows: joined(labelled(rows), " ", 3)),
    "nested list": ("0", nested),
    "nested list with None": ("None", lambda rows: "grid = " + nested(rows, between=",\n  ")),
    "nested braces": ("0", lambda rows: nested(rows, "{}", ",\n")),
}
"""Each has its empty cell, and writes one table. A kind with a flag has two."""


def as_tables(empty, write):
    def retype(puzzle):
        flags = [split(puzzle, [str(bit) for bit in layer]) for layer in puzzle.layers()[1:]]
        return "\n".join(
            write(rows) + "\n" * (write(rows)[-1] != "\n") for rows in [cells(puzzle, empty), *flags]
        )

    return retype


def clue_list(puzzle, first):
    places = [(*puzzle.grid.coordinates(cell), puzzle.clues[cell]) for cell in puzzle.clue_cells]
    lines = [f"{row + first} {column + first} {clue}\n" for row, column, clue in places]
    return f"{puzzle.height} {puzzle.width}\n" + "".join(lines)


def pencilbox(puzzle):
    numbers = "".join(
        f'<number r="{cell // puzzle.width + 1}" c="{cell % puzzle.width + 1}" n="{value}"/>'
        for cell, value in enumerate(-3 if clue == UNKNOWN else clue for clue in puzzle.clues)
    )
    size = f'<size row="{puzzle.height}" col="{puzzle.width}"/>'
    return f'<?xml version="1.0"?>\n<puzzle type="nurikabe">{size}<board>{numbers}</board></puzzle>'


def with_answer(puzzle):
    shaded = [["#" if cell == "." else cell for cell in row] for row in cells(puzzle)]
    return joined(cells(puzzle)) + "\n" + joined(shaded)


def any_board(_):
    return True


def is_square(puzzle):
    return puzzle.width == puzzle.height


def has_no_unknown(puzzle):
    return UNKNOWN not in puzzle.clues


def has_letters(puzzle):
    return 9 < max(puzzle.clues) < 36


CLUES_ONLY = {
    "packed": (any_board, lambda puzzle: joined(cells(puzzle))),
    "spaces as cells": (any_board, lambda puzzle: joined(cells(puzzle, " "))),
    "frame": (any_board, lambda puzzle: framed(cells(puzzle))),
    "frame with blank cells": (any_board, lambda puzzle: framed(cells(puzzle, " "))),
    "wide blank cells": (any_board, lambda puzzle: joined(cells(puzzle, ""), width=4)),
    "capital letters": (has_letters, lambda puzzle: joined(lettered(cells(puzzle)))),
    "small letters, spaces as cells": (
        has_letters,
        lambda puzzle: joined(lettered(cells(puzzle, " "))).lower(),
    ),
    "one-number header": (is_square, lambda puzzle: f"{puzzle.width}\n" + joined(cells(puzzle, "0"), " ")),
    "contest file": (
        any_board,
        lambda puzzle: f"{puzzle.height} {puzzle.width}\n{joined(cells(puzzle))}0 0\n",
    ),
    "square on one line": (is_square, lambda puzzle: joined(cells(puzzle), ",").replace("\n", ",")[:-1]),
    "list of clues from 0": (has_no_unknown, lambda puzzle: clue_list(puzzle, 0)),
    "list of clues from 1": (has_no_unknown, lambda puzzle: clue_list(puzzle, 1)),
    "rows in quotes": (any_board, lambda p: "".join(f'"{"".join(row)}\\n"\n' for row in cells(p, " "))),
    "grid and its answer": (any_board, with_answer),
    "PencilBox XML": (any_board, pencilbox),
}
"""Each says which puzzles it can hold, of a kind with no flag, and writes one."""
FORMS = [*TABLES, *CLUES_ONLY]


def retyped(puzzle, form):
    """Return the puzzle's text in a form, or None if the form cannot hold it."""
    if form in TABLES:
        return as_tables(*TABLES[form])(puzzle)
    can_hold, write = CLUES_ONLY[form]
    return write(puzzle) if not puzzle.flags and can_hold(puzzle) else None
