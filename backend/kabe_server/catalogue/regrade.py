"""Grade every puzzle of the catalogue and the reserve afresh. No code changes its puzzle.

Run this after any change to the techniques or the grader. It also brings older files up to date.
"""

from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from kabe_engine import grade
from kabe_rules import KINDS, BadPuzzle, read
from kabe_rules.text.message import Message
from kabe_server import catalogue
from kabe_server.catalogue.rows import Row, read_rows, write_rows
from kabe_server.exits import reporting_errors


def graded_row(kind: str, row: Row) -> Row:
    """Return the row with today's grade. Raises BadPuzzle unless its puzzle has exactly one solution."""
    graded = grade(read(row["puzzle"], kind))
    if graded.techniques is None:
        raise BadPuzzle(Message("catalogue.not-unique", link=row["puzzle"]))
    path = {"hardest": graded.hardest, "technique_ids": sorted(graded.techniques)}
    return {**row, "level": graded.level, "score": graded.score, **path}


def regrade(kind: str, path: Path, workers: Executor) -> int:
    """Regrade one file, and give the number of rows that changed."""
    old = read_rows(path)
    new = list(workers.map(partial(graded_row, kind), old))
    write_rows(path, new)
    return sum(before != after for before, after in zip(old, new, strict=True))


@click.command(help=__doc__)
@click.argument("kinds", type=click.Choice(KINDS), nargs=-1)
@reporting_errors()
def main(kinds: tuple[str, ...]) -> None:
    with ProcessPoolExecutor() as workers:
        for kind in kinds or KINDS:
            for path in catalogue.existing_files(kind, catalogue.DATA):
                changed = regrade(kind, path, workers)
                click.echo(Message("catalogue.regraded", file=path.name, changed=changed).render())


if __name__ == "__main__":
    main()
