import pytest

from kabe_rules import read, write
from kabe_rules.model.grid import Grid
from kabe_rules.model.symmetry import MIRROR, QUARTER_TURN, SYMMETRIES, are_congruent


@pytest.mark.parametrize(("width", "height"), [(1, 4), (4, 1), (3, 5)])
def test_edges_are_found_from_their_cells(width, height):
    grid = Grid(width, height)
    assert [grid.edge_between(b, a) for a, b in grid.edge_cells] == list(range(grid.edge_count))


def test_turning_and_mirroring():
    puzzle = read("3x2:12a.b3:c.8")
    assert write(puzzle.transformed(QUARTER_TURN), "descriptor") == "2x3:a1.a2.3a:c.4.0"
    assert write(puzzle.transformed(MIRROR), "descriptor") == "3x2:a21.3b:6.2"


def test_all_eight_forms_have_one_canonical_form():
    forms = {read("3x2:12a.b3").transformed(symmetry) for symmetry in SYMMETRIES}
    assert len(forms) == 8
    assert len({form.canonical() for form in forms}) == 1


def test_shapes_do_not_wrap_round_rows():
    grid = Grid(3, 3)
    assert are_congruent(grid, [0, 1, 2], [1, 4, 7])
    assert not are_congruent(grid, [0, 1, 2], [1, 2, 3])
