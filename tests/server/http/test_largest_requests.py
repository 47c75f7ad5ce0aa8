"""The limits that stop abuse are never met by a request for the largest board."""

import json
from urllib.parse import quote

import pytest

from kabe_engine.generator.generate import LARGEST_SIDE
from kabe_engine.teaching.played_moves import MOST_MOVES
from kabe_rules import read, write
from kabe_server.http.gunicorn.request_body import MOST_CHUNKS
from kabe_server.http.schemas.theme import check_theme_size

WIDTH, HEIGHT = 50, 200
CELLS = [[row, column] for row in range(HEIGHT) for column in range(WIDTH)]
PUZZLE = {
    "kind": "double-choco",
    "clues": [[4999, "?"] * (WIDTH // 2)] * HEIGHT,
    "gray": [[0, 1] * (WIDTH // 2)] * HEIGHT,
}
EMPTY = write(read({**PUZZLE, "clues": [[None] * WIDTH] * HEIGHT}), "descriptor")
BOARD = {"right": ["#" * (WIDTH - 1)] * HEIGHT, "down": ["#" * WIDTH] * (HEIGHT - 1)}


@pytest.fixture(scope="module")
def puzzle():
    return read(PUZZLE)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_client_may_send_each_token_as_a_chunk(indent):
    request = {"puzzle": PUZZLE, "board": {"rooms": PUZZLE["gray"]}, "locked": CELLS}
    assert sum(1 for _ in json.JSONEncoder(indent=indent).iterencode(request)) < MOST_CHUNKS


def test_a_file_may_have_blank_lines_and_a_history_that_fills_the_body(client, puzzle):
    file = write(puzzle, "pzprv3", puzzle.board_from_dict(BOARD)).replace("\n", "\r\n\r\n")
    history = 'history:{\n"type":"pzpr",\n"datas":[\n' + '["BS,1,2,0,1"],\n' * 55_000 + "[]]}"
    reply = client.post("/convert?to=json", data=file + history).json
    assert reply["board"].items() >= BOARD.items()


@pytest.mark.parametrize("name", ["puzzlink", "pzprv3", "text"])
def test_a_link_may_escape_all_but_letters_and_digits(puzzle, name):
    text = write(puzzle, name, puzzle.board_from_dict(BOARD) if name == "pzprv3" else None)
    escaped = quote(text, safe="").replace(".", "%2E").replace("-", "%2D")
    assert read(f"https://kabe.example/#/play/{escaped}") == puzzle


@pytest.mark.parametrize(
    "moves",
    [
        [{"filled": [1], "cleared": [], "erased": [], "seconds": 0}] * (MOST_MOVES - 1),
        [{"filled": list(range(19_000))}, {"erased": list(range(19_000))}] * 4,
    ],
    ids=["many moves", "large moves"],
)
def test_a_long_game_is_read_to_its_last_move(client, moves):
    request = {"puzzle": EMPTY, "moves": [*moves, {"filled": [-1]}]}
    problem = client.post("/review", data=json.dumps(request, separators=(",", ":"))).json
    assert (problem["code"], f"move {len(moves)}" in problem["detail"]) == ("bad-board", True)


def test_a_theme_may_give_every_table_and_every_value():
    table = [[1] * LARGEST_SIDE] * LARGEST_SIDE
    values = list(range(1, LARGEST_SIDE**2 + 1))
    assert check_theme_size({"values": values, "clues": table, "positions": table, "gray": table}) is None
