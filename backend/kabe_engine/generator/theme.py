"""What a setter asks of a puzzle beyond its size and level, and how that is read from JSON."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kabe_rules import NO_CLUE, BadField, Puzzle
from kabe_rules.model.grid import Grid
from kabe_rules.model.symmetry import SYMMETRIES_BY_NAME, source_cells
from kabe_rules.model.tables import flatten, is_whole_number
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted


@dataclass(frozen=True)
class Theme:
    """The demands of a theme. What is left empty is up to the generator."""

    values: frozenset[int] = frozenset()
    """The numbers that clues may take."""
    clues: Mapping[int, int] = field(default_factory=dict)
    """The number that each of some cells must show."""
    positions: frozenset[int] = frozenset()
    """The cells that have a clue, and no others."""
    flags: Mapping[str, frozenset[int]] = field(default_factory=dict)
    """For a flag of the kind, such as `gray`, the cells that have it."""
    symmetry: str | None = None
    technique: str | None = None
    """The id of a technique that the grader's path must use."""

    @property
    def motions(self) -> tuple[int, ...]:
        return SYMMETRIES_BY_NAME[self.symmetry or "none"]

    @property
    def sets_the_look(self) -> bool:
        """Whether the theme is an idea in itself, so that the generator should add none of its own."""
        return bool(self.values or self.clues or self.positions or self.flags)

    def required_cells(self, grid: Grid) -> set[int]:
        """Return the cells that must have a clue, with those that symmetry adds."""
        cells = self.positions | self.clues.keys()
        images = [source_cells(grid, motion) for motion in self.motions]
        return {*cells, *(image[cell] for image in images for cell in cells)}

    def fits(self, puzzle: Puzzle) -> bool:
        """Tell whether a puzzle looks as the theme asks. The technique is a matter for its path."""
        cells, clues = set(puzzle.clue_cells), puzzle.clues
        images = [source_cells(puzzle.grid, motion) for motion in self.motions]
        return (
            (not self.values or all(clues[cell] in self.values for cell in cells))
            and all(clues[cell] == number for cell, number in self.clues.items())
            and (not self.positions or cells == self.positions)
            and all(_ones(getattr(puzzle, name)) == flagged for name, flagged in self.flags.items())
            and all(image[cell] in cells for image in images for cell in cells)
        )


def read_theme(data: object, grid: Grid, flag_names: tuple[str, ...]) -> Theme:
    """Read a theme in the API's shape, for a kind with these flags. Raises BadField."""
    if not isinstance(data, Mapping):
        raise BadField(Message("theme.not-an-object", value=quoted(data)))
    given = {name: value for name, value in data.items() if value is not None}
    names = ["values", "clues", "positions", *flag_names, "symmetry", "technique"]
    for name in given:
        if name not in names:
            raise BadField(Message("theme.unknown-part", value=quoted(name), names=names))
    symmetry, technique = given.get("symmetry"), given.get("technique")
    if symmetry not in (None, *SYMMETRIES_BY_NAME):
        raise BadField(Message("theme.bad-symmetry", names=list(SYMMETRIES_BY_NAME), value=quoted(symmetry)))
    if not isinstance(technique, str | None):
        raise BadField(Message("theme.bad-technique", value=quoted(technique)))
    tables = {
        name: _read_cells(given[name], name, grid) for name in ("positions", *flag_names) if name in given
    }
    if tables.get("positions") == frozenset():
        raise BadField(Message("theme.no-positions"))
    return Theme(
        values=_read_values(given["values"], grid) if "values" in given else frozenset(),
        clues=_read_clues(given["clues"], grid) if "clues" in given else {},
        positions=tables.pop("positions", frozenset()),
        flags=tables,
        symmetry=symmetry,
        technique=technique,
    )


def inconsistency(theme: Theme, grid: Grid) -> Message | None:
    """Name two parts of a theme that contradict each other in any kind of puzzle, if there are such."""
    for cell, number in theme.clues.items():
        if theme.values and number not in theme.values:
            return Message("theme.clue-not-in-values", number=number, place=grid.place(cell))
        if theme.positions and cell not in theme.positions:
            return Message("theme.clue-not-in-positions", number=number, place=grid.place(cell))
    if theme.positions and (missing := theme.required_cells(grid) - theme.positions):
        return Message("theme.positions-not-symmetric", place=grid.place(min(missing)))
    return None


def ways_to_loosen(theme: Theme, has_level: bool) -> list[Message]:
    """List what to give up if no puzzle is found, with the likeliest obstacle first. No theme gives none."""
    parts = {
        "technique": theme.technique,
        "level": has_level and (theme.sets_the_look or theme.technique or theme.motions),
        "positions": theme.positions,
        "values": theme.values,
        "clues": theme.clues,
        "flags": theme.flags,
        "symmetry": theme.motions,
    }
    return [Message("theme.loosen", part=part) for part, is_given in parts.items() if is_given]


def _read_values(values: object, grid: Grid) -> frozenset[int]:
    if not isinstance(values, list | tuple | set | frozenset | range):
        raise BadField(Message("theme.bad-values", value=quoted(values)))
    if not values:
        raise BadField(Message("theme.no-values"))
    for value in values:
        if not _is_clue(value, grid):
            raise BadField(Message("theme.bad-value", most=grid.size, value=quoted(value)))
    return frozenset(values)


def _read_clues(rows: object, grid: Grid) -> dict[int, int]:
    items = flatten(rows, "clues", grid.width, grid.height, BadField)
    for cell, item in enumerate(items):
        if is_whole_number(item) and item == NO_CLUE:
            raise BadField(Message("theme.zero-clue", place=grid.place(cell)))
        if item is not None and not _is_clue(item, grid):
            raise BadField(
                Message("theme.bad-clue", place=grid.place(cell), most=grid.size, value=quoted(item))
            )
    return {cell: item for cell, item in enumerate(items) if item is not None}


def _read_cells(rows: object, name: str, grid: Grid) -> frozenset[int]:
    items = flatten(rows, name, grid.width, grid.height, BadField)
    for cell, item in enumerate(items):
        if item not in (0, 1):
            raise BadField(Message("theme.bad-flag", name=name, place=grid.place(cell), value=quoted(item)))
    return _ones(items)


def _is_clue(value: Any, grid: Grid) -> bool:
    return is_whole_number(value) and 1 <= value <= grid.size


def _ones(items: list[Any]) -> frozenset[int]:
    return frozenset(cell for cell, item in enumerate(items) if item)
