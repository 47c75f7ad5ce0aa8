"""How Double Choco is drawn."""

from __future__ import annotations

from kabe_rules.drawing.painter import CELL, HALF, INK, PENCIL, Painter, path

JOIN_LENGTH = 12
GHOST_JOIN_LENGTH = 18


class DoubleChocoPainter(Painter):
    """A wall is a thick line along its edge, and a join is a short line across it."""

    filled_style = f'fill="none" stroke="{INK}" stroke-width="4" stroke-linecap="square"'
    cleared_style = f'fill="none" stroke="{PENCIL}" stroke-width="2" stroke-linecap="round"'
    fills_with_lines = True

    def background(self) -> str:
        _, gray = self.puzzle.layers()
        return path("gray", self.cover([cell for cell, flag in enumerate(gray) if flag]), 'fill="#cccccc"')

    def filled(self, slot: int) -> str:
        x, y, is_vertical = self._edge(slot)
        return f"M{x} {y}{'v' if is_vertical else 'h'}{CELL}"

    def cleared(self, slot: int) -> str:
        return self._join(slot, JOIN_LENGTH)

    def ghost_cleared(self, slot: int) -> str:
        return self._join(slot, GHOST_JOIN_LENGTH)

    def _join(self, slot: int, length: int) -> str:
        x, y, is_vertical = self._edge(slot)
        if is_vertical:
            return f"M{x - length // 2} {y + HALF}h{length}"
        return f"M{x + HALF} {y - length // 2}v{length}"

    def _edge(self, slot: int) -> tuple[int, int, bool]:
        """Return the point where an edge starts, and whether it runs downwards from there."""
        x, y = self.corner(self.puzzle.slot_cells(slot)[1])
        return x, y, slot < self.puzzle.grid.right_edge_count
