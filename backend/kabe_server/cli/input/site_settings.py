"""The site's settings, for the commands that need them."""

from importlib.util import find_spec

import click

from kabe_rules.text.message import Message, rendered
from kabe_server.settings import BadSetting, Settings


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
