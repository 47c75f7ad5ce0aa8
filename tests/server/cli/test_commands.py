import errno
import json
import os
import subprocess
import time
from pathlib import Path

import pytest
from click.testing import CliRunner

from kabe_engine import grade
from kabe_rules import read
from kabe_rules.text.words import quoted
from kabe_server.cli import COMMANDS, main
from kabe_server.workers import pool
from tests.live_server import KABE, PATIENCE, wait_for
from tests.server.causes import said
from tests.server.cli.invoke import kabe

UNIQUE = "nurikabe/5/4/k1h2l1g3h"
CHOCO = "4x2:2c.b11:d.1"


def test_help_lists_every_command():
    assert all(f"\n  {name} " in kabe("--help").stdout for name in COMMANDS)


@pytest.mark.parametrize(
    ("puzzle", "status", "exit_code"),
    [("2x2:4c", "unique", 0), ("2x2:1b1", "none", 1), ("3x3:d2d", "multiple", 1)],
)
def test_solve_gives_the_verdict_and_its_exit_status(puzzle, status, exit_code):
    result = kabe("solve", puzzle, "--json")
    assert (json.loads(result.stdout)["status"], result.exit_code) == (status, exit_code)


def test_solve_draws_walls_and_gray():
    assert kabe("solve", CHOCO).stdout.splitlines()[:5] == [
        "┌───────┬───────┐",
        "│░2░ ░░░│    ░░░│",
        "│       ├───────┤",
        "│       │ 1  ░1░│",
        "└───────┴───────┘",
    ]


def test_a_terminal_without_box_drawing_gets_ascii():
    result = CliRunner(charset="latin-1").invoke(main, ["validate", "3x1:2_*"])
    assert result.stdout.splitlines()[:3] == ["+---------+", "| 2  . ###|", "+---------+"]


def test_solve_keeps_the_board_option_but_not_marks_in_the_text():
    assert kabe("solve", "3x3:a_b2d").exit_code == 1
    assert kabe("solve", "3x3:d2d", "--board", '{"cells": ["-.-", "---", "---"]}').exit_code == 0


def test_a_solution_can_be_handed_to_validate(tmp_path):
    (tmp_path / "puzzle.csv").write_text("2,,,\r\n,,1,1\r\n,,,\r\n1,1,0,1\r\n0,0,0,1\r\n", "utf-16")
    solution = kabe("solve", tmp_path / "puzzle.csv", "--json").stdout
    result = kabe("validate", CHOCO, "--board", "-", input=solution)
    assert (result.stdout.splitlines()[-1], result.exit_code) == (
        said("cli.validate.summary", status="solved", errors=0, unfinished=0),
        0,
    )


def test_validate_names_the_broken_rule():
    result = kabe("validate", "-", input="3x3:1*_***_*_")
    assert "island-without-clue: The island at row 1, column 3 has no number." in result.stdout
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "9999x9999:z"], "200 cells on a side"),
        (["solve", "missing.txt"], said("cli.input.no-file", file="missing.txt")),
        (["solve", "puzzles/no.pzprv3"], said("cli.input.no-file", file="puzzles/no.pzprv3")),
        (["solve", "many.ndjson"], said("cli.input.no-file", file="many.ndjson")),
        (["solve", "nurikabe/monday"], said("cli.input.no-file", file="nurikabe/monday")),
        (["validate", "2x2:4c", "--board", "nofile"], said("cli.input.no-file", file="nofile")),
        (["solve", "nurikabe/5/3/g2n"], "probably cut"),
        (["solve", "2x./.."], "row 2 has 2 cells"),
        (["hint", "2x2:4c\n3x2:2e"], said("cli.input.several-puzzles")),
        (["hint", '{"clues": [[1]]}\n{"clues": [[1]]}'], said("cli.input.several-puzzles")),
        (["solve", "pzprv3\nnurikabe\n1\n1\n1\n" * 2], said("cli.input.several-puzzles")),
        (
            ["render", "2x2:4c", "-o", "no/such/o.svg"],
            said("cli.cannot-write", file="no/such/o.svg", reason=""),
        ),
        (["generate", "nurikabe", "--per-page", "2"], said("cli.generate.needs-pdf", flag="per-page")),
        (["solve", "."], said("cli.input.unreadable", file=".", reason=os.strerror(errno.EISDIR))),
        (["solve", "2x2:4c", "--time-limit", "nan"], said("cli.input.not-a-number", value="nan")),
        (["solve", "2x2:4c", "--kind", "double-choco"], "no gray field"),
        (["validate", "2x2:4c", "--board", '{"cells": [".."]}'], "1 row, 2 expected"),
        (["validate", "2x1:\x1b[31m"], "<U+001B>"),
        (["convert", "nurikabe/3/1/.g1", "--to", "descriptor"], "only the clues 1 to 35"),
        (["generate", "double-choco", "--size", "5x5"], "even"),
        (["generate", "nurikabe", "--size", "large"], said("cli.generate.bad-size", value=quoted("large"))),
        (
            ["generate", "nurikabe", "--pdf", "no/such/book.pdf"],
            said("cli.input.bad-folder", folder=quoted("no/such")),
        ),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(arguments, message):
    result = kabe(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_convert_render_explain_and_grade():
    assert kabe("convert", CHOCO, "--to", "puzzlink").stdout == "https://puzz.link/p?dbchoco/4/2/q42k11\n"
    assert kabe("convert", "2x1:1*", "--to", "descriptor", "--no-marks").stdout == "2x1:1a\n"
    assert kabe("render", CHOCO).stdout.startswith("<svg ")
    assert "The 1 at row 2, column 1" in kabe("explain", UNIQUE).stdout
    assert json.loads(kabe("grade", UNIQUE, "--json").stdout)["level"] == grade(read(UNIQUE)).level


def test_certain_shows_the_shared_marks_and_full_the_boards_between():
    assert json.loads(kabe("solve", "3x3:d2d", "--certain", "--json").stdout)["certain"] == {
        "cells": ["#-#", "-.-", "#-#"]
    }
    lines = kabe("explain", UNIQUE, "--full").stdout.splitlines()
    steps = [line for line in lines if line[:3].strip().isdigit()]
    assert sum(line.startswith("┌") for line in lines) == len(steps) > 1


def test_render_gives_the_same_svg_in_a_file_and_with_json(tmp_path):
    assert kabe("render", CHOCO, "-o", tmp_path / "o.svg").stdout == ""
    assert (tmp_path / "o.svg").read_text("utf-8") == kabe("render", CHOCO, "--json").stdout


def test_starting_the_engine_does_not_count_against_the_time_limit(monkeypatch):
    start, take, now = pool.EngineProcess, pool.EnginePool._take, time.monotonic
    calls, hours = [], []

    def start_an_hour_after_the_call(*limits):
        wait_for(lambda: calls, "the call")
        hours.append(3600)
        return start(*limits)

    monkeypatch.setattr(pool.EnginePool, "_take", lambda *given: calls.append(given) or take(*given))
    monkeypatch.setattr(pool, "EngineProcess", start_an_hour_after_the_call)
    monkeypatch.setattr(time, "monotonic", lambda: now() + sum(hours))
    assert json.loads(kabe("solve", "3x2:2e", "--time-limit", 60, "--json").stdout)["status"] == "unique"


@pytest.mark.parametrize(
    "text", ['{"puzzle":\n{"clues": [[1]]}\n}', '{"puzzle": {"clues": [[1]]}\n}', '{"clues": [[1]]}\n']
)
def test_one_object_is_one_puzzle_however_it_is_laid_out(text):
    assert kabe("solve", "-", input=text).stdout.splitlines()[-1].startswith("unique: ")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("options", [[], ["-o", "/dev/full"]])
def test_a_full_disk_is_a_failure_and_no_verdict(options):
    with Path("/dev/full").open("wb") as full:
        command = [*KABE, "render", CHOCO, *options]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "No space left" in done.stderr
