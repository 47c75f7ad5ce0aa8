"""Running the `kabe` command, in this process or in one of its own."""

import contextlib
import signal
import subprocess

from click.testing import CliRunner

from kabe_server.cli import main
from tests.live_server import KABE


def kabe(*arguments, **options):
    return CliRunner().invoke(
        main, [str(argument) for argument in arguments], catch_exceptions=False, **options
    )


@contextlib.contextmanager
def running(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A suite that runs in the background ignores Ctrl-C, and its children would too.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([*KABE, *map(str, arguments)], bufsize=0, **pipes) as process:
        signal.signal(signal.SIGINT, before)
        try:
            yield process
        finally:
            process.kill()
