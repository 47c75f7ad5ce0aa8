"""Ordering a puzzle from the generator."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE
from tests.browser.replies import hold, refuse
from tests.browser.test_access import violations

JOB = {"id": "j1", "state": "running", "progress": 0.4, "result": None, "error": None}


def test_a_refusal_is_shown_and_then_a_puzzle_is_made_to_order(visit):
    tab = visit("#/nurikabe/0", expected_errors=("422",), **PHONE)
    tab.act("new")
    for choice in ("kind:double-choco", "level:beginner"):
        tab.act("new-choice", choice)
    tab("#new-theme summary").click()
    tab.act("new-choice", "symmetry:turn")
    tab("#new-height").fill("5")
    for width, reason in (
        ("x", "must be a whole number"),
        ("31", "The width must be a whole number from 4 to 30"),
        ("5", "even number"),
    ):
        tab("#new-width").fill(width)
        tab.press("Enter")
        expect(tab("#new-status")).to_contain_text(reason)
    assert violations(tab) == []
    tab("#new-width").fill("6")
    tab.act("new-make")
    expect(tab("#new-dialog")).to_be_hidden()
    expect(tab("#title")).to_have_text("Double Choco")
    expect(tab("#level")).to_have_text("beginner")
    width, height, cells = tab.python(
        "[session.puzzle.width, session.puzzle.height, session.puzzle.clue_cells]"
    )
    assert (width, height, cells) == (6, 5, [29 - cell for cell in reversed(cells)])
    tab.reload().press("g")
    expect(tab("#new-width")).to_have_value("6")
    expect(tab('[data-arg="symmetry:turn"]')).to_have_attribute("aria-pressed", "true")


def test_progress_outlasts_a_lost_reply_and_a_job_can_be_cancelled_or_fail(visit):
    tab = visit("#/nurikabe/0")
    job = dict(JOB)
    tab.page.route("**/generate", lambda route: route.fulfill(status=202, json={**job, "progress": 0}))
    tab.page.route("**/jobs/j1", lambda route: route.fulfill(json=job))
    refuse(tab, "**/jobs/j1")
    tab.press("g")
    expect(tab("#new-dialog")).to_be_visible()
    tab.press("Enter")
    expect(tab("#new-progress")).to_have_js_property("value", 0.4)
    with tab.page.expect_request(lambda request: request.method == "DELETE"):
        tab.act("new-cancel")
    expect(tab("#new-status")).to_have_text("Cancelled.")
    job.update(state="failed", error="no puzzle was found in 300 s")
    tab.act("new-make")
    expect(tab("#new-status")).to_have_text("No puzzle was found in 300 s.")

    order = hold(tab, "**/generate")
    tab.act("new-make")
    tab.press("Escape")
    expect(tab("#new-status")).to_have_text("Cancelled.")
    with tab.page.expect_request(lambda request: request.method == "DELETE"):
        order().fulfill(status=202, json=JOB)
    expect(tab("#title")).to_have_text("Nurikabe 0")
