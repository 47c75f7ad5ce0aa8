"""Making the `theme` of a request from what was typed, or from a half-set draft."""

from __future__ import annotations

from kabe_rules.model.errors import BadField
from kabe_rules.model.puzzle import UNKNOWN
from kabe_rules.model.tables import rows_of
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.puzzle import Puzzle

LARGEST_VALUE = 900
"""This is the number of cells on the generator's largest board."""
PLAIN = str.maketrans("０１２３４５６７８９,，、;–—－ー〜～", "0123456789    ------")  # noqa: RUF001


def typed_values(text: str) -> list[int]:
    """Read numbers and ranges, such as "2, 4 6-9". Raises BadField."""
    values: set[int] = set()
    for word in "-".join([part.strip() for part in text.translate(PLAIN).split("-")]).split():
        ends = [int(end) if end.isascii() and end.isdigit() else 0 for end in word.split("-")]
        if len(ends) > 2 or not 1 <= ends[0] <= ends[-1] <= LARGEST_VALUE:
            raise BadField(Message("page.new-puzzle.bad-values", value=quoted(word), most=LARGEST_VALUE))
        values.update(range(ends[0], ends[-1] + 1))
    return sorted(values)


def has_flags(draft: Puzzle) -> bool:
    return any(any(layer) for layer in draft.layers()[1:])


def has_open_clues(draft: Puzzle) -> bool:
    return UNKNOWN in draft.clues


def draft_theme(draft: Puzzle, keeps_positions: bool, keeps_flags: bool) -> dict[str, Any]:
    """Keep a draft's numbers. With `keeps_positions`, each `?` gets a number, and no clue is added."""
    tables: dict[str, list[Any]] = {}
    if any(clue > 0 for clue in draft.clues):
        tables["clues"] = [clue if clue > 0 else None for clue in draft.clues]
    if keeps_positions and draft.clue_cells:
        tables["positions"] = [1 if clue else 0 for clue in draft.clues]
    for name in draft.flags if keeps_flags else ():
        tables[name] = list(getattr(draft, name))
    return {name: rows_of(table, draft.width, draft.height) for name, table in tables.items()}
