"""`kabe book`: make a book that is ready for a printer, from a plan or from a file of puzzles."""

import sys
from itertools import groupby
from pathlib import Path
from typing import Any, get_args

import click

from kabe_rules import KINDS, KabeError, TooLarge
from kabe_rules.text.catalogue import LANGUAGES
from kabe_rules.text.message import Message
from kabe_rules.text.words import printable
from kabe_server.cli.input import options
from kabe_server.cli.input.puzzle import open_source
from kabe_server.cli.output.terminal import say_aside, write_output
from kabe_server.cli.running.book_puzzles import Gatherer, GivenPuzzle, given_puzzles
from kabe_server.cli.running.interrupts import Interrupts
from kabe_server.cli.running.parallel import warm_pool
from kabe_server.cli.running.saved_work import SavedWork
from kabe_server.exits import INTERRUPTED
from kabe_server.export.book.content import BookSettings, Chapter
from kabe_server.export.book.page_format import FEWEST_PAGES, MOST_PAGES, read_trim
from kabe_server.export.book.pdf import book_pdf
from kabe_server.export.book.plan import BOOK_KEYS, DEFAULT_TRIM, LARGEST_PLAN, ChapterPlan, Plan, PlanReader
from kabe_server.reading.decoding import decode_text
from kabe_server.workers.engine import EnginePart

SAVED_SUFFIX = ".unfinished"


def _setting(context: click.Context, parameter: click.Parameter, value: Any) -> Any:
    """Check an option as the plan's key of the same name is checked."""
    try:
        return None if value is None else BOOK_KEYS[str(parameter.name)](value)
    except KabeError as error:
        raise click.BadParameter(str(error)) from None


@click.command(
    epilog="SOURCE is a plan whose name ends in .toml, or a file of puzzles. The options override a plan."
)
@click.argument("source")
@options.pdf_option("-o", "--output", required=True, help="The PDF to write; - is standard output.")
@click.option("--title", callback=_setting, help="[default: the plan's, or the name of the file of puzzles]")
@click.option("--author", callback=_setting)
@click.option(
    "--trim", callback=_setting, help=f"The page's size, such as A5 or 8.5x11in.  [default: {DEFAULT_TRIM}]"
)
@click.option("--large-print", is_flag=True, default=None, help="Set the text at 16 points or more.")
@click.option("--hints", is_flag=True, default=None, help="Add a section with each puzzle's first hard step.")
@click.option(
    "--site", callback=_setting, metavar="URL", help="Add QR codes that open the puzzles on this site."
)
@click.option("--lang", "language", type=click.Choice(LANGUAGES), help="The book's language.")
@options.workers_option
@options.time_limit_option(600)
def command(source: str, output: str, workers: int, time_limit: float, **settings: Any) -> None:
    """Make a book of puzzles as a PDF. If interrupted, the same command goes on where it stopped."""
    overrides = {name: value for name, value in settings.items() if value}
    is_plan = source.lower().endswith(".toml")
    plan = _read_plan(source, overrides) if is_plan else _plan_for_file(source, overrides)
    for path in (Path(source), *(chapter.file for chapter in plan.chapters if chapter.file)):
        if path.is_file() and Path(output).exists() and path.samefile(output):
            raise KabeError(Message("cli.book.own-source", file=printable(output)))
    files = [
        [] if chapter.is_generated else given_puzzles(chapter, plan.settings) for chapter in plan.chapters
    ]
    saved = SavedWork(None if output == "-" else Path(output + SAVED_SUFFIX))
    if len(saved):
        say_aside(Message("cli.book.resuming", count=len(saved)))
    try:
        with Interrupts(once=True), warm_pool(workers, None, *get_args(EnginePart)) as pool:
            chapters = _gathered(plan, files, Gatherer(pool, workers, time_limit, saved))
    except KeyboardInterrupt:
        say_aside(Message("cli.book.interrupted", count=len(saved)))
        sys.exit(INTERRUPTED)
    book = book_pdf(plan.settings, chapters if is_plan else _by_level_and_kind(chapters[0]))
    write_output(output, book.pdf)
    saved.discard()
    count = sum(len(chapter.puzzles) for chapter in chapters)
    say_aside(Message("cli.book.done", count=count, pages=book.page_count, file=printable(output)))
    if not FEWEST_PAGES <= book.page_count <= MOST_PAGES:
        say_aside(Message("cli.book.page-limits", least=FEWEST_PAGES, most=MOST_PAGES))


def _read_plan(source: str, overrides: dict[str, Any]) -> Plan:
    with open_source(source) as stream:
        data = stream.read(LARGEST_PLAN + 1)
    if len(data) > LARGEST_PLAN:
        raise TooLarge(Message("cli.book.large-plan", most=LARGEST_PLAN))
    return PlanReader(decode_text(data), Path(source)).read(overrides)


def _plan_for_file(source: str, overrides: dict[str, Any]) -> Plan:
    name = Path(source).stem if Path(source).is_file() else "Kabe"
    title = overrides.get("title") or BOOK_KEYS["title"](name.replace("_", " ").replace("-", " ").title())
    settings = BookSettings(**{"title": title, "trim": read_trim(DEFAULT_TRIM), **overrides})
    return Plan(settings, [ChapterPlan(file=Path(source))])


def _gathered(plan: Plan, files: list[list[GivenPuzzle]], gatherer: Gatherer) -> list[Chapter]:
    """Files come first, so that a faulty puzzle in one is reported before anything is generated."""
    graded = [gatherer.graded(puzzles) if puzzles else [] for puzzles in files]
    made = iter(gatherer.generated([chapter for chapter in plan.chapters if chapter.is_generated], plan.seed))
    chapters = [
        Chapter(
            gatherer.finished(next(made) if each.is_generated else found, plan.settings.hints),
            each.title,
            each.text,
        )
        for each, found in zip(plan.chapters, graded, strict=True)
    ]
    return [chapter for chapter in chapters if chapter.puzzles]


def _by_level_and_kind(whole: Chapter) -> list[Chapter]:
    return [
        Chapter(of_kind)
        for level in (list(group) for _, group in groupby(whole.puzzles, lambda item: item.level))
        for kind in KINDS
        if (of_kind := [item for item in level if item.puzzle.kind == kind])
    ]
