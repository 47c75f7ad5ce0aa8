import json
import signal

import pytest

from kabe_engine import Generated
from kabe_rules import read
from kabe_server.cli.commands import generate
from kabe_server.cli.running import series
from tests.live_server import PATIENCE
from tests.server.causes import said
from tests.server.cli.invoke import kabe, running

GENERATE = ["generate", "nurikabe", "--size", "6x5", "--level", "easy", "--seed", "5"]


def test_generate_numbers_its_seeds_whatever_the_number_of_workers():
    one, two = (kabe(*GENERATE, "--count", 3, "--workers", workers).stdout for workers in (1, 2))
    assert one == two
    assert [json.loads(line)["seed"] for line in one.splitlines()] == [5, 6, 7]


def test_generate_says_when_time_ran_out():
    result = kabe(
        "generate", "nurikabe", "--size", "30x30", "--level", "expert", "--time-limit", "0.001", "--seed", 3
    )
    assert (result.exit_code, result.stdout) == (1, "")
    assert said("cli.generate.out-of-time", seed=3, seconds="0.001") in result.stderr


def test_an_interrupted_run_keeps_whole_lines():
    with running(*GENERATE, "--count", 100_000, "--workers", 1) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGTERM)
        rest, errors = process.communicate(timeout=PATIENCE)
    assert {json.loads(line)["level"] for line in (first + rest).splitlines()} == {"easy"}
    assert process.returncode == 130
    # The signal may come between counting a puzzle and printing it.
    printed = len((first + rest).splitlines())
    assert errors.decode().strip() in [
        said("cli.generate.interrupted", count=n) for n in (printed, printed + 1)
    ]


def test_generate_writes_a_booklet(tmp_path):
    assert kabe(*GENERATE, "--pdf", tmp_path / "book.pdf", "--paper", "Letter").exit_code == 0
    assert b"/MediaBox [ 0 0 612 792 ]" in (tmp_path / "book.pdf").read_bytes()


def test_a_booklet_can_go_to_standard_output():
    assert kabe(*GENERATE, "--pdf", "-").stdout_bytes.startswith(b"%PDF")


def test_symmetric_clues():
    clues = read(json.loads(kabe(*GENERATE, "--symmetric").stdout)["puzzle"]).clues
    assert [bool(clue) for clue in clues] == [bool(clue) for clue in clues[::-1]]


@pytest.mark.parametrize(
    ("count", "status", "complaint"),
    [(2, 0, ""), (3, 1, said("cli.generate.too-few", made=2, count=3, repeats=series.MOST_REPEATS))],
)
def test_repeats_are_passed_over_until_the_order_runs_out(monkeypatch, count, status, complaint):
    def make(pool, order, time_limit):
        text = {5: "2x1:1a", 6: "2x1:a1", 7: "2x1:1a"}.get(order["seed"], "2x2:4c")
        return Generated(read(text), "easy", 1, order["seed"])

    monkeypatch.setattr(series, "make_puzzle", make)
    result = kabe(*GENERATE, "--count", count)
    assert [json.loads(line)["seed"] for line in result.stdout.splitlines()] == [5, 8]
    assert (result.exit_code, result.stderr.strip()) == (status, complaint)


@pytest.mark.parametrize("made", [0, 2])
def test_a_hang_up_leaves_a_booklet_whatever_signals_follow(tmp_path, monkeypatch, made):
    take, draw = series.Series._take, generate.booklet_pdf

    def take_or_hang_up(self, *outcome):
        if self.made == made:
            signal.raise_signal(signal.SIGHUP)
        else:
            take(self, *outcome)

    def draw_amid_signals(*arguments):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.raise_signal(number)
        return draw(*arguments)

    monkeypatch.setattr(series.Series, "_take", take_or_hang_up)
    monkeypatch.setattr(generate, "booklet_pdf", draw_amid_signals)
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    result = kabe(*GENERATE, "--count", 9, "--workers", 1, "--pdf", tmp_path / "book.pdf")
    signal.signal(signal.SIGHUP, before)
    assert (result.exit_code, result.stderr.splitlines()[-1]) == (
        130,
        said("cli.generate.interrupted", count=made),
    )
    assert (tmp_path / "book.pdf").exists() == bool(made)


def test_generate_takes_a_theme_from_a_file_and_from_flags(tmp_path):
    gray = [[0, 0, 1, 1], [0, 1, 1, 0], [1, 1, 0, 0], [0, 1, 0, 1]]
    (tmp_path / "theme.json").write_text(json.dumps({"gray": gray}), "utf-8-sig")
    result = kabe(
        "generate",
        "double-choco",
        "--theme",
        tmp_path / "theme.json",
        "--values",
        "1,2,3",
        "--time-limit",
        PATIENCE,
    )
    puzzle = json.loads(result.stdout)["puzzle"]
    assert puzzle["gray"] == gray
    assert {clue for row in puzzle["clues"] for clue in row} <= {None, 1, 2, 3}


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--theme", "{oops", said("cli.generate.bad-theme", cause="")),
        ("--theme", "no-such-file.json", "no-such-file.json"),
        ("--values", "three", said("cli.generate.bad-values", value='"three"')),
        (
            "--technique",
            "sea-bridge",
            said("theme.technique-too-hard", technique="sea-bridge", level="medium"),
        ),
    ],
)
def test_generate_refuses_a_bad_theme(option, value, cause):
    result = kabe(*GENERATE, option, value)
    assert result.exit_code == 2
    assert cause in result.stderr
