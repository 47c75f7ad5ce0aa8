"""The reasons why a Double Choco cannot be made as it is asked for."""

from kabe_engine.core.bits import bit_grid
from kabe_engine.generator.protocol import PuzzleSpec
from kabe_rules.model.grid import grid_of
from kabe_rules.text.message import Message


def refusal(spec: PuzzleSpec) -> Message | None:
    """Say why no such puzzle can be made, if that shows without a search."""
    theme, half = spec.theme, spec.area // 2
    if spec.area % 2:
        return Message(
            "generate.double-choco.odd-area", width=spec.width, height=spec.height, count=spec.area
        )
    if (needed := sum(set(theme.clues.values())) or min(theme.values, default=0)) > half:
        return Message("generate.double-choco.numbers-too-large", needed=needed, half=half)
    if len(theme.values) == 1 and theme.technique == "different-numbers":
        return Message("generate.double-choco.technique-needs-two-values", technique=theme.technique)
    if "gray" not in theme.flags:
        return None
    if len(theme.flags["gray"]) != half:
        return Message("generate.double-choco.unbalanced", count=len(theme.flags["gray"]), half=half)
    grid = bit_grid(spec.width, spec.height)
    gray = grid.bits(theme.flags["gray"])
    for cell, number in theme.clues.items():
        field = grid.flood(grid.bit(cell), gray if grid.bit(cell) & gray else grid.all ^ gray).bit_count()
        if field < number:
            place = grid_of(spec.width, spec.height).place(cell)
            return Message("generate.double-choco.field-too-small", number=number, place=place, count=field)
    largest = min(max(map(int.bit_count, grid.components(cells))) for cells in (gray, grid.all ^ gray))
    if (least := min(theme.values, default=0)) > largest:
        return Message("generate.double-choco.fields-too-small", number=least, count=largest)
    return None
