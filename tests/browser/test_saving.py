import json

import pytest
from playwright.sync_api import expect

from tests.browser.driver import play_address

FIRST, SECOND = play_address("3x2:2e"), play_address("2x2:1c:4.4")
BLOCKED = """for (const name of ["localStorage", "caches", "indexedDB"])
  Object.defineProperty(window, name, {get() { throw new DOMException("denied", "SecurityError") }})"""
FULL = """Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError") }"""


def test_a_game_and_its_history_survive_reload_and_switching(visit):
    tab = visit(FIRST)
    for column in range(3):
        tab.click(column + 0.5, 1.5)
    tab.act("undo")
    tab.go(SECOND).click(1, 0.5)
    assert tab.reload().marks == "#---"
    assert tab.go("#/nurikabe").marks == ".--##-"
    tab.act("redo")
    assert tab.marks == ".--###"
    tab.press("Control+z", "Control+z")
    tab.page.goto("about:blank")
    assert tab.open("#/play").marks == ".--#--"


def test_two_tabs_keep_in_step_and_the_one_left_behind_loses_nothing(visit):
    one = visit(FIRST)
    one.click(0.5, 1.5)
    two = visit(FIRST, beside=one)
    two.click(1.5, 1.5, "right")
    two.act("assist", 1)
    expect(one("#headline")).to_contain_text("1 unfinished number")
    assert one.marks == two.marks == ".--#.-"
    one.go(SECOND).click(1, 0.5)
    two.click(2.5, 1.5)
    one.page.close()
    assert two.reload().marks == ".--#.#"
    assert two.go(SECOND).marks == "#---"


@pytest.mark.parametrize("script", [BLOCKED, FULL], ids=["blocked", "full"])
def test_play_goes_on_without_storage(visit, script):
    tab = visit(script=script).go(FIRST)
    tab.act("assist", 1)
    tab.drag((0.5, 1.5), (2.5, 1.5))
    expect(tab("#toast")).to_contain_text("cannot store your game")
    tab.go(SECOND).go(FIRST).click(2.5, 0.5)
    expect(tab("#detail")).to_have_text("Verified by the server.")


def test_damaged_records_never_stop_play(visit):
    tab = visit(FIRST)
    tab.click(0.5, 1.5)
    names = ["assist", "theme", "timer", "last", "last:nurikabe", "player", "total:nurikabe", "outbox:x"]
    names.append(tab.python("session.name"))
    for damage in [
        "{not json",
        "null",
        *[json.dumps({"version": 1, "value": v}) for v in ({"game": 1}, "#/x")],
    ]:
        tab.page.evaluate(
            "([names, text]) => names.forEach(n => localStorage['kabe:' + n] = text)", [names, damage]
        )
        tab.page.goto("about:blank")
        assert tab.open().go(FIRST).marks == ".-----"
        tab.click(0.5, 1.5)
    assert tab.reload().marks == ".--#--"


def test_a_save_from_a_later_release_is_left_alone(visit):
    tab = visit(FIRST)
    key, record = "kabe:" + tab.python("session.name"), '{"version": 3, "value": "newer"}'
    tab.page.evaluate("([key, record]) => localStorage[key] = record", [key, record])
    tab.reload().click(0.5, 1.5)
    assert (tab.marks, tab.page.evaluate("key => localStorage[key]", key)) == (".--#--", record)
