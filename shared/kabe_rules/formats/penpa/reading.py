"""Finding a puzzle in a Penpa+ drawing, which need not say what it is."""

from __future__ import annotations

from kabe_rules.formats.characters import percent_decoded
from kabe_rules.formats.link import read_link
from kabe_rules.formats.penpa.drawing import Drawing
from kabe_rules.formats.penpa.packing import unpacked
from kabe_rules.formats.penpa.points import CROSS, SHADES
from kabe_rules.kinds.registry import all_notations, kind_name
from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED, Board
from kabe_rules.model.errors import BadPuzzle
from kabe_rules.model.grid import grid_of
from kabe_rules.model.parsed import Parsed
from kabe_rules.model.puzzle import NO_CLUE, UNKNOWN
from kabe_rules.notation.base import IMPOSSIBLE
from kabe_rules.notation.digits import is_digits
from kabe_rules.notation.fields import read_clue
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.formats.penpa.drawing import Layers
    from kabe_rules.model.puzzle import Puzzle
    from kabe_rules.notation.base import Notation

LOOK_ALIKES = (
    "akari araf canal cave corral fillomino hitori kurodoko kuromasu kurotto minesweeper mochikoro nuribou "
    "nurimisaki shakashaka shikaku slitherlink sudoku tapa tasquare"
)
"""These genres are also drawn with only numbers and shading, so that only a title tells them from ours."""
CENTRED_NUMBERS = ("1", "5", "6", "8", "10")
"""These submodes put one number in a cell, in various sizes. The others are arrows, Tapa clues and so on."""


def read_penpa(text: str, expected: type[Puzzle] | None) -> Parsed:
    text = percent_decoded("".join([line.strip() for line in text.split("\n")])).replace("&amp;", "&")
    data = ("&" + text.replace("#p=", "&p=").replace("?p=", "&p=")).partition("&p=")[2]
    if data.startswith("http"):
        return read_link(data)
    drawing = Drawing(unpacked(data.partition("&")[0]))
    named = _named_notation(drawing)
    notation = named or _fitting_notation(drawing, expected)
    puzzle = _read_puzzle(drawing, notation)
    # A setter may start the solver off with some marks. In a drawing of no named kind, they may be anything.
    marks = _take_marks(drawing, drawing.question, puzzle) if named else puzzle.start_board().marks
    _refuse_other_items(drawing)
    played = zip(_take_marks(drawing, drawing.answer, puzzle), marks, strict=True)
    parsed = Parsed(puzzle, Board([own or given for own, given in played]), drawing.title, drawing.author)
    if not named:
        if notation.doubt(puzzle) > IMPOSSIBLE:
            raise BadPuzzle(Message("format.penpa.unlikely", title=kind_name(puzzle.kind)))
        parsed.add_note(Message("format.penpa.note.no-genre", title=kind_name(puzzle.kind)))
    if len(drawing.tags) > 1:
        parsed.add_note(Message("format.note.variant"))
    if drawing.answer.names_left():
        parsed.add_note(Message("format.penpa.note.other-marks"))
    return parsed


def _named_notation(drawing: Drawing) -> Notation | None:
    """Find the kind that the tags name, or else the other texts. Raises BadPuzzle for another genre."""
    for text in [" ".join(drawing.tags), drawing.title, drawing.source, drawing.rules]:
        letters = text.lower().replace(" ", "").replace("-", "")
        for notation in all_notations():
            if notation.pzpr_name in letters or notation.puzzle_type.kind.replace("-", "") in letters:
                return notation
        others = drawing.tags or [word for word in drawing.title.split() if _is_look_alike(word)]
        if others and (drawing.tags or text == drawing.title):
            titles = [kind_name(notation.puzzle_type.kind) for notation in all_notations()]
            raise BadPuzzle(Message("kind.unknown-in-text", value=quoted(others[0]), titles=titles))
    return None


def _is_look_alike(word: str) -> bool:
    return word.lower().strip("()[]:,.!") in LOOK_ALIKES.split()


def _fitting_notation(drawing: Drawing, expected: type[Puzzle] | None) -> Notation:
    """Choose the first kind that has a flag if the question has shading, and none if it has none."""
    surface = drawing.question.layer("surface")
    flag_count = int(any(surface.get(str(point)) for point in drawing.cells))
    return next(each for each in all_notations(first=expected) if len(each.puzzle_type.flags) == flag_count)


def _read_puzzle(drawing: Drawing, notation: Notation) -> Puzzle:
    grid, question = grid_of(drawing.width, drawing.height), drawing.question
    clues = []
    for cell, point in enumerate(drawing.cells):
        item = question.take("number", point)
        text = _text_of(item)
        if text and (item[2:3] or ["1"])[0] not in CENTRED_NUMBERS:
            raise _other_item("number")
        clues.append(UNKNOWN if text == "?" else read_clue(text, grid, cell) if text else NO_CLUE)
    flags = [
        [bool(question.take("surface", point)) for point in drawing.cells] for _ in notation.puzzle_type.flags
    ]
    return notation.puzzle_type(grid.width, grid.height, clues, *flags)


def _text_of(item: Any) -> str:
    """Return the text of an item of the number layer, which is [value, colour, submode]."""
    value = item[0] if isinstance(item, list) and item else ""
    return str(value).strip() if isinstance(value, int | str) else ""


def _take_marks(drawing: Drawing, layers: Layers, puzzle: Puzzle) -> list[int]:
    """Read a slot on a cell from shading and symbols, and a slot between two cells from lines."""
    points, marks = drawing.points, []
    for slot in range(puzzle.slot_count):
        cells = [drawing.cells[cell] for cell in puzzle.slot_cells(slot)]
        if len(cells) == 1:
            colour = layers.take("surface", cells[0])
            is_filled = colour in SHADES
            is_cleared = (layers is drawing.answer and layers.take("symbol", cells[0])) or colour
        else:
            is_filled = layers.take("lineE", points.wall(*cells))
            is_crossed = layers.take("lineE", points.middle(*cells)) == CROSS
            is_cleared = layers.take("line", points.join(*cells)) or is_crossed
        marks.append(FILLED if is_filled else CLEARED if is_cleared else UNDECIDED)
    return marks


def _refuse_other_items(drawing: Drawing) -> None:
    """Raise BadPuzzle if the question has more than the puzzle. A frame and words beside it do no harm."""
    question, points, on_board = drawing.question, drawing.points, set(drawing.cells)
    for cell in drawing.cells:
        for beside in (cell - 1, cell + 1, cell - points.stride, cell + points.stride):
            if beside not in on_board:
                question.take("lineE", points.wall(cell, beside))
    for key, item in list(question.layer("number").items()):
        if not is_digits(_text_of(item)):
            question.take("number", key)
    question.layer("surface").clear()
    for name in question.names_left():
        raise _other_item(name)


def _other_item(layer: str) -> BadPuzzle:
    return BadPuzzle(Message("format.penpa.other-item", layer=layer, name=quoted(layer)))
