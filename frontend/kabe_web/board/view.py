"""A live board in an `<svg>`. It is built once for a puzzle; after that only what changes is touched."""

from __future__ import annotations

from kabe_rules.drawing.painter import CELL
from kabe_rules.formats.svg import painter_for
from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_web.board import shapes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any

    from kabe_rules.model.board import Board
    from kabe_rules.model.puzzle import Puzzle


TRIAL = 2
"""A slot's look is its mark, with this added if the mark was made in a trial."""
LOOKS = (
    (CLEARED, "cleared"),
    (CLEARED + TRIAL, "cleared trial"),
    (FILLED + TRIAL, "filled trial"),
    (FILLED, "filled"),
)
BAND = 100
"""This many slots share one path, so that a move rewrites little and a large board has few elements."""
GOLDEN_ANGLE = 137.5
"""Hues this far apart never repeat, and neighbours differ most."""


class BoardView:
    """A board view draws a puzzle's marks, coloured regions, highlights and cursor."""

    def __init__(self, svg: Any, puzzle: Puzzle, grid_id: str = "grid") -> None:
        self.painter = painter_for(puzzle)
        self._bands = puzzle.slot_count // BAND + 1
        svg.setAttribute("class", f"board live {puzzle.kind}")
        svg.innerHTML = self._markup(grid_id)
        self._svg = svg
        self._annotations = ""
        self._highlights = svg.querySelector(".highlights")
        self._paths = svg.querySelectorAll(".marks path")
        self._rulers = svg.querySelector(".rulers")
        self._cursor = svg.querySelector(".cursor")
        self._first_path = {look: index * self._bands for index, (look, _) in enumerate(LOOKS)}
        self._pieces: list[dict[int, str]] = [{} for _ in range(len(LOOKS) * self._bands)]
        self._made = [UNDECIDED] * puzzle.slot_count
        self._shown = list(self._made)
        self._pending: list[int] = []
        self._layers = {
            name: Layer(svg.querySelector(f".{name}"), draw)
            for name, draw in (("tints", self._tint), ("finished", self._finish), ("faults", self._fault))
        }
        self._clue_numbers = {cell: number for number, cell in enumerate(puzzle.clue_cells)}

    def show(self, board: Board, trial_slots: Iterable[int] = ()) -> None:
        looks = list(board.marks)
        for slot in trial_slots:
            looks[slot] = _look(looks[slot], True)
        self._made, self._pending = looks, []
        shown = self._shown
        if looks != shown:  # After a stroke they are the same, since it was drawn as it went.
            self._draw([(slot, looks[slot]) for slot in range(len(looks)) if looks[slot] != shown[slot]])

    def show_pending(self, marks: Mapping[int, int], trial: bool = False) -> None:
        """Draw a stroke that is under way over the board, in place of the last one."""
        withdrawn = [(slot, self._made[slot]) for slot in self._pending if slot not in marks]
        self._pending = list(marks)
        self._draw(withdrawn + [(slot, _look(marks[slot], trial)) for slot in self._pending])

    def show_regions(self, layer: str, regions: dict[int, list[int]]) -> None:
        """Set the "tints", "finished" or "faults": lists of cells, by the cell that stands for each."""
        self._layers[layer].show(regions)

    def highlight(self, cells: Mapping[str, Sequence[int]] | None = None) -> None:
        """Replace the highlights with these cells, which the stylesheet colours by their names."""
        self.annotate(shapes.highlights(self.painter, cells))

    def annotate(self, markup: str) -> None:
        """Replace the highlights with this SVG, such as the overlay of a step."""
        if markup != self._annotations:
            self._highlights.innerHTML = self._annotations = markup
            self._svg.classList.toggle("annotated", bool(markup))

    def draw_rulers(self) -> None:
        if not self._rulers.hasChildNodes():
            self._rulers.innerHTML = shapes.rulers(self.painter.puzzle)

    def place_cursor(self, x: float, y: float, width: float, height: float) -> None:
        for name, value in (
            ("x", x - width / 2),
            ("y", y - height / 2),
            ("width", width),
            ("height", height),
        ):
            self._cursor.setAttribute(name, value * CELL)

    def _markup(self, grid_id: str) -> str:
        painter = self.painter
        marks = "".join([f'<path class="{name}"/>' * self._bands for _, name in LOOKS])
        picture = painter.picture(
            f'<g class="marks">{marks}</g>',
            under='<g class="tints"></g>',
            over='<g class="finished"></g><g class="faults"></g><g class="highlights"></g>',
        )
        grid = f'<rect id="{grid_id}" class="cells" width="{painter.width}" height="{painter.height}"/>'
        return f'<g aria-hidden="true">{picture}<g class="rulers"></g><rect class="cursor" rx="4"/>{grid}</g>'

    def _draw(self, looks: list[tuple[int, int]]) -> None:
        stale: list[int] = []
        for slot, look in looks:
            before = self._shown[slot]
            if before == look:
                continue
            self._shown[slot] = look
            if before:
                index = self._first_path[before] + slot // BAND
                del self._pieces[index][slot]
                if index not in stale:
                    stale.append(index)
            if look:
                index = self._first_path[look] + slot // BAND
                shape = self.painter.filled if look in (FILLED, FILLED + TRIAL) else self.painter.cleared
                self._pieces[index][slot] = shape(slot)
                if index not in stale:
                    stale.append(index)
        for index in stale:
            self._paths.item(index).setAttribute("d", "".join(self._pieces[index].values()))

    def _tint(self, clue: int, cells: list[int]) -> str:
        hue = int(60 + self._clue_numbers[clue] * GOLDEN_ANGLE) % 360
        return f'<path fill="oklch(0.66 0.18 {hue})" d="{self.painter.cover(cells)}"/>'

    def _finish(self, first: int, _cells: list[int]) -> str:
        return shapes.tick(self.painter, first)

    def _fault(self, _first: int, cells: list[int]) -> str:
        return shapes.highlight(self.painter, "fault", cells)


class Layer:
    """A group with one child for each region. A region that has not changed is not drawn again."""

    def __init__(self, group: Any, draw: Any) -> None:
        self._group = group
        self._draw = draw
        self._shown: dict[int, list[int]] = {}

    def show(self, regions: dict[int, list[int]]) -> None:
        shown, self._shown = self._shown, regions
        if not shown and not regions:
            return
        for key, cells in shown.items():
            if regions.get(key) != cells:
                self._group.querySelector(f'[data-cell="{key}"]').remove()
        fresh = [
            f'<g data-cell="{key}">{self._draw(key, cells)}</g>'
            for key, cells in regions.items()
            if shown.get(key) != cells
        ]
        if fresh:
            self._group.insertAdjacentHTML("beforeend", "".join(fresh))


def _look(mark: int, trial: bool) -> int:
    return mark + TRIAL if trial and mark else mark
