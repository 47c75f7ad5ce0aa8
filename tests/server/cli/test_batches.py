import json
import signal

import pytest

from kabe_rules import parse
from kabe_rules.text.message import Message
from kabe_server.settings import MAX_BODY_BYTES
from tests.live_server import PATIENCE
from tests.server.causes import said
from tests.server.cli.invoke import kabe, running

CHOCO = "4x2:2c.b11:d.1"


def columns(result):
    return [tuple(line.split("\t")[:2]) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_batch_keeps_its_order_and_goes_on_past_a_bad_line(encoding):
    lines = [
        json.dumps({"id": "first", "clues": [[1, None]]}),
        "",
        '{"clues": [[',
        '"3x3:d2d"',
        *[CHOCO] * 200,
    ]
    result = kabe("solve", "-", "--json", "--workers", 2, input="\r\n".join(lines).encode(encoding))
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [reply["line"] for reply in replies] == [1, *range(3, 205)]
    assert [reply["status"] for reply in replies[:4]] == ["unique", "error", "multiple", "unique"]
    assert replies[0]["id"] == "first"
    assert (
        said("cli.batch.error", line=3, cause=Message("reading.broken-json", line=1, column=13, reason=""))
        in result.stderr
    )
    assert result.exit_code == 2


def test_an_endless_line_in_a_batch_costs_only_that_line():
    result = kabe("solve", "-", "--lines", "--workers", 1, input="z" * 3_000_000 + "\n2x2:4c\n")
    assert [line.split("\t")[1] for line in result.stdout.splitlines()] == ["error", "unique"]
    assert said("reading.long-line", most=MAX_BODY_BYTES) in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "2x2:4c\r3x3:d2d\r",
        "pzprv3/nurikabe/1/2/1 ./\npzprv3/nurikabe/1/3/. 2 ./\n",
        "https://puzz.link/p?nurikabe/2/1/1g/\nnurikabe/3/3/j2j",
    ],
    ids=["descriptors", "files", "links"],
)
def test_a_list_of_puzzles_is_a_batch_by_itself(text):
    result = kabe("solve", "-", "--workers", 1, input=text)
    assert (columns(result), result.exit_code) == ([("line 1", "unique"), ("line 2", "multiple")], 1)


def test_a_line_keeps_its_board_its_id_and_its_notes():
    lines = [
        {"id": "日本\t", "clues": [[None, 2, None]], "board": {"cells": ["#--"]}, "solution": "not ours"},
        {"puzzle": "nurikabe/v:/2/1/1g"},
    ]
    result = kabe("solve", "-", "--workers", 1, input="\n".join(map(json.dumps, lines)))
    assert columns(result) == [("日本<U+0009>", "unique"), ("line 2", "unique")]
    assert said("cli.batch.note", line=2, note=parse(lines[1]["puzzle"]).notes[0]) in result.stderr


def test_one_generated_line_on_a_pipe_is_a_batch():
    line = json.dumps({"puzzle": {"clues": [[1]]}, "level": "beginner", "score": 0, "seed": 1})
    assert columns(kabe("solve", "-", "--workers", 1, input=line + "\n")) == [("line 1", "unique")]


def test_a_pipe_is_answered_as_it_flows_and_an_interrupt_is_no_verdict():
    with running("solve", "-", "--workers", 1) as process:
        process.stdin.write(b"2x2:4c\n3x2:2e\n")
        assert [process.stdout.readline().split(b"\t")[1] for _ in range(2)] == [b"unique"] * 2
        process.send_signal(signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (
            130,
            said("exit.interrupted").encode() + b"\n",
        )


def test_a_reader_that_leaves_ends_the_batch_quietly():
    with running("solve", "-", "--lines", "--workers", 1) as process:
        process.stdout.close()
        process.stdin.write(b"2x2:4c\n")
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, b"")
