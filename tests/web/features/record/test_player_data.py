import pytest

from kabe_rules import BadField
from kabe_web.features.record.player_data import Merge, file_of, records_in

GAME = "game:nurikabe/7"


def record(value, version=1):
    return {"version": version, "value": value}


def game(moves, **more):
    return record({"puzzle": "f", "game": {"moves": moves}, "result": None, **more}, 2)


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ([], "not-player-data"),
        ({"kind": "nurikabe"}, "not-player-data"),
        (file_of({}) | {"version": 2}, "later-version"),
        (file_of({}) | {"version": "1"}, "damaged"),
        (file_of([]), "damaged"),
        (file_of({"theme": "dark"}), "damaged-record"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(file, cause):
    with pytest.raises(BadField) as refusal:
        records_in(file)
    assert refusal.value.cause.id == f"page.record.{cause}"


def test_an_import_adds_replaces_nothing_and_changes_nothing_the_second_time():
    own = {"theme": record("dark"), "streak:nurikabe": record([1, 2]), "draft:nurikabe/5": record("mine")}
    imported = {
        "theme": record("light"),
        "streak:nurikabe": record([2, 3]),
        "draft:nurikabe/5": record("theirs"),
        "a-later-feature": record({"x": 1}, 7),
        "kept:nurikabe": record(384),
    }
    changes = Merge(own, records_in(file_of(imported))).changes
    assert changes == {
        "streak:nurikabe": record([1, 2, 3]),
        "draft:nurikabe/6": record("theirs"),
        "a-later-feature": record({"x": 1}, 7),
    }
    assert Merge(own | changes, imported).changes == {}


@pytest.mark.parametrize(
    ("own", "other", "moves", "kept"),
    [("", "1#", "1#", 0), ("1#", "1#,2#", "1#,2#", 0), ("1#,2#", "1#", "1#,2#", 0), ("1#", "1# 2#", "1#", 1)],
)
def test_a_game_is_replaced_only_by_one_that_continues_it(own, other, moves, kept):
    merge = Merge({GAME: game(own)}, {GAME: game(other)})
    assert (merge.changes.get(GAME, game(own)), merge.games_kept) == (game(moves), kept)


def test_a_solve_is_gained_without_losing_marks_and_is_never_replaced():
    old_solve = {**game("5#", result=60, hints=2), "version": 1}
    joined = Merge({GAME: game("1#")}, {GAME: old_solve}).changes[GAME]["value"]
    assert (joined["game"]["moves"], joined["result"], joined["result_hints"]) == ("1#", 60, 2)
    joined = Merge({GAME: game("1#", result=90)}, {GAME: game("1#,2#", result=5)}).changes[GAME]["value"]
    assert (joined["game"]["moves"], joined["result"]) == ("1#,2#", 90)


def test_a_game_of_a_later_release_is_left_alone():
    assert Merge({GAME: record("newer", 99)}, {GAME: game("1#")}).changes == {}
