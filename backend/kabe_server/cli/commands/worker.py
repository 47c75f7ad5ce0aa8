"""`kabe worker`."""

import contextlib
import sys

import click

from kabe_server.cli.input.site_settings import read_settings


@click.command()
def command() -> None:
    """Generate puzzles for a site on several machines.

    Needs the site's KABE_BROKER_URL and KABE_DATABASE_URL. Runs KABE_WORKERS jobs at a time.
    """
    settings = read_settings()
    if not settings.broker_url:
        raise click.UsageError("set KABE_BROKER_URL; without a broker, `kabe serve` runs the jobs itself")

    from kabe_server.jobs.celery_queue import work
    from kabe_server.logs import log_to_stderr
    from kabe_server.services import Backstage

    log_to_stderr()
    with contextlib.closing(Backstage(settings)) as backstage:
        backstage.database.is_up()
        backstage.start_stocking()
        sys.exit(work(settings.broker_url, backstage.runner, settings.workers))
