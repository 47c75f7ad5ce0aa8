"""Dropping clues that the finished board turns out not to need."""

from kabe_engine.core.bits import single_bits
from kabe_engine.generator.protocol import Workshop
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.kinds.double_choco.generator.trial_solve import Rehearsal

CELLS_TO_PLAY = 10_000
"""Each try plays the whole board, so a large one gets few."""


def thinned(draft: Draft, style: Style, workshop: Workshop) -> Draft:
    """The draft with as few clues as its style asks for, or as near to that as the tries get."""
    wanted = len(draft.rooms) * (1 - style.clueless + style.spare_clues)
    cells = list(single_bits(draft.clued))
    workshop.random.shuffle(cells)
    cells.sort(key=lambda cell: -(sum(draft.rooms_at(cell)) & draft.clued).bit_count())
    for cell in cells[: CELLS_TO_PLAY // draft.area]:
        if draft.clued.bit_count() <= wanted:
            break
        workshop.progress(draft.progress)
        sparer = draft.without_clue(cell)
        if Rehearsal(sparer, sparer.laid, workshop.deadline).finishes(sparer.laid, style.tier):
            draft = sparer
    return draft
