"""Reviewing a game, and trying its moments again."""

import json

import pytest
from playwright.sync_api import expect

from kabe_rules import FILLED
from kabe_web.features.review.moment import moments_in
from kabe_web.features.review.replay import Replay
from kabe_web.model.saved_games import VERSION
from kabe_web.model.session import Session
from tests.browser.driver import middle_of, play_address
from tests.browser.replies import refuse
from tests.browser.test_access import violations
from tests.browser.test_play_screen import LONG_SENTENCE, SCREENS, assert_fits
from tests.web.games import eventful_game, play, reply_for
from tests.web.positions import PUZZLES, nested_proof


def open_saved(visit, session, **options):
    record = json.dumps({"version": VERSION, "value": session.to_record()})
    script = f"localStorage[{json.dumps('kabe:' + session.name)}] ??= {json.dumps(record)}"
    return visit(session.address, script=script, **options)


def hears(tab, words):
    expect(tab("#review-words")).to_contain_text(words)


def test_a_solved_game_is_replayed_and_its_mistake_tried_again_and_the_game_stays_as_it_was(visit):
    session = eventful_game("nurikabe")
    replay = Replay(session)
    slot, mark = moments_in(replay, reply_for(replay))[0].step_move[0]
    tab = open_saved(visit, session)
    # The grade arrives later, and is saved with the game.
    tab.page.wait_for_function("() => document.getElementById('tab-play').innerText.includes('easy')")
    saved = tab.python("session.to_record()")
    tab.act("result")
    tab("#panel-finish [data-action=review]").click()
    hears(tab, "2 moments")
    assert violations(tab) == []
    tab("#review-first").click()
    hears(tab, "The first mistake")
    expect(tab("#board .box.fault")).to_be_attached()
    tab("#review-second").click()
    place = middle_of(session.puzzle, slot)
    tab.click(*place, button="right" if mark == FILLED else "left")
    hears(tab, "Not that one")
    tab.press("t", "ArrowDown", "ArrowUp")
    tab.click(*place, button="left" if mark == FILLED else "right")
    hears(tab, "found the step")
    assert violations(tab) == []
    tab.press("h")
    hears(tab, "You thought for 1:15")
    tab.press("h")
    expect(tab("#board .box.conclusion")).to_be_attached()
    tab.press("Escape")
    assert (tab.status, tab.python("session.to_record()")) == ("solved", saved)
    tab.click(*place)
    assert tab.marks != str(session.game.board)


@pytest.mark.parametrize(
    ("screen", "kind"), [("laptop", "double-choco"), ("small-phone", "double-choco"), ("phone", "nurikabe")]
)
def test_giving_up_leads_to_a_review_that_fits_the_screen(visit, screen, kind):
    tab = open_saved(visit, eventful_game(kind, moves_left=3), **SCREENS[screen])
    tab.act("solution")
    expect(tab("#hint-review")).to_be_visible()
    assert_fits(tab, screen)
    tab("#hint-review").click()
    hears(tab, "moments")
    for button, words in (("next", "mistake"), ("second", "Your turn"), ("first", ""), ("next", "pause")):
        assert_fits(tab, screen)
        tab(f"#review-{button}").click()
        hears(tab, words)
    assert_fits(tab, screen)


@pytest.mark.parametrize("screen", ["laptop", "small-phone"])
def test_the_most_moments_and_a_long_nested_proof_fit(visit, screen):
    puzzle, board, step = nested_proof("double-choco")
    session = Session(puzzle)
    play(session, list(enumerate(board.marks)), at=0, earned=False)
    for number, slot in enumerate([slot for slot, mark in enumerate(board.marks) if not mark][:5]):
        play(session, [(slot, FILLED)], at=5 + 5 * number)
    moments = [
        {"move": move, "type": "leap", "step": {**step, "text": LONG_SENTENCE}} for move in range(1, 6)
    ]
    tab = open_saved(visit, session, **SCREENS[screen])
    tab.page.route("**/review", lambda route: route.fulfill(json={"status": "unique", "moments": moments}))
    tab.press("v")
    hears(tab, "5 moments")
    for key in ("ArrowDown", "h", "Shift+H", "h", "h", "h"):
        tab.press(key)
        assert_fits(tab, screen)
    hears(tab, "Case")
    assert violations(tab) == []


def test_a_finger_can_try_a_moment_again(visit):
    session = eventful_game("double-choco", moves_left=3)
    replay = Replay(session)
    slot, mark = moments_in(replay, reply_for(replay))[0].step_move[0]
    tab = open_saved(visit, session, **SCREENS["phone"])
    tab.act("review")
    hears(tab, "moments")
    for button in (
        "#review-next",
        "#review-second",
        f'#review-pens [data-arg="{1 if mark == FILLED else 2}"]',
    ):
        tab(button).tap()
    tab.touch([middle_of(session.puzzle, slot)])
    hears(tab, "found the step")
    assert tab.marks == str(session.game.board)


def test_the_finishing_panel_has_room_for_the_review_on_a_small_phone(visit):
    tab = open_saved(visit, eventful_game("nurikabe"), **SCREENS["small-phone"])
    tab.act("result")
    expect(tab("#panel-finish [data-action=review]")).to_be_visible()
    assert tab("#finish-actions").evaluate("(row) => row.scrollWidth <= row.clientWidth")


def test_with_no_server_the_game_is_still_replayed_and_a_clean_one_is_praised(visit):
    tab = visit(play_address(PUZZLES["nurikabe"]))
    tab.press("v")
    hears(tab, "Nothing to review yet")
    tab.press("v")
    tab.click(1.5, 0.5)
    refuse(tab, "**/review")
    tab.act("review")
    hears(tab, "needs the server")
    tab.press("ArrowRight")
    hears(tab, "Move 1 of 1")
    tab.press("Home", "Shift+H")
    hears(tab, "A clean game so far")
    assert tab.python("session.hints") == 1
