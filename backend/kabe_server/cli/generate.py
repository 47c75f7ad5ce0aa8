"""`kabe generate`."""

import os
import secrets
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from kabe_engine import Generated, generate, solve
from kabe_engine.deadline import Deadline
from kabe_engine.generating import SEED_LIMIT, check_order
from kabe_rules import KINDS, LEVELS
from kabe_rules.formats.characters import cleaned
from kabe_rules.formats.descriptor import read_size
from kabe_rules.words import quoted
from kabe_server import booklet
from kabe_server.cli import inputs
from kabe_server.cli.parallel import run_in_order, workers_option
from kabe_server.cli.terminal import progress_bar, say_json
from kabe_server.work.pool import Pool
from kabe_server.work.process import Report

MAX_COUNT = 100_000
INTERRUPTED = 130


def _size(context: click.Context, parameter: click.Parameter, text: str) -> tuple[int, int]:
    size = read_size(cleaned(text))
    if not size:
        raise click.BadParameter(f"give the width and the height as in 10x8, not {quoted(text)}")
    return size


def _writable(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    """Better to hear this now than after an hour of generating."""
    if path and not (path.parent.is_dir() and os.access(path.parent, os.W_OK)):
        raise click.BadParameter(f"{quoted(str(path.parent))} is not a folder that can be written to")
    return path


@click.command()
@click.argument("kind", type=click.Choice(KINDS), metavar="KIND")
@click.option("--size", default="10x10", show_default=True, metavar="WxH", callback=_size)
@click.option("--level", type=click.Choice(LEVELS), default="medium", show_default=True)
@click.option("--count", type=click.IntRange(1, MAX_COUNT), default=1, show_default=True)
@click.option(
    "--seed", type=click.IntRange(0, SEED_LIMIT - 1), help="Of the first puzzle; the rest count up."
)
@click.option("--symmetric", is_flag=True, help="Place the clues point-symmetrically.")
@click.option(
    "--pdf",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_writable,
    help="Write a booklet, with solutions at the back, in place of JSON Lines.",
)
@click.option("--paper", type=click.Choice(booklet.PAPERS, False), default="a4", show_default=True)
@click.option("--per-page", type=click.IntRange(1, booklet.MOST_PER_PAGE), default=2, show_default=True)
@workers_option
@inputs.time_limit_option(600)
@inputs.reporting_errors
def command(
    kind: str,
    size: tuple[int, int],
    level: str,
    count: int,
    seed: int | None,
    symmetric: bool,
    pdf: Path | None,
    paper: str,
    per_page: int,
    workers: int,
    time_limit: float,
) -> None:
    """Make new puzzles of KIND. If interrupted, it keeps those that it has made."""
    check_order(kind, *size, level, symmetric)
    order = partial(generate, kind, *size, level, symmetric=symmetric)
    first_seed = secrets.randbelow(SEED_LIMIT) if seed is None else seed
    seeds = [(first_seed + number) % SEED_LIMIT for number in range(count)]
    kept: list[Generated] = []
    keep = kept.append if pdf else lambda made: say_json(made.to_dict())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        status = _make_all(order, seeds, min(workers, count), time_limit, keep)
    except KeyboardInterrupt:
        click.echo("Interrupted. The puzzles made so far are kept.", err=True)
        status = INTERRUPTED
    finally:
        if pdf and kept:
            pages = [booklet.Sheet(made.puzzle, made.level, solve(made.puzzle).solution) for made in kept]
            _write(pdf, booklet.booklet(pages, paper, per_page))
    sys.exit(status)


def _make_all(
    order: Callable[..., Generated],
    seeds: list[int],
    workers: int,
    time_limit: float,
    keep: Callable[[Any], None],
) -> int:
    missed = []

    def make(pool: Pool, seed: int) -> tuple[int, Generated | None]:
        return seed, pool.run(_generate, order, seed, time_limit=time_limit).result

    with progress_bar() as bar:
        task = bar.add_task("Generating", total=len(seeds))

        def emit(outcome: tuple[int, Generated | None]) -> None:
            seed, made = outcome
            if made:
                keep(made)
            else:
                missed.append(seed)
                click.echo(f"Seed {seed} gave no puzzle of that level in {time_limit:g} s.", err=True)
            bar.advance(task)

        run_in_order(make, seeds, workers, emit)
    return 1 if missed else 0


def _generate(
    report: Report[Generated], deadline: Deadline, order: Callable[..., Generated], seed: int
) -> None:
    report(order(seed=seed, time_limit=max(deadline.remaining, 1e-6)))


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise click.FileError(str(path), error.strerror) from None
