from kabe_web.features.home.under_way import games_under_way


def test_games_under_way_come_latest_first_with_pasted_and_generated_ones():
    records = {
        "game:nurikabe/7": {"started": True, "changed_at": None},
        "game:nurikabe/8": {"started": True, "changed_at": 20},
        "game:double-choco/~ab": {"started": False, "changed_at": 30, "address": "#/play/x"},
        "game:nurikabe/9": {"started": True, "finished": True},
        "game:nurikabe/10": {"started": False},
        "game:nurikabe/11": {"started": True, "put_away": True},
        "game:nurikabe/~cd": {"started": True, "address": None},
        "game:nurikabe/12": "damaged",
    }
    assert [address for _, address in games_under_way(records)] == [
        "#/play/x",
        "#/nurikabe/8",
        "#/nurikabe/7",
    ]
