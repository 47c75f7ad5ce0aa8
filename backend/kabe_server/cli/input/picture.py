"""Reading a command's PUZZLE when it is a picture."""

from kabe_server.scanning.result import ScanResult
from kabe_server.workers import scanning
from kabe_server.workers.pool import EnginePool

SECONDS = 60


def scan_picture(data: bytes, kind: str | None) -> ScanResult:
    with EnginePool(1) as pool:
        return scanning.scan(pool, data, kind, time_limit=SECONDS)
