"""`kabe serve`: run the site."""

import socket

import click

from kabe_rules.text.message import Message
from kabe_server.cli.input.site_settings import read_settings, require_posix

BACKLOG = 4096
"""With Python's 128, a burst of connections would make the next client try again a second later."""


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def command(host: str, port: int) -> None:
    """Serve the page and the API. Settings come from KABE_* variables."""
    require_posix("serve")

    from kabe_server.http.gunicorn.master import Master
    from kabe_server.logs import log_to_stderr

    settings = read_settings()
    listener = _listen(host.strip("[]"), port)
    log_to_stderr()
    Master(settings, f"fd://{listener.detach()}").run()


def _listen(host: str, port: int) -> socket.socket:
    """Open the port ourselves. gunicorn would retry a taken one for 5 s, and then name the wrong cause."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except OSError as error:
        cause = Message("cli.serve.cannot-listen", port=port, host=host, reason=error.strerror)
        raise click.UsageError(cause.render()) from None
