"""`kabe catalogue`: add the owner's own puzzles to a site, and look after them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial

import click

from kabe_rules import KINDS, KabeError, read
from kabe_rules.text.message import Message
from kabe_rules.text.words import printable, quoted
from kabe_server.catalogue.fingerprint import fingerprint
from kabe_server.cli.input import options
from kabe_server.cli.input.puzzle_file import CreditedPuzzle, puzzles_in
from kabe_server.cli.input.site_settings import collected_puzzles, read_settings
from kabe_server.cli.output.terminal import progress_bar, say, say_aside, say_json
from kabe_server.cli.running.parallel import run_in_order, warm_pool
from kabe_server.daily.weekly_plan import utc_today
from kabe_server.owner_collections import NAME, entry_of
from kabe_server.store.collections import Collected, CollectionStore
from kabe_server.store.database import Database
from kabe_server.workers import engine
from kabe_server.workers.pool import EnginePool


def _name(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    if name is not None and not NAME.fullmatch(name.lower()):
        raise click.BadParameter(Message("cli.catalogue.bad-name", value=quoted(name)).render())
    return name and name.lower()


@contextmanager
def _store() -> Iterator[CollectionStore]:
    with closing(Database(read_settings())) as database:
        yield CollectionStore(database)


def _found(code: str) -> Collected:
    for row in collected_puzzles(None):
        if row.code == code.lower():
            return row
    raise KabeError(Message("cli.catalogue.no-code", code=quoted(code)))


@click.group()
def command() -> None:
    """Keep collections of your own puzzles, in the database that KABE_DATA_DIR or KABE_DATABASE_URL names.

    A running site shows each change at once.
    """


@command.command()
@click.argument("file")
@click.option(
    "--collection", required=True, metavar="NAME", callback=_name, help="Codes will be NAME-1 and so on."
)
@click.option("--kind", type=click.Choice(KINDS), help="The kind, if the file does not say.")
@options.workers_option
@options.time_limit_option(60)
def add(file: str, collection: str, kind: str | None, workers: int, time_limit: float) -> None:
    """Prove, grade and store each puzzle of FILE. The exit status is 1 if a faulty one was skipped."""
    lines = list(puzzles_in(file, kind))
    if not lines:
        raise KabeError(Message("cli.batch.empty"))
    counts = dict.fromkeys(("added", "known", "faulty"), 0)
    with (
        _store() as store,
        progress_bar(transient=True) as bar,
        warm_pool(workers, kind, "search", "techniques") as pool,
    ):
        known = {row.fingerprint: row for row in store.load() if row.collection == collection}
        task = bar.add_task(Message("cli.book.grading").render(), total=len(lines))

        def check(line: tuple[int, CreditedPuzzle | KabeError]) -> tuple[int, Collected | Message | str]:
            number, found = line
            if isinstance(found, KabeError):
                return number, found.cause
            return number, known.get(fingerprint(found.puzzle)) or grade(found)

        def keep(outcome: tuple[int, Collected | Message | str]) -> None:
            number, row = outcome
            bar.advance(task)
            if isinstance(row, Collected) and row.fingerprint not in known:
                known[row.fingerprint] = row = store.add(row)
                counts["added"] += 1
                say(_summary(row))
                return
            counts["known" if isinstance(row, Collected) else "faulty"] += 1
            if isinstance(row, Collected):
                row = Message("cli.catalogue.repeat", code=known[row.fingerprint].code)
            say_aside(Message("cli.catalogue.skipped", line=number, cause=row))

        grade = partial(_graded, pool, time_limit, collection)
        run_in_order(check, lines, workers, keep)
    say_aside(Message("cli.catalogue.added", collection=collection, **counts))
    click.get_current_context().exit(1 if counts["faulty"] else 0)


def _graded(
    pool: EnginePool, time_limit: float, collection: str, found: CreditedPuzzle
) -> Collected | Message:
    puzzle, *credit = found
    result = engine.grade(pool, puzzle, time_limit=time_limit)
    if result.status != "unique":
        return Message("cli.not-unique", status=result.status)
    title, author, source = map(str, credit)
    return Collected(
        collection,
        puzzle.kind,
        fingerprint(puzzle),
        puzzle.to_dict(),
        result.to_dict(),
        title,
        author,
        source,
    )


@command.command("list")
@click.option("--collection", metavar="NAME", callback=_name, help="Only this collection.")
@options.json_option
def list_puzzles(collection: str | None, as_json: bool) -> None:
    """List the puzzles, with those that are withdrawn or are set as a daily."""
    for row in collected_puzzles(collection):
        if as_json:
            say_json({**entry_of(row).to_dict(), **_state(row)})
        else:
            say(_summary(row))


@command.command()
@click.option("--collection", metavar="NAME", callback=_name, help="Only this collection.")
def export(collection: str | None) -> None:
    """Print the puzzles as JSON Lines, which `add` and `kabe book` read."""
    for row in collected_puzzles(collection):
        say_json(
            {"id": row.code, "puzzle": row.puzzle, "level": row.grade["level"], **row.credit, **_state(row)}
        )


@command.command()
@click.argument("code")
@click.option("--undo", is_flag=True, help="List it again.")
def withdraw(code: str, undo: bool) -> None:
    """Take a puzzle out of the lists. Its links, saved games and ratings keep working."""
    row = _found(code)
    with _store() as store:
        store.set_withdrawn(row, not undo)
    if not undo and row.daily_on and row.is_held_back(utc_today()):
        say_aside(Message("cli.catalogue.withdrawn-daily", code=row.code, day=row.daily_on.isoformat()))
    say(_summary(row._replace(is_withdrawn=not undo)))


@command.command()
@click.argument("code")
@click.argument("date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD")
def daily(code: str, date: datetime) -> None:
    """Make a puzzle the daily of a coming day, by UTC. Until then nobody can open it."""
    row, day, today = _found(code), date.date(), utc_today()
    if day <= today:
        raise KabeError(Message("cli.catalogue.not-future", today=today.isoformat()))
    if row.daily_on and row.daily_on <= today:
        raise KabeError(Message("cli.catalogue.was-daily", code=row.code, day=row.daily_on.isoformat()))
    with _store() as store:
        for other in store.load():
            if (other.kind, other.daily_on) == (row.kind, day) and other.code != row.code:
                say_aside(Message("cli.catalogue.displaced", code=other.code))
        store.set_daily(row, day)
    if row.is_withdrawn:
        say_aside(Message("cli.catalogue.withdrawn-daily", code=row.code, day=day.isoformat()))
    if not entry_of(row).is_suggested:
        say_aside(Message("cli.catalogue.long-steps"))
    say(_summary(row._replace(daily_on=day)))


def _state(row: Collected) -> dict[str, object]:
    return {"withdrawn": row.is_withdrawn, "daily": row.daily_on and row.daily_on.isoformat()}


def _summary(row: Collected) -> str:
    puzzle = read(row.puzzle)
    notes = [Message("cli.catalogue.withdrawn")] * row.is_withdrawn
    notes += [Message("cli.catalogue.daily-on", day=row.daily_on.isoformat())] if row.daily_on else []
    size = f"{puzzle.width}x{puzzle.height}"
    cells = [row.code, row.kind, size, row.grade["level"], row.title, row.author, *map(str, notes)]
    return "\t".join(map(printable, cells)).rstrip()
