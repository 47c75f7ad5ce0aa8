"""What the shared rules make of each case. CPython imports this, and Chromium runs its text."""

from kabe_rules import FORMATS, KabeError, parse, write
from kabe_rules.formats.svg import render_svg


def outcome(source, kind, marks):
    try:
        parsed = parse(source, kind)
    except KabeError as error:
        return refusal(error)
    puzzle = parsed.puzzle
    board = puzzle.board_from_dict(marks) if marks else parsed.board
    texts = [written(puzzle, to, board) for to in FORMATS]
    return [puzzle.to_dict(), parsed.notes, puzzle.check(board).to_dict(), texts, render_svg(puzzle, board)]


def written(puzzle, to, board):
    try:
        return write(puzzle, to, board)
    except KabeError as error:
        return refusal(error)


def refusal(error):
    return [error.code, str(error)]
