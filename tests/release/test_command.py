"""A script written against the released command, which uses every subcommand and flag.

`serve` and `worker` are with the settings, and `feedback` is with the database.
"""

import json
import os
import shutil
import subprocess
import sys
from importlib.resources import files

from tests.release import shapes
from tests.release.command import json_lines, kabe
from tests.release.shapes import CHOCO, NURIKABE, assert_fits

ENGINE = ("--time-limit", 60, "--json")
GENERATE = ("generate", "nurikabe", "--size", "5x5", "--level", "beginner", "--seed", 1, "--workers", 1)


def reply(*arguments, **options):
    [only] = json_lines(kabe(*arguments, **options))
    return only


def test_help_and_version():
    assert "solve" in kabe("--help").stdout
    assert "--certain" in kabe("solve", "-h").stdout
    assert kabe("--version").stdout


def test_solve():
    assert_fits(reply("solve", CHOCO, "--kind", "double-choco", *ENGINE), shapes.solving(CHOCO))
    several = reply("solve", shapes.SEVERAL_SOLUTIONS, "--certain", *ENGINE, status=1)
    assert_fits(several, {"status": "multiple", "certain": shapes.SHARED_MARKS, "notes": []})
    kabe("solve", "-", "--board", shapes.POOL, input="3x2:2e", status=1)
    kabe("solve", "2x2:4", status=2)


def test_solve_with_a_puzzle_on_each_line():
    lines = f"{json.dumps({'id': 'first', 'puzzle': NURIKABE})}\n2x2:4\n"
    good, bad = json_lines(kabe("solve", "-", "--lines", "--workers", 1, *ENGINE, input=lines, status=2))
    assert_fits(good, {"line": 1, "id": "first", **shapes.solving(NURIKABE)})
    assert_fits(bad, {"line": 2, "status": "error", "code": "bad-puzzle", "detail": str})


def test_validate(tmp_path):
    (tmp_path / "puzzle.txt").write_text(shapes.TEXTS["pzprv3"])
    (tmp_path / "solved.json").write_text(json.dumps({"solution": shapes.SOLUTIONS["nurikabe"]}))
    kabe("validate", tmp_path / "puzzle.txt", "--board", tmp_path / "solved.json", "--kind", "nurikabe")
    assert_fits(reply("validate", NURIKABE, "--board", shapes.POOL, "--json", status=1), shapes.POOL_REPORT)


def test_explain_and_grade():
    assert_fits(reply("explain", NURIKABE, "--kind", "nurikabe", "--full", *ENGINE), shapes.EXPLANATION)
    assert_fits(reply("grade", NURIKABE, "--kind", "nurikabe", *ENGINE), shapes.GRADE)


def test_convert():
    for to, text in shapes.TEXTS.items():
        assert kabe("convert", "3x2:2_*.c", "--to", to, "--no-marks").stdout.strip() == text.strip()
    converted = reply("convert", NURIKABE, "--kind", "nurikabe", "--board", shapes.POOL, "--json")
    assert_fits(converted, {"puzzle": NURIKABE, "board": shapes.POOL, "text": str, "notes": []})


def test_render(tmp_path):
    drawing = ("render", NURIKABE, "--kind", "nurikabe", "--board", shapes.POOL)
    svg = kabe(*drawing, "--json").stdout
    assert "<svg" in svg
    for flag in ("-o", "--output"):
        kabe(*drawing, flag, tmp_path / f"{flag}.svg")
        assert (tmp_path / f"{flag}.svg").read_text("utf-8") == svg


def test_generate(tmp_path):
    made = json_lines(kabe(*GENERATE, "--count", 2, "--symmetric", "--time-limit", 60))
    assert_fits(made, shapes.Each(shapes.GENERATED, 2))
    assert made[0]["seed"] == 1
    kabe(*GENERATE, "--pdf", tmp_path / "book.pdf", "--paper", "letter", "--per-page", 4)
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")


def test_site(tmp_path):
    kabe("site", tmp_path, "--api", "https://api.example.org")
    assert "https://api.example.org" in (tmp_path / "index.html").read_text("utf-8")
    assert any((tmp_path / "assets").iterdir())


def test_the_tool_that_appends_to_the_catalogue(tmp_path):
    """It changes the installed package, so it runs in a copy."""
    package = shutil.copytree(files("kabe_server"), tmp_path / "kabe_server")

    def lines_of_data():
        return sum(len(path.read_bytes().splitlines()) for path in package.rglob("*.jsonl"))

    before = lines_of_data()
    for flag, puzzle in (("--demo", "3x2:2e"), ("--reserve", "2x1:1a")):
        subprocess.run(
            [sys.executable, "-m", "kabe_server.catalogue.append", "nurikabe", "-", flag],
            input=f"{json.dumps({'puzzle': puzzle, 'seed': 1})}\n".encode() * 2,
            env={**os.environ, "PYTHONPATH": str(tmp_path)},
            check=True,
        )
    assert lines_of_data() == before + 2
