"""Add puzzles to the end of the catalogue. No existing code ever changes.

FILES hold the JSON Lines that `kabe generate` prints. Each puzzle is proved and graded afresh, and left
out if the catalogue or the reserve has it already, turned or mirrored. The first of an empty catalogue
becomes its finished example.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import click

from kabe_engine import solve
from kabe_rules import KINDS, LEVELS, BadPuzzle, KabeError, Puzzle, read, write
from kabe_rules.formats.link import PREFIX
from kabe_rules.text.message import Message
from kabe_server import catalogue
from kabe_server.catalogue.regrade import graded_row
from kabe_server.catalogue.rows import Row, read_rows, write_rows
from kabe_server.exits import reporting_errors
from kabe_server.reading.lines import decode_line, numbered_lines, read_start
from kabe_server.reading.request import read_request


def append(
    folder: Path, kind: str, puzzles: Iterable[Puzzle], demo: bool = False, reserve: bool = False
) -> int:
    """Add the new puzzles and give their number. If any is unfit, raise BadPuzzle and add none."""
    files = catalogue.existing_files(kind, folder)
    known = {entry.puzzle.canonical() for path in files for entry in catalogue.load(kind, path)}
    rows = []
    for puzzle in puzzles:
        if puzzle.canonical() not in known:
            known.add(puzzle.canonical())
            rows.append(_row(puzzle, demo))
    rows.sort(key=lambda row: (LEVELS.index(row["level"]), row["score"]))
    if not rows:
        return 0
    path = catalogue.data_file(kind, reserve, folder)
    old_rows = read_rows(path) if path.exists() else []
    if not old_rows and not reserve:
        example = read(rows[0]["puzzle"])
        solution = solve(example).solution
        rows[0]["board"] = solution and example.board_to_dict(solution)
    write_rows(path, old_rows + rows)
    return len(rows)


def _row(puzzle: Puzzle, demo: bool) -> Row:
    """Prove and grade a puzzle, and give its line for the data file."""
    link = write(puzzle, "puzzlink").removeprefix(PREFIX)
    row = graded_row(puzzle.kind, {"puzzle": link})
    if not catalogue.entry_of(puzzle.kind, "", row).is_suggested:
        raise BadPuzzle(Message("append.long-steps", link=link))
    return {**row, "demo": True} if demo else row


def _puzzles_in(file: BinaryIO, kind: str) -> Iterator[Puzzle]:
    for number, line in numbered_lines(read_start(file), file):
        try:
            yield read_request(decode_line(line), kind)[0].puzzle
        except KabeError as error:
            raise BadPuzzle(
                Message("append.bad-line", line=number, file=file.name, cause=error.cause)
            ) from None


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(KINDS))
@click.argument("files", type=click.File("rb"), nargs=-1, required=True)
@click.option("--demo", is_flag=True, help="Mark them as demos, whose walkthrough opens by itself.")
@click.option("--reserve", is_flag=True, help="Add them to the spare daily puzzles instead.")
@reporting_errors()
def main(kind: str, files: Sequence[BinaryIO], demo: bool, reserve: bool) -> None:
    puzzles = [puzzle for file in files for puzzle in _puzzles_in(file, kind)]
    added = append(catalogue.DATA, kind, puzzles, demo, reserve)
    click.echo(Message("append.added", added=added, total=len(puzzles)).render())


if __name__ == "__main__":
    main()
