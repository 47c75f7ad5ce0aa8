"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import kabe_engine
import kabe_rules
from kabe_server.reading.decoding import decode_source

PROJECT = Path(__file__).parent.parent
DOCS = PROJECT / "docs"
PAGES = [PROJECT / "README.md", *sorted(DOCS.rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", ["programmer/library.md", "contributor/messages.md"])
def test_a_pages_python_examples_run(page):
    outcome = doctest.testfile(str(DOCS / page), module_relative=False)
    assert outcome.attempted
    assert not outcome.failed


def test_the_library_page_names_all_that_is_public():
    words = set(re.findall(r"\w+", (DOCS / "programmer/library.md").read_text("utf-8")))
    assert {*kabe_rules.__all__, *kabe_engine.__all__} <= words


def test_the_format_examples_are_the_pages_two_boards():
    lines = "".join(blocks(DOCS / "setter/formats.md", "puzzle")).splitlines()
    puzzles = {kabe_rules.read(decode_source(line)) for line in lines}
    assert sorted(puzzle.kind for puzzle in puzzles) == ["double-choco", "nurikabe"]


SESSIONS = [
    text.partition("\n")
    for block in blocks(DOCS / "programmer/command.md", "console")
    for text in block.split("$ ")[1:]
]


@pytest.mark.parametrize(("command", "_", "expected"), SESSIONS, ids=range(len(SESSIONS)))
def test_a_command_prints_what_its_page_shows(command, _, expected, tmp_path):
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "PYTHONUTF8": "1",
    }
    # As in a terminal, a page shows a failure only by asking for it with `echo $?`.
    shell = ["bash", "-o", "pipefail", "-c", command]
    done = subprocess.run(shell, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert doctest.OutputChecker().check_output(expected, done.stdout.decode(), doctest.ELLIPSIS)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
