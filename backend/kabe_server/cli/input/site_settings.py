"""The site's settings and its owner's puzzles, for the commands that need them."""

from contextlib import closing
from importlib.util import find_spec
from typing import TYPE_CHECKING

import click

from kabe_rules import KabeError
from kabe_rules.text.message import Message, rendered
from kabe_rules.text.words import quoted
from kabe_server.exits import Failure
from kabe_server.settings import BadSetting, Settings
from kabe_server.workers.lifetime import IS_POSIX

if TYPE_CHECKING:
    from kabe_server.store.collections import Collected


def require_posix(command: str) -> None:
    """Stop a command that runs a site on Windows, which neither gunicorn nor Celery supports."""
    if not IS_POSIX:
        raise Failure(Message("cli.needs-posix", command=command))


def read_settings() -> Settings:
    """Read the settings, and check that the packages which they call for are installed."""
    try:
        settings = Settings.from_environment()
    except BadSetting as error:
        raise click.UsageError(rendered(error.cause)) from None
    needs = {
        "celery": settings.broker_url,
        "psycopg": settings.database_url and settings.database_url.startswith("postgres"),
    }
    for package, needed in needs.items():
        if needed and find_spec(package) is None:
            raise click.UsageError(Message("cli.needs-extra", package=package).render())
    return settings


def collected_puzzles(collection: str | None) -> list["Collected"]:
    """Load one of the owner's collections, or all of them. Raises KabeError if the one does not exist."""
    from kabe_server.store.collections import CollectionStore  # SQLAlchemy is slow to import.
    from kabe_server.store.database import Database

    with closing(Database(read_settings())) as database:
        rows = [] if database.is_blank else CollectionStore(database).load()
    if collection and all(row.collection != collection for row in rows):
        names = sorted({row.collection for row in rows})
        raise KabeError(
            Message("cli.catalogue.no-collection", name=quoted(collection), names=names, count=len(names))
        )
    return [row for row in rows if collection in (None, row.collection)]
