"""How Nurikabe is drawn."""

from __future__ import annotations

from kabe_rules.drawing.painter import CELL, HALF, INK, PENCIL, Painter

RADIUS = 5
GHOST_INSET = 3


class NurikabePainter(Painter):
    """Sea is a black cell, and land is a small circle. A clue is always land, so it gets no circle."""

    filled_style = f'fill="{INK}"'
    cleared_style = f'fill="none" stroke="{PENCIL}" stroke-width="2"'
    lines_over_marks = True

    def filled(self, slot: int) -> str:
        return self.cover([slot])

    def ghost_filled(self, slot: int) -> str:
        """Ghost sea stops short of the cell's sides, which tells it from real sea without colour."""
        x, y = self.corner(slot)
        side = CELL - 2 * GHOST_INSET
        return f"M{x + GHOST_INSET} {y + GHOST_INSET}h{side}v{side}h-{side}z"

    def cleared(self, slot: int) -> str:
        if self.puzzle.clues[slot]:
            return ""
        x, y = self.corner(slot)
        arc = f"a{RADIUS} {RADIUS} 0 0 0"
        return f"M{x + HALF - RADIUS} {y + HALF}{arc} {2 * RADIUS} 0{arc} {-2 * RADIUS} 0z"
