"""The site's settings, for the commands that need them."""

from importlib.util import find_spec

import click

from kabe_server.settings import BadSetting, Settings


def read_settings() -> Settings:
    try:
        settings = Settings.from_environment()
    except BadSetting as error:
        raise click.UsageError(str(error)) from None
    needs = {
        "celery": settings.broker_url,
        "psycopg": settings.database_url and settings.database_url.startswith("postgres"),
    }
    for package, needed in needs.items():
        if needed and find_spec(package) is None:
            raise click.UsageError(f'these settings need {package}: install Kabe with its "cluster" extra')
    return settings
