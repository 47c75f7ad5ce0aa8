"""The commands beside `solve` that take many puzzles, and their tables."""

import csv
import json
from io import StringIO

import pytest

from kabe_rules import FORMATS, LEVELS, read
from tests.server.causes import said
from tests.server.cli.invoke import kabe

PUZZLES = ["3x2:2e", "2x2:1c:4.4"]
LIST = "\n".join(PUZZLES)
WITH_SLIP = f"{PUZZLES[0]}\n2x2:4\n{PUZZLES[1]}\n"


def table(result):
    return list(csv.DictReader(StringIO(result.stdout)))


def test_grade_gives_a_row_for_each_line_and_goes_on_past_a_bad_one():
    result = kabe("grade", "-", "--csv", "--workers", 1, input=WITH_SLIP)
    rows = [
        (row["line"], row["kind"], row["status"], row["level"] in LEVELS, bool(row["error"]))
        for row in table(result)
    ]
    assert rows == [
        ("1", "nurikabe", "unique", True, False),
        ("2", "", "error", False, True),
        ("3", "double-choco", "unique", True, False),
    ]
    assert result.exit_code == 2


def test_explain_answers_each_line_and_writes_a_page_for_each(tmp_path):
    result = kabe("explain", "-", "--json", "--html", tmp_path / "how.html", "--workers", 1, input=LIST)
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(reply["line"], bool(reply["steps"])) for reply in replies] == [(1, True), (2, True)]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["how-1.html", "how-2.html"]


def test_validate_checks_each_lines_own_marks():
    lines = ["3x2:2_*.***", json.dumps({"id": "b", "puzzle": "3x2:2e", "board": {"cells": [".##", "-##"]}})]
    result = kabe("validate", "-", input="\n".join(lines))
    assert (result.stdout, result.exit_code) == ("line 1\tsolved\t\nb\tinvalid\tpool\n", 1)


@pytest.mark.parametrize("to", FORMATS)
def test_what_convert_writes_for_many_is_a_list_again(to):
    there = kabe("convert", "-", "--to", to, input=WITH_SLIP)
    back = kabe("convert", "-", "--to", "descriptor", input=there.stdout)
    assert (there.exit_code, there.stdout.splitlines()[1]) == (2, "")
    assert (back.exit_code, [*map(read, back.stdout.splitlines())]) == (0, [*map(read, PUZZLES)])


def test_a_title_and_an_author_pass_through_a_penpa_link():
    link = kabe("convert", '{"puzzle": "3x2:2e", "author": "Bo"}', "--to", "penpa", "--title", "壁").stdout
    reply = json.loads(kabe("convert", link.partition("#")[2].strip(), "--json").stdout)
    assert (reply["title"], reply["author"], read(reply["puzzle"])) == ("壁", "Bo", read("3x2:2e"))


def test_render_writes_the_format_that_the_name_asks_for(tmp_path):
    kabe("render", PUZZLES[0], "-o", tmp_path / "one.PNG")
    kabe("render", "-", "-o", tmp_path / "each.svg", input=LIST)
    kabe("render", "-", "-o", tmp_path, "--format", "png", input=LIST)
    assert {path.name: path.read_bytes()[1:4] for path in tmp_path.iterdir()} == {
        **dict.fromkeys(["one.PNG", "1.png", "2.png"], b"PNG"),
        **dict.fromkeys(["each-1.svg", "each-2.svg"], b"svg"),
    }
    assert said("cli.render.needs-file") in kabe("render", "-", "--format", "png", input=LIST).stderr


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits(separator):
    names = ["=1+1", "a;=1", 'a;"+1"', "a,-1", "a\t@b", "a\n=1", " =1", "a; \uff1d1"]
    lines = [json.dumps({"id": name, "title": name, "puzzle": "3x2:2e"}) for name in names]
    result = kabe("validate", "-", "--csv", input="\n".join(lines))
    rows = list(csv.reader(StringIO(result.stdout), delimiter=separator))
    assert len(rows) == len(names) + 1
    assert [cell for row in rows for cell in row if cell.lstrip(' "').startswith(tuple("=+-@\uff1d"))] == []


def test_one_puzzle_of_several_lines_is_one_row():
    (row,) = table(kabe("validate", "2 . .\n. . .", "--csv"))
    assert (row["width"], row["status"], row["codes"]) == ("3", "incomplete", "clue-open")


def test_a_solution_in_place_of_a_board_is_noted(client):
    request = {"puzzle": "3x2:2e", "solution": {"cells": ["..#", "###"]}}
    notes = [said("reading.solution-for-board")]
    assert client.post("/validate", json=request).json["notes"] == notes
    assert json.loads(kabe("validate", json.dumps(request), "--json").stdout)["notes"] == notes
    assert client.post("/validate", json={**request, "board": request["solution"]}).json["notes"] == []
