"""The puzzles that ship with Kabe. `rows` describes their files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from kabe_engine.generator.traits import traits_of
from kabe_engine.logic.proof import LARGEST_SMALL_PROOF
from kabe_rules import KINDS, LEVELS, Board, Puzzle, read
from kabe_rules.text.catalogue import ENGLISH
from kabe_rules.text.message import Message
from kabe_server.catalogue.rows import Row, read_rows

DATA = Path(__file__).parent / "data"
CREDITS = ("title", "author", "source", "collection")


class PathFacts(NamedTuple):
    """What the grader's path through a puzzle needs."""

    hardest: int | None
    """The size of the largest proof, or None if the path needs a search."""
    technique_ids: tuple[str, ...]

    @property
    def small_steps(self) -> bool:
        """Whether a person can check every step."""
        return self.hardest is not None and self.hardest <= LARGEST_SMALL_PROOF

    def to_dict(self) -> dict[str, Any]:
        return {
            "hardest": self.hardest,
            "small_steps": self.small_steps,
            "technique_ids": list(self.technique_ids),
        }


@dataclass(frozen=True)
class Entry:
    """A puzzle that the site offers under a code, from the catalogue or as a daily puzzle."""

    kind: str
    code: str
    level: str
    puzzle: Puzzle
    demo: bool = False
    score: float | None = None
    board: Board | None = None
    """The solved board. Only the finished example, code 0, has one."""
    path: PathFacts | None = None
    """This is not recorded for a daily puzzle, or for a row that has not been regraded since version 1."""
    is_featured: bool = False
    """Featured puzzles are suggested before all others."""
    credit: Mapping[str, str] = field(default_factory=dict, compare=False)
    """An owner's puzzle has the texts of CREDITS here. They are a user's, and may be empty."""

    @property
    def is_suggested(self) -> bool:
        """Whether to offer the puzzle unasked, as the next one or as a daily.

        The page gives away the solutions of demos and the finished example, and long steps spoil the hints.
        """
        return not self.demo and not self.board and (self.path is None or self.path.small_steps)

    def to_dict(self, language: str = ENGLISH) -> dict[str, Any]:
        """Give the entry in the API's shape."""
        if language not in self._themes:
            self._themes[language] = [
                {"id": each.id.removeprefix("trait."), "text": each.render(language)} for each in self.traits
            ]
        return {**self._shape, "theme": self._themes[language]}

    @cached_property
    def _themes(self) -> dict[str, list[dict[str, str]]]:
        return {}

    @cached_property
    def traits(self) -> list[Message]:
        return traits_of(self.puzzle)

    @cached_property
    def _shape(self) -> dict[str, Any]:
        shape = {"kind": self.kind, "code": self.code, "level": self.level, "score": self.score}
        board = {"board": self.puzzle.board_to_dict(self.board)} if self.board else {}
        path = self.path.to_dict() if self.path else {}
        credit = {name: self.credit.get(name) or None for name in CREDITS}
        return {**shape, **credit, **path, "demo": self.demo, "puzzle": self.puzzle.to_dict(), **board}


def entries(kind: str) -> Sequence[Entry]:
    """Give a kind's catalogue in the order of its codes, which says nothing of difficulty."""
    return _shipped(kind, is_reserve=False)


def suggested(among: Iterable[Entry]) -> list[Entry]:
    """Pick the entries to offer a player, from easy to hard: the featured ones, and then the others."""
    chosen = (entry for entry in among if entry.is_suggested)
    return sorted(
        chosen, key=lambda entry: (not entry.is_featured, LEVELS.index(entry.level), entry.score or 0)
    )


def reserve(kind: str) -> Sequence[Entry]:
    """Give the spare puzzles outside the catalogue, which serve on days that have no generated one."""
    return _shipped(kind, is_reserve=True)


def find(kind: str, code: str) -> Entry | None:
    return _by_code(kind).get(code) if kind in KINDS else None


def data_file(kind: str, is_reserve: bool, folder: Path = DATA) -> Path:
    return folder / (f"{kind}-reserve.jsonl" if is_reserve else f"{kind}.jsonl")


def existing_files(kind: str, folder: Path) -> list[Path]:
    """List those of a kind's two files, the catalogue and the reserve, that exist."""
    paths = (data_file(kind, is_reserve, folder) for is_reserve in (False, True))
    return [path for path in paths if path.exists()]


def load(kind: str, path: Path) -> tuple[Entry, ...]:
    """Read a data file. Raises ValueError if its format has an unknown version."""
    return tuple(entry_of(kind, str(code), row) for code, row in enumerate(read_rows(path)))


def entry_of(kind: str, code: str, row: Row) -> Entry:
    puzzle = read(row["puzzle"], kind)
    board = puzzle.board_from_dict(row["board"]) if "board" in row else None
    path = PathFacts(row["hardest"], tuple(row["technique_ids"])) if "hardest" in row else None
    demo = row.get("demo", False) and (path is None or path.small_steps)
    return Entry(
        kind, code, row["level"], puzzle, demo, row["score"], board, path, row.get("featured", False)
    )


@cache
def _shipped(kind: str, is_reserve: bool) -> tuple[Entry, ...]:
    return load(kind, data_file(kind, is_reserve))


@cache
def _by_code(kind: str) -> dict[str, Entry]:
    return {entry.code: entry for entry in entries(kind)}
