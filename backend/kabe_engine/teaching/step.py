"""A step as people and programs get it: a move, its reason, and the proof where it needs one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kabe_rules import CLEARED, FILLED, UNDECIDED, Board, Puzzle
from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.message import Message

Move = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Remark:
    """A sentence in a proof, with its cells: the rule that breaks, or why a split has no other cases."""

    code: str
    message: Message
    cells: tuple[int, ...]

    @property
    def text(self) -> str:
        return self.message.render()

    def to_dict(self, puzzle: Puzzle, language: str) -> dict[str, Any]:
        cells = [puzzle.grid.coordinates(cell) for cell in self.cells]
        return {"code": self.code, **_sentence_fields(self.message, language), "cells": cells}


@dataclass(frozen=True)
class ProofCase:
    """What one case supposes, what follows, and how it ends: in a broken rule, more cases, or neither."""

    message: Message
    move: Move
    links: tuple["Step", ...] = ()
    breaks: Remark | None = None
    split: Remark | None = None
    cases: tuple["ProofCase", ...] = ()

    @property
    def text(self) -> str:
        return self.message.render()

    def to_dict(self, puzzle: Puzzle, language: str) -> dict[str, Any]:
        return {
            **_sentence_fields(self.message, language),
            **_slot_fields(self.move),
            "links": [link.to_brief_dict(puzzle, language) for link in self.links],
            "split": self.split and self.split.to_dict(puzzle, language),
            "cases": [case.to_dict(puzzle, language) for case in self.cases],
            "breaks": self.breaks and self.breaks.to_dict(puzzle, language),
        }


@dataclass(frozen=True)
class StepProof:
    """The cases behind a step. A what-if has one case and no `split`."""

    size: int
    cases: tuple[ProofCase, ...]
    split: Remark | None = None
    is_long: bool = False
    """A long proof is more than most people would check."""

    def to_dict(self, puzzle: Puzzle, language: str) -> dict[str, Any]:
        return {
            "size": self.size,
            "long": self.is_long,
            "split": self.split and self.split.to_dict(puzzle, language),
            "cases": [case.to_dict(puzzle, language) for case in self.cases],
        }


@dataclass(frozen=True)
class Step:
    """A move with its reason. `title` and `message` are data; `name` and `text` are their English."""

    technique: str
    title: Message
    tier: int
    message: Message
    because: tuple[int, ...]
    move: Move
    parts: tuple["Step", ...] = ()
    """If this step stands for several plain ones, these are the single steps."""
    chain: tuple["Step", ...] = ()
    """In a what-if, these are the assumption, what follows from it, and the rule that breaks."""
    proof: StepProof | None = None
    """A plain deduction has none."""

    @property
    def name(self) -> str:
        return self.title.render()

    @property
    def text(self) -> str:
        return self.message.render()

    def to_dict(self, puzzle: Puzzle, language: str = ENGLISH) -> dict[str, Any]:
        """Return the step as the API gives it."""
        marks = Board([UNDECIDED] * puzzle.slot_count).after(self.move)
        return {
            **self._reason_fields(puzzle, language),
            "marks": puzzle.board_to_dict(marks),
            "parts": [part.to_brief_dict(puzzle, language) for part in self.parts],
            "chain": [link.to_brief_dict(puzzle, language) for link in self.chain],
        }

    def to_brief_dict(self, puzzle: Puzzle, language: str = ENGLISH) -> dict[str, Any]:
        """Give marks as slot numbers, since a board in every part would grow with the square of its size."""
        return {**self._reason_fields(puzzle, language), **_slot_fields(self.move)}

    def _reason_fields(self, puzzle: Puzzle, language: str) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "name": self.title.render(language),
            "tier": self.tier,
            **_sentence_fields(self.message, language),
            "because": [puzzle.grid.coordinates(cell) for cell in self.because],
            "proof": self.proof and self.proof.to_dict(puzzle, language),
        }


def named_cells(message: Message) -> list[list[int]]:
    """List the cells that a sentence gives by row and column, each as [row, column] counted from 0."""
    return [list(cell) for cell in dict.fromkeys(_places(message))]


def _places(value: object) -> Iterator[tuple[int, int]]:
    if isinstance(value, list):
        for item in value:
            yield from _places(item)
    elif isinstance(value, Message) and value.id == "cell.place":
        yield value.arguments["row"] - 1, value.arguments["column"] - 1
    elif isinstance(value, Message) and value.arguments.keys() == {"top", "bottom", "left", "right"}:
        sides = value.arguments
        for row in range(sides["top"] - 1, sides["bottom"]):
            yield from ((row, column) for column in range(sides["left"] - 1, sides["right"]))
    elif isinstance(value, Message):
        yield from _places(list(value.arguments.values()))


def _sentence_fields(message: Message, language: str) -> dict[str, Any]:
    return {"text": message.render(language), "named": named_cells(message)}


def _slot_fields(move: Move) -> dict[str, list[int]]:
    filled, cleared = ([slot for slot, mark in move if mark == wanted] for wanted in (FILLED, CLEARED))
    return {"filled": filled, "cleared": cleared}
