import pytest

from kabe_web.board.controls import FINGER, LEFT, MIDDLE, RIGHT
from tests.web.fake_player import FakePlayer

BOARD = "4x2:a2b.d"
FIRST = (0.5, 0.5)


@pytest.mark.parametrize(
    ("buttons", "mark"),
    [
        ([LEFT], "#"),
        ([RIGHT], "."),
        ([LEFT, LEFT], "-"),
        ([RIGHT, RIGHT], "-"),
        ([LEFT, RIGHT], "."),
        ([RIGHT, LEFT], "#"),
        ([LEFT, MIDDLE], "-"),
        ([RIGHT, MIDDLE], "-"),
        ([FINGER], "#"),
        ([FINGER] * 2, "."),
        ([FINGER] * 3, "-"),
    ],
)
def test_clicks(buttons, mark):
    player = FakePlayer(BOARD)
    for button in buttons:
        player.drag(FIRST, button=button)
    assert player.rows == f"{mark}.-- ----"


def test_the_white_pen_swaps_the_marks():
    player = FakePlayer(BOARD, pen=1)
    assert [player.drag(FIRST, button=button)[0] for button in (FINGER, FINGER, LEFT, RIGHT)] == list(".#.#")


def test_a_fast_drag_skips_nothing_but_clues_and_is_one_step():
    player = FakePlayer("4x2:a2_a.d")
    assert player.drag(FIRST, (3.5, 0.5), (3.5, 1.5)) == "#.## ---#"
    assert player.game.moves_played == 1


def test_a_drag_that_begins_by_clearing_goes_on_clearing():
    assert FakePlayer("4x2:a2b.**_*").drag((0.5, 1.5), (2.5, 1.5)) == "-.-- ---#"


def test_a_wobble_over_the_line_paints_no_neighbour():
    assert FakePlayer(BOARD).drag((0.5, 1.2), (1.5, 0.95), (3.5, 1.3)) == "-.-- ####"


def test_a_drag_may_leave_the_board_and_come_back():
    assert FakePlayer(BOARD).drag((3.5, 1.5), (3.5, 3), (-2, 3), (-2, 1.5), (0.5, 1.5)) == "-.-- #--#"


@pytest.mark.parametrize(
    ("button", "rows"), [(LEFT, "-.#- ----"), (RIGHT, "-..- ----"), (FINGER, "-..- ----")]
)
def test_a_drag_from_a_clue(button, rows):
    assert FakePlayer(BOARD).drag((1.5, 0.5), (2.5, 0.5), button=button) == rows


@pytest.mark.parametrize("place", [(1.5, 0.5), (-0.1, 0.5), (4.1, 0.5)])
def test_a_click_on_a_clue_or_beside_the_board_is_no_move(place):
    player = FakePlayer(BOARD)
    player.drag(place)
    assert not player.game.can_undo


def test_keys_mark_the_cell_under_the_cursor():
    player = FakePlayer(BOARD)
    keys = ["Space", "Space", "Space", "1", "1", "0", "Backspace"]
    assert [player.keys(key)[0] for key in keys] == list("#.-##.-")
    assert player.keys("ArrowRight", "1", "Backspace", "Space") == "-.-- ----"
    assert player.controls.key("Q", player.game.board.marks) is None


def test_the_cursor_stays_on_the_board_and_says_where_it_is():
    player = FakePlayer(BOARD)
    player.keys("ArrowLeft", "ArrowUp", "ArrowRight")
    assert player.spoken == "Row 1, column 2: number 2."
    player.keys(*["ArrowRight", "ArrowDown"] * 5, "1")
    assert player.spoken == "Row 2, column 4: black."


def test_shift_carries_the_mark_along_from_where_the_mouse_was():
    player = FakePlayer(BOARD)
    player.drag((1.5, 1.5))
    assert player.keys("Shift+ArrowRight", "Shift+ArrowUp") == "-.#- -##-"
