import shutil
import subprocess

import pytest

from kabe_engine import solve
from kabe_rules import read
from kabe_server.export.booklet import BookletPuzzle, booklet


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext (poppler-utils) is not on PATH")
@pytest.mark.parametrize(("per_page", "puzzle_pages"), [(1, 7), (2, 4), (3, 3), (6, 2)])
def test_numbered_puzzles_come_before_their_solutions(per_page, puzzle_pages):
    puzzle = read("4x2:2c.b11:d.2")
    content = booklet([BookletPuzzle(puzzle, "easy", solve(puzzle).solution)] * 7, "a4", per_page)
    text = subprocess.run(["pdftotext", "-", "-"], input=content, capture_output=True, check=True).stdout
    pages = text.decode().split("\f")[:-1]
    assert [page.splitlines()[0] for page in pages] == ["Double Choco"] * puzzle_pages + ["Solutions"]
    assert [page.count("Easy") for page in (pages[0], pages[-1])] == [per_page, 7]
    assert "7" in pages[puzzle_pages - 1].split()
    assert b"/Subtype /Image" not in content
