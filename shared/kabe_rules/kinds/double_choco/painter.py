"""Double Choco's gray cells and marks: a wall along an edge, or a short stitch across it."""

from __future__ import annotations

from kabe_rules.drawing.painter import CELL, HALF, INK, PENCIL, Painter, path

STITCH = 12


class DoubleChocoPainter(Painter):
    filled_style = f'fill="none" stroke="{INK}" stroke-width="4" stroke-linecap="square"'
    cleared_style = f'fill="none" stroke="{PENCIL}" stroke-width="2" stroke-linecap="round"'

    def ground(self) -> str:
        _, gray = self.puzzle.layers()
        return path("gray", self.squares([cell for cell, flag in enumerate(gray) if flag]), 'fill="#cccccc"')

    def filled(self, slot: int) -> str:
        x, y, upright = self._edge(slot)
        return f"M{x} {y}{'v' if upright else 'h'}{CELL}"

    def cleared(self, slot: int) -> str:
        x, y, upright = self._edge(slot)
        if upright:
            return f"M{x - STITCH // 2} {y + HALF}h{STITCH}"
        return f"M{x + HALF} {y - STITCH // 2}v{STITCH}"

    def _edge(self, slot: int) -> tuple[int, int, bool]:
        """Where an edge starts, and whether it runs downwards from there."""
        x, y = self.corner(self.puzzle.slot_cells(slot)[1])
        return x, y, slot < self.puzzle.grid.right_edge_count
