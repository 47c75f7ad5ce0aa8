"""Sentences that say why a choice which looks open on the board is not."""

from kabe_engine.kinds.double_choco.techniques import phrases
from kabe_engine.kinds.double_choco.techniques.analysis import ChocoAnalysis
from kabe_engine.kinds.double_choco.techniques.regions import Block
from kabe_engine.kinds.double_choco.techniques.twins import placements
from kabe_engine.logic.phrases import followed_by
from kabe_rules.text.message import Message


def with_limits_of_space(position: ChocoAnalysis, message: Message, block: Block, space: int) -> Message:
    """Add why a half cannot have the cells of its colour that lie beside its space with no wall between."""
    beside = position.field_paths.step(space) & ~space
    excluded = beside & position.excluded(block)
    numbered = excluded & position.numbered_block_cells & ~position.of_size[block.size] if block.size else 0
    causes = {"number": numbered, "wall": excluded ^ numbered, "distance": beside ^ excluded}
    limits = [_limit(position, cells, cause) for cause, cells in causes.items() if cells]
    return followed_by(message, Message("double-choco.reason.limits", limits=limits)) if limits else message


def _limit(position: ChocoAnalysis, cells: int, cause: str) -> Message:
    """Name the first of the cells, and count the others."""
    place, more = phrases.place(position.givens, cells), cells.bit_count() - 1
    return Message("double-choco.reason.limit", place=place, more=more, cause=cause)


def with_other_twin_places(position: ChocoAnalysis, message: Message, half: int) -> Message:
    """Add why the twin cannot take the places beside the half in which its shape alone would fit."""
    grid, givens = position.grid, position.givens
    within = givens.colours[1 - givens.colour_of(half)] & position.unfinished
    beside = grid.ends(grid.around(half) & position.open) & within
    other_numbers = givens.other_numbers(half.bit_count())
    covered, cuts_join = 0, False
    for twin in placements(grid, half, within, beside):
        if grid.inside(twin | half) & position.filled:
            continue
        if twin & other_numbers:
            covered |= twin & other_numbers
        elif grid.around(twin | half) & position.cleared:
            cuts_join = True
    if not covered and not cuts_join:
        return message
    cause = "both" if covered and cuts_join else "number" if covered else "join"
    number = phrases.cell(givens, covered & -covered) if covered else None
    return followed_by(message, Message("double-choco.reason.twin-elsewhere", cause=cause, number=number))
