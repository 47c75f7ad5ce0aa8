"""Make the featured puzzles that the catalogue and the reserve lack by the plan, and add them.

Each puzzle goes into the file SAVED as soon as it is made, so the tool can be stopped and run again. It
then grades those puzzles afresh, and uses each wherever it fits. Older spares give way to the new ones.
"""

import json
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import click

from kabe_engine import OutOfTime, generate
from kabe_engine.core.deadline import Deadline
from kabe_engine.generator.proof_budget import excess_proofs, has_small_steps
from kabe_engine.teaching.grade import graded_rounds, level_of_tier, score_of
from kabe_rules import KINDS, LEVELS, Puzzle, read, write
from kabe_rules.formats.link import PREFIX
from kabe_rules.text.message import Message
from kabe_server import catalogue
from kabe_server.catalogue.plan import FEATURED, SPARES, Sort
from kabe_server.catalogue.rows import Row, read_rows, write_rows
from kabe_server.exits import reporting_errors

SECONDS_PER_PUZZLE = 90


class Refill:
    """The new rows for one kind's catalogue and reserve, and what each still lacks."""

    def __init__(self, kind: str, folder: Path, featured: Counter[Sort], spares: Counter[Sort]) -> None:
        self._kind = kind
        self._spares = spares
        self._paths = [catalogue.data_file(kind, is_reserve, folder) for is_reserve in (False, True)]
        shipped = [catalogue.load(kind, path) for path in self._paths]
        self._known = {entry.puzzle.canonical() for entries in shipped for entry in entries}
        self._lacking = [
            plan
            - Counter(
                _sort(each.puzzle, each.level) for each in entries if each.is_featured and each.is_suggested
            )
            for plan, entries in zip((featured, spares), shipped, strict=True)
        ]
        self._new: list[list[Row]] = [[], []]

    @property
    def lacking(self) -> Counter[Sort]:
        return self._lacking[0] + self._lacking[1]

    def offer(self, puzzle: Puzzle) -> None:
        """Take a puzzle if it is new, keeps the proof budget, and is of a sort that is lacking."""
        if puzzle.canonical() in self._known or not (row := _graded_row(puzzle)):
            return
        self._known.add(puzzle.canonical())
        sort = _sort(puzzle, row["level"])
        for lacking, new in zip(self._lacking, self._new, strict=True):
            if lacking[sort]:
                lacking[sort] -= 1
                new.append(row)
                return

    def write(self) -> int:
        """Add the new rows to the files, and give their number."""
        listed, spares = (read_rows(path) for path in self._paths)
        new = sorted(self._new[0], key=lambda row: (LEVELS.index(row["level"]), row["score"]))
        write_rows(self._paths[0], listed + new)
        write_rows(self._paths[1], self._best_spares(spares + self._new[1]))
        return len(self._new[0]) + len(self._new[1])

    def _best_spares(self, rows: list[Row]) -> Iterator[Row]:
        """Keep as many of each sort as the plan has, the featured ones first. Spares have no codes."""
        room = self._spares.copy()
        for row in sorted(rows, key=lambda row: not row.get("featured")):
            entry = catalogue.entry_of(self._kind, "", row)
            if entry.is_suggested and room[sort := _sort(entry.puzzle, entry.level)]:
                room[sort] -= 1
                yield row


def _sort(puzzle: Puzzle, level: str) -> Sort:
    return Sort(puzzle.width, puzzle.height, level)


def _graded_row(puzzle: Puzzle) -> Row | None:
    """Give a puzzle's row, or None unless it has one solution and keeps the proof budget."""
    status, rounds = graded_rounds(Deadline(), puzzle)
    tiers = [found.method.tier for found in rounds]
    if status != "unique" or not has_small_steps(rounds) or excess_proofs(tiers, puzzle.grid.size):
        return None
    return {
        "puzzle": write(puzzle, "puzzlink").removeprefix(PREFIX),
        "level": level_of_tier(max(tiers, default=1)),
        "score": score_of(rounds),
        "hardest": max((found.size for found in rounds), default=1),
        "technique_ids": sorted({found.method.id for found in rounds}),
        "featured": True,
    }


def saved_puzzles(saved: Path, kind: str) -> list[Puzzle]:
    lines = saved.read_text("utf-8").splitlines() if saved.exists() else []
    return [
        puzzle for line in lines if line.strip() and (puzzle := read(json.loads(line)["puzzle"])).kind == kind
    ]


def make_lacking(refill: Refill, kind: str, saved: Path, seconds: float) -> None:
    """Make one puzzle of each lacking sort in turn, until none is lacking or the time is up."""
    end = time.monotonic() + seconds
    while refill.lacking:
        for sort in refill.lacking:
            if time.monotonic() >= end:
                return
            with suppress(OutOfTime):
                made = generate(kind, *sort, time_limit=SECONDS_PER_PUZZLE)
                with saved.open("a", encoding="utf-8") as file:
                    file.write(json.dumps(made.to_dict()) + "\n")
                refill.offer(made.puzzle)


@click.command(help=__doc__)
@click.argument("saved", type=click.Path(dir_okay=False, writable=True, path_type=Path))
@click.argument("kinds", type=click.Choice(KINDS), nargs=-1)
@click.option("--minutes", type=click.FloatRange(0), default=120, show_default=True, help="For each kind.")
@reporting_errors()
def main(saved: Path, kinds: Sequence[str], minutes: float) -> None:
    for kind in kinds or KINDS:
        refill = Refill(kind, catalogue.DATA, FEATURED, SPARES)
        for puzzle in saved_puzzles(saved, kind):
            refill.offer(puzzle)
        make_lacking(refill, kind, saved, 60 * minutes)
        news = Message("catalogue.refilled", kind=kind, added=refill.write(), lacking=refill.lacking.total())
        click.echo(news.render())


if __name__ == "__main__":
    main()
