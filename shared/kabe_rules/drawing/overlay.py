"""How annotations look. Roles differ in line and badge as well as in colour, so they survive a gray print."""

from __future__ import annotations

from kabe_rules.drawing.annotations import CONCLUSION, CONSEQUENCE, FAULT, REASON, SUPPOSED
from kabe_rules.drawing.outline import outline
from kabe_rules.drawing.painter import CELL, FONT, HALF, path
from kabe_rules.model.board import CLEARED, FILLED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kabe_rules.drawing.annotations import Annotations
    from kabe_rules.drawing.painter import Painter
    from kabe_rules.model.board import Move

RING_RADIUS = 14
SQUARE_RADIUS = 12
BADGE_RADIUS = 8
BADGE_OFFSET = 9
"""How far a badge lies from its slot's corner."""
WHITE = "#ffffff"


class Look:
    """The colours and the outline of one role. Roles have different insets, so that no line hides another."""

    def __init__(self, colour: str, tint: str, opacity: float, inset: int, line: str) -> None:
        self.colour = colour
        self.tint = f'fill="{tint}" fill-opacity="{opacity}"'
        self.inset = inset
        self.stroke = f'fill="none" stroke="{colour}"'
        self.line = f"{self.stroke} {line}"


SOLID = 'stroke-width="2" stroke-linecap="square"'
DOTTED = 'stroke-width="2.2" stroke-linecap="round" stroke-dasharray="0.1 4.9"'
LOOKS = {
    REASON: Look("#b06f00", "#ffc21f", 0.24, 5, DOTTED),
    SUPPOSED: Look("#7a2fc0", "#9a4be8", 0.18, 6, SOLID),
    CONSEQUENCE: Look("#2a5ca8", "#3d8bff", 0.14, 5, SOLID),
    FAULT: Look("#d42a12", "#ff4a2b", 0.08, 3, SOLID),
    CONCLUSION: Look("#08783e", "#19c46a", 0.2, 4, SOLID),
}


def overlay(painter: Painter, annotations: Annotations) -> str:
    """Draw the annotations, but for the crop and the rulers. The result goes over a board's marks."""
    cleared = {slot for _, move in annotations.ghosts for slot, mark in move if mark == CLEARED}
    parts = [_bands(painter, role, slots, cleared) for role, slots in annotations.highlights]
    parts += [path(f"tint {r}", painter.cover(cells), LOOKS[r].tint) for r, cells in annotations.tints]
    parts += [_ghosts(painter, role, move) for role, move in annotations.ghosts]
    parts += [_outline(painter, role, cells) for role, cells in annotations.outlines]
    parts += [_square(painter, role, cells[0]) for role, cells in annotations.squares]
    parts += [_boxes(painter, role, slots) for role, slots in annotations.highlights]
    parts += [_rings(painter, role, cells) for role, cells in annotations.rings]
    taken: list[tuple[int, int]] = []
    for role, slots, text in _badges(annotations):
        places = [
            place for slot in slots if painter.shows_slot(slot) for place in _badge_places(painter, slot)
        ]
        if places:
            taken.append(_free_place(places, taken))
            parts.append(_badge(role, text, *taken[-1]))
    return f'<g class="annotations">{"".join(parts)}</g>'


def escaped(text: str) -> str:
    """Keep a text from being read as markup."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _cased(name: str, data: str, style: str, width: float) -> str:
    """Draw a line on a broader white one, so that it shows on black cells too."""
    casing = f'fill="none" stroke="{WHITE}" stroke-width="{width + 2}" stroke-linecap="square"'
    return path("casing", data, casing) + path(name, data, style)


def _outline(painter: Painter, role: str, cells: Sequence[int]) -> str:
    look = LOOKS[role]
    line = path(f"outline {role}", outline(painter, cells, look.inset), look.line)
    if role != FAULT:
        return line
    # The hatching is plain lines: converters ignore patterns, and a pattern's id would recur in a page.
    corners = [painter.corner(cell) for cell in painter.shown(cells)]
    strokes = [f"M{x} {y + HALF}l{HALF} -{HALF}M{x} {y + CELL}l{CELL} -{CELL}" for x, y in corners]
    strokes += [f"M{x + HALF} {y + CELL}l{HALF} -{HALF}" for x, y in corners]
    hatching = f'{look.stroke} stroke-width="1.2" stroke-opacity="0.5"'
    return path(f"hatching {role}", "".join(strokes), hatching) + line


def _ghosts(painter: Painter, role: str, move: Move) -> str:
    look = LOOKS[role]
    shown = [(slot, mark) for slot, mark in move if painter.shows_slot(slot)]
    filled = [slot for slot, mark in shown if mark == FILLED]
    data = "".join([painter.ghost_filled(slot) for slot in filled])
    cleared = "".join([painter.ghost_cleared(slot) for slot, mark in shown if mark == CLEARED])
    lines = path(f"line {role}", cleared, f'{look.stroke} stroke-width="3.5" stroke-linecap="round"')
    if not painter.fills_with_lines:
        return path(f"solid {role}", data, f'fill="{look.colour}"') + lines
    ends = 'stroke-dasharray="10 5"' if role == SUPPOSED else 'stroke-linecap="round"'
    return path(f"line {role}", data, f'{look.stroke} stroke-width="5" {ends}') + lines


def _bands(painter: Painter, role: str, slots: Sequence[int], cleared: set[int]) -> str:
    """Highlight the slots that are edges. A join's band runs across its edge, or it would read as a wall."""
    edges = [slot for slot in slots if len(painter.puzzle.slot_cells(slot)) == 2 and painter.shows_slot(slot)]
    data = "".join([painter.cleared(edge) if edge in cleared else painter.filled(edge) for edge in edges])
    style = f'{LOOKS[role].stroke} stroke-width="14" stroke-opacity="0.3" stroke-linecap="round"'
    return path(f"band {role}", data, style)


def _boxes(painter: Painter, role: str, slots: Sequence[int]) -> str:
    """Highlight the slots that are cells."""
    cells = [cells[0] for cells in [painter.puzzle.slot_cells(slot) for slot in slots] if len(cells) == 1]
    corners, side = [painter.corner(cell) for cell in painter.shown(cells)], CELL - 4
    data = "".join([f"M{x + 2} {y + 2}h{side}v{side}h-{side}z" for x, y in corners])
    return _cased(f"box {role}", data, f'{LOOKS[role].stroke} stroke-width="3.5"', 3.5)


def _rings(painter: Painter, role: str, cells: Sequence[int]) -> str:
    arc = f"a{RING_RADIUS} {RING_RADIUS} 0 0 0"
    corners = [painter.corner(cell) for cell in painter.shown(cells)]
    circle = f"{arc} {2 * RING_RADIUS} 0{arc} {-2 * RING_RADIUS} 0z"
    data = "".join([f"M{x + HALF - RING_RADIUS} {y + HALF}{circle}" for x, y in corners])
    return _cased(f"ring {role}", data, f'{LOOKS[role].stroke} stroke-width="2"', 1.5)


def _square(painter: Painter, role: str, top_left: int) -> str:
    """Draw one rounded ring round a 2x2 square. A ring in each of its cells would look like land marks."""
    x, y = painter.corner(top_left)
    radius = SQUARE_RADIUS
    side, arc = 2 * (CELL - radius), f"a{radius} {radius} 0 0 1"
    data = f"M{x + radius} {y}h{side}{arc} {radius} {radius}v{side}{arc} {-radius} {radius}"
    data += f"h{-side}{arc} {-radius} {-radius}v{-side}{arc} {radius} {-radius}z"
    return _cased(f"ring {role}", data, f'{LOOKS[role].stroke} stroke-width="3"', 3)


def _badges(annotations: Annotations) -> list[tuple[str, list[int], str]]:
    """Gather the slots of each link under one badge, since a badge on each would hide the marks."""
    found: list[tuple[str, list[int], str]] = []
    for role, slot, text in annotations.labels:
        if role == CONSEQUENCE and found and found[-1][2] == text:
            found[-1][1].append(slot)
        else:
            found.append((role, [slot], text))
    return found


def _badge(role: str, text: str, x: int, y: int) -> str:
    """Draw a label: a diamond for what is supposed, and a disc for anything else."""
    style = f'class="badge {role}" fill="{LOOKS[role].colour}" stroke="{WHITE}" stroke-width="1.2"'
    if role == SUPPOSED:
        reach = BADGE_RADIUS + 3
        shape = f'<path d="M{x} {y - reach}L{x + reach} {y} {x} {y + reach} {x - reach} {y}z" {style}/>'
    else:
        shape = f'<circle cx="{x}" cy="{y}" r="{BADGE_RADIUS}" {style}/>'
    size = 13 if len(text) == 1 else 10
    font = f'fill="{WHITE}" {FONT} font-size="{size}" font-weight="bold"'
    return f'{shape}<text class="label" x="{x}" y="{y + size * 36 // 100}" {font}>{escaped(text)}</text>'


def _badge_places(painter: Painter, slot: int) -> list[tuple[int, int]]:
    """A badge keeps clear of the middle of its slot, where a clue, a land mark or a join is drawn."""
    cells = painter.puzzle.slot_cells(slot)
    x, y = painter.corner(cells[-1])
    offsets = (BADGE_OFFSET, CELL - BADGE_OFFSET)
    if len(cells) == 1:
        return [(x + offset, y + BADGE_OFFSET) for offset in offsets]
    is_vertical = painter.corner(cells[0])[1] == y
    return [(x, y + offset) if is_vertical else (x + offset, y) for offset in offsets]


def _free_place(places: list[tuple[int, int]], taken: list[tuple[int, int]]) -> tuple[int, int]:
    """Choose the place at which a badge touches the fewest others."""
    touches = [len([1 for a, b in taken if abs(a - x) + abs(b - y) <= HALF]) for x, y in places]
    return places[touches.index(min(touches))]
