"""`kabe book`: plans and their faults, files of puzzles, and going on after an interruption."""

import json
from pathlib import Path

import pytest

from kabe_rules import read, write
from kabe_server.cli.running import book_puzzles
from kabe_server.export.book.plan import PlanReader
from tests.server.cli.invoke import kabe
from tests.server.export.test_book import texts

CHAPTER = '[[chapter]]\nkind = "nurikabe"\nsize = "5x5"\nlevel = "easy"\ncount = 3\n'
PLAN = f'title = "T"\nintroduction = """\ncount = 1\n"""\n{CHAPTER}'
EXPERT, EASY = "5x5:2c4.e.a4c.e.c5a", "3x2:2e"


def book(tmp_path, content, *options, name="plan.toml"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return kabe("book", tmp_path / name, "-o", tmp_path / "book.pdf", "--workers", 1, *options)


def test_an_interrupted_book_is_finished_without_making_a_puzzle_twice(tmp_path, monkeypatch):
    make, seeds = book_puzzles.make_puzzle, []

    def make_two_at_first(pool, order, time_limit):
        if len(seeds) == 2 and not (tmp_path / "resumed").exists():
            raise KeyboardInterrupt
        seeds.append(order["seed"])
        return make(pool, order, time_limit)

    monkeypatch.setattr(book_puzzles, "make_puzzle", make_two_at_first)
    assert book(tmp_path, PLAN).exit_code == 130
    with (tmp_path / "book.pdf.unfinished").open("a") as saved:
        saved.write('\n["half a li')
    (tmp_path / "resumed").touch()
    assert "Going on from 2 puzzles" in book(tmp_path, PLAN).stderr
    assert len(seeds) == len(set(seeds)) == 3
    assert not (tmp_path / "book.pdf.unfinished").exists()
    resumed = (tmp_path / "book.pdf").read_bytes()
    as_notepad_saves_it = PLAN.replace("\n", "\r\n").encode("utf-8-sig")
    assert book(tmp_path, as_notepad_saves_it, "--workers", 2).exit_code == 0
    assert (tmp_path / "book.pdf").read_bytes() == resumed


def test_an_answer_that_takes_too_long_stops_a_book_and_is_blank_in_a_booklet(tmp_path, monkeypatch):
    solve = book_puzzles.engine.solve

    def with_no_time(pool, puzzle, time_limit):
        assert time_limit == 500
        return solve(pool, puzzle, time_limit=1e-9)

    monkeypatch.setattr(book_puzzles.engine, "solve", with_no_time)
    result = book(tmp_path, EASY, "--time-limit", 500, name="one.txt")
    assert "3x2 puzzle was not found in 500 s" in result.stderr
    order = ("nurikabe", "--size", "4x4", "--level", "beginner", "--seed", 1, "--time-limit", 500)
    assert "left blank" in kabe("generate", *order, "--pdf", tmp_path / "booklet.pdf").stderr
    assert texts((tmp_path / "booklet.pdf").read_bytes())


def test_a_file_of_puzzles_becomes_chapters_that_rise_in_level_with_no_repeat(tmp_path):
    turned = write(read(EXPERT).transformed(3), "descriptor")
    lines = [json.dumps({"puzzle": EXPERT, "author": "Ann", "source": "Her blog"}), EASY, turned]
    result = book(tmp_path, "\n".join(lines), "--trim", "A5", name="winter_puzzles.txt")
    assert "line 3 repeats an earlier puzzle" in result.stderr
    pages = texts((tmp_path / "book.pdf").read_bytes())
    assert pages[0].startswith("Winter Puzzles")
    assert "Nurikabe: Easy" in pages[2].partition("Nurikabe: Expert")[0]
    assert any(page.startswith("2 Expert by Ann Her blog") for page in pages)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("2x2:1b1", "line 2: this puzzle has no solution"),
        ('{"puzzle": "3x2:2z"}', "line 2: the descriptor"),
        (json.dumps({"puzzle": EXPERT, "title": "\N{PILE OF POO}"}), "line 2: the book's fonts have no"),
        ("nurikabe/60/60/" + "z" * 180, "line 2: a 60x60 puzzle would be too small"),
    ],
)
def test_a_puzzle_that_cannot_be_printed_is_named(tmp_path, line, fault):
    result = book(tmp_path, f"{EASY}\n{line}\n", name="puzzles.jsonl")
    assert (result.exit_code, fault in result.stderr) == (2, True)
    assert not (tmp_path / "book.pdf").exists()


@pytest.mark.parametrize(
    ("plan", "fault"),
    [
        (PLAN + "count = 4", "line 10"),
        (PLAN + CHAPTER.replace("3", "0"), "line 14: count: this must be a whole number from 1"),
        (
            PLAN + CHAPTER.replace("level", "levle"),
            "line 13: levle: there is no such key; did you mean level?",
        ),
        (PLAN.replace("easy", "tough"), "line 8: level: this must be beginner, easy, medium, hard or expert"),
        (PLAN.replace("5x5", "5x50"), "line 7: size: "),
        (PLAN.replace("count = 3", ""), "line 5: chapter: a chapter without a file also needs count"),
        (PLAN + "theme = { values = [\n0] }", "line 10: theme: "),
        (PLAN + 'trim = "A5"', "line 10: trim: this is a key of the whole book"),
        (PLAN + '[[chapter]]\nfile = "none.txt"', "line 11: file: there is no file"),
        (PLAN + 'file = "plan.toml"', "a chapter from a file or a collection takes its puzzles as they are"),
        ('site = "javascript:alert(1)"\n' + PLAN, "line 1: site: this must be a site's address"),
        ('hints = "yes"\n' + PLAN, "line 1: hints: this must be true or false"),
        (
            'trim = "4x6in"\n' + PLAN.replace("5x5", "30x30"),
            "line 8: size: a 30x30 puzzle would be too small",
        ),
        (CHAPTER, "title: the book needs a title"),
        ('title = "T"\n[chapter]', "line 2: chapter: the plan needs at least one chapter"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ("#" * 70_000, "at most 65536 bytes"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_plan_names_its_line_and_its_fault_before_any_work(tmp_path, monkeypatch, plan, fault):
    monkeypatch.delattr("kabe_server.cli.commands.book.warm_pool")
    result = book(tmp_path, plan)
    assert result.exit_code == 2
    assert fault in result.stderr


def test_the_example_plan_is_sound_and_has_sixty_puzzles():
    path = Path(__file__).parents[3] / "docs/examples/book.toml"
    assert sum(chapter.count for chapter in PlanReader(path.read_text(), path).read({}).chapters) == 60


def test_a_book_is_never_written_over_its_own_source(tmp_path):
    (puzzles := tmp_path / "puzzles.txt").write_text(EASY)
    (plan := tmp_path / "plan.toml").write_text('title = "T"\n[[chapter]]\nfile = "puzzles.txt"')
    for source, output in ((puzzles, puzzles), (plan, plan), (plan, puzzles)):
        assert "cannot be written there" in kabe("book", source, "-o", output).stderr
    assert puzzles.read_text() == EASY
