"""The commands that help a setter."""

import json

from kabe_engine import explain
from kabe_rules import read
from tests.server.causes import said
from tests.server.cli.invoke import kabe


def test_repair_counts_locks_from_one_and_gives_the_apis_reply():
    run = kabe("repair", "3x3:3g2", "--lock", "3,3", "--json")
    edits = [each["edits"] for each in json.loads(run.stdout)["suggestions"]]
    assert run.exit_code == 0
    assert edits
    assert not any([2, 2] in cells for cells in edits)


def test_repair_exits_with_one_if_it_finds_nothing_and_two_for_a_bad_lock():
    assert kabe("repair", "2x2:1b1", "--lock", "1,1", "--lock", "2,2").exit_code == 1
    assert [kabe("repair", "2x2:1b1", "--lock", lock).exit_code for lock in ("0,1", "a")] == [2, 2]
    assert "cell at row 3, column 1 is not on" in kabe("repair", "2x2:1b1", "--lock", "3,1").stderr


def test_a_failed_repair_blames_no_lock_if_there_is_none():
    assert "No repair was found. `kabe explain`" in kabe("repair", "3x3:c.c.c:7.1.0").stdout


def test_solve_lists_the_solutions_that_it_counts():
    output = kabe("solve", "3x3:d2d", "--count", 10, "--list").stdout
    assert output.count(said("cli.solve.another")) == 3
    assert said("cli.solve.count", count=4, is_all=True) in output


def test_explain_says_why_there_is_no_solution(tmp_path):
    reason = explain(read("2x2:1b1")).conflict.text
    assert reason in kabe("explain", "2x2:1b1").stdout
    kabe("explain", "2x2:1b1", "--html", tmp_path / "why.html")
    assert reason in (tmp_path / "why.html").read_text("utf-8")
