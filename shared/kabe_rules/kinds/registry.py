"""The registry of kinds. The first is meant where a text names none."""

from __future__ import annotations

from kabe_rules.kinds.double_choco.puzzle import DoubleChoco
from kabe_rules.kinds.nurikabe.puzzle import Nurikabe
from kabe_rules.model.errors import BadField
from kabe_rules.text.words import listed, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.puzzle import Puzzle

PUZZLE_TYPES: tuple[type[Puzzle], ...] = (Nurikabe, DoubleChoco)
KINDS = tuple(puzzle_type.kind for puzzle_type in PUZZLE_TYPES)
LEVELS = ("beginner", "easy", "medium", "hard", "expert")


def puzzle_type_of(kind: object) -> type[Puzzle]:
    for puzzle_type in PUZZLE_TYPES:
        if puzzle_type.kind == kind:
            return puzzle_type
    raise BadField(f"the kind must be {listed(list(KINDS), 'or')}, not {quoted(kind)}")
