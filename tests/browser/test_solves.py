"""Which solves count, for a streak and on the server, and what becomes of a daily at midnight."""

from datetime import UTC, date, datetime, time, timedelta

from playwright.sync_api import expect

from kabe_engine import solve
from kabe_rules import FILLED, UNDECIDED, read
from kabe_web.model.addresses import with_marks
from tests.browser.driver import middle_of, play_address
from tests.browser.replies import once
from tests.live_server import wait_for


def todays(server):
    """Today's Nurikabe: its entry, its puzzle, its solution and its last black cell."""
    daily = server.get("/daily/nurikabe").json
    puzzle = read(daily["puzzle"])
    solution = solve(puzzle).solution
    return daily, puzzle, solution, max(slot for slot, mark in enumerate(solution.marks) if mark == FILLED)


def verified(tab):
    wait_for(lambda: tab.python("session.verification") == "verified", "the solve to be verified")


def test_a_blank_board_is_not_solved_until_the_player_acts(visit):
    tab = visit(play_address("2x2:4c"))
    assert tab.status == "incomplete"
    tab.click(1.5, 1.5, "right")
    assert tab.status == "solved"
    verified(tab)


def test_someone_elses_progress_gives_neither_a_streak_nor_a_public_time(visit, server):
    daily, puzzle, solution, last = todays(server)
    tab = visit(with_marks(f"#/nurikabe/{daily['code']}", solution.after([(last, UNDECIDED)]))).reload()
    with tab.page.expect_request("**/verify") as sent:
        tab.click(*middle_of(puzzle, last))
    verified(tab)
    assert "seconds" not in sent.value.post_data_json
    assert tab.python("app.storage.load('streak:nurikabe')") is None


def test_a_solve_that_a_busy_database_missed_is_sent_again_and_then_never_again(visit):
    tab = visit("#/nurikabe/9")
    puzzle = read(tab.python("session.puzzle.to_dict()"))
    sent = []
    tab.page.on("request", lambda request: request.url.endswith("/verify") and sent.append(request))
    busy = {"status": "solved", "recorded": False}
    once(tab, "**/verify", lambda route: route.fulfill(json=busy))
    tab.fill_in(puzzle, solve(puzzle).solution)
    wait_for(lambda: tab.python("session.verification") == "waiting", "the first reply")
    verified(tab.reload())
    tab.press("Shift+R")
    tab.fill_in(puzzle, solve(puzzle).solution)
    assert tab.status == "solved"
    assert [request.post_data_json for request in sent] == [sent[0].post_data_json] * 2


def test_a_daily_goes_on_past_midnight_and_the_new_one_can_be_opened(visit, server):
    daily, puzzle, _, last = todays(server)
    # Only the browser's day turns, so the server has no ratings of tomorrow's puzzle.
    tab = visit("#/nurikabe/daily", expected_errors=("404",))
    tab.click(*middle_of(puzzle, last))
    marks, tomorrow = tab.marks, date.fromisoformat(daily["code"]) + timedelta(days=1)
    tab.page.clock.set_system_time(datetime.combine(tomorrow, time(0, 5), UTC))
    tab.page.route("**/daily/nurikabe", lambda route: route.fulfill(json={**daily, "code": str(tomorrow)}))
    assert (tab.reload().python("session.code"), tab.marks) == (daily["code"], marks)
    assert tab.go("#/nurikabe/daily").python("session.code") == str(tomorrow)


def test_an_order_is_picked_up_after_a_reload(visit):
    tab = visit("#/nurikabe/0")
    job = {"id": "j1", "state": "running", "progress": 0.4, "result": None, "error": None}
    tab.page.route("**/generate", lambda route: route.fulfill(status=202, json=job))
    tab.page.route("**/jobs/j1", lambda route: route.fulfill(json=job))
    tab.page.route("**/grade", lambda route: None)  # With no grade, the level can only be the saved one.
    tab.press("g")
    expect(tab("#new-dialog")).to_be_visible()
    tab.press("Enter")
    expect(tab("#new-progress")).to_have_js_property("value", 0.4)
    expect(tab.reload()("#new-progress")).to_have_js_property("value", 0.4)
    job.update(state="done", result={"puzzle": read("3x2:2e").to_dict(), "level": "beginner"})
    expect(tab("#new-dialog")).to_be_hidden()
    assert tab.reload().python("[session.level, app.storage.load('job')]") == ["beginner", None]
