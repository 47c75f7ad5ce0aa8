from kabe_rules import read
from kabe_web.model.session import Session
from kabe_web.state import AppState


def test_the_pen_lasts_until_the_kind_changes_and_a_preview_until_the_puzzle_does():
    state = AppState()
    state.open_session(Session(read("3x2:2e")))
    state.pen, state.previewed = 1, state.session.game.board
    state.open_session(Session(read("2x2:1c")))
    assert (state.pen, state.is_previewing) == (1, False)
    state.open_session(Session(read("2x2:1c:4.4")))
    assert (state.pen, state.kind) == (0, "double-choco")


def test_only_the_last_navigation_is_the_latest():
    state = AppState()
    numbers = [state.begin_navigation() for _ in range(3)]
    assert [state.is_latest(number) for number in numbers] == [False, False, True]
