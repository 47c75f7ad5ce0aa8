"""The registry of notations, in the order of the kinds."""

from __future__ import annotations

from kabe_rules.kinds.double_choco.notation import DoubleChocoNotation
from kabe_rules.kinds.nurikabe.notation import NurikabeNotation
from kabe_rules.model.errors import BadPuzzle
from kabe_rules.text.words import listed, quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.notation.base import Notation

NOTATIONS: tuple[Notation, ...] = (NurikabeNotation(), DoubleChocoNotation())


def notation_of(kind: str) -> Notation:
    return next(notation for notation in NOTATIONS if notation.puzzle_type.kind == kind)


def notation_named(name: str) -> Notation:
    """The notation that a link or a file names."""
    letters = name.lower().replace(" ", "").replace("-", "")
    for notation in NOTATIONS:
        if letters in (notation.pzpr_name, notation.puzzle_type.kind.replace("-", "")):
            return notation
    titles = listed([notation.puzzle_type.title for notation in NOTATIONS], "nor")
    raise BadPuzzle(f"the puzzle is a {quoted(name)}, which is neither {titles}")
