"""Home, the introductions, the catalogue's address, and the record with its export."""

import json
from datetime import UTC, date, datetime, time, timedelta

from playwright.sync_api import expect

from kabe_engine import solve
from kabe_rules import FILLED, KINDS
from kabe_web.features.introduction.attempt import Attempt
from tests.browser.driver import PHONE, middle_of, play_address
from tests.browser.test_access import violations
from tests.release.recordings import recorded


def import_file(tab, path):
    with tab.page.expect_file_chooser() as chooser:
        tab.act("data-import")
    chooser.value.set_files(path)


def test_a_newcomer_solves_each_introduction_and_is_then_left_in_peace(visit):
    tab = visit(**PHONE)
    assert violations(tab) == []
    for kind in KINDS:
        tab(f"#welcome-{kind}").tap()
        expect(tab("#tab-intro h1")).to_be_visible()
        attempt = Attempt(kind)
        puzzle, box = attempt.puzzle, tab("#intro-grid").bounding_box()
        taps = [slot for task in attempt.tasks for slot in task.slots * (1 if task.mark == FILLED else 2)]
        taps += [s for s, mark in enumerate(solve(puzzle).solution.marks) if mark == FILLED and s not in taps]
        for slot in taps:
            x, y = [side * box["width"] / puzzle.width for side in middle_of(puzzle, slot)]
            tab.page.touchscreen.tap(box["x"] + x, box["y"] + y)
        expect(tab("#intro-play")).to_be_visible()
        tab('#intro-end [href="#/"]').tap()
    expect(tab("#daily-nurikabe .picture")).to_be_visible()
    expect(tab("#welcome")).to_be_hidden()
    assert tab.python("app.storage.names('game:')") == []


def test_home_opens_a_puzzle_lists_it_and_follows_the_day(visit, server):
    tab = visit(timezone_id="Asia/Kolkata")
    expect(tab("#home-turn")).to_contain_text("05:30")
    tab.act("skip-introductions")
    tab("#entry").fill("3x2:2e")
    tab.press("Enter")
    expect(tab("#tab-play #entry")).to_be_visible()
    tab.click(0.5, 1.5)
    tab.go("#/nurikabe/12").go("#/").reload()
    expect(tab("#continue-cards a")).to_have_attribute(
        "href", tab.python("app.storage.load_up_to(app.storage.names('game:')[0], 2)[1]['address']")
    )
    expect(tab("#welcome")).to_be_hidden()
    assert violations(tab) == []
    tab.act("put-away")
    expect(tab("#continue")).to_be_hidden()

    daily = server.get("/daily/nurikabe").json
    tomorrow = date.fromisoformat(daily["code"]) + timedelta(days=1)
    tab.page.route("**/daily/nurikabe", lambda route: route.fulfill(json={**daily, "code": str(tomorrow)}))
    tab.page.clock.set_system_time(datetime.combine(tomorrow, time(0, 5), UTC))
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab("#daily-nurikabe")).to_have_attribute("href", f"#/nurikabe/{tomorrow}")
    assert tab.go(play_address("3x2:2e")).marks == ".--#--"


def test_the_catalogue_keeps_its_filters_in_the_address_and_shows_each_puzzle_once(visit):
    tab = visit("#/puzzles/nurikabe")
    expect(tab("#demos .card").first).to_be_visible()
    links = tab("#tab-puzzles .card").evaluate_all("cards => cards.map(card => card.href)")
    assert len(set(links)) == len(links) > 24
    tab.act("filter", "level:medium")
    tab.act("catalogue-page", 2)
    assert tab.page.evaluate("location.hash") == "#/puzzles/nurikabe?level=medium&page=2"
    first = tab("#cards a").first.get_attribute("href")
    tab("#cards a").first.click()
    expect(tab("#level")).to_have_text("medium")
    tab.page.go_back()
    expect(tab.reload()("#cards a").first).to_have_attribute("href", first)
    count = tab("#catalogue-count").text_content()
    tab("#technique-filter").select_option("sea-bridge")
    expect(tab("#catalogue-count")).not_to_have_text(count)
    assert tab.page.evaluate("location.hash") == "#/puzzles/nurikabe?level=medium&technique=sea-bridge"


def test_the_data_of_the_first_release_moves_to_another_device(visit, tmp_path):
    stored = {name: text for name, text in recorded("local-storage").items() if "outbox" not in name}
    script = f"Object.entries({json.dumps(stored)}).forEach(([name, text]) => localStorage[name] ??= text)"
    old = visit("#/record/nurikabe", script=script, expected_errors=("404",))
    expect(old("#record-rows")).to_contain_text("beginner")
    with old.page.expect_download() as download:
        old.act("data-export")
    assert {f"kabe:{name}" for name in json.loads(download.value.path().read_text())["records"]} >= set(
        stored
    )

    new = visit("#/nurikabe/12", expected_errors=("404",))
    new.press("1", "ArrowRight", "1")
    marks = new.marks
    new.go("#/nurikabe/7").go("#/record/nurikabe")
    (tmp_path / "cut.json").write_text(download.value.path().read_text()[:500])
    import_file(new, tmp_path / "cut.json")
    expect(new("#data-status")).to_contain_text("Nothing was imported")
    import_file(new, download.value.path())
    expect(new("#record-solved")).to_have_text("5")
    expect(new("#record-longest")).to_have_text("3")
    assert violations(new) == []
    assert new.go("#/nurikabe/7").marks == old.go("#/nurikabe/7").marks
    assert "#" in marks == new.go("#/nurikabe/12").marks


def test_a_puzzle_with_no_small_proofs_comes_last_and_says_so(visit, server):
    """No shipped puzzle is one, but an owner's may be."""
    listing = server.get("/puzzles?kind=nurikabe&level=expert&page_size=4").json
    long = next(entry for entry in listing["puzzles"] if not entry["demo"])
    long.update(small_steps=False, hardest=None)
    listing["suggested"].remove(long["code"])
    tab = visit("#/nurikabe/0", **PHONE)
    tab.page.route("**/puzzles?*", lambda route: route.fulfill(json={**listing, "total": 4}))
    tab.go("#/puzzles/nurikabe?level=expert&page=99")
    expect(tab("#cards .card").last).to_have_attribute("href", f"#/nurikabe/{long['code']}")
    expect(tab("#cards .card").last).to_contain_text("Needs a long proof")
    expect(tab('[data-arg="level:expert"][data-action="filter"]')).to_be_in_viewport(ratio=0.9)
