"""The rules of Nurikabe and Double Choco, in code that runs under both CPython and Brython.

Only the names exported here are public. The modules behind them may change.
"""

from kabe_rules.formats import FORMATS, parse, read, write
from kabe_rules.kinds.double_choco.puzzle import DoubleChoco
from kabe_rules.kinds.nurikabe.puzzle import Nurikabe
from kabe_rules.kinds.registry import KINDS, LEVELS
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
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN, Puzzle
from kabe_rules.model.report import Finding, Report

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
    "parse",
    "read",
    "write",
]
