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
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import Any

import click

from benchmarks import common
from benchmarks.large import side_by_side
from benchmarks.load import hopeless_puzzle, serving
from kabe_engine import solve
from kabe_server import catalogue
from tests.server.scanning.pictures import NURIKABE, drawn, encoded

MEGABYTE = 10**6
CONNECTIONS = 2000
CLASS_SIZE = 30
POLL_SECONDS = 0.2
CHUNKED = b"POST /validate HTTP/1.1\r\nHost: kabe\r\nTransfer-Encoding: chunked\r\n\r\n"
STALLED = {
    "idle": b"",
    "with half a header": b"POST /validate HTTP/1.1\r\nHost: ka",
    "with half a body": b"POST /validate HTTP/1.1\r\nHost: kabe\r\nContent-Length: 100\r\n\r\n2x2",
    "with 10,000 one-byte chunks": CHUNKED + b"1\r\n \r\n" * 10_000,
}
SMALL_ORDER = {"kind": "nurikabe", "width": 5, "height": 5, "level": "easy"}
LARGE_ORDER = {"kind": "nurikabe", "width": 30, "height": 30, "level": "expert"}

Row = tuple[str, str, list[float]]
"""What one client does, what is timed, and the seconds that each try took."""


class Client:
    """A client with an address of its own."""

    def __init__(self, port: int, number: int) -> None:
        self.port = port
        self._source = (f"127.0.0.{number}", 0)

    def send(self, request: bytes) -> socket.socket:
        connection = socket.create_connection(("127.0.0.1", self.port), 120, self._source)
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
    text = body if isinstance(body, str | bytes) else json.dumps(body, separators=(",", ":"))
    data = text.encode() if isinstance(text, str) else text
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
        time.sleep(POLL_SECONDS)
    if state != "done":
        raise click.ClickException(f"a small order ended as {state}")


@contextlib.contextmanager
def holding(client: Client, requests: list[bytes]) -> Iterator[list[socket.socket]]:
    """Send each request on a connection of its own, and read no reply."""
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(client.send(each)) for each in requests]
    time.sleep(2)  # for the server to drop their work


def slow_solve() -> bytes:
    return request("/solve", {"puzzle": hopeless_puzzle().to_dict(), "certain": True, "time_limit": 60})


def drop_slow_solves(client: Client) -> None:
    """Have the server kill and replace engine processes as often as it will."""
    for _ in range(20):
        with client.send(slow_solve()), client.send(slow_solve()), client.send(slow_solve()):
            time.sleep(0.2)


def engine(greedy: Client, other: Client) -> Iterator[Row]:
    stock = [entry.puzzle for entry in catalogue.entries("double-choco")]
    tiled = {"puzzle": side_by_side.build(stock, 100, 1).to_dict(), "time_limit": 60}
    draft = {"puzzle": hopeless_puzzle().to_dict(), "time_limit": 60}
    photo = encoded(drawn(NURIKABE).resize((4000, 4400)), "JPEG")
    pictures = [request(f"/puzzles/nurikabe/{code}/image.png", method="GET") for code in range(1, 201)]
    loads = {
        "nothing": [],
        "2 slow solves": [slow_solve()] * 2,
        "20 slow solves": [slow_solve()] * 20,
        "32 of /explain, /grade, /repair and /review, all large": [
            request("/explain", tiled),
            request("/grade", tiled),
            request("/repair", draft),
            request("/review", {**draft, "moves": [{"filled": [0]}]}),
        ]
        * 8,
        "20 scans of 18 megapixels": [request("/scan", photo)] * 20,
        "200 PNGs": pictures,
        "the first /lessons, 200 times": [request("/lessons/double-choco", method="GET")] * 200,
        "200 of /validate and /render at 100x100": [
            request("/validate", tiled),
            request("/render", tiled),
        ]
        * 100,
    }
    for name, requests in loads.items():
        with holding(greedy, requests):
            yield name, "another's hint", timings(partial(hint, other), 20, 0.15)
            if "solves" in name:
                yield name, "its own hint", timings(partial(hint, greedy), 20, 0.15)
    with ThreadPoolExecutor() as threads:
        dropping = threads.submit(drop_slow_solves, greedy)
        yield "slow solves, dropped and sent again", "another's hint", timings(partial(hint, other), 20, 0.15)
        dropping.result()


def connections(greedy: Client, other: Client) -> Iterator[Row]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 2 * CONNECTIONS), most_files))
    clients = itertools.cycle([other, greedy])

    def validate() -> None:
        next(clients).expect(request("/validate", "2x2:4c"), 200)

    for name, start in STALLED.items():
        with holding(greedy, [start] * CONNECTIONS):
            # This lasts past the moment at which the half-sent requests run out of time.
            seconds = timings(validate, 130, 0.1)
            yield f"{CONNECTIONS:,} connections, {name}", "anyone's /validate", seconds
    with holding(greedy, [STALLED["with half a header"]] * CONNECTIONS) as held:
        seconds = []
        for _ in range(40):
            for connection in held:
                with contextlib.suppress(OSError):
                    connection.send(b"a")
            seconds += timings(validate, 2, 0.05)
        yield f"{CONNECTIONS:,} connections, a byte at a time", "anyone's /validate", seconds


def jobs(greedy: Client, other: Client) -> Iterator[Row]:
    replies = [greedy.call(request("/generate", LARGE_ORDER)) for _ in range(40)]
    name = "40 orders of 30x30 experts"
    yield name, "another's 5x5", timings(partial(order, other), 5, 0.5)
    yield name, "its own 5x5", timings(partial(order, greedy), 5, 0.5)
    daily = request("/daily/double-choco", method="GET")
    yield name, "another's daily", timings(partial(other.expect, daily, 200), 5, 0.1)
    with holding(greedy, [slow_solve()] * 2):
        yield "those and 2 slow solves", "another's 5x5", timings(partial(order, other), 5, 0.5)
    for status, job in reversed(replies):
        if status == 202:
            greedy.expect(request(f"/jobs/{job['id']}", method="DELETE"), 200)
    time.sleep(2)


def solve_and_rate(client: Client, code: int, player: str, level: str, seconds: int) -> None:
    address = f"/puzzles/nurikabe/{code}"
    solved = {"board": solution_of(code), "player": player, "seconds": seconds}
    if not client.expect(request(f"{address}/verify", solved), 200)["recorded"]:
        raise click.ClickException("a solve went unrecorded")
    client.expect(request(f"{address}/ratings", {"player": player, "level": level}), 200)


@cache
def solution_of(code: int) -> Any:
    return solve(catalogue.entries("nurikabe")[code].puzzle).to_dict()["solution"]


def ratings(greedy: Client, other: Client) -> Iterator[Row]:
    """The greedy client stays just within its rate limit. `benchmarks.ratings` times a large database."""
    for number in range(10, 16):
        solve_and_rate(Client(other.port, number), 1, f"player {number}", "easy", 300)
    with ThreadPoolExecutor(8) as threads:
        made_up = [threads.submit(solve_and_rate, greedy, 1, f"made up {n}", "expert", 0) for n in range(290)]
        seconds = timings(partial(solve_and_rate, other, 2, "player", "easy", 300), 20, 0.1)
    for call in made_up:
        call.result()
    shown = other.expect(request("/puzzles/nurikabe/1/ratings", method="GET"), 200)
    if shown["median_seconds"] != 300 or shown["counts"]["expert"] >= shown["counts"]["easy"]:
        raise click.ClickException(f"one address outweighed six: {shown}")
    yield "290 solves in 0 s, and ratings, with made-up tokens", "another's solve and rating", seconds


def classroom(greedy: Client, other: Client) -> Iterator[Row]:
    """Nobody is greedy here: 30 players share an address, and none may be refused."""
    room = Client(other.port, 4)
    actions: dict[str, Callable[[int], None]] = {
        "hint": lambda _: hint(room),
        "solve and rating": lambda pupil: solve_and_rate(room, 3, f"pupil {pupil}", "easy", 300),
        "5x5": lambda _: order(room),
    }
    with ThreadPoolExecutor(CLASS_SIZE) as threads:
        for name, action in actions.items():
            calls = [threads.submit(timings, partial(action, pupil), 1, 0) for pupil in range(CLASS_SIZE)]
            yield (
                f"a class of {CLASS_SIZE}, all at once",
                f"each {name}",
                [call.result()[0] for call in calls],
            )


def megabytes(greedy: Client, other: Client) -> Iterator[Row]:
    small = {"puzzle": "3x2:2e"}
    requests = {
        "one-byte chunks": CHUNKED + b"1\r\n \r\n" * MEGABYTE + b"0\r\n\r\n",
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


SCENARIOS = {
    scenario.__name__: scenario for scenario in (engine, connections, jobs, ratings, classroom, megabytes)
}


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
