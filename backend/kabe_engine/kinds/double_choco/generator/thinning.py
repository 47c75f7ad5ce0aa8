"""Dropping clues that the finished board turns out not to need."""

from kabe_engine.core.bits import single_bits
from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.kinds.double_choco.generator.trial_solve import TrialSolve

CELLS_TO_SOLVE = 10_000
"""Each try solves the whole board, so the number of tries is this divided by the board's area."""


def thinned(draft: Draft, style: Style, context: GeneratorContext) -> Draft:
    """Drop clues until the draft has as few as its style asks for, or the tries run out."""
    wanted = len(draft.rooms) * (1 - style.unclued + style.extra_clues)
    cells = list(single_bits(draft.clued))
    context.random.shuffle(cells)
    cells.sort(key=lambda cell: -(sum(draft.rooms_at(cell)) & draft.clued).bit_count())
    for cell in cells[: CELLS_TO_SOLVE // draft.area]:
        if draft.clued.bit_count() <= wanted:
            break
        context.progress(draft.progress)
        thinner = draft.without_clue(cell)
        if TrialSolve(thinner, thinner.placed, context.deadline).finishes(thinner.placed, style.tier):
            draft = thinner
    return draft
