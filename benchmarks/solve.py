"""Time solving and proving uniqueness, beside any number of peers.

A peer is a command that reads puzzle objects with an `id` as JSON Lines. For each it prints
`{"id", "status", "seconds"}` with its CPU seconds, or the same three as words on a line. A status that
is no verdict counts as unfinished, and a peer is left out of kinds that it always calls "unsupported".
"""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks import common
from benchmarks.common import Case
from benchmarks.load import post, send, serving
from kabe_engine import solve

VERDICTS = ("unique", "multiple", "none")
WARM_UP_BOARDS = 20


class Run(NamedTuple):
    status: str
    seconds: float


def run_kabe(cases: list[Case], time_limit: float) -> dict[str, Run]:
    for case in {case.puzzle.kind: case for case in cases}.values():
        solve(case.puzzle, time_limit=0.1)  # imports are start-up, which peers leave out too
    runs = {}
    for case in cases:
        result, seconds = common.timed(solve, case.puzzle, time_limit=time_limit)
        runs[case.id] = Run(result.status, seconds)
    return runs


def run_api(cases: list[Case], time_limit: float) -> dict[str, Run]:
    """Send the boards to a server one at a time, and take the `seconds` of its replies."""
    runs = {}
    with (
        serving({"KABE_RATE_LIMIT": "off", "KABE_DAILY_AHEAD": "0"}) as server,
        server.connect() as connection,
    ):
        for case in [*cases[:WARM_UP_BOARDS], *cases]:
            reply = json.load(send(connection, post(f"/solve?time_limit={time_limit}", case.puzzle)))
            runs[case.id] = Run(reply["status"], reply["seconds"])
    return runs


def run_peer(command: str, cases: list[Case]) -> dict[str, Run]:
    puzzles = "".join(json.dumps({"id": case.id, **case.puzzle.to_dict()}) + "\n" for case in cases)
    output = subprocess.run(
        shlex.split(command), input=puzzles, stdout=subprocess.PIPE, text=True, check=True
    )
    runs = {case.id: Run("unsupported", 0) for case in cases}
    for line in filter(str.strip, output.stdout.splitlines()):
        row = (
            json.loads(line)
            if line.startswith("{")
            else dict(zip(("id", *Run._fields), line.split(), strict=True))
        )
        runs[str(row["id"])] = Run(row["status"], float(row["seconds"]))
    return runs


def print_times(cases: list[Case], solvers: dict[str, dict[str, Run]]) -> None:
    rows = []
    for kind, size_class, group in common.by_size_class(cases):
        for name, runs in solvers.items():
            tried = [runs[case.id] for case in group if runs[case.id].status != "unsupported"]
            if tried:
                seconds = [run.seconds for run in tried]
                timeouts = sum(run.status == "timeout" for run in tried)
                unfinished = sum(runs[case.id].status not in VERDICTS for case in group)
                figures = [*common.spread(seconds), f"{sum(seconds):.2f}", timeouts, unfinished]
                rows.append([kind, size_class, name, len(group), *figures])
    headings = [
        "Kind",
        "Size",
        "Solver",
        "Boards",
        *common.SPREAD_HEADINGS,
        "Total s",
        "Time-outs",
        "Unfinished",
    ]
    common.print_table(headings, rows)


@click.command(help=__doc__)
@common.corpus_options
@click.option("--peer", "peers", multiple=True, metavar="COMMAND", help="May be given several times.")
@click.option("--time-limit", default=10.0, show_default=True, help="Kabe's seconds for each board.")
@click.option("--api", is_flag=True, help="Also solve through a server, whose times are by the clock.")
def main(
    corpus: Path | None, kind: str | None, sample: int | None, peers: list[str], time_limit: float, api: bool
) -> None:
    cases = common.load_cases(corpus, kind, sample)
    solvers = {"kabe": run_kabe(cases, time_limit)}
    if api:
        solvers["kabe API"] = run_api(cases, time_limit)
    for command in peers:
        name = Path(shlex.split(command)[0]).name
        solvers[command if name in solvers else name] = run_peer(command, cases)
    print_times(cases, solvers)
    common.print_peak_memory()
    slowest = sorted(solvers["kabe"].items(), key=lambda item: -item[1].seconds)[:8]
    print("Slowest:", ", ".join(f"{name} ({run.seconds:.2f} s, {run.status})" for name, run in slowest))
    disputes = 0
    for case in cases:
        verdicts = {
            name: runs[case.id].status for name, runs in solvers.items() if runs[case.id].status in VERDICTS
        }
        if len(set(verdicts.values())) > 1:
            disputes += 1
            print(f"Verdicts differ on {case.id}: {verdicts}")
    sys.exit(1 if disputes else 0)


if __name__ == "__main__":
    main()
