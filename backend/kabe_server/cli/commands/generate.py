"""`kabe generate`: make new puzzles, as JSON Lines or as a booklet."""

import contextlib
import secrets
import sys
from collections.abc import Iterator
from typing import Any

import click
from click.core import ParameterSource

from kabe_engine import Generated
from kabe_engine.generator.generate import SEED_LIMIT, checked_spec
from kabe_rules import KINDS, LEVELS, Board
from kabe_rules.formats.characters import cleaned
from kabe_rules.formats.descriptor import read_size
from kabe_rules.model.symmetry import SYMMETRIES_BY_NAME
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted
from kabe_server.cli.input import options
from kabe_server.cli.input.theme import read_theme, read_values, size_of
from kabe_server.cli.output.terminal import say_aside, say_json, write_output
from kabe_server.cli.running.interrupts import Interrupts
from kabe_server.cli.running.parallel import warm_pool
from kabe_server.cli.running.series import Series
from kabe_server.exits import INTERRUPTED
from kabe_server.export.book.content import BookPuzzle
from kabe_server.export.book.page_format import PAPERS
from kabe_server.export.book.pdf import booklet_pdf
from kabe_server.export.book.puzzle_pages import MOST_PER_PAGE
from kabe_server.workers import engine

MAX_COUNT = 100_000
USUAL_LEVEL = "medium"


def _size(context: click.Context, parameter: click.Parameter, text: str) -> tuple[int, int]:
    size = read_size(cleaned(text))
    if not size:
        raise click.BadParameter(Message("cli.generate.bad-size", value=quoted(text)).render())
    return size


@click.command()
@click.argument("kind", type=click.Choice(KINDS), metavar="KIND")
@click.option("--size", default="10x10", show_default=True, metavar="WxH", callback=_size)
@click.option("--level", type=click.Choice(LEVELS), help=f"By default {USUAL_LEVEL}, or with a theme any.")
@click.option("--count", type=click.IntRange(1, MAX_COUNT), default=1, show_default=True)
@click.option(
    "--seed", type=click.IntRange(0, SEED_LIMIT - 1), help="Of the first puzzle; the rest count up."
)
@click.option("--symmetric", is_flag=True, help="Place the clues point-symmetrically.")
@click.option("--theme", metavar="JSON|FILE", callback=read_theme, help="A theme, as the API takes it.")
@click.option("--values", metavar="N,N", callback=read_values, help="The numbers that clues may take.")
@click.option("--symmetry", type=click.Choice(list(SYMMETRIES_BY_NAME)), help="Of the clues' positions.")
@click.option("--technique", metavar="ID", help="A technique that each puzzle must need.")
@options.pdf_option(
    "--pdf",
    help="Write a booklet, with answers at the back, in place of JSON Lines; - is standard output.",
)
@click.option("--paper", type=click.Choice(PAPERS, False), default="a4", show_default=True)
@click.option("--per-page", type=click.IntRange(1, MOST_PER_PAGE), default=2, show_default=True)
@options.workers_option
@options.time_limit_option(600)
def command(
    kind: str,
    size: tuple[int, int],
    level: str | None,
    count: int,
    seed: int | None,
    symmetric: bool,
    theme: dict[str, Any] | None,
    pdf: str | None,
    paper: str,
    per_page: int,
    workers: int,
    time_limit: float,
    **theme_parts: object,
) -> None:
    """Make new puzzles of KIND, no two alike. If interrupted, it keeps those that it has made."""
    if given := {name: value for name, value in theme_parts.items() if value is not None}:
        theme = (theme or {}) | given
    if theme is None:
        level = level or USUAL_LEVEL
    elif not _is_given("size"):
        size = size_of(theme) or size
    checked_spec(kind, *size, level, symmetric, theme)
    if not pdf:
        _refuse_booklet_options()
    arguments = {"kind": kind, "width": size[0], "height": size[1], "level": level, "symmetric": symmetric}
    first_seed = secrets.randbelow(SEED_LIMIT) if seed is None else seed
    kept: list[Generated] = []
    keep = kept.append if pdf else lambda made: say_json(made.to_dict())
    series = Series({**arguments, "theme": theme}, time_limit, keep)
    with Interrupts(once=bool(pdf)) as interrupts:
        try:
            try:
                series.make(count, first_seed, min(workers, count))
            finally:
                interrupts.ignore()
            status = 0 if series.made == count else 1
        except (KeyboardInterrupt, OSError):  # after a hang-up, the progress bar fails to close
            if not interrupts.received:
                raise
            status = INTERRUPTED
        finally:
            if pdf and kept:
                _tell(Message("cli.generate.writing", count=len(kept)))
                answers = zip(kept, _answers(kept, time_limit), strict=True)
                pages = [BookPuzzle(made.puzzle, made.level, answer) for made, answer in answers]
                write_output(pdf, booklet_pdf(pages, paper, per_page))
        if status == INTERRUPTED:
            _tell(Message("cli.generate.interrupted", count=series.made))
    sys.exit(status)


def _answers(kept: list[Generated], time_limit: float) -> Iterator[Board | None]:
    """Solve each puzzle. One that takes too long must not cost the booklet the others."""
    with warm_pool(1, kept[0].puzzle.kind, "search") as pool:
        for made in kept:
            solution = engine.solve(pool, made.puzzle, time_limit=time_limit).solution
            if solution is None:
                _tell(Message("cli.generate.no-answer", seed=made.seed))
            yield solution


def _is_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) != ParameterSource.DEFAULT


def _refuse_booklet_options() -> None:
    for name in ("paper", "per_page"):
        if _is_given(name):
            raise click.UsageError(Message("cli.generate.needs-pdf", flag=name.replace("_", "-")).render())


def _tell(news: Message) -> None:
    """Print news to standard error, if there still is one."""
    with contextlib.suppress(OSError):  # after a hang-up there is no terminal
        say_aside(news)
