"""A picture through `/scan`, and through the command."""

import json

import pytest
from PIL import Image

from kabe_server.http.schemas.scan import Scan
from tests.server.cli.invoke import kabe
from tests.server.scanning.pictures import NURIKABE, corners_of, drawn, encoded

PICTURE = encoded(drawn(NURIKABE))
BLANK = encoded(Image.new("RGB", (400, 400), "white"))
CORNERS = json.dumps(corners_of(NURIKABE))


def test_a_picture_larger_than_any_other_body_is_read(client):
    reply = client.post("/scan", data=PICTURE + bytes(2**21)).json
    assert (reply["puzzle"], reply["board"], reply["doubts"]) == (NURIKABE.to_dict(), None, [])
    assert Scan().validate(reply) == {}
    assert reply.keys() == Scan().fields.keys()


def test_corners_and_a_size_give_a_board_to_fill_in(client):
    query = {"corners": CORNERS, "width": 4, "height": 3, "kind": "double-choco"}
    puzzle = client.post("/scan", query_string=query, data=BLANK).json["puzzle"]
    assert (puzzle["kind"], puzzle["clues"]) == ("double-choco", [[None] * 4] * 3)


@pytest.mark.parametrize(
    ("address", "body", "status", "code"),
    [
        ("/scan", BLANK, 422, "bad-puzzle"),
        ("/scan", b"", 422, "bad-puzzle"),
        ("/scan", PICTURE + bytes(15 * 2**20), 413, "too-large"),
        ("/scan?kind=sudoku", PICTURE, 422, "bad-field"),
        ("/scan?corners=[[1,2]]", PICTURE, 422, "bad-field"),
        ("/scan?width=6&height=6", PICTURE, 422, "bad-field"),
    ],
    ids=range(6),
)
def test_a_bad_request_is_refused(client, address, body, status, code):
    reply = client.post(address, data=body)
    assert (reply.status_code, reply.json["code"]) == (status, code)


def test_another_route_points_to_scan(client):
    assert "/scan" in client.post("/solve", data=PICTURE).json["detail"]


def test_a_subcommand_takes_a_picture(tmp_path):
    (tmp_path / "page.png").write_bytes(PICTURE + bytes(2**21))
    reply = json.loads(kabe("solve", tmp_path / "page.png", "--json").stdout)
    assert (reply["status"], reply["puzzle"]) == ("unique", NURIKABE.to_dict())


def test_the_command_gives_the_apis_reply(client):
    assert (
        json.loads(kabe("scan", "-", "--json", input=PICTURE).stdout)
        == client.post("/scan", data=PICTURE).json
    )
