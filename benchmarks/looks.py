"""Measuring how a solved puzzle looks, for the blind test. Nothing here knows the generator's styles."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence

from kabe_rules import CLEARED, Board, Puzzle
from kabe_rules.model.grid import Grid
from kabe_rules.model.regions import edge_regions
from kabe_rules.model.symmetry import FLIP, MIRROR, are_congruent, source_cells

MOTIONS = {"turn": MIRROR + FLIP, "mirror": MIRROR, "flip": FLIP}


def looks(puzzle: Puzzle, solution: Board) -> dict[str, float]:
    """Describe the clues, the shading, and the pieces: islands, or the gray halves of rooms."""
    grid = puzzle.grid
    cleared = [mark == CLEARED for mark in solution.marks]
    shaded = [bool(flag) for flag in puzzle.layers()[1]] if puzzle.flags else cleared
    regions, _ = edge_regions(
        grid, cleared if puzzle.flags else [cleared[a] and cleared[b] for a, b in grid.edge_cells]
    )
    pieces = [piece for region in regions if (piece := [cell for cell in region if shaded[cell]])]
    clues_in = [
        sum(bool(puzzle.clues[cell]) for cell in region)
        for region in regions
        if any(shaded[cell] for cell in region)
    ]
    fields, _ = edge_regions(grid, [shaded[a] == shaded[b] for a, b in grid.edge_cells])
    return {
        **_summary("clue", [puzzle.clues[cell] for cell in puzzle.clue_cells]),
        **_summary("piece", [len(piece) for piece in pieces]),
        **_arrangement("clues", grid, [bool(clue) for clue in puzzle.clues]),
        **_arrangement("shading", grid, shaded),
        **_spacing(puzzle),
        **_shapes(puzzle, pieces),
        "fields": len(fields),
        "largest field": max(map(len, fields)),
        "pieces with no clue": _mean(count == 0 for count in clues_in),
        "pieces with several clues": _mean(count > 1 for count in clues_in),
    }


def _summary(name: str, sizes: Sequence[int]) -> dict[str, float]:
    counts = Counter(sizes or [0])
    return {
        f"{name} count": len(sizes),
        f"{name} total": sum(sizes),
        f"{name} mean": _mean(sizes),
        f"{name} spread": statistics.pstdev(sizes or [0]),
        f"{name} largest": max(counts),
        f"{name} values": len(counts),
        f"{name} commonest": max(counts.values()) / counts.total(),
        **{f"{name} share of {size}": counts[size] / counts.total() for size in range(1, 6)},
    }


def _arrangement(name: str, grid: Grid, chosen: Sequence[bool]) -> dict[str, float]:
    """Measure the symmetry of some cells, how they lie on the rim, and how they cling together."""
    cells = [cell for cell in range(grid.size) if chosen[cell]]
    rim = [cell for cell in cells if len(grid.neighbours[cell]) < 4]
    images = {motion: source_cells(grid, number) for motion, number in MOTIONS.items()}
    across = _mean(chosen[a] == chosen[b] for a, b in grid.edge_cells if b == a + 1)
    down = _mean(chosen[a] == chosen[b] for a, b in grid.edge_cells if b != a + 1)
    turn, *mirrors = (_mean(chosen[image[cell]] for cell in cells) for image in images.values())
    rows, columns = (len({divmod(cell, grid.width)[axis] for cell in cells}) for axis in (0, 1))
    return {
        f"{name} turn": turn,
        f"{name} mirror": max(mirrors),
        f"{name} on rim": len(rim) / max(1, len(cells)),
        f"{name} in corners": sum(len(grid.neighbours[cell]) == 2 for cell in rim),
        f"{name} like neighbours": across + down,
        f"{name} grain": abs(across - down),
        f"{name} lines used": rows + columns,
    }


def _spacing(puzzle: Puzzle) -> dict[str, float]:
    places = [divmod(cell, puzzle.width) for cell in puzzle.clue_cells]
    gaps = [
        [tuple(sorted((abs(a - c), abs(b - d)))) for c, d in places if (a, b) != (c, d)] for a, b in places
    ]
    return {
        "nearest clue": _mean(min(map(sum, each), default=0) for each in gaps),
        **{
            f"clues {gap} apart": _mean(each.count(gap) for each in gaps)
            for gap in ((0, 1), (1, 1), (0, 2), (1, 2))
        },
    }


def _shapes(puzzle: Puzzle, pieces: list[list[int]]) -> dict[str, float]:
    grid, width = puzzle.grid, puzzle.width
    large = [piece for piece in pieces if len(piece) > 2]
    boxes = [
        (len({cell // width for cell in piece}), len({cell % width for cell in piece})) for piece in large
    ]
    degrees = [
        {cell: sum(other in piece for other in grid.neighbours[cell]) for cell in piece} for piece in large
    ]
    return {
        "straight": _mean(min(box) == 1 for box in boxes),
        "box filled": _mean(
            len(piece) / (rows * columns) for piece, (rows, columns) in zip(large, boxes, strict=True)
        ),
        "with a square": _mean(sum(each.values()) >= 2 * len(each) for each in degrees),
        "branched": _mean(max(each.values()) > 2 for each in degrees),
        "clue at an end": _mean(each[cell] == 1 for each in degrees for cell in each if puzzle.clues[cell]),
        "repeated": _mean(sum(are_congruent(grid, piece, other) for other in large) > 1 for piece in large),
    }


def _mean(values: Iterable[float]) -> float:
    return statistics.fmean(list(values) or [0])
