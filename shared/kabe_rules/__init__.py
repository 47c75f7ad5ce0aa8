"""The rules of Nurikabe and Double Choco, in code that runs under both CPython and Brython.

Only the names exported here are public. The modules behind them may change.
"""

from __future__ import annotations

from kabe_rules.formats import FORMATS, parse, read, write
from kabe_rules.kinds.double_choco.puzzle import DoubleChoco
from kabe_rules.kinds.nurikabe.puzzle import Nurikabe
from kabe_rules.kinds.registry import KINDS, LEVELS, kind_named
from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED, Board
from kabe_rules.model.errors import (
    BadBoard,
    BadField,
    BadPuzzle,
    CannotExpress,
    KabeError,
    TooLarge,
    WrongKind,
)
from kabe_rules.model.game import Game
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN, Puzzle, check_puzzle
from kabe_rules.model.report import Finding, Report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.proof.checker import StepCheck

__all__ = [
    "CLEARED",
    "FILLED",
    "FORMATS",
    "KINDS",
    "LEVELS",
    "NO_CLUE",
    "UNDECIDED",
    "UNKNOWN",
    "BadBoard",
    "BadField",
    "BadPuzzle",
    "Board",
    "CannotExpress",
    "DoubleChoco",
    "Finding",
    "Game",
    "KabeError",
    "Nurikabe",
    "Puzzle",
    "Report",
    "TooLarge",
    "WrongKind",
    "check_step",
    "parse",
    "read",
    "write",
]


def check_step(puzzle: Puzzle, board: Board | None, step: object) -> StepCheck:
    """Judge whether a step, in the API's shape, follows from the board by the argument that it gives."""
    # The page never checks a proof, so it neither imports nor downloads the checker.
    from kabe_rules.proof.checker import Checker

    check_puzzle(puzzle)
    return Checker(puzzle, kind_named(puzzle.kind).load_lemmas()).check(puzzle.fitted(board), step)
