import pytest

from kabe_web.features.progress.mastery import DAY, MASTERED, MINUTE, Mastery
from kabe_web.features.record.player_data import Merge
from tests.web.fake_storage import FakeStorage

RECORD = "learning:nurikabe"


@pytest.fixture
def storage():
    return FakeStorage()


@pytest.fixture
def mastery(storage):
    return Mastery(storage, "nurikabe")


def test_a_technique_comes_back_at_growing_intervals(mastery):
    now, rests = 1000, []
    for _ in range(6):
        mastery.note_answer("no-pool", True, now)
        rests.append(mastery.skills()["no-pool"].due - now)
        now += rests[-1]
    assert rests == [10 * MINUTE, DAY, 3 * DAY, 10 * DAY, 30 * DAY, 30 * DAY]
    assert mastery.skills()["no-pool"].level == MASTERED


def test_one_sitting_does_not_give_mastery(mastery):
    for minute in range(20):
        mastery.note_answer("no-pool", True, minute * MINUTE)
    assert mastery.skills()["no-pool"].level == 2


def test_a_miss_or_a_hint_makes_a_technique_due_and_a_right_answer_makes_up_for_one(storage, mastery):
    storage.save(RECORD, {"no-pool": {"level": 5, "due": 9 * DAY, "passed": True}})
    mastery.note_answer("no-pool", False, 50)
    mastery.note_hint("no-pool", 60)
    expected = {"level": 2, "trouble": 2, "passed": True, "due": 60, "changed": 60}
    assert storage.records[RECORD] == {"version": 1, "value": {"no-pool": expected}}
    mastery.note_answer("no-pool", True, 70)
    assert mastery.skills()["no-pool"].trouble == 1


@pytest.mark.parametrize("value", [[], "x", {"no-pool": 7}, {"no-pool": {"level": 99, "due": "soon"}}])
def test_a_damaged_record_is_read_as_no_progress(storage, mastery, value):
    storage.save(RECORD, value)
    mastery.note_answer("no-pool", True, 5)
    assert mastery.skills()["no-pool"].level == 1


def test_an_import_keeps_the_later_skill_and_every_pass(storage, mastery):
    elsewhere = FakeStorage()
    other = Mastery(elsewhere, "nurikabe")
    mastery.note_passed("no-pool", 1)
    other.note_answer("no-pool", True, 2)
    other.note_passed("clue-one", 3)
    mastery.note_hint("clue-one", 4)
    other.note_answer("walled-in", True, 5)
    storage.records.update(Merge(storage.records, elsewhere.records).changes)
    found = {name: (skill.level, skill.trouble, skill.is_passed) for name, skill in mastery.skills().items()}
    assert found == {"no-pool": (1, 0, True), "clue-one": (0, 1, True), "walled-in": (1, 0, False)}
    assert Merge(storage.records, elsewhere.records).changes == {}
