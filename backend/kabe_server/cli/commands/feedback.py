"""`kabe feedback`: show the site's owner what players said."""

import csv
import json
from contextlib import closing
from io import StringIO
from typing import Any

import click

from kabe_rules import KINDS, LEVELS
from kabe_rules.text.message import Message
from kabe_rules.text.words import printable
from kabe_server import catalogue
from kabe_server.cli.input.site_settings import read_settings
from kabe_server.cli.output.table import harmless
from kabe_server.cli.output.terminal import say, say_aside, write_output
from kabe_server.settings import Settings

COLUMNS = ("date", "kind", "code", "computed", "level", "seconds", "hints", "comment", "counted")
COMMENT_HEADING = ("date", "kind", "code", "computed", "level")

Rating = dict[str, Any]
Votes = dict[tuple[str, str, str], dict[str, int]]
"""The counted ratings by level, for each puzzle's kind, code and computed level."""


@click.command()
@click.option("--json", "output", flag_value="json", help="Export every rating as JSON Lines.")
@click.option("--csv", "output", flag_value="csv", help="Export every rating for a spreadsheet.")
@click.option("--top", type=click.IntRange(1), default=20, show_default=True, help="Disagreements to list.")
def command(output: str | None, top: int) -> None:
    """Show where players and the grader disagree most, and what players wrote.

    Reads the database that KABE_DATA_DIR or KABE_DATABASE_URL names.
    """
    ratings, votes = _load(read_settings())
    if output == "json":
        for rating in ratings:
            click.echo(json.dumps(rating))
    elif output == "csv":
        _write_csv(ratings)
    elif ratings or votes:
        _show(ratings, votes, top)
    else:
        say(Message("cli.feedback.no-ratings"))


def _load(settings: Settings) -> tuple[list[Rating], Votes]:
    """Read every rating and the totals, each with the level that the grader `computed` for its puzzle."""
    from kabe_server.store.collections import CollectionStore
    from kabe_server.store.dailies import DailyStore
    from kabe_server.store.database import Database
    from kabe_server.store.feedback import FeedbackStore
    from kabe_server.store.tallies import TallyStore

    computed = {(kind, entry.code): entry.level for kind in KINDS for entry in catalogue.entries(kind)}
    with closing(Database(settings)) as database:
        if database.is_blank:
            say_aside(Message("cli.feedback.no-database"))
            return [], {}
        rows = FeedbackStore(database).ratings()
        computed |= {(row.kind, row.code): row.grade["level"] for row in CollectionStore(database).load()}
        votes: Votes = {}
        for kind in KINDS:
            computed |= {
                (kind, str(day)): daily.level for day, daily in DailyStore(database, kind).load().items()
            }
            for code, counts in TallyStore(database).counts_by_puzzle(kind).items():
                if level := computed.get((kind, code)):
                    votes[kind, code, level] = counts
    for row in rows:
        row.update(date=str(row["day"]), computed=computed.get((row["kind"], row["code"])))
    return [{column: row[column] for column in COLUMNS} for row in rows], votes


def _write_csv(ratings: list[Rating]) -> None:
    text = StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for rating in ratings:
        writer.writerow({**rating, "comment": harmless(" ".join(rating["comment"].split()))})
    write_output("-", text.getvalue().encode())


def _show(ratings: list[Rating], votes: Votes, top: int) -> None:
    click.secho(Message("cli.feedback.disagreements").render(), bold=True)
    for line in _disagreements(votes)[:top] or [Message("cli.feedback.no-disagreement")]:
        say(f"  {line.render()}")
    click.secho("\n" + Message("cli.feedback.comments").render(), bold=True)
    comments = [rating for rating in ratings if rating["comment"]]
    for rating in comments:
        heading = Message("cli.feedback.comment", **{name: rating[name] for name in COMMENT_HEADING})
        say(f"  {heading.render()}\n    {_one_line(rating['comment'])}")
    if not comments:
        say("  " + Message("cli.feedback.no-comment").render())


def _disagreements(votes: Votes) -> list[Message]:
    """Describe each puzzle whose mean rating differs from its level, the clearest case first."""
    ranked = []
    for (kind, code, computed), counts in votes.items():
        count = sum(counts.values())
        felt = sum(LEVELS.index(level) * number for level, number in counts.items()) / count
        if gap := felt - LEVELS.index(computed):
            facts = {"felt": LEVELS[round(felt)], "gap": f"{gap:+.1f}", "count": count}
            line = Message("cli.feedback.disagreement", kind=kind, code=code, computed=computed, **facts)
            # As if one more player had agreed with the grader, so that one vote ranks below many.
            ranked.append((abs(gap) * count / (count + 1), kind, code, line))
    return [line for *_, line in sorted(ranked, reverse=True)]


def _one_line(comment: str) -> str:
    return printable(" ".join(comment.split()))
