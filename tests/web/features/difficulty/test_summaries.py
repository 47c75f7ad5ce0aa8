from kabe_rules import LEVELS
from kabe_rules.text.message import Message
from kabe_web.features.difficulty.summaries import grade_summary, players_level, players_summary, what_is_hard

EASY, HARD = Message("page.level.easy"), Message("page.level.hard")


def counts(*numbers):
    return dict(zip(LEVELS, numbers, strict=True))


def test_the_players_level_is_the_middle_rating():
    assert players_level(counts(0, 0, 0, 0, 0)) == ""
    assert players_level(counts(2, 0, 1, 0, 2)) == "medium"
    assert players_level(counts(0, 1, 0, 1, 0)) == "hard"
    assert players_level(counts(1, 0, 0, 0, 0)) == "beginner"


def test_solves_and_ratings_are_summed_up():
    summary = {"counts": counts(0, 2, 0, 0, 1), "solves": 12, "hinted_solves": 3, "median_seconds": 190.5}
    assert players_summary(summary) == [
        Message("page.difficulty.ratings", level=EASY, ratings=3),
        Message("page.difficulty.timed-solves", solves=12, hinted=3, time="3:10"),
    ]
    bare = {"counts": counts(0, 0, 0, 0, 0), "solves": 1, "hinted_solves": 0, "median_seconds": None}
    assert players_summary(bare) == [Message("page.difficulty.solves", solves=1, hinted=0)]
    assert players_summary({**bare, "solves": 0}) == [Message("page.difficulty.no-solves")]


def test_grades_are_summed_up():
    assert grade_summary({"level": "hard", "score": 82.5}) == (
        HARD,
        Message("page.difficulty.graded", level=HARD),
    )
    assert grade_summary({"level": "easy", "score": None}) == (
        EASY,
        Message("page.difficulty.graded", level=EASY),
    )
    assert grade_summary({"level": None, "status": "multiple"})[0].id == "page.difficulty.multiple-label"


def test_what_is_hard_names_the_two_hardest_techniques_and_the_longest_proof():
    guide = [{"technique": name, "name": name.upper(), "tier": tier} for tier, name in enumerate("abcd", 1)]
    entry = {"level": "hard", "technique_ids": ["a", "b", "d"], "hardest": 5}
    assert [str(sentence) for sentence in what_is_hard(entry, guide)] == [
        "Graded hard: its hardest techniques are “D” and “B”.",
        "One step takes a proof in 5 parts.",
    ]
    for hardest, ids in ((1, ["needs"]), (None, ["needs", "needs-search"])):
        said = what_is_hard({"level": "easy", "techniques": {"a": 3}, "hardest": hardest}, guide)
        assert [sentence.id.removeprefix("page.difficulty.") for sentence in said] == ids
