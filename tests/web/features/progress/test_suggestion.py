from kabe_web.features.progress.mastery import Mastery
from kabe_web.features.progress.outline import LessonOutline, load_outline, save_outline
from kabe_web.features.progress.suggestion import suggestion
from tests.web.fake_storage import FakeStorage

LESSONS = [
    LessonOutline("first", "First", "#/play/1", "game:1", "a", "b"),
    LessonOutline("second", "Second", "#/play/2", "game:2", "c"),
    LessonOutline("third", "Third", "#/play/3", "game:3", "d"),
]


def after(storage, *passed, solved=""):
    for technique in passed:
        Mastery(storage, "nurikabe").note_passed(technique, 1)
    if solved:
        storage.save(solved, {"result": 60}, 2)
    return suggestion(storage, "nurikabe")[1]


def test_a_lesson_is_followed_by_its_puzzle_and_the_course_by_practice():
    storage = FakeStorage()
    assert after(storage) == "#/learn/nurikabe"
    save_outline(storage, "nurikabe", LESSONS)
    assert after(storage, "a") == "#/lesson/nurikabe/first"
    assert after(storage, "b") == "#/play/1"
    assert after(storage, solved="game:1") == "#/lesson/nurikabe/second"
    assert after(storage, "c", "d") == "#/play/3"
    assert after(storage, solved="game:3") == "#/practice/nurikabe"


def test_a_player_who_skips_ahead_goes_on_from_there_and_returns_at_the_end():
    storage = FakeStorage()
    save_outline(storage, "nurikabe", LESSONS)
    assert after(storage, "c", solved="game:2") == "#/lesson/nurikabe/third"
    assert after(storage, "d") == "#/lesson/nurikabe/first"


def test_damaged_rows_of_an_outline_are_left_out():
    storage = FakeStorage()
    storage.save("kept:course:nurikabe", [7, ["a"], [1, 2, 3, 4, 5], ["first", "First", "#/", "game:1", "a"]])
    assert [lesson.name for lesson in load_outline(storage, "nurikabe")] == ["first"]
