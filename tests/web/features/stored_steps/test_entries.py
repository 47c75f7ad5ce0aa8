from kabe_web.features.stored_steps.entries import MOST_BYTES, MOST_PUZZLES, Entry, displaced_by


def entry(puzzle, used_at, size=10, language="en"):
    return Entry(str(puzzle), language, True, size, used_at)


def test_the_least_recently_used_go_when_there_are_too_many():
    stored = [entry(number, used_at=1000 - number) for number in range(MOST_PUZZLES)]
    new = entry("new", 2000)
    assert displaced_by(new, [*stored, new]) == [stored[-1]]
    assert displaced_by(new, [*stored[1:], new]) == []


def test_the_least_recently_used_go_when_they_are_too_large():
    stored = [entry(number, used_at=number, size=MOST_BYTES // 5) for number in range(5)]
    assert displaced_by(entry("new", 9, size=MOST_BYTES // 4), stored) == [stored[1], stored[0]]


def test_a_puzzle_is_stored_in_one_language():
    english, japanese = entry("a", 1), entry("a", 2, language="ja")
    assert displaced_by(japanese, [english, japanese]) == [english]


def test_a_key_holds_the_whole_entry():
    original = Entry("double-choco-1f", "ja", False, 123, 1_800_000_000_000)
    assert (vars(Entry.of_key(original.key)), Entry.of_key("other")) == (vars(original), None)
