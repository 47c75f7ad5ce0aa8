from kabe_web.model.solves import Solve, groups


def test_solves_are_grouped_by_size_and_level_and_copied_ones_give_no_time():
    records = [
        {"result": 5, "size": "damaged"},
        {"result": 300, "size": [10, 10], "level": "easy"},
        {"result": 2, "size": [6, 6], "level": "hard", "result_copied": True},
        *[{"result": seconds, "size": [6, 6], "level": "easy"} for seconds in (90, 20, 41, 30)],
    ]
    found = groups([Solve("", record) for record in records])
    assert [(group.size, group.level, group.count, group.best, group.median) for group in found] == [
        ((6, 6), "easy", 4, 20, 35.5),
        ((6, 6), "hard", 1, None, None),
        ((10, 10), "easy", 1, 300, 300),
        ((0, 0), "", 1, 5, 5),
    ]
