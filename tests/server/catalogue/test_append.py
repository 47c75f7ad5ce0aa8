from click.testing import CliRunner

from kabe_rules import BadPuzzle, read
from kabe_rules.model.symmetry import QUARTER_TURN
from kabe_server import catalogue
from kabe_server.catalogue.append import append, main
from tests.server.catalogue.test_regrade import LONG_STEPS
from tests.server.causes import raises_message, said


def test_appending_keeps_what_is_there_and_skips_turned_copies(tmp_path):
    first, second = read("4x2:2b1.d"), read("2x1:1a")
    assert append(tmp_path, "nurikabe", [first]) == 1
    path = catalogue.data_file("nurikabe", False, tmp_path)
    before = path.read_text()
    assert append(tmp_path, "nurikabe", [first.transformed(QUARTER_TURN), second]) == 1
    assert path.read_text().startswith(before)
    entries = catalogue.load("nurikabe", path)
    assert [(e.code, e.puzzle, bool(e.board)) for e in entries] == [("0", first, True), ("1", second, False)]


def test_nothing_is_appended_if_a_puzzle_is_not_unique(tmp_path):
    with raises_message(BadPuzzle, "catalogue.not-unique", link="nurikabe/3/3/j2j"):
        append(tmp_path, "nurikabe", [read("2x1:1a"), read("3x3:d2d")])
    assert not list(tmp_path.iterdir())


def test_nothing_is_appended_if_a_puzzle_has_long_steps(tmp_path):
    with raises_message(BadPuzzle, "append.long-steps", link=LONG_STEPS):
        append(tmp_path, "nurikabe", [read("2x1:1a"), read(LONG_STEPS)])
    assert not list(tmp_path.iterdir())


def test_the_tool_names_a_bad_line(tmp_path):
    (tmp_path / "new.jsonl").write_text('{"puzzle": "2x2:4c"}\noops\n', "utf-8-sig")
    result = CliRunner().invoke(main, ["nurikabe", str(tmp_path / "new.jsonl")])
    assert result.exit_code == 2
    assert said("append.bad-line", line=2, file=tmp_path / "new.jsonl", cause="") in result.stderr
