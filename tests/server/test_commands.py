import json
import signal
import subprocess

import pytest
from click.testing import CliRunner

from kabe_engine import grade
from kabe_rules import read
from kabe_server.cli import COMMANDS, main
from tests.live_server import KABE, PATIENCE

UNIQUE = "nurikabe/5/4/k1h2l1g3h"
CHOCO = "4x2:2c.b11:d.1"


def kabe(*arguments, **options):
    return CliRunner().invoke(
        main, [str(argument) for argument in arguments], catch_exceptions=False, **options
    )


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
    assert (result.stdout.splitlines()[-1], result.exit_code) == ("solved: 0 errors, 0 unfinished", 0)


def test_validate_names_the_broken_rule():
    result = kabe("validate", "-", input="3x3:1*_***_*_")
    assert "island-without-clue: The island at row 1, column 3 has no number." in result.stdout
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "9999x9999:z"], "200 cells on a side"),
        (["solve", "missing.txt"], 'cannot read "missing.txt"'),
        (["solve", "."], "Is a directory"),
        (["solve", "2x2:4c", "--time-limit", "nan"], "not a number above 0"),
        (["solve", "2x2:4c", "--kind", "double-choco"], "no gray field"),
        (["validate", "2x2:4c", "--board", '{"cells": [".."]}'], "1 row, 2 expected"),
        (["validate", "2x1:\x1b[31m"], "<U+001B>"),
        (["convert", "nurikabe/3/1/.g1", "--to", "descriptor"], "only the clues 1 to 35"),
        (["generate", "double-choco", "--size", "5x5"], "even"),
        (["generate", "nurikabe", "--size", "large"], "as in 10x8"),
        (["generate", "nurikabe", "--pdf", "no/such/book.pdf"], "not a folder"),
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_batch_keeps_its_order_and_goes_on_past_a_bad_line(encoding):
    lines = [
        json.dumps({"id": "first", "clues": [[1, None]]}),
        "",
        '{"clues": [[',
        '"3x3:d2d"',
        *[CHOCO] * 200,
    ]
    result = kabe("solve", "-", "--json", "--workers", 2, input="\r\n".join(lines).encode(encoding))
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [reply["line"] for reply in replies] == [1, *range(3, 205)]
    assert [reply["status"] for reply in replies[:4]] == ["unique", "error", "multiple", "unique"]
    assert replies[0]["id"] == "first"
    assert "Error in line 3: the JSON is broken" in result.stderr
    assert result.exit_code == 2


def test_an_endless_line_in_a_batch_costs_only_that_line():
    result = kabe("solve", "-", "--lines", "--workers", 1, input="z" * 3_000_000 + "\n2x2:4c\n")
    assert [line.split("\t")[1] for line in result.stdout.splitlines()] == ["error", "unique"]
    assert "a line may have" in result.stderr


GENERATE = ["generate", "nurikabe", "--size", "6x5", "--level", "easy", "--seed", "5"]


def test_generate_numbers_its_seeds_whatever_the_number_of_workers():
    one, two = (kabe(*GENERATE, "--count", 3, "--workers", workers).stdout for workers in (1, 2))
    assert one == two
    assert [json.loads(line)["seed"] for line in one.splitlines()] == [5, 6, 7]


def test_generate_says_when_time_ran_out():
    result = kabe("generate", "nurikabe", "--size", "30x30", "--level", "expert", "--time-limit", "0.001")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "gave no puzzle of that level" in result.stderr


def test_an_interrupted_run_keeps_whole_lines():
    command = [*KABE, *GENERATE, "--count", "100000", "--workers", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        rest, errors = process.communicate(timeout=PATIENCE)
    assert {json.loads(line)["level"] for line in (first + rest).splitlines()} == {"easy"}
    assert (process.returncode, errors) == (130, b"Interrupted. The puzzles made so far are kept.\n")


def test_generate_writes_a_booklet(tmp_path):
    assert kabe(*GENERATE, "--pdf", tmp_path / "book.pdf", "--paper", "Letter").exit_code == 0
    assert b"/MediaBox [ 0 0 612 792 ]" in (tmp_path / "book.pdf").read_bytes()
