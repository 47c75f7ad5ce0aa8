"""The program of an engine process: it runs the tasks that come down its pipe, one at a time.

A request is a pickled (task, arguments, seconds). Each message back is a tag, then a pickle.
"""

import contextlib
import os
import pickle
import resource
import sys
import traceback
from multiprocessing.connection import Connection

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_rules import KabeError
from kabe_server.workers.lifetime import die_with_parent

RESULT, DONE, REFUSED, CRASHED, OUT_OF_MEMORY = b"r", b"d", b"x", b"c", b"m"


def main(descriptor: int, parent: int, nice: int, memory_mb: int) -> None:
    """Lower this process's priority and limits, then run tasks until the parent closes the pipe."""
    die_with_parent(parent)
    os.nice(nice)
    _limit(resource.RLIMIT_CORE, 0)
    if memory_mb:
        _limit(resource.RLIMIT_DATA, memory_mb * 1024 * 1024)
    pipe = Connection(descriptor)
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            pipe.send_bytes(_run(pipe.recv_bytes(), pipe))


def _limit(what: int, most: int) -> None:
    """Cap one of this process's resources, where the system allows it."""
    with contextlib.suppress(ValueError, OSError):  # not on this system, or already lower
        resource.setrlimit(what, (most, most))


def _run(request: bytes, pipe: Connection) -> bytes:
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
    main(*map(int, sys.argv[1:]))
