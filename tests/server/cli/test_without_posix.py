"""The command in a Python that lacks what Windows lacks."""

import json
import os
import subprocess
import sys
from pathlib import Path

from kabe_server.cli import COMMANDS

PUZZLE = "3x2:2e"
EACH_COMMAND = """
import json, sys
from click.testing import CliRunner
from kabe_server.cli import main

for line in sys.argv[1:]:
    result = CliRunner("cp1252").invoke(main, line, catch_exceptions=False)
    print(json.dumps([result.exit_code, result.output]))
"""
POOL = """
from kabe_server.errors import Unavailable
from kabe_server.workers.pool import EnginePool
from tests.server.workers import tasks

with EnginePool(1, counts_waiting=False) as pool:
    large = bytes(range(256)) * 4096
    print(pool.run(tasks.echo, large).result == large)
    hung = pool.run(tasks.report_and_hang, watch=lambda last: not isinstance(last, int))
    print(hung.finished, hung.result != pool.run(tasks.own_pid).result)
    try:
        pool.run(tasks.segfault)
    except Unavailable as error:
        print(error.cause.id)
"""


def without_posix(program, *arguments, folder):
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).with_name("without_posix")), str(Path.cwd())]),
        "PATH": "",  # Without Node, `kabe site` is quick.
        "KABE_SITE_CACHE": "cache",
        "NUMPY_MADVISE_HUGEPAGE": "0",  # On Linux alone, NumPy would call `os.uname`.
        # A file that is opened without an encoding would be in the system's code page.
        "PYTHONWARNDEFAULTENCODING": "1",
    }
    command = [sys.executable, "-c", f"import os; assert not hasattr(os, 'fork')\n{program}", *arguments]
    run = subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    warnings = [line for line in run.stderr.splitlines() if "EncodingWarning" in line]
    assert not [line for line in warnings if "site-packages" not in line]
    return run.stdout.splitlines()


def test_every_command_works_or_says_that_it_needs_another_system(tmp_path):
    (tmp_path / "one.txt").write_bytes(f"{PUZZLE}\r\n".encode("utf-8-sig"))
    expected = {
        f"solve {PUZZLE}": (0, "unique"),
        f"validate {PUZZLE}": (1, "incomplete"),
        f"hint {PUZZLE} --lang ja": (0, "\\u"),
        f"explain {PUZZLE} --html walk.html --lang ja": (0, ""),
        f"grade {PUZZLE}": (0, "easy"),
        f"repair {PUZZLE}": (0, ""),
        f"convert {PUZZLE} --to puzzlink": (0, "nurikabe/3/2"),
        "render 5x5:2c4.e.a4c.e.c5a -o board.png": (0, ""),
        "scan board.png --json": (0, "nurikabe"),
        "generate nurikabe --size 4x4 --level easy --seed 1 --count 2 --workers 1": (0, "4"),
        "book one.txt -o book.pdf --workers 1": (0, "book.pdf"),
        "site page": (0, "page"),
        "catalogue add one.txt --collection mine": (0, "mine"),
        "feedback": (0, "ratings"),
        "serve": (2, "`kabe serve` needs Linux or macOS"),
        "worker": (2, "`kabe worker` needs Linux or macOS"),
    }
    assert {line.split()[0] for line in expected} == set(COMMANDS)
    results = map(json.loads, without_posix(EACH_COMMAND, *expected, folder=tmp_path))
    for (line, (status, words)), result in zip(expected.items(), results, strict=True):
        assert result[0] == status, (line, result)
        assert words in result[1], (line, result)
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")


def test_the_pool_passes_large_messages_kills_a_task_and_notices_a_crash(tmp_path):
    assert without_posix(POOL, folder=tmp_path) == ["True", "False True", "workers.died"]
