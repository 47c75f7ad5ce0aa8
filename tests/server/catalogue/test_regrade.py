import json

import pytest
from click.testing import CliRunner

from kabe_rules import read
from kabe_server import catalogue
from kabe_server.catalogue.append import append
from kabe_server.catalogue.regrade import main
from tests.server.causes import said

LONG_STEPS = "nurikabe/4/5/m8j8m"
VERSION_1 = [
    {"format": "kabe-catalogue", "version": 1},
    {"puzzle": "nurikabe/2/1/1g", "level": "easy", "score": 60.0, "board": {"cells": [".#"]}},
    {"puzzle": LONG_STEPS, "level": "hard", "score": 90.0, "demo": True},
    {"puzzle": "nurikabe/3/2/2k", "level": "medium", "score": 70.0, "demo": True},
]


@pytest.fixture
def old_file(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "DATA", tmp_path)
    path = catalogue.data_file("nurikabe", False, tmp_path)
    path.write_text("".join(json.dumps(row) + "\n" for row in VERSION_1))
    return path


def test_a_version_1_file_opens_whole_with_its_old_grades(old_file):
    entries = catalogue.load("nurikabe", old_file)
    assert [(e.code, e.puzzle, e.level, e.score, e.demo, bool(e.board)) for e in entries] == [
        (str(code), read(row["puzzle"]), row["level"], row["score"], "demo" in row, "board" in row)
        for code, row in enumerate(VERSION_1[1:])
    ]
    assert not any("hardest" in entry.to_dict() for entry in entries)


def test_appending_to_a_version_1_file_migrates_it(old_file):
    before = catalogue.load("nurikabe", old_file)
    append(old_file.parent, "nurikabe", [read("4x2:2b1.d")])
    *kept, added = catalogue.load("nurikabe", old_file)
    assert tuple(kept) == before
    assert added.path.hardest == 1
    assert json.loads(old_file.read_text().splitlines()[0])["version"] == 2


def test_regrading_keeps_each_code_and_can_be_run_again(old_file):
    before = catalogue.load("nurikabe", old_file)
    for changed in (3, 0):
        assert (
            said("catalogue.regraded", file=old_file.name, changed=changed) in CliRunner().invoke(main).stdout
        )
    after = catalogue.load("nurikabe", old_file)
    assert [(e.code, e.puzzle, e.board) for e in after] == [(e.code, e.puzzle, e.board) for e in before]
    assert [(e.level, e.path.small_steps, e.demo) for e in after[1:]] == [
        ("expert", False, False),
        ("easy", True, True),
    ]


def test_a_puzzle_that_is_not_unique_stops_the_regrade_and_nothing_is_lost(old_file):
    with old_file.open("a") as file:
        file.write('{"puzzle": "nurikabe/3/3/j2j", "level": "easy", "score": 1}\n')
    before = old_file.read_text()
    result = CliRunner().invoke(main)
    assert result.exit_code == 2
    assert said("catalogue.not-unique", link="nurikabe/3/3/j2j") in result.stderr
    assert old_file.read_text() == before
