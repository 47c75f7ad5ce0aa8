"""Load a server of its own with wrk: throughput, latency under a flood of solves, and memory."""

import contextlib
import http.client
import json
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import click

from benchmarks import common
from kabe_rules import KINDS, NO_CLUE, Nurikabe, Puzzle

SIZE = (10, 10)
FLOOD_CLIENTS = 200
SCRIPT = Path(__file__).with_suffix(".lua")


class Run(NamedTuple):
    per_second: float
    median_ms: float
    p99_ms: float
    errors: int

    def cells(self) -> list[str]:
        return [f"{self.per_second:,.0f}", f"{self.median_ms:.1f}", f"{self.p99_ms:.1f}", str(self.errors)]


class Server:
    def __init__(self, port: int, pid: int, folder: Path) -> None:
        self.port = port
        self._pid = pid
        self._folder = folder

    def connect(self) -> contextlib.closing[http.client.HTTPConnection]:
        return contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120))

    def wrk(self, calls: Sequence[str], seconds: int, connections: int) -> Run:
        """Each call is a path, or for a POST a path, a space and the body. They are sent in turn."""
        listing = self._folder / "calls"
        listing.write_text("\n".join(calls))
        options = ["-t1", f"-c{connections}", f"-d{seconds}", "--timeout=60", f"-s{SCRIPT}"]
        output = subprocess.check_output(["wrk", *options, f"http://127.0.0.1:{self.port}", "--", listing])
        return Run(*json.loads(output.splitlines()[-1]))

    def megabytes(self) -> float:
        """Resident, in all its processes."""
        sizes = subprocess.check_output(["ps", "-o", "rss=", "-s", str(self._pid)])
        return sum(map(int, sizes.split())) / 1024


def send(connection: http.client.HTTPConnection, call: str) -> http.client.HTTPResponse:
    path, _, body = call.partition(" ")
    connection.request("POST" if body else "GET", path, body or None)
    return connection.getresponse()


def post(path: str, puzzle: Puzzle, **fields: Any) -> str:
    return f"{path} {json.dumps({'puzzle': puzzle.to_dict(), **fields})}"


@contextlib.contextmanager
def serving(changes: dict[str, str]) -> Iterator[Server]:
    """Run a server whose settings are the defaults but for these variables."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-c", "from kabe_server.cli import main; main()", "serve", "--port", str(port)]
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        settings = {"KABE_DATA_DIR": folder, **changes}
        with subprocess.Popen(command, env=os.environ | settings, stderr=log, start_new_session=True) as kabe:
            server = Server(port, kabe.pid, Path(folder))
            try:
                while kabe.poll() is None:
                    with contextlib.suppress(OSError), server.connect() as connection:
                        send(connection, "/").read()
                        break
                    time.sleep(0.1)
                yield server
            finally:
                kabe.terminate()


def hopeless_puzzle() -> Puzzle:
    """Huge islands on a huge board, whose shared marks no solver finds in seconds."""
    side, clues = 60, [NO_CLUE] * 3600
    for cell in Random(0).sample(
        [row * side + column for row in range(2, side, 5) for column in range(2, side, 5)], 30
    ):
        clues[cell] = 70
    return Nurikabe(side, side, clues)


@contextlib.contextmanager
def flooding(server: Server) -> Iterator[Counter[str]]:
    """Clients that each keep sending a hopeless solve, and wait when told to. Counts their answers."""
    call = post("/solve", hopeless_puzzle(), certain=True)
    answers: Counter[str] = Counter()
    over = threading.Event()

    def pester(index: int) -> None:
        pause = 2 * index / FLOOD_CLIENTS
        with server.connect() as connection:
            while not over.wait(pause):
                reply = send(connection, call)
                answer = json.load(reply)
                answers[answer.get("code") or answer["status"]] += 1
                pause = float(reply.getheader("Retry-After", 0))

    with ThreadPoolExecutor(FLOOD_CLIENTS) as threads:
        clients = threads.map(pester, range(FLOOD_CLIENTS))
        try:
            yield answers
        finally:
            over.set()
        list(clients)


def solve_one_by_one(server: Server, puzzles: Sequence[Puzzle]) -> tuple[list[str], list[float]]:
    """A `/validate` call for each solution, and the seconds that HTTP added to the engine's."""
    validations, overheads = [], []
    with server.connect() as connection:
        for puzzle in puzzles:
            call = post("/solve", puzzle)
            start = time.perf_counter()
            body = send(connection, call).read()
            seconds = time.perf_counter() - start
            reply = json.loads(body)
            overheads.append(seconds - reply["seconds"])
            validations.append(post("/validate", puzzle, board=reply["solution"]))
    return validations, overheads


def watch_memory(server: Server, calls: Sequence[str], seconds: int) -> None:
    rows = []
    for tenth in range(1, 11):
        run = server.wrk(calls, max(seconds // 10, 1), connections=8)
        rows.append([f"{tenth * 10}%", f"{server.megabytes():.1f}", f"{run.per_second:,.0f}", run.errors])
    common.print_table([f"Of {seconds} s of mixed load", "Resident MB", "A second", "Errors"], rows)


@click.command(help=__doc__)
@common.corpus_options
@click.option("--seconds", default=20, show_default=True, help="For each row.")
@click.option("--memory-seconds", default=600, show_default=True, help="0 leaves memory out.")
def main(
    corpus: Path | None, kind: str | None, sample: int | None, seconds: int, memory_seconds: int
) -> None:
    if not shutil.which("wrk"):
        raise click.UsageError("wrk is not installed")
    cases = common.load_cases(corpus, kind or KINDS[0], None)
    puzzles = [case.puzzle for case in cases if (case.puzzle.width, case.puzzle.height) == SIZE][:sample]
    if not puzzles:
        raise click.UsageError("there is no 10x10 board among these puzzles")
    solves = [post("/solve", puzzle) for puzzle in puzzles]
    with serving({"KABE_RATE_LIMIT": "off", "KABE_DAILY_AHEAD": "0"}) as server:
        solve_one_by_one(server, puzzles[:5])  # to warm up
        validations, overheads = solve_one_by_one(server, puzzles)
        print(
            f"{len(puzzles)} boards. /solve adds {statistics.median(overheads) * 1e3:.2f} ms at the median.\n"
        )
        rows = [
            ["/validate, 8 clients", *server.wrk(validations, seconds, connections=8).cells()],
            ["/solve, 8 clients", *server.wrk(solves, seconds, connections=8).cells()],
        ]
        cheap = {"/validate": validations, "/puzzles": ["/puzzles"], "/": ["/"]}
        with flooding(server) as answers:
            for name, calls in cheap.items():
                rows.append(
                    [f"{name}, 2 clients, in the flood", *server.wrk(calls, seconds, connections=2).cells()]
                )
        common.print_table(["Route", "A second", "Median ms", "99th ms", "Errors"], rows)
        print(f"The flood's {FLOOD_CLIENTS} clients got {dict(answers)}.\n")
        if answers.keys() - {"busy", "timeout"}:
            raise click.ClickException("the flood's puzzle is not hopeless, so its rows prove nothing")
        if memory_seconds:
            watch_memory(server, [*validations, *solves, "/puzzles", "/"], memory_seconds)


if __name__ == "__main__":
    main()
