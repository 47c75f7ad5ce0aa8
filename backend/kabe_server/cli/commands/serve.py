"""`kabe serve`."""

import socket

import click

from kabe_server.cli.input.site_settings import read_settings


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def command(host: str, port: int) -> None:
    """Serve the page and the API. Settings come from KABE_* variables."""
    from kabe_server.http.gunicorn.master import Master
    from kabe_server.logs import log_to_stderr

    settings = read_settings()
    listener = _listen(host.strip("[]"), port)
    log_to_stderr()
    Master(settings, f"fd://{listener.detach()}").run()


def _listen(host: str, port: int) -> socket.socket:
    """gunicorn would retry a taken port for five seconds, and then blame a failed connection."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise click.UsageError(f"cannot listen on port {port} of {host}: {error.strerror}") from None
