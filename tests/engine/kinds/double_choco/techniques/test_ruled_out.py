"""A reason says why a choice that looks open on the board is not."""

from kabe_engine.kinds.double_choco.techniques.counting import half_fills_space, only_twin
from kabe_engine.kinds.double_choco.techniques.position import ChocoPosition
from kabe_engine.logic.reason import reason_for
from kabe_rules import DoubleChoco


def sentences(technique, rows, walls=(), joins=()):
    """A cell is `w` or `g`, with its number if it has one. An edge is a pair of cells."""
    cells = [cell for row in rows for cell in row.split()]
    clues, gray = [int(cell[1:] or 0) for cell in cells], [cell[0] == "g" for cell in cells]
    puzzle = DoubleChoco(len(cells) // len(rows), len(rows), clues, gray)
    slots = {tuple(puzzle.slot_cells(slot)): slot for slot in range(puzzle.slot_count)}
    position = ChocoPosition.start(puzzle)
    position = position.after(*[position.slot_bits(slots[edge] for edge in each) for each in (walls, joins)])
    found = technique(position)
    return " ".join(str(reason_for(explain, filled | cleared).message) for filled, cleared, explain in found)


def test_just_enough_space_names_a_neighbour_of_another_number():
    text = sentences(half_fills_space, ["w w2 w1", "g g g"])
    assert "It cannot have row 1, column 3 (another number)." in text


def test_just_enough_space_names_a_neighbour_that_is_walled_off_elsewhere():
    text = sentences(half_fills_space, ["w w2 w", "g g g"], walls=[(4, 5)], joins=[(1, 4), (2, 5)])
    assert "It cannot have row 1, column 3 (already walled off from this room)." in text


def test_the_only_twin_names_the_number_in_its_other_place():
    assert "such as the 2 at row 1, column 3." in sentences(only_twin, ["g w1 g2", "w w g"])


def test_the_only_twin_says_that_its_other_place_cuts_a_join():
    text = sentences(only_twin, ["g w1 g", "w w g"], joins=[(2, 5)])
    assert "Anywhere else, the room would cut through a join." in text
