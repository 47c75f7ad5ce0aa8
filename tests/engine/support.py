from random import Random

from kabe_engine.core.deadline import Deadline, OutOfTime
from kabe_engine.generator.protocol import GeneratorContext
from kabe_server import catalogue


class Countdown(Deadline):
    """Runs out after a number of looks, whatever the clock says."""

    def __init__(self, looks):
        super().__init__()
        self.looks = looks

    def check(self):
        self.looks -= 1
        if self.looks < 0:
            raise OutOfTime


def seeded_context(seed):
    return GeneratorContext(Random(seed), Deadline(), lambda _: None)


def is_symmetric(puzzle):
    places = [bool(clue) for clue in puzzle.clues]
    return places == places[::-1]


def easiest(kind, level):
    """Return the catalogue's puzzle of this level that has only small steps and takes the least effort."""
    entries = catalogue.suggested(catalogue.entries(kind))
    return min((entry for entry in entries if entry.level == level), key=lambda entry: entry.score).puzzle
