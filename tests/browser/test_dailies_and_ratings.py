"""The daily puzzle, its archive and streak; grades and ratings."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from kabe_engine import grade, solve
from kabe_rules import FILLED, KINDS, read
from kabe_server import catalogue
from tests.browser.driver import PHONE, play_address
from tests.browser.replies import hold, refuse
from tests.browser.test_access import violations
from tests.web.positions import PUZZLES, SEVERAL_SOLUTIONS


def finish(tab, puzzle):
    """Make the whole solution as one move."""
    move = [(slot, mark) for slot, mark in enumerate(solve(puzzle).solution.marks) if mark == FILLED]
    tab.python(f"app.game.play({move})")
    expect(tab("#detail")).to_have_text("Verified by the server.")


@pytest.mark.parametrize("kind", KINDS)
def test_solving_the_daily_lengthens_the_streak_and_fills_its_day(visit, server, kind):
    daily = server.get(f"/daily/{kind}").json
    today = (date.fromisoformat(daily["code"]) - date(1970, 1, 1)).days
    record = f'{{"version": 1, "value": [{today - 2}, "damaged", {today - 1}]}}'
    tab = visit(f"#/{kind}/0", script=f"localStorage['kabe:streak:{kind}'] ??= '{record}'")
    expect(tab("#streak-length")).to_have_text("2")
    tab.use("#daily")
    expect(tab("#title")).to_contain_text(daily["code"])
    finish(tab, read(daily["puzzle"]))
    expect(tab("#streak-length")).to_have_text("3")
    expect(tab("#finish-streak")).to_have_text("3")
    expect(tab("#finish-hard")).to_contain_text("its hardest technique")
    tab.go("#/")
    expect(tab(f"#daily-streak-{kind}")).to_have_text("3 days in a row")
    expect(tab(f"#daily-go-{kind}")).to_contain_text("Solved in")
    tab.go("#/record").reload()
    expect(tab("#record-streak")).to_have_text("3")
    expect(tab("#days a.solved")).to_have_attribute("href", f"#/{kind}/{daily['code']}")
    assert violations(tab) == []


def test_the_archive_reaches_back_to_the_first_daily_and_a_late_solve_makes_no_streak(visit, server):
    daily = server.get("/daily/nurikabe").json
    first = (date.fromisoformat(daily["code"]).replace(day=1) - timedelta(days=3)).isoformat()
    tab = visit("#/nurikabe/0", **PHONE)
    tab.page.route("**/daily/nurikabe", lambda route: route.fulfill(json={**daily, "first": first}))
    tab.page.route(f"**/{first}", lambda route: route.fulfill(json={**daily, "code": first}))
    tab.page.route(
        f"**/{first}/*", lambda route: route.continue_(url=route.request.url.replace(first, daily["code"]))
    )
    tab.go("#/record")
    expect(tab("#later-month")).to_be_disabled()
    tab.act("month", -1)
    expect(tab("#days a")).to_have_count(3)
    expect(tab("#earlier-month")).to_be_disabled()
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    tab("#days a").first.click()
    expect(tab("#title")).to_contain_text(first)
    finish(tab, read(daily["puzzle"]))
    expect(tab("#finish-streak")).to_have_text("0")


def test_a_verified_solve_can_be_rated_and_rated_again(visit, server):
    entry = [entry for entry in catalogue.entries("double-choco")[1:] if not entry.demo][1]
    board = entry.puzzle.board_to_dict(solve(entry.puzzle).solution)
    # The robot's own time may be too short to count.
    server.post(f"/puzzles/double-choco/{entry.code}/verify", {"board": board, "seconds": 100})
    tab = visit(f"#/double-choco/{entry.code}", color_scheme="dark")
    expect(tab('.scale [aria-current="true"]')).to_contain_text(entry.level)
    expect(tab('[data-action="rate"]:visible')).to_have_count(0)
    tab.press("c")
    expect(tab("#hint-words")).to_contain_text("Right so far")
    finish(tab, entry.puzzle)
    expect(tab("#players")).to_contain_text("with hints; median time")
    tab.act("rate")
    tab.act("rate-send")
    expect(tab("#rate-error")).to_have_text("Choose a level first.")
    tab.act("rate-level", "hard")
    tab("#rate-comment").fill("<b>Neat</b>")
    refuse(tab, "**/ratings")
    tab.act("rate-send")
    expect(tab("#rate-error")).to_contain_text("not sent")
    assert violations(tab) == []
    with tab.page.expect_request("**/ratings") as sent:
        tab.act("rate-send")
    assert sent.value.post_data_json["comment"] == "<b>Neat</b>"
    expect(tab("#rated")).to_have_text("players say hard")
    tab.reload().act("rate")
    expect(tab("#rate-comment")).to_have_value("<b>Neat</b>")
    tab.act("rate-level", "easy")
    tab.act("rate-send")
    expect(tab("#players")).to_contain_text("Players say easy (1 rating)")
    expect(tab(".votes")).to_have_text(["", "1", "", "", ""])


def test_finishing_fits_a_small_phone_and_one_tap_rates_even_before_the_solve_is_recorded(visit, server):
    entry = catalogue.find("nurikabe", "20")
    for seconds in (100, 100, 200):  # the median is the same whether or not the robot's time is too short
        board = entry.puzzle.board_to_dict(solve(entry.puzzle).solution)
        server.post("/puzzles/nurikabe/20/verify", {"board": board, "seconds": seconds})
    options = {
        **PHONE,
        "viewport": {"width": 320, "height": 568},
        "permissions": ["clipboard-read", "clipboard-write"],
    }
    tab = visit("#/nurikabe/20", script="delete Navigator.prototype.share", **options)
    verification = hold(tab, "**/verify")
    tab.fill_in(entry.puzzle, solve(entry.puzzle).solution)
    tab.act("rate-now", "expert")
    verification().continue_()
    expect(tab("#rated")).to_have_text("players say expert")
    expect(tab("#finish-players")).to_have_text("1:40")
    expect(tab("#finish-hard")).to_contain_text("its hardest technique")
    assert tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert violations(tab) == []
    tab.reload().act("result")
    expect(tab('[data-action="rate-now"][aria-pressed="true"]')).to_have_text("Expert")
    tab.act("share-result")
    expect(tab("#toast")).to_contain_text("copied")
    assert tab.page.evaluate("navigator.clipboard.readText()").endswith(
        f"no hints\n{server.url}/#/nurikabe/20"
    )
    tab.act("next")
    expect(tab("#panel-finish")).to_be_hidden()
    tab.go("#/puzzles/nurikabe?progress=solved")
    expect(tab("#cards .card")).to_contain_text("Players: expert (1)")


def test_a_pasted_puzzle_is_graded(visit):
    tab = visit(play_address(PUZZLES["double-choco"]))
    expect(tab("#level")).to_have_text(grade(read(PUZZLES["double-choco"])).level)
    expect(tab("#grade")).to_contain_text("Graded")
    tab.go(play_address(SEVERAL_SOLUTIONS))
    expect(tab("#level")).to_have_text("several solutions")
    expect(tab('.scale [aria-current="true"]')).to_have_count(0)
