"""The reasons why a Nurikabe cannot be made as it is asked for."""

from kabe_engine.core.bits import bit_grid, single_bits
from kabe_engine.core.squares import squares_within
from kabe_engine.generator.clue_plan import CluePlan
from kabe_engine.generator.protocol import PuzzleSpec
from kabe_engine.generator.theme import Theme
from kabe_engine.kinds.nurikabe.techniques.geometry import layers, touching
from kabe_engine.logic.proof import EXPERT_TIER
from kabe_rules.model.grid import grid_of
from kabe_rules.text.message import Message

TECHNIQUES_OF_ONES = ("clue-one", "walled-in")
"""Among 1s, two undecided cells side by side would lie in a pool, so these two finish every board."""


def refusal(spec: PuzzleSpec) -> Message | None:
    """Say why no such puzzle can be made, if that shows without a search."""
    if spec.tier == EXPERT_TIER and spec.width == spec.height == 4:
        return Message("generate.nurikabe.too-small-for-expert")
    if spec.theme.values == {1} and spec.has_level and spec.tier > 1:
        return Message("generate.nurikabe.only-ones")
    if reason := _unneeded_technique(spec.theme):
        return reason
    plan = CluePlan.of(spec.theme, bit_grid(spec.width, spec.height))
    return _crowding(plan) or _too_much_land(plan) or _pool_out_of_reach(plan)


def _unneeded_technique(theme: Theme) -> Message | None:
    if theme.values == {1} and theme.technique not in (None, *TECHNIQUES_OF_ONES):
        return Message("generate.nurikabe.ones-need-no-technique", technique=theme.technique)
    if theme.values and 1 not in theme.values and theme.technique == "clue-one":
        return Message("generate.nurikabe.technique-needs-ones", technique=theme.technique)
    return None


def _crowding(plan: CluePlan) -> Message | None:
    grid, pinned = plan.grid, plan.pinned
    beside_one, beside_two = touching(grid, pinned)
    if first := (crowded := pinned & beside_one) & -crowded:
        second = grid.border(first) & pinned
        return Message(
            "generate.nurikabe.clues-touch", first=_place(plan, first), second=_place(plan, second)
        )
    if cut_off := beside_two & ~grid.flood(beside_two & -beside_two, grid.all ^ pinned):
        return Message(
            "generate.nurikabe.sea-cut", first=_place(plan, beside_two), second=_place(plan, cut_off)
        )
    return None


def _too_much_land(plan: CluePlan) -> Message | None:
    fewest_clues = plan.pinned.bit_count() or min(len(set(cells)) for cells in plan.images.values())
    grid, free_clues = plan.grid, fewest_clues - len(plan.numbers)
    land = sum(plan.numbers.values()) + min(plan.values, default=1) * free_clues
    room = (grid.all & ~touching(grid, plan.pinned)[1]).bit_count()
    return Message("generate.nurikabe.too-much-land", land=land, room=room) if land > room else None


def _pool_out_of_reach(plan: CluePlan) -> Message | None:
    """Find a square that no island can reach, where the theme says where all the clues stand."""
    if plan.has_free_sites:
        return None
    grid, reach = plan.grid, 0
    for clue in single_bits(plan.pinned):
        size = plan.numbers.get(clue) or max(plan.values, default=grid.all.bit_count())
        reach |= layers(grid, clue, grid.all & ~grid.grow(plan.pinned ^ clue), size - 1)[-1]
    pools = squares_within(grid, grid.all ^ reach)
    return Message("generate.nurikabe.pool", place=_place(plan, pools)) if pools else None


def _place(plan: CluePlan, cells: int) -> Message:
    return grid_of(plan.grid.width, plan.grid.height).place(plan.grid.cells(cells)[0])
