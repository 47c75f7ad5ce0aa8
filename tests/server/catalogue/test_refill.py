from collections import Counter

from kabe_engine import generate
from kabe_server import catalogue
from kabe_server.catalogue.append import append
from kabe_server.catalogue.plan import Sort
from kabe_server.catalogue.refill import Refill, make_lacking, saved_puzzles

KIND = "nurikabe"
EASY, MEDIUM = Sort(5, 5, "easy"), Sort(5, 5, "medium")


def test_a_refill_adds_what_is_lacking_and_can_be_run_again(tmp_path):
    def refill():
        return Refill(KIND, tmp_path, Counter({EASY: 1, MEDIUM: 1}), Counter({EASY: 2}))

    def load(is_reserve):
        return catalogue.load(KIND, catalogue.data_file(KIND, is_reserve, tmp_path))

    append(tmp_path, KIND, [generate(KIND, 4, 4, "easy", seed=0).puzzle])
    append(tmp_path, KIND, [generate(KIND, *EASY, seed=0).puzzle], reserve=True)
    (released,), saved = load(False), tmp_path / "saved.jsonl"
    make_lacking(refill(), KIND, saved, seconds=60)

    resumed = refill()
    for puzzle in saved_puzzles(saved, KIND):
        resumed.offer(puzzle)
    assert resumed.write() == 4
    first, *added = load(False)
    assert first == released
    assert [(entry.level, entry.is_featured) for entry in added] == [("easy", True), ("medium", True)]
    assert [(entry.level, entry.is_featured) for entry in load(True)] == [("easy", True)] * 2
    assert not refill().lacking
