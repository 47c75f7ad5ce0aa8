"""`kabe hint` and `kabe explain`, in the terminal and as a file."""

import json
import re
from html import unescape

import pytest

from kabe_engine import explain, hint
from kabe_engine.teaching.guide import guide
from kabe_rules import FILLED, KINDS, read, write
from kabe_rules.drawing.annotations import FAULT, SUPPOSED, Annotations
from kabe_rules.drawing.crop import Crop
from kabe_rules.text.message import Message
from kabe_server import catalogue
from kabe_server.cli.output.board_text import diagram_text
from tests.server.cli.invoke import kabe

PUZZLE = "4x2:2b1.d"


def proof_sentences(cases):
    for case in cases:
        ending = case["breaks"] or case["split"]
        yield from (each["text"] for each in [case, *case["links"], *filter(None, [ending])])
        yield from proof_sentences(case["cases"])


@pytest.mark.parametrize("kind", KINDS)
def test_a_hint_prints_every_sentence_of_its_proof_in_order(kind):
    example = next(each for each in guide(kind) if each["technique"] == "what-if")
    arguments = (
        "hint",
        json.dumps(example["puzzle"]),
        "--board",
        json.dumps(example["board"]),
        "--lang",
        "ja",
    )
    step = json.loads(kabe(*arguments, "--json").stdout)["step"]
    wanted = [step["text"], *proof_sentences(step["proof"]["cases"])]
    assert re.search(".*".join(map(re.escape, wanted)), kabe(*arguments).stdout, re.DOTALL)


def test_a_hint_s_json_is_the_api_s_reply(client):
    result = kabe("hint", PUZZLE, "--json", "--lang", "ja")
    assert json.loads(result.stdout) == client.post("/hint?lang=ja", json={"puzzle": PUZZLE}).json
    assert result.exit_code == 0


def test_a_hint_takes_the_marks_in_the_text_and_names_the_wrong_ones():
    puzzle = read(PUZZLE)
    board = puzzle.start_board().after([(1, FILLED)])
    assert hint(puzzle, board).status == "mistake"
    result = kabe("hint", write(puzzle, "descriptor", board))
    assert str(Message("cli.hint.wrong-mark", count=1, places=[puzzle.grid.place(1)])) in result.stdout
    assert result.exit_code == 1


@pytest.mark.parametrize(("puzzle", "status", "code"), [("2x2:4c", "solved", 0), ("2x2:1b1", "none", 1)])
def test_a_hint_without_a_step_gives_the_verdict(puzzle, status, code):
    result = kabe("hint", puzzle)
    assert (result.stdout.split(":")[0], result.exit_code) == (status, code)


def test_errors_follow_the_language_of_their_own_run():
    for arguments, language in ((["--lang", "ja"], "ja"), ([], "en")):
        result = kabe("explain", "missing.txt", *arguments)
        assert Message("cli.input.no-file", file="missing.txt").render(language) in result.stderr


def test_a_case_s_board_is_cropped_and_numbered():
    puzzle = read(PUZZLE)
    annotations = Annotations(Crop(0, 1, 2, 4))
    annotations.ghosts.append((SUPPOSED, [(2, FILLED)]))
    annotations.outlines += [(SUPPOSED, [2]), (FAULT, [2, 3])]
    assert diagram_text(puzzle, puzzle.start_board(), annotations).splitlines() == [
        "     2  3  4",
        "    ─────────┐",
        "  1    [█]!1!│",
        "  2          │",
        "    ─────────┘",
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_a_walkthrough_file_stands_alone_and_has_every_sentence(kind, tmp_path):
    hard = [entry.puzzle for entry in catalogue.entries(kind) if entry.level == "hard"]
    hard.sort(key=lambda puzzle: puzzle.grid.size)
    result = next(each for each in map(explain, hard) if any(step.proof for step in each.steps))
    file = tmp_path / "walkthrough.html"
    assert kabe("explain", write(result.puzzle, "puzzlink"), "--html", file, "--lang", "ja").exit_code == 0
    page = file.read_text("utf-8")
    for step in result.to_dict("ja")["steps"]:
        for sentence in [step["text"], *proof_sentences(step["proof"]["cases"] if step["proof"] else [])]:
            assert sentence in unescape(page)
    assert '<html lang="ja">' in page
    assert not re.search(r"<script|src=|href=|url\(", page)


def test_a_full_walkthrough_file_has_a_picture_for_each_part():
    puzzle = catalogue.entries("nurikabe")[5].puzzle
    steps = explain(puzzle).steps
    page = kabe("explain", write(puzzle, "puzzlink"), "--full", "--html").stdout
    assert page.count("<article") == sum(len(step.parts) or 1 for step in steps) > len(steps)
