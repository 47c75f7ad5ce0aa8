"""Have one client misuse a `kabe serve` with default settings, and time what another client gets.

The server is started here, on loopback. Clients differ by their 127.0.0.x address, which needs Linux.
"""

import contextlib
import http.client
import itertools
import json
import resource
import socket
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import click

from benchmarks import common
from benchmarks.load import hopeless_puzzle, serving
from kabe_server import catalogue

MEGABYTE = 10**6
CONNECTIONS = 2000
STALLED = {
    "idle": b"",
    "with half a header": b"POST /validate HTTP/1.1\r\nHost: ka",
    "with half a body": b"POST /validate HTTP/1.1\r\nHost: kabe\r\nContent-Length: 100\r\n\r\n2x2",
}
SMALL_ORDER = {"kind": "nurikabe", "width": 5, "height": 5, "level": "easy"}
LARGE_ORDER = {"kind": "nurikabe", "width": 30, "height": 30, "level": "expert"}

Row = tuple[str, str, list[float]]
"""What one client does, what is timed, and the seconds that each try took."""


class Client:
    """A client with an address of its own."""

    def __init__(self, port: int, number: int) -> None:
        self._server = ("127.0.0.1", port)
        self._source = (f"127.0.0.{number}", 0)

    def send(self, request: bytes) -> socket.socket:
        connection = socket.create_connection(self._server, 120, self._source)
        connection.sendall(request)
        return connection

    def call(self, request: bytes) -> tuple[int, Any]:
        with self.send(request) as connection, http.client.HTTPResponse(connection) as reply:
            reply.begin()
            body = reply.read()
            return reply.status, json.loads(body) if body.startswith(b"{") else body

    def expect(self, request: bytes, *statuses: int) -> Any:
        status, reply = self.call(request)
        if status not in statuses:
            raise click.ClickException(f"{request[:40]!r} got {status}: {reply}")
        return reply


def request(path: str, body: object = "", method: str = "POST") -> bytes:
    data = (body if isinstance(body, str) else json.dumps(body, separators=(",", ":"))).encode()
    return f"{method} {path} HTTP/1.1\r\nHost: kabe\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data


def timings(action: Callable[[], object], times: int, pause: float) -> list[float]:
    seconds = []
    for _ in range(times):
        time.sleep(pause)
        start = time.perf_counter()
        action()
        seconds.append(time.perf_counter() - start)
    return seconds


def hint(client: Client) -> None:
    puzzle = next(entry.puzzle for entry in catalogue.entries("nurikabe") if entry.puzzle.grid.size == 100)
    reply = client.expect(request("/hint", {"puzzle": puzzle.to_dict()}), 200)
    if reply["status"] != "step":
        raise click.ClickException(f"a hint ended as {reply['status']}")


def order(client: Client) -> None:
    path = f"/jobs/{client.expect(request('/generate', SMALL_ORDER), 202)['id']}"
    while (state := client.expect(request(path, method="GET"), 200)["state"]) in ("queued", "running"):
        time.sleep(0.05)
    if state != "done":
        raise click.ClickException(f"a small order ended as {state}")


@contextlib.contextmanager
def holding(client: Client, requests: list[bytes]) -> Iterator[None]:
    """Send each request on a connection of its own, and read no reply."""
    with contextlib.ExitStack() as stack:
        for each in requests:
            stack.enter_context(client.send(each))
        yield
    time.sleep(2)  # for the server to drop their work


def slow_solve() -> bytes:
    return request("/solve", {"puzzle": hopeless_puzzle().to_dict(), "certain": True, "time_limit": 60})


def engine(greedy: Client, other: Client) -> Iterator[Row]:
    pictures = [request(f"/puzzles/nurikabe/{code}/image.png", method="GET") for code in range(1, 201)]
    loads = {
        "nothing": [],
        "2 slow solves": [slow_solve()] * 2,
        "20 slow solves": [slow_solve()] * 20,
        "200 PNGs at once": pictures,
        "the first /lessons, 20 times": [request("/lessons/double-choco", method="GET")] * 20,
    }
    for name, requests in loads.items():
        with holding(greedy, requests):
            yield name, "another's hint", timings(partial(hint, other), 20, 0.15)
            if "solves" in name:
                yield name, "its own hint", timings(partial(hint, greedy), 20, 0.15)


def connections(greedy: Client, other: Client) -> Iterator[Row]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2 * CONNECTIONS), most_files))
    clients = itertools.cycle([other, greedy])
    for name, start in STALLED.items():
        with holding(greedy, [start] * CONNECTIONS):
            # This lasts past the moment at which the half-sent requests run out of time.
            seconds = timings(lambda: next(clients).expect(request("/validate", "2x2:4c"), 200), 130, 0.1)
            yield f"{CONNECTIONS:,} connections, {name}", "anyone's /validate", seconds


def jobs(greedy: Client, other: Client) -> Iterator[Row]:
    replies = [greedy.call(request("/generate", LARGE_ORDER)) for _ in range(40)]
    name = "40 orders of 30x30 experts"
    yield name, "another's 5x5", timings(partial(order, other), 5, 0.5)
    yield name, "its own 5x5", timings(partial(order, greedy), 5, 0.5)
    with holding(greedy, [slow_solve()] * 2):
        yield "those and 2 slow solves", "another's 5x5", timings(partial(order, other), 5, 0.5)
    for status, job in reversed(replies):
        if status == 202:
            greedy.expect(request(f"/jobs/{job['id']}", method="DELETE"), 200)
    time.sleep(2)


def megabytes(greedy: Client, other: Client) -> Iterator[Row]:
    chunked = b"POST /validate HTTP/1.1\r\nHost: kabe\r\nTransfer-Encoding: chunked\r\n\r\n"
    small = {"puzzle": "3x2:2e"}
    requests = {
        "one-byte chunks": chunked + b"1\r\n \r\n" * MEGABYTE + b"0\r\n\r\n",
        "a `near` list": request("/hint", {**small, "near": [1] * (MEGABYTE // 2)}),
        "a `locked` list of lists": request("/repair", {**small, "locked": [[]] * (MEGABYTE // 3)}),
        "a move's slots": request("/review", {**small, "moves": [{"filled": [1] * (MEGABYTE // 2)}]}),
        "a theme's values": request("/generate", {**SMALL_ORDER, "theme": {"values": [1] * (MEGABYTE // 2)}}),
        "lines of `http://a`": request("/validate", "http://a\n" * (MEGABYTE // 9)),
        "`1,1,1`": request("/validate", "1," * (MEGABYTE // 2)),
    }
    for name, sent in requests.items():
        yield f"1 MB as {name}", "its refusal", timings(partial(greedy.expect, sent, 413, 422), 5, 0.1)
    with holding(greedy, [requests["`1,1,1`"]] * 100):
        yield "100 of the last at once", "another's hint", timings(partial(hint, other), 20, 0.02)


SCENARIOS = {scenario.__name__: scenario for scenario in (engine, connections, jobs, megabytes)}


@click.command(help=__doc__)
@click.argument("scenarios", nargs=-1, type=click.Choice(list(SCENARIOS)))
def main(scenarios: tuple[str, ...]) -> None:
    with serving({}) as server:
        greedy, other = Client(server.port, 2), Client(server.port, 3)
        timings(partial(hint, other), 3, 1)  # until every engine process is ready
        rows = [
            [load, timed, f"{statistics.median(seconds):.3f}", f"{max(seconds):.3f}"]
            for name in scenarios or SCENARIOS
            for load, timed, seconds in SCENARIOS[name](greedy, other)
        ]
    common.print_table(["One client sends", "Timed", "Median s", "Worst s"], rows)


if __name__ == "__main__":
    main()
