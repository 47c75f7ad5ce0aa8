"""Choose the exercises and closing puzzles of a kind's course, from generated puzzles.

Run this after any change to the techniques or the lessons. It keeps each exercise and closing puzzle that
still fits its lesson, and replaces only the others, since the search for rare ones is slow.
"""

from collections.abc import Iterator
from functools import cached_property
from random import Random

import click

from kabe_engine import generate, solve
from kabe_engine.core.bits import single_bits
from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.registry import engine_of
from kabe_engine.logic.proof import LARGEST_HARD_PROOF
from kabe_engine.logic.propagate import board_of, closure, marks_as_bits, position_of
from kabe_engine.logic.solve_path import SolvePath
from kabe_engine.logic.technique import Position
from kabe_engine.teaching.course import Row, exercise_row, read_rows, write_rows
from kabe_engine.teaching.exercise import LARGEST_PROOF, exercise_at, first_round, positions_on_the_way
from kabe_rules import KINDS, Board, Puzzle, read, write
from kabe_rules.model.board import SYMBOLS
from kabe_rules.model.symmetry import SYMMETRIES
from kabe_rules.text.message import Message
from kabe_server import catalogue
from kabe_server.catalogue.variations import are_alike, unique_variation

CELLS_WANTED = (25, 36, 49, 64, 100)
"""A technique's exercises are on boards as near to these sizes as can be found."""
SMALL_SIZES = ((4, 4), (5, 4), (6, 4), (6, 5))
SMALL_PUZZLES = 240
MOST_TRIES = 30_000
PARENTS_COMPARED = 30
MOST_VARIATIONS = 6_000
MOST_VARIED_CELLS = 36
RARE_SHARE = 0.9
HEAD_STARTS = (0, 0, 0.04, 0.1, 0.2)
"""A variation is solved with one of these shares of its solution marked at random, for new positions."""


class CourseMaker:
    """The search for one kind's course."""

    def __init__(self, kind: str) -> None:
        self._kind, self._engine = kind, engine_of(kind)
        self._lessons = self._engine.course.lessons
        self._random = Random(0)
        self._plain = {technique.id for technique in self._engine.techniques}
        self._found: dict[str, dict[Puzzle, tuple[Position, Board]]] = {
            technique: {} for techniques in self._lessons.values() for technique in techniques
        }
        self._kept: dict[str, list[tuple[Position, Board]]] = {technique: [] for technique in self._found}
        self._old_closing: dict[str, Puzzle] = {}
        self._closing: list[Puzzle] = []
        for row in read_rows(kind):
            self._keep(row)

    @cached_property
    def _puzzles(self) -> list[tuple[Puzzle, bool]]:
        return sorted(self._sources(), key=lambda source: source[0].grid.size)

    def _keep(self, row: Row) -> None:
        """Note an old closing puzzle, or keep an old exercise if its technique is still the easiest there."""
        puzzle = read(row["puzzle"], self._kind)
        if "lesson" in row:
            self._old_closing[row["lesson"]] = puzzle
            return
        position = position_of(self._engine.position, puzzle, Board(map(SYMBOLS.index, row["board"])))
        solution = solve(puzzle).solution
        assert solution
        found = first_round(position, solution, Deadline())
        if found.method.id == row["technique"] and found.size <= LARGEST_PROOF:
            self._kept[found.method.id].append((position, solution))
            self._found[found.method.id][puzzle] = position, solution

    def _lacking(self) -> set[str]:
        return {name for name, found in self._found.items() if len(found) < len(CELLS_WANTED)}

    def rows(self) -> Iterator[Row]:
        if self._lacking():
            self._find_positions()
            self._find_rare_positions()
        taught: set[str] = set()
        for lesson, techniques in self._lessons.items():
            for technique in techniques:
                for position, solution in self._chosen(technique):
                    yield exercise_row(exercise_at(position.puzzle, board_of(position), solution, Deadline()))
            self._closing.append(self._closing_puzzle(lesson, taught, set(techniques)))
            yield {"lesson": lesson, "puzzle": write(self._closing[-1], "descriptor")}
            taught.update(techniques)

    def _sources(self) -> Iterator[tuple[Puzzle, bool]]:
        """Yield each puzzle, with whether it needs a proof."""
        for entry in catalogue.entries(self._kind):
            path = entry.path
            if (
                path
                and 0 < (path.hardest or 0) <= LARGEST_PROOF
                and entry.puzzle.grid.size <= CELLS_WANTED[-1]
            ):
                yield entry.puzzle, not self._plain.issuperset(path.technique_ids)
        for seed in range(SMALL_PUZZLES):
            level = ("beginner", "beginner", "easy", "medium", "medium")[seed % 5]
            yield generate(self._kind, *SMALL_SIZES[seed % len(SMALL_SIZES)], level, seed=seed).puzzle, False

    def _find_positions(self) -> None:
        for source, needs_proof in self._puzzles:
            if not (lacking := self._lacking()) and self._old_closing:
                return
            # Proofs are slow to find on large boards, so only some of those are tried.
            is_quick = source.grid.size < CELLS_WANTED[-1] or self._random.random() < 0.25
            self._walk(source, 0, needs_proof and is_quick and not (lacking and lacking <= self._plain))

    def _find_rare_positions(self) -> None:
        """Vary small puzzles until every technique has enough, and most of all those that show a rare one."""
        parents = [puzzle for puzzle, _ in self._puzzles if puzzle.grid.size <= MOST_VARIED_CELLS]
        seen = set(parents)
        while lacking := self._lacking():
            if len(seen) > MOST_VARIATIONS:
                raise click.ClickException(Message("course.lacks", lacking=sorted(lacking)).render())
            rare = [
                p for name in sorted(lacking) for p in self._found[name] if p.grid.size <= MOST_VARIED_CELLS
            ]
            choice = rare if rare and self._random.random() < RARE_SHARE else parents
            puzzle = unique_variation(self._random.choice(choice), self._random)
            if not puzzle or puzzle in seen:
                continue
            seen.add(puzzle)
            used = self._walk(puzzle, self._random.choice(HEAD_STARTS), bool(lacking - self._plain))
            self._puzzles.append((puzzle, bool(used - self._plain)))
            parents += [puzzle] * len(used - self._plain)
            if len(seen) % 200 == 0:
                click.echo(Message("course.progress", puzzles=len(seen), lacking=sorted(lacking)).render())

    def _walk(self, source: Puzzle, head_start: float, with_proofs: bool) -> set[str]:
        """Solve a puzzle, keep a position for each method on the way, and return those methods."""
        puzzle = source.transformed(self._random.choice(SYMMETRIES))
        solution, start = solve(puzzle).solution, self._engine.position.start(puzzle)
        assert solution
        filled, cleared = marks_as_bits(start, solution)
        shown = sum(slot for slot in single_bits(start.undecided) if self._random.random() < head_start)
        start = start.after(shown & filled, shown & cleared)
        seen: dict[str, list[Position]] = {}
        for method, position in positions_on_the_way(start, solution, self._random, Deadline(), with_proofs):
            seen.setdefault(method, []).append(position)
        for method, positions in seen.items():
            # An early position has more left to find, so the move cannot be had by elimination.
            self._found[method].setdefault(source, (positions[len(positions) // 3], solution))
        return set(seen)

    def _chosen(self, technique: str) -> list[tuple[Position, Board]]:
        """Choose exercises from small boards, where the move is plain, up to full ones that hide it."""
        chosen = self._kept[technique][:]
        left = [found for found in self._found[technique].values() if found not in chosen]
        self._random.shuffle(left)
        for cells in CELLS_WANTED[len(chosen) :]:
            chosen.append(min(left, key=lambda found: self._misfit(found[0], cells, chosen)))
            left.remove(chosen[-1])
        return sorted(chosen, key=lambda found: found[0].puzzle.grid.size)

    @staticmethod
    def _misfit(
        position: Position, cells: int, chosen: list[tuple[Position, Board]]
    ) -> tuple[bool, bool, int]:
        is_nearly_done = 5 * position.undecided.bit_count() < position.puzzle.slot_count
        numbers = sorted(position.puzzle.clues)
        is_alike = any(sorted(other.puzzle.clues) == numbers for other, _ in chosen)
        return is_nearly_done, is_alike, abs(position.puzzle.grid.size - cells)

    def _closing_puzzle(self, lesson: str, taught: set[str], new: set[str]) -> Puzzle:
        """Find a small puzzle that the lessons so far solve, and that the earlier ones alone do not."""
        needs = self._needs_plain if new <= self._plain else self._needs_proof

        def fits(puzzle: Puzzle) -> bool:
            return not any(are_alike(puzzle, other) for other in self._closing) and needs(puzzle, taught, new)

        if lesson in self._old_closing and fits(self._old_closing[lesson]):
            return self._old_closing[lesson]
        fewest_cells = SMALL_SIZES[0][0] * SMALL_SIZES[0][1] + min(len(taught), 20)
        known = [puzzle for puzzle, needs_proof in self._puzzles if needs_proof != (new <= self._plain)]
        for puzzle in sorted(known, key=lambda puzzle: abs(puzzle.grid.size - fewest_cells)):
            if fits(puzzle):
                return puzzle
        # The first lessons teach so little that no puzzle at hand may do, so the nearest ones are varied.
        nearest = {puzzle: self._left_by(puzzle, taught | new) for puzzle in known[:SMALL_PUZZLES]}
        for _ in range(MOST_TRIES if new <= self._plain else 0):
            parent = min(self._random.sample(list(nearest), PARENTS_COMPARED), key=nearest.__getitem__)
            if (varied := unique_variation(parent, self._random)) and varied not in nearest:
                if fits(varied):
                    return varied
                nearest[varied] = self._left_by(varied, taught | new)
        raise click.ClickException(Message("course.lacks", lacking=[lesson]).render())

    def _needs_plain(self, puzzle: Puzzle, taught: set[str], new: set[str]) -> bool:
        return not self._left_by(puzzle, taught | new) and bool(self._left_by(puzzle, taught))

    def _left_by(self, puzzle: Puzzle, ids: set[str]) -> int:
        """Count the slots that these plain techniques leave undecided."""
        techniques = [technique for technique in self._engine.techniques if technique.id in ids]
        reached: Position = closure(self._engine.position.start(puzzle), techniques, Deadline())
        return reached.undecided.bit_count()

    def _needs_proof(self, puzzle: Puzzle, taught: set[str], new: set[str]) -> bool:
        solution, used = solve(puzzle).solution, set()
        assert solution
        for found in SolvePath(self._engine.position.start(puzzle), self._engine.methods, Deadline()).rounds(
            solution
        ):
            # The lesson on what-ifs comes first, and should not end with a long one.
            too_large = found.size > (LARGEST_PROOF if taught - self._plain else LARGEST_HARD_PROOF // 2)
            if found.method.id not in taught | new or too_large:
                return False
            used.add(found.method.id)
        return bool(used & new)


@click.command(help=__doc__)
@click.argument("kinds", type=click.Choice(KINDS), nargs=-1)
def main(kinds: tuple[str, ...]) -> None:
    for kind in kinds or KINDS:
        write_rows(engine_of(kind).course.exercises, list(CourseMaker(kind).rows()))


if __name__ == "__main__":
    main()
