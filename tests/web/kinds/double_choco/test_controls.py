import random

import pytest

from kabe_web.board.controls import FINGER, LEFT, RIGHT
from kabe_web.kinds.double_choco.strokes import JOINS, WALLS
from tests.web.fake_player import FakePlayer

BOARD = "4x3:2c.d.d:c.c.c"
BLANK = "--- --- --- | ---- ----"
LINE = "--- --- --- | #### ----"


@pytest.fixture
def player():
    return FakePlayer(BOARD)


def test_left_click_draws_a_wall_and_right_click_removes_it(player):
    assert player.drag((1.1, 0.5)) == "#-- --- --- | ---- ----"
    assert player.drag((3.4, 1.9)) == "#-- --- --- | ---- ---#"
    assert player.drag((1, 0.6), button=RIGHT) == "--- --- --- | ---- ---#"
    assert player.drag((1, 0.6), button=RIGHT) == "--- --- --- | ---- ---#"
    assert player.drag((3.5, 2)) == BLANK


@pytest.mark.parametrize("place", [(1.5, 1.5), (1, 1), (0, 0.5), (4, 2.5), (2.5, 3), (9, 9)])
def test_a_click_in_a_cell_on_a_corner_or_on_the_border_draws_nothing(player, place):
    assert player.drag(place) == BLANK


@pytest.mark.parametrize("ends", [(0, 4), (4, 0), (0.5, 3.5), (3.5, 0.5), (-0.3, 9), (0.7, 3.6)])
def test_a_fast_drag_skips_nothing_and_is_one_step(player, ends):
    assert player.drag((ends[0], 1), (ends[1], 1)) == LINE
    assert player.game.moves_played == 1


def test_a_drag_stops_at_the_corner_that_it_overshoots_a_little(player):
    assert player.drag((0.9, 1), (3.3, 1)) == "--- --- --- | -##- ----"


def test_a_drag_turns_corners_even_if_it_cuts_them(player):
    assert (
        player.drag((0, 1), (1.7, 1), (2.1, 1.4), (2, 1.8), (2.3, 2.1), (4, 2)) == "--- -#- --- | ##-- --##"
    )


@pytest.mark.parametrize("seed", range(100))
def test_a_crooked_drag_draws_no_stray_wall(player, seed):
    rng = random.Random(seed)
    start = (rng.choice([0, 0.5]), 1 + rng.uniform(-0.2, 0.2))
    rest = [(start[0] + n * (4 - start[0]) / 12, 1 + rng.uniform(-0.35, 0.35)) for n in range(1, 13)]
    assert player.drag(start, *rest) == LINE


def test_the_left_button_draws_on_over_a_wall_and_the_right_one_erases(player):
    player.drag((0.5, 1))
    assert player.drag((0, 1), (4, 1)) == LINE
    assert player.drag((1, 1), (3, 1), button=RIGHT) == "--- --- --- | #--# ----"


@pytest.mark.parametrize("button", [LEFT, FINGER])
def test_a_drag_between_cells_joins_them_and_again_parts_them(player, button):
    assert player.drag((0.5, 0.5), (2.6, 0.4), (2.5, 1.5), button=button) == "..- --- --- | --.- ----"
    assert player.drag((0.5, 0.5), (1.5, 0.5), button=button) == "-.- --- --- | --.- ----"


def test_erasing_joins_spares_walls(player):
    player.drag((0.5, 0.5), (1.5, 0.5))
    player.drag((2, 0.5))
    assert player.drag((0.5, 0.5), (3.5, 0.5), button=RIGHT) == "-#- --- --- | ---- ----"


def test_a_finger_that_misses_the_middle_of_a_cell_still_joins(player):
    assert player.drag((0.8, 0.5), (1.6, 0.5), button=FINGER) == ".-- --- --- | ---- ----"


def test_a_finger_makes_and_removes_every_mark(player):
    assert [player.drag((1, 0.5), button=FINGER)[0] for _ in range(3)] == list("#.-")
    assert [player.drag((0, 1), (4, 1), button=FINGER) for _ in range(2)] == [LINE, BLANK]


def test_a_pen_draws_only_its_own_mark_however_rough_the_aim():
    assert FakePlayer(BOARD, WALLS).drag((0.1, 1.4), (3.9, 1.4), button=FINGER) == LINE
    assert FakePlayer(BOARD, WALLS).drag((1.35, 0.5), button=FINGER) == "#-- --- --- | ---- ----"
    assert FakePlayer(BOARD, JOINS).drag((0.5, 0.9), (1.5, 0.9), button=FINGER) == ".-- --- --- | ---- ----"


def test_arrows_visit_every_edge_and_corner_and_no_cell(player):
    seen, waiting = {(0, 0)}, [(0, 0)]
    for spot in waiting:
        for key in ("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"):
            player.controls.spot = spot
            player.keys(key)
            if player.controls.spot not in seen:
                seen.add(player.controls.spot)
                waiting.append(player.controls.spot)
    assert seen == {(x, y) for x in range(9) for y in range(7) if x % 2 == 0 or y % 2 == 0}


def test_keys_on_an_edge(player):
    player.keys("ArrowRight", "ArrowRight", "ArrowDown")
    keys = ["Space", "Space", "1", "1", "0", "J", "Space", "Backspace", "2", "J"]
    assert [player.keys(key)[0] for key in keys] == list("#-##-.#-.-")
    assert player.keys("ArrowDown", "1", "Space", "J") == BLANK, "a corner takes no mark"


def test_shift_and_arrows_draw_walls_but_not_on_the_border(player):
    keys = ["Down", "Right", "Right", "Down", "Left", "Up"]
    assert player.keys(*[f"Shift+Arrow{key}" for key in keys]) == "--- ##- --- | ##-- -#--"


def test_shift_from_an_edge_draws_in_the_arrows_direction(player):
    assert player.keys("ArrowRight", "ArrowDown", "Shift+ArrowRight") == "--- --- --- | #--- ----"
    assert player.keys("ArrowRight", "Shift+ArrowDown") == "--- #-- --- | #--- ----"


def test_the_cursor_says_where_it_is(player):
    assert player.spoken == "Top left corner of row 1, column 1."
    player.keys("ArrowDown")
    assert player.spoken == "Left border of row 1, column 1."
    player.keys("ArrowRight", "1")
    assert player.spoken == "Edge right of row 1, column 1: wall. Between gray 2 and gray."
    player.keys(*["ArrowRight", "ArrowDown"] * 9)
    assert player.spoken == "Bottom right corner of row 3, column 4."
