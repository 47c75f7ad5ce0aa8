"""`kabe worker`: run generation jobs for a site on several machines."""

import contextlib
import sys

import click

from kabe_rules.text.message import Message
from kabe_server.cli.input.site_settings import read_settings, require_posix


@click.command()
def command() -> None:
    """Generate puzzles for a site on several machines.

    Needs the site's KABE_BROKER_URL and KABE_DATABASE_URL. Runs KABE_WORKERS of one client's jobs at a time,
    and up to three more for other clients and smaller orders.
    """
    require_posix("worker")
    settings = read_settings()
    if not settings.broker_url:
        raise click.UsageError(Message("cli.worker.needs-broker").render())

    from kabe_server.jobs.celery_queue import run_worker
    from kabe_server.logs import log_to_stderr
    from kabe_server.services import SharedServices

    log_to_stderr()
    with contextlib.closing(SharedServices(settings)) as services:
        services.database.is_up()
        services.start_generating_dailies()
        sys.exit(run_worker(settings.broker_url, services.runner))
