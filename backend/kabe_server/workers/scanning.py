"""Reading a picture in a pool. Decoders are native code, so a hostile file meets a process's limits."""

import os
from collections.abc import Sequence
from typing import Any

from kabe_engine.core.deadline import Deadline
from kabe_rules.text.message import Message
from kabe_server.errors import Unavailable
from kabe_server.scanning.header import check_readable
from kabe_server.scanning.result import Point, ScanResult
from kabe_server.workers.pool import EnginePool
from kabe_server.workers.process import Publish


def scan(
    pool: EnginePool,
    data: bytes,
    kind: str | None = None,
    corners: Sequence[Point] | None = None,
    size: tuple[int, int] | None = None,
    **limits: Any,
) -> ScanResult:
    """Do as `kabe_server.scanning.scan.scan` does. The `limits` are those of `EnginePool.run`."""
    check_readable(data)
    result = pool.run(_scan, data, kind, corners, size, **limits).result
    if result is None:
        raise Unavailable(Message("scanning.out-of-time"))
    return result


def _scan(publish: Publish[ScanResult], deadline: Deadline, *arguments: Any) -> None:
    # The pool has a process for each core, and these libraries would each start a thread for each, too.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")
    from kabe_server.scanning.scan import scan_stages  # only a process that scans pays for OpenCV

    for result in scan_stages(*arguments):
        publish(result)
