"""Reading a reason as data: the messages inside it, and the cells that they name."""

from collections import Counter

from kabe_rules.model.puzzle import clue_text
from kabe_rules.text.message import Message

SIDES = {"right": (0, 1), "left": (0, -1), "below": (1, 0), "above": (-1, 0)}
RULING_OUT = ("double-choco.reason.limit", "double-choco.reason.twin-elsewhere")


def nested(value):
    """Yield every message in a value, each before those in its arguments."""
    if isinstance(value, Message):
        yield value
        value = list(value.arguments.values())
    if isinstance(value, list):
        for item in value:
            yield from nested(item)


def arguments_of(value, *ids):
    """List the arguments of each nested message that has one of these ids."""
    return [message.arguments for message in nested(value) if message.id in ids]


def cells_named(puzzle, value):
    return [(at["row"] - 1) * puzzle.width + at["column"] - 1 for at in arguments_of(value, "cell.place")]


def edge_named(puzzle, edge):
    """Return the two cells of the edge that a `double-choco.phrase.edge` names."""
    [cell] = cells_named(puzzle, edge)
    down, right = SIDES[edge.arguments["side"]]
    return {cell, cell + down * puzzle.width + right}


def assert_names_are_true(puzzle, message, shown):
    """Check that each place that is named is shown, and has the clue or the colour that it is given.

    A place that is named only to rule it out has a ring, and stays outside the cells that are counted.
    """
    remarks = [each for each in nested(message) if each.id in RULING_OUT]
    counted = Counter(cells_named(puzzle, message)) - Counter(cells_named(puzzle, remarks))
    assert set(counted) <= set(shown), message
    for named in arguments_of(message, "cell.clue"):
        [cell] = cells_named(puzzle, named["place"])
        assert named["clue"] == clue_text(puzzle.clues[cell]), message
    for named in arguments_of(message, "double-choco.phrase.cell", "double-choco.phrase.field"):
        [cell] = cells_named(puzzle, named["place"])
        assert puzzle.gray[cell] == (named["colour"].id == "double-choco.phrase.gray"), message
