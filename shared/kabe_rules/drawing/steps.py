"""The pictures that explain a step, worked out from the step as the API gives it.

Every picture is a set of annotations for one board, the one before the step. What a case supposes and
what follows from it are ghost marks, so a page never has to change the player's board.
"""

from __future__ import annotations

from kabe_rules.drawing.annotations import CONCLUSION, CONSEQUENCE, FAULT, REASON, SUPPOSED, Annotations
from kabe_rules.drawing.crop import crop_around
from kabe_rules.model.board import CLEARED, FILLED
from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.board import Board, Move
    from kabe_rules.model.puzzle import Puzzle

    Data = dict[str, Any]

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


class Frame:
    """One sentence of a case, with the picture that shows it.

    The role tells a supposition from a consequence, a further split (REASON), a broken rule and a conclusion.
    The label is the text of the frame's badge, or "" if it has none.
    """

    def __init__(self, role: str, label: str, text: str, annotations: Annotations) -> None:
        self.role = role
        self.label = label
        self.text = text
        self.annotations = annotations


class CasePictures:
    """One case of a proof: its picture, the frames that build it up, and the cases that it splits into."""

    def __init__(self, name: str, frames: list[Frame], annotations: Annotations) -> None:
        self.name = name
        """The cases of a proof are A, B and so on, and those within A are Aa, Ab and so on."""
        self.frames = frames
        """The supposition comes first, then each link, and last the case's ending."""
        self.annotations = annotations
        self.cases: list[CasePictures] = []


class StepPictures:
    """The picture of a step and those of its cases.

    The step and all frames have one crop, so that they can be compared. The cases' own pictures are shown
    small, so they share a closer one, which leaves out what only a link's reason rests on.
    `step` is a whole or a brief step of the API's, and `language` is the language of its sentences.
    """

    def __init__(self, puzzle: Puzzle, board: Board | None, step: Data, language: str = ENGLISH) -> None:
        self._puzzle = puzzle
        self._language = language
        self.board = puzzle.fitted(board)
        self.move = move_of(puzzle, step)
        self.annotations = self._step_picture(step)
        proof = step.get("proof")
        self.cases = self._cases(proof["cases"], "", self.board, Annotations(), 1) if proof else []
        self.split = self._split(proof["split"]) if proof and proof.get("split") else None
        """The sentence that says why the proof has no other cases. A what-if has none."""
        pictures = [self.annotations] + ([self.split.annotations] if self.split else [])
        for case in self.all_cases():
            pictures += [frame.annotations for frame in case.frames]
        self._crop_alike(pictures)
        self._crop_alike([case.annotations for case in self.all_cases()])

    def all_cases(self) -> list[CasePictures]:
        """List the cases at every depth, each followed by those within it."""
        found, waiting = [], self.cases[:]
        while waiting:
            found.append(waiting[0])
            waiting = waiting[0].cases + waiting[1:]
        return found

    def _crop_alike(self, pictures: list[Annotations]) -> None:
        cells = [cell for picture in pictures for cell in picture.cells(self._puzzle)]
        crop = crop_around(self._puzzle.grid, cells)
        for picture in pictures:
            picture.crop, picture.has_rulers = crop, True

    def _step_picture(self, step: Data) -> Annotations:
        """A grouped step's sentence is about its first part, so that part stands out from the rest."""
        first, *others = step.get("parts") or [step]
        move = move_of(self._puzzle, first) if others else self.move
        picture = Annotations()
        picture.ghosts += [(CONSEQUENCE, move_of(self._puzzle, part)) for part in others]
        picture.ghosts.append((CONCLUSION, move))
        picture.highlights.append((CONCLUSION, _slots(move)))
        if not supposed_slots(step):
            self._point_out(picture, REASON, first["because"], first, move)
        return picture

    def _split(self, remark: Data) -> Frame:
        picture = Annotations()
        self._point_out(picture, REASON, remark["cells"], remark, [])
        return Frame(REASON, "", remark["text"], picture)

    def _cases(
        self, cases: list[Data], parent: str, board: Board, earlier: Annotations, number: int
    ) -> list[CasePictures]:
        """Draw a split's cases. `earlier` shows what leads to it, and `number` is the next link's."""
        found = []
        for index, case in enumerate(cases):
            letter = LETTERS[index // 26 - 1] * (index >= 26) + LETTERS[index % 26]
            letter = letter.lower() if parent else letter
            found.append(self._case(case, parent, letter, board, earlier.copy(), number))
        return found

    def _case(
        self, case: Data, parent: str, letter: str, board: Board, so_far: Annotations, number: int
    ) -> CasePictures:
        move = move_of(self._puzzle, case)
        board = board.after(move)
        self._suppose(so_far, letter, case, board)
        frames = [Frame(SUPPOSED, letter, case["text"], so_far.copy())]
        self._point_out(frames[0].annotations, SUPPOSED, [], case, move)
        for link in case["links"]:
            frames.append(self._follow(so_far, str(number), link))
            board = board.after(move_of(self._puzzle, link))
            number += 1
        frames.append(self._ending(so_far.copy(), case))
        pictures = CasePictures(parent + letter, frames, frames[-1].annotations.copy())
        pictures.cases = self._cases(case["cases"], pictures.name, board, so_far, number)
        return pictures

    def _suppose(self, so_far: Annotations, letter: str, case: Data, board: Board) -> None:
        """Add what a case supposes. Land or joins are outlined with all that they connect, as one shape."""
        move = move_of(self._puzzle, case)
        starts = [cell for slot in case["cleared"] for cell in self._puzzle.slot_cells(slot)]
        if not starts and len(move) > 1:
            # The case closes a shape where it stands, and only its sentence says on which side that is.
            starts = self._cells(case["named"])
        if starts:
            so_far.tints, so_far.outlines = [], []  # An outer case's shape would confuse this one.
            so_far.add_region(SUPPOSED, _connected(self._puzzle, board, starts))
        so_far.ghosts.append((SUPPOSED, move))
        so_far.labels += [(SUPPOSED, slot, letter) for slot in (case["cleared"] + case["filled"])[:1]]

    def _follow(self, so_far: Annotations, label: str, link: Data) -> Frame:
        """Add a link's marks to the case, and return the frame that shows why they follow."""
        move = move_of(self._puzzle, link)
        slots = _slots(move)
        so_far.ghosts.append((CONSEQUENCE, move))
        so_far.labels += [(CONSEQUENCE, slot, label) for slot in slots]
        picture = so_far.copy()
        picture.tints = []  # One wash on another would blur white and gray.
        picture.highlights.append((CONSEQUENCE, slots))
        self._point_out(picture, REASON, link["because"], link, move)
        return Frame(CONSEQUENCE, label, link["text"], picture)

    def _ending(self, picture: Annotations, case: Data) -> Frame:
        remark = case["breaks"] or case["split"]
        if not remark:
            picture.highlights.append((CONCLUSION, _slots(self.move)))
            picture.ghosts.append((CONCLUSION, self.move))
            text = Message("drawing.case-holds", marks=len(self.move)).render(self._language)
            return Frame(CONCLUSION, "", text, picture)
        role = FAULT if case["breaks"] else REASON
        shape = {cell for _, cells in picture.tints for cell in cells}
        self._point_out(picture, role, remark["cells"], remark, [])
        # The supposed shape keeps its own tint, so that it can still be seen within the ending's cells.
        picture.tints = [(r, [c for c in cells if r != role or c not in shape]) for r, cells in picture.tints]
        return Frame(role, "", remark["text"], picture)

    def _point_out(self, picture: Annotations, role: str, region: Any, sentence: Data, move: Move) -> None:
        """Show a sentence's region, and ring the cells that it names, unless its own mark shows them."""
        picture.add_region(role, self._cells(region))
        marked = [self._puzzle.slot_cells(slot) for slot in _slots(move)]
        named = self._cells(sentence["named"])
        for square in _squares_in(self._puzzle.width, named):
            picture.squares.append((role, square))
            named = [cell for cell in named if cell not in square]
        picture.rings.append((role, [cell for cell in named if (cell,) not in marked]))

    def _cells(self, coordinates: list[list[int]]) -> list[int]:
        return [row * self._puzzle.width + column for row, column in coordinates]


def move_of(puzzle: Puzzle, step: Data) -> list[tuple[int, int]]:
    """Read the marks that a whole step, a brief step or a case makes."""
    if "marks" not in step:
        return [(slot, FILLED) for slot in step["filled"]] + [(slot, CLEARED) for slot in step["cleared"]]
    if step["parts"]:
        return [mark for part in step["parts"] for mark in move_of(puzzle, part)]
    given = puzzle.start_board().marks
    marks = puzzle.board_from_dict(step["marks"]).marks
    return [(slot, mark) for slot, mark in enumerate(marks) if mark != given[slot]]


def supposed_slots(step: Data) -> list[int]:
    """List the slots that a step supposes, if its proof is one supposition that goes on to links or a split.

    Such a step's other cells matter only at the supposition's end, and would mislead on the board before it.
    """
    proof = step.get("proof")
    if not proof or proof.get("split") or len(proof["cases"]) != 1:
        return []
    case = proof["cases"][0]
    return [*case["filled"], *case["cleared"]] if case["links"] or case["split"] else []


def _slots(move: Move) -> list[int]:
    return [slot for slot, _ in move]


def _squares_in(width: int, cells: list[int]) -> list[list[int]]:
    """Find the 2x2 squares among the cells, but for those that overlap, of which either may be meant."""
    blocks = [[c, c + 1, c + width, c + width + 1] for c in sorted(set(cells)) if (c + 1) % width]
    squares = [block for block in blocks if all(cell in cells for cell in block)]
    covered = [cell for square in squares for cell in square]
    return [square for square in squares if all(covered.count(cell) == 1 for cell in square)]


def _connected(puzzle: Puzzle, board: Board, starts: list[int]) -> list[int]:
    """Find the cells that cleared slots connect with these: their island so far, or their block."""
    found, waiting = set(starts), starts[:]
    slots_are_edges = bool(starts) and len(puzzle.slot_cells(0)) == 2
    while waiting:
        for edge, other in puzzle.grid.cell_edges[waiting.pop()]:
            if other not in found and board.marks[edge if slots_are_edges else other] == CLEARED:
                found.add(other)
                waiting.append(other)
    return sorted(found)
