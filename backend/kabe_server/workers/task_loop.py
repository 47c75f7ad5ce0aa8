"""The program of an engine process: it runs the tasks that come down its pipe, one at a time.

A request is a pickled (task, arguments, seconds). Each message back is a tag, then a pickle.
"""

import contextlib
import os
import pickle
import sys
import traceback
from multiprocessing.connection import Connection

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_rules import KabeError
from kabe_server.workers.lifetime import IS_POSIX, die_with_parent
from kabe_server.workers.stream_pipe import StreamPipe

RESULT, DONE, REFUSED, CRASHED, OUT_OF_MEMORY = b"r", b"d", b"x", b"c", b"m"


def main(pipe: Connection | StreamPipe) -> None:
    """Run tasks until the parent closes the pipe."""
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            pipe.send_bytes(_run(pipe.recv_bytes(), pipe))


def _confine(parent: int, nice: int, memory_mb: int) -> None:
    """Tie this process to its parent, and lower its priority and limits. This needs POSIX."""
    import resource

    die_with_parent(parent)
    os.nice(nice)
    limits = {resource.RLIMIT_CORE: 0}
    if memory_mb:
        limits[resource.RLIMIT_DATA] = memory_mb * 1024 * 1024
    for what, most in limits.items():
        with contextlib.suppress(ValueError, OSError):  # not on this system, or already lower
            resource.setrlimit(what, (most, most))


def _run(request: bytes, pipe: Connection | StreamPipe) -> bytes:
    """Run one task, and give the message that says how it ended."""

    def publish(value: object) -> None:
        pipe.send_bytes(RESULT + pickle.dumps(value))

    try:
        task, arguments, seconds = pickle.loads(request)
        with contextlib.suppress(OutOfTime):
            task(publish, Deadline(seconds), *arguments)
    except KabeError as error:
        return REFUSED + pickle.dumps(error)
    except MemoryError:
        return OUT_OF_MEMORY
    except Exception:
        return CRASHED + pickle.dumps(traceback.format_exc())
    return DONE


if __name__ == "__main__":
    if IS_POSIX:
        descriptor, *confinement = map(int, sys.argv[1:])
        _confine(*confinement)
        main(Connection(descriptor))
    else:
        main(StreamPipe.to_parent())
