"""Lessons and practice, from Home and from a hint, by mouse, finger and keys, and offline."""

from playwright.sync_api import expect

from kabe_engine import solve
from kabe_rules import CLEARED, FILLED, read
from kabe_web.features.explanation.steps import marks_in
from tests.browser.driver import PHONE, middle_of
from tests.browser.test_access import violations
from tests.live_server import wait_for


def lessons_of(server, kind):
    return server.get(f"/lessons/{kind}").json["lessons"]


class Exercise:
    """An exercise on the lesson's screen, with a mark that it justifies and one that is true anyway."""

    def __init__(self, tab, exercise):
        self.tab, self.puzzle = tab, read(exercise["puzzle"])
        board, answers, solution = (
            [mark for mark in marks_in(self.puzzle, exercise[name]) if mark[1]]
            for name in ("board", "answers", "solution")
        )
        self.right = answers[0]
        self.true = next((mark for mark in solution if mark not in board + answers), None)

    def point(self, slot):
        box = self.tab("#lesson-grid").bounding_box()
        x, y = (place * box["width"] / self.puzzle.width for place in middle_of(self.puzzle, slot))
        return box["x"] + x, box["y"] + y

    def click(self, slot, mark):
        self.tab.page.mouse.click(*self.point(slot), button="left" if mark == FILLED else "right")


def choose(tab, label):
    tab.page.get_by_role("button", name=label, exact=True).click()


def skills(tab, kind="nurikabe"):
    return tab.python(f"app.storage.load('learning:{kind}')")


def test_a_lesson_answers_each_mark_and_its_puzzle_leads_back_to_the_course(visit, server):
    lesson = next(each for each in lessons_of(server, "nurikabe") if each["id"] == "one-sea")
    tab = visit("#/")
    tab("#suggested-nurikabe").click()
    tab.page.get_by_role("link", name=lesson["title"], exact=True).click()
    words = tab("#lesson-words")
    expect(words).to_contain_text(lesson["ideas"][0]["text"])
    choose(tab, "Try it yourself")

    first = Exercise(tab, lesson["exercises"][0])
    first.click(*first.true)
    expect(words).to_contain_text("True, but")
    with tab.page.expect_response("**/refute") as refuted:
        first.click(first.true[0], FILLED + CLEARED - first.true[1])
    expect(words).to_have_text("Not that. " + refuted.value.json()["step"]["text"])
    assert violations(tab) == []
    first.click(*first.right)
    expect(words).to_contain_text("Right.")

    tab.press("Enter")
    second = Exercise(tab, lesson["exercises"][1])
    row, column = divmod(second.right[0], second.puzzle.width)
    tab.press(*["ArrowDown"] * row, *["ArrowRight"] * column, "1", "Enter")
    assert skills(tab)["sea-one-exit"].items() >= {"level": 1, "passed": True}.items()

    choose(tab, "Solve it")
    expect(tab("#tab-play")).to_be_visible()
    puzzle = read(lesson["puzzle"])
    tab.reload().fill_in(puzzle, solve(puzzle).solution)
    tab.page.get_by_role("link", name="Back to the course").click()
    expect(tab("#learn-lessons .tag.solved")).to_have_count(2)
    assert violations(tab) == []
    expect(tab.go("#/")("#suggested-nurikabe")).to_contain_text("Lesson 5")


def test_a_second_tap_makes_land_before_the_first_is_judged(visit, server):
    lesson = next(each for each in lessons_of(server, "nurikabe") if each["id"] == "pools")
    tab = visit("#/lesson/nurikabe/pools", **PHONE)
    choose(tab, "Try it yourself")
    exercise = Exercise(tab, lesson["exercises"][0])
    point = exercise.point(exercise.right[0])
    tab.page.clock.install()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 60)
    for _ in range(2):
        tab.page.touchscreen.tap(*point)
    tab.page.clock.resume()
    expect(tab("#lesson-words")).to_contain_text("Right.")
    assert skills(tab)["no-pool"]["trouble"] == 0


def test_a_hint_leads_to_its_lesson_and_back_to_the_game_and_into_the_mix(visit):
    tab = visit("#/nurikabe/6")
    with tab.page.expect_response("**/hint") as hinted:
        tab.act("hint")
    step = hinted.value.json()["step"]
    tab.page.get_by_role("link", name=f"Lesson: {step['name']}").click()
    expect(tab("#lesson-words b")).to_have_text(step["name"] + ".")
    choose(tab, "Back to your game")
    expect(tab("#panel-hint")).to_be_visible()
    assert tab.page.url.endswith("#/nurikabe/6")
    assert skills(tab)[step["technique"]]["trouble"] == 1


def test_once_learn_was_opened_the_other_course_and_its_practice_work_offline(visit, server):
    lesson = lessons_of(server, "double-choco")[0]
    tab = visit("#/learn/nurikabe", service_workers="allow", expected_errors=("net::ERR_",))
    tab.page.wait_for_function("() => navigator.serviceWorker.controller")
    wait_for(
        lambda: tab.page.evaluate("caches.match('lessons/double-choco').then(Boolean)"), "the other course"
    )
    tab.page.context.set_offline(True)
    tab.reload().go("#/lesson/double-choco")
    choose(tab, "Try it yourself")
    exercise = Exercise(tab, lesson["exercises"][0])
    exercise.click(*exercise.right)
    expect(tab("#lesson-words")).to_contain_text("Right.")
    tab.go("#/practice/double-choco/what-if")
    for label in ("Where should I look?", "Show the answer", "See the proof"):
        choose(tab, label)
    expect(tab("#practice-words")).to_contain_text("Case A")
    assert violations(tab) == []
