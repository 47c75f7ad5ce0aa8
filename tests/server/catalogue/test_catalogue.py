import hashlib
from collections import Counter
from datetime import date, timedelta

import pytest

from kabe_engine import grade, solve
from kabe_rules import KINDS, LEVELS, write
from kabe_server import catalogue
from kabe_server.catalogue.plan import WEEK
from kabe_server.daily.fallback_puzzles import YEAR_DAYS, fallback_puzzles

# A code means one puzzle for ever: for each kind, how many codes are out, and a digest of their puzzles.
PUBLISHED = {"nurikabe": (805, "806975a7d3fef98b"), "double-choco": (792, "628f41b97f09531f")}


def shipped(kind):
    return [*catalogue.entries(kind), *catalogue.reserve(kind)]


@pytest.mark.parametrize("kind", KINDS)
def test_the_puzzles_are_unique_and_no_two_are_alike(kind):
    # The tools prove each puzzle as they add it, so a sample is enough to show a damaged file.
    assert {solve(entry.puzzle).status for entry in shipped(kind)[::5]} == {"unique"}
    assert len({entry.puzzle.canonical() for entry in shipped(kind)}) == len(shipped(kind))


@pytest.mark.parametrize("kind", KINDS)
def test_published_codes_keep_their_puzzles(kind):
    count, digest = PUBLISHED[kind]
    links = "\n".join(write(entry.puzzle, "puzzlink") for entry in catalogue.entries(kind)[:count])
    assert hashlib.sha256(links.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("kind", KINDS)
def test_there_is_one_finished_example_and_there_are_demos(kind):
    example, *rest = catalogue.entries(kind)
    assert example.puzzle.check(example.board).status == "solved"
    assert not any(entry.board for entry in rest)
    assert sum(entry.demo for entry in rest) >= 3


@pytest.mark.parametrize("kind", KINDS)
def test_puzzles_with_small_steps_are_suggested_featured_first_and_from_easy_to_hard(kind):
    entries = catalogue.entries(kind)
    suggested = catalogue.suggested(entries)
    order = [(not entry.is_featured, LEVELS.index(entry.level), entry.score) for entry in suggested]
    assert order == sorted(order)
    wanted = {entry.code for entry in entries[1:] if not entry.demo and entry.path.hardest in range(1, 13)}
    assert {entry.code for entry in suggested} == wanted


@pytest.mark.parametrize("kind", KINDS)
def test_every_level_has_puzzles_and_every_weekday_a_fitting_fallback(kind):
    assert {entry.level for entry in catalogue.suggested(catalogue.entries(kind))} == set(LEVELS)
    assert len(catalogue.suggested(shipped(kind))) > YEAR_DAYS
    week = [date(2027, 1, 4) + timedelta(days) for days in range(7)]
    chosen = fallback_puzzles(kind, week, {})
    assert tuple((daily.puzzle["width"], daily.puzzle["height"], daily.level) for daily in chosen) == WEEK


@pytest.mark.parametrize("kind", KINDS)
def test_there_is_plenty_at_every_level_and_for_every_day(kind):
    counts = Counter(entry.level for entry in catalogue.entries(kind))
    assert counts.total() >= 300
    assert min(counts[level] for level in LEVELS) >= 30
    spare = Counter((each.puzzle.width, each.puzzle.height, each.level) for each in catalogue.reserve(kind))
    assert min(spare[day] for day in WEEK) * len(WEEK) > YEAR_DAYS


@pytest.mark.parametrize("kind", KINDS)
def test_the_featured_puzzles_are_many_and_varied(kind):
    featured = [entry for entry in catalogue.suggested(catalogue.entries(kind)) if entry.is_featured]
    assert len(featured) >= 400
    assert sum(entry.puzzle.width == entry.puzzle.height == 10 for entry in featured) >= 150
    themes = Counter(entry.traits[0].id for entry in featured)
    assert len(themes) >= 8
    assert max(themes.values()) < 0.6 * len(featured)


@pytest.mark.parametrize("kind", KINDS)
def test_stored_grades_are_the_graders(kind):
    # Large boards and long proofs take seconds each, and the others show a stale file as surely.
    quick = [e for e in shipped(kind) if e.puzzle.grid.size <= 100 and e.path.small_steps]
    experts = sorted((e for e in quick if e.level == "expert"), key=lambda e: (e.puzzle.grid.size, e.score))
    for entry in [e for e in quick if e.level != "expert"][::60] + experts[:2]:
        graded = grade(entry.puzzle)
        assert (graded.level, graded.score) == (entry.level, entry.score)
        assert (graded.hardest, tuple(sorted(graded.techniques))) == entry.path


def test_a_file_of_another_version_is_refused(tmp_path):
    (tmp_path / "later.jsonl").write_text('{"format": "kabe-catalogue", "version": 3}\n')
    with pytest.raises(ValueError, match="this version of Kabe reads"):
        catalogue.load("nurikabe", tmp_path / "later.jsonl")
