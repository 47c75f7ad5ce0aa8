"""Making a first draft whose rooms obey the rules and are near its style. No clue is chosen yet."""

from dataclasses import replace
from itertools import takewhile

from kabe_engine.core.bits import single_bits
from kabe_engine.generator.clue_plan import random_cell
from kabe_engine.generator.protocol import GeneratorContext
from kabe_engine.kinds.double_choco.generator.draft import Draft
from kabe_engine.kinds.double_choco.generator.style import Style
from kabe_engine.kinds.double_choco.generator.tiler import Halves, Tiler
from kabe_engine.kinds.double_choco.solver import start_search
from kabe_rules import CLEARED, NO_CLUE, BadField, DoubleChoco
from kabe_rules.model.regions import edge_regions
from kabe_rules.text.message import Message

MOST_CELLS_TO_COVER_AT_ONCE = 20
CHANGES_PER_CELL = 3
"""Laying is given up after this many rooms have been added or removed, for each cell of the board."""
TRIES_PER_CELL = 6
LAYINGS_OF_SYMMETRIC_GRAY = 12
MISFIT_COST = 5
TEMPERATURE = 0.3
"""An edit may raise the cost by this much on average, and still be kept."""


def laid_draft(start: Draft, context: GeneratorContext) -> Draft | None:
    """Add rooms one by one, and take some out again wherever none fits. Returns None if that stays stuck."""
    style, grid, random = start.style, start.grid, context.random
    rooms: list[Halves] = [(room & ~start.gray, room & start.gray) for room in start.rooms]
    stuck, most_covered = 0, 0
    for _ in range(CHANGES_PER_CELL * grid.all.bit_count()):
        context.deadline.check()
        white, gray = sum(room[0] for room in rooms), sum(room[1] for room in rooms)
        if not (empty := grid.all ^ white ^ gray):
            return replace(start, rooms=tuple(map(sum, rooms)), gray=gray, clued=style.plan.pinned)
        if (white | gray).bit_count() > most_covered:
            stuck, most_covered = 0, (white | gray).bit_count()
        tiler, colours = Tiler(style, random), style.colours.with_colours(white, gray)
        part = min(grid.components(empty), key=int.bit_count)
        if part.bit_count() <= MOST_CELLS_TO_COVER_AT_ONCE:
            anchor, found = random_cell(part, random), tiler.cover(part, colours)
        else:
            anchor = tiler.anchor(part)
            room = next(tiler.rooms_at(anchor, part, colours), None)
            found = [room[:2]] if room else None
        if found:
            rooms += found
            continue
        stuck += 1
        near = anchor
        for _ in range(random.randint(1, 2 + min(stuck // 8, 2))):
            near = grid.grow(near)
        rooms = [room for room in rooms if not sum(room) & near & ~start.patch]
    return None


def best_laid_draft(start: Draft, context: GeneratorContext) -> Draft | None:
    """Lay rooms. A symmetric gray can hardly be changed later, so it is the best of many."""
    count = LAYINGS_OF_SYMMETRIC_GRAY if start.style.colours.symmetries else 1
    drafts = (laid_draft(start, context) for _ in range(count))
    return min(filter(None, takewhile(bool, drafts)), key=_cost, default=None)


def solved_draft(style: Style, context: GeneratorContext) -> Draft:
    """Have the exact solver find rooms for a gray that is wholly given. Raises BadField if there are none."""
    grid, numbers = style.grid, style.plan.numbers
    cells = list(single_bits(grid.all))
    clues = [numbers.get(cell, NO_CLUE) for cell in cells]
    puzzle = DoubleChoco(
        grid.width, grid.height, clues, [int(bool(cell & style.colours.gray)) for cell in cells]
    )
    solution = start_search(puzzle, puzzle.start_board(), context.deadline).find()
    if solution is None:
        raise BadField(Message("generate.double-choco.no-rooms", has_clues=bool(numbers)))
    rooms, _ = edge_regions(puzzle.grid, [mark == CLEARED for mark in solution.marks])
    return Draft(style, tuple(map(grid.bits, rooms)), style.colours.gray, style.plan.pinned)


def improved(draft: Draft, context: GeneratorContext) -> Draft:
    """Lay parts of the draft afresh, and keep each change that hardly takes it further from its style."""
    random, tries = context.random, TRIES_PER_CELL * draft.grid.all.bit_count()
    for tried in range(tries):
        context.deadline.check()
        context.progress(tried / tries)
        if (cost := _cost(draft)) <= tried // (2 * draft.grid.all.bit_count()):
            break
        trial = draft.relaid(random_cell(draft.grid.all, random), random)
        if trial and _cost(trial) <= cost + random.expovariate(1 / TEMPERATURE):
            draft = trial
    return draft


def _cost(draft: Draft) -> int:
    return MISFIT_COST * (draft.misfit() + draft.is_plainly_ambiguous(draft)) + draft.faults()
