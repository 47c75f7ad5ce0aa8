import pytest

from kabe_web.board.camera import LARGEST_CELL, PADDING, Camera
from kabe_web.board.controls import FINGER, LEFT
from tests.web.fake_player import FakePlayer


@pytest.fixture
def player():
    return FakePlayer("20x20:" + "t" * 20, view=360)


def camera_for(columns, rows, density=1):
    camera = Camera()
    camera.resize(360, 400, density)
    camera.frame(columns, rows)
    return camera


@pytest.mark.parametrize("density", [0.67, 0.9, 1, 1.1, 2.625])
@pytest.mark.parametrize("size", [(17, 17), (5, 9), (200, 50), (1, 1)])
def test_the_whole_board_is_in_view_in_whole_pixels(size, density):
    camera = camera_for(*size, density)
    assert 0 < camera.left < camera.left + size[0] * camera.cell < 360
    assert 0 < camera.top < camera.top + size[1] * camera.cell < 400
    if size[0] < 200:
        assert camera.cell * density == pytest.approx(round(camera.cell * density))


def test_zoom_holds_the_point_under_the_fingers_and_has_limits():
    camera = camera_for(30, 30)
    camera.zoom_at(2, 180, 200)
    before = camera.to_board(100, 250)
    camera.zoom_at(1.5, 100, 250)
    assert camera.to_board(100, 250) == pytest.approx(before, abs=0.1)
    camera.zoom_at(100, 0, 0)
    assert camera.cell == LARGEST_CELL
    camera.zoom_at(0.001, 0, 0)
    assert vars(camera) == vars(camera_for(30, 30))


def test_the_board_cannot_be_panned_out_of_view_and_the_cursor_brings_its_part_in():
    camera = camera_for(30, 30)
    camera.zoom_at(3, 0, 0)
    camera.pan(9999, 9999)
    assert (camera.left, camera.top) == pytest.approx((PADDING, PADDING), abs=1)
    camera.reveal(29.5, 20.5)
    assert camera.to_board(360, 400) == pytest.approx((30, 21.5), abs=0.25)


def test_a_pinch_zooms_and_neither_finger_draws_until_both_have_lifted(player):
    gestures = player.gestures
    gestures.down(1, 150, 180, FINGER)
    gestures.move(1, [(148, 181)])
    gestures.down(2, 210, 180, FINGER)
    gestures.move(1, [(90, 180)])
    gestures.move(2, [(270, 180)])
    assert player.camera.zoom == pytest.approx(3)
    gestures.up(2)
    gestures.move(1, [(20, 20)])
    gestures.up(1)
    assert not any(player.shown)
    assert not player.game.can_undo


def test_two_fingers_pan_and_withdraw_a_stroke_that_had_begun(player):
    player.camera.zoom_at(3, 180, 180)
    left, gestures = player.camera.left, player.gestures
    gestures.down(1, 100, 100, FINGER)
    gestures.move(1, [(160, 100)])
    assert player.shown[-1]
    gestures.down(2, 160, 200, FINGER)
    for x in range(162, 202, 2):
        gestures.move(1, [(x, 100)])
        gestures.move(2, [(x, 200)])
    gestures.up(1)
    gestures.up(2)
    assert player.camera.left - left == pytest.approx(40, abs=4)
    assert (player.shown[-1], player.game.can_undo) == ({}, False)


def test_a_mouse_shows_its_mark_at_once_and_a_cancelled_stroke_makes_none(player):
    player.gestures.down(1, 100, 100, LEFT)
    player.gestures.cancel(1)
    assert [len(marks) for marks in player.shown] == [1, 0]
    assert not player.game.can_undo


def test_the_camera_zooms_out_just_enough_to_show_an_area():
    camera = camera_for(30, 30)
    camera.zoom_at(5, 0, 0)
    camera.reveal_area(10.5, 12.5, 24.5, 20.5)
    (left, top), (right, bottom) = camera.to_board(0, 0), camera.to_board(360, 400)
    assert 8 < left < 10
    assert 25 < right < 27
    assert top < 12 < 21 < bottom
