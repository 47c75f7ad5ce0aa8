"""Reading what a step claims from the API's JSON shape. Its sentences are not read."""

from __future__ import annotations

from kabe_rules.model.board import CLEARED, FILLED, UNDECIDED
from kabe_rules.model.errors import BadBoard
from kabe_rules.model.tables import is_whole_number
from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.puzzle import Puzzle

MOST_DEPTH = 30
"""No proof nests its cases this deep, and a limit keeps bad input from exhausting the stack."""


class Rejected(Exception):
    """The step is at fault, and `reason` says where and how."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason


class Remark:
    """A break or a split: its code, and the cells at which it is said to be."""

    def __init__(self, puzzle: Puzzle, fields: _Fields) -> None:
        self.code: str = fields.required("code", str)
        self.cells: set[int] = set()
        for pair in fields.required("cells", list):
            is_pair = isinstance(pair, list) and len(pair) == 2
            if not (is_pair and _is_below(pair[0], puzzle.height) and _is_below(pair[1], puzzle.width)):
                raise fields.malformed("cells")
            self.cells.add(pair[0] * puzzle.width + pair[1])


class Link:
    """A plain deduction inside a case."""

    def __init__(self, puzzle: Puzzle, data: object, where: Message) -> None:
        fields = _Fields(data, where)
        fields.required("technique", str)
        if fields.optional("proof", dict) is not None:
            raise fields.malformed("proof")
        self.where = where
        self.move = fields.move(puzzle)


class Case:
    """What a case supposes, its links, and the break or the further split that ends it, if any does."""

    def __init__(self, puzzle: Puzzle, data: object, step: Message, path: list[int]) -> None:
        self.where = Message("proof-check.case", number=".".join([str(number) for number in path]), step=step)
        fields = _Fields(data, self.where)
        self.move = fields.move(puzzle)
        self.links = [
            Link(puzzle, link, Message("proof-check.link", number=number, case=self.where))
            for number, link in enumerate(fields.required("links", list), 1)
        ]
        self.breaks = fields.remark(puzzle, "breaks")
        self.split = fields.remark(puzzle, "split")
        cases = fields.required("cases", list)
        if bool(cases) != bool(self.split) or (cases and self.breaks) or len(path) > MOST_DEPTH:
            raise fields.malformed("cases")
        self.cases: list[Case] = [
            Case(puzzle, case, step, [*path, number]) for number, case in enumerate(cases, 1)
        ]

    @property
    def size(self) -> int:
        return 1 + len(self.links) + sum([case.size for case in self.cases])


class Proof:
    """A split with its cases, or the one case of a what-if."""

    def __init__(self, puzzle: Puzzle, fields: _Fields) -> None:
        self.size: int = fields.required("size", int)
        self.split = fields.remark(puzzle, "split")
        self.cases = [
            Case(puzzle, case, fields.where, [number])
            for number, case in enumerate(fields.required("cases", list), 1)
        ]


class Step:
    """A step's marks, with its proof or its parts. A plain step has neither."""

    def __init__(self, puzzle: Puzzle, data: object, where: Message, is_part: bool = False) -> None:
        fields = _Fields(data, where)
        self.where = where
        self.technique: str = fields.required("technique", str)
        self.move = fields.move(puzzle) if fields.optional("marks", dict) is None else fields.marks(puzzle)
        proof, parts = fields.optional("proof", dict), fields.optional("parts", list) or []
        if parts and (is_part or proof is not None):
            raise fields.malformed("parts")
        self.proof = None if proof is None else Proof(puzzle, _Fields(proof, where))
        self.parts: list[Step] = [
            Step(puzzle, part, Message("proof-check.part", number=number), True)
            for number, part in enumerate(parts, 1)
        ]


class _Fields:
    """A JSON object whose fields are checked as they are read."""

    def __init__(self, data: object, where: Message) -> None:
        if not isinstance(data, dict):
            raise Rejected(Message("proof-check.not-an-object", where=where))
        self.where = where
        self._data = data

    def malformed(self, name: str) -> Rejected:
        return Rejected(Message("proof-check.malformed", where=self.where, field=name))

    def required(self, name: str, expected: type) -> Any:
        value = self._data.get(name)
        if not isinstance(value, expected) or isinstance(value, bool):
            raise self.malformed(name)
        return value

    def optional(self, name: str, expected: type) -> Any:
        return None if self._data.get(name) is None else self.required(name, expected)

    def remark(self, puzzle: Puzzle, name: str) -> Remark | None:
        data = self.optional(name, dict)
        return None if data is None else Remark(puzzle, _Fields(data, self.where))

    def move(self, puzzle: Puzzle) -> list[tuple[int, int]]:
        """Read marks that are given as two lists of slots."""
        marks: dict[int, int] = {}
        for name, mark in (("filled", FILLED), ("cleared", CLEARED)):
            for slot in self.required(name, list):
                if not _is_below(slot, puzzle.slot_count) or slot in marks:
                    raise self.malformed(name)
                marks[slot] = mark
        return list(marks.items())

    def marks(self, puzzle: Puzzle) -> list[tuple[int, int]]:
        """Read marks that are given as a board, without those that the puzzle itself fixes."""
        try:
            marks = puzzle.board_from_dict(self._data["marks"]).marks
        except BadBoard:
            raise self.malformed("marks") from None
        given = puzzle.start_board().marks
        return [(slot, mark) for slot, mark in enumerate(marks) if mark not in (UNDECIDED, given[slot])]


def _is_below(value: Any, limit: int) -> bool:
    return is_whole_number(value) and bool(0 <= value < limit)
