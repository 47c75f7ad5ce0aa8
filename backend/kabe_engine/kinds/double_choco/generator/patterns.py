"""Patterns for the gray: drawing one at random, and recognising one in a puzzle.

A pattern may turn out to have no rooms that fill it. The caller then draws another.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from random import Random

from kabe_engine.core.bits import BitGrid
from kabe_engine.generator.clue_plan import images_under, rim_of
from kabe_engine.kinds.double_choco.generator.gray_plan import GrayPlan, GraySymmetry
from kabe_engine.kinds.double_choco.generator.pictures import PICTURES
from kabe_rules.model.symmetry import FLIP, MIRROR, QUARTER_TURN, TRANSPOSE, TURN
from kabe_rules.text.message import Message

BALANCING_TRIES = 300
SMALLEST_FRAMED_SIDE = 8
DIAGONALS = (TRANSPOSE, TRANSPOSE + TURN)
SQUARE_SYMMETRY_CHANCE = 0.3
SYMMETRIC_MOSAIC_CHANCE = 0.5
ODD_BLOCK_CHANCE = 0.25
MOST_CUTS_IN_MOSAIC = 0.7
"""In a mosaic, the colours change between at most this share of neighbouring rows, and of columns."""


def symmetric(grid: BitGrid, random: Random, motions: tuple[int, ...] = ()) -> GrayPlan:
    """Leave every colour open, but have some motions, or else a random one, keep or swap the colours."""
    if not motions and grid.width == grid.height and random.random() < SQUARE_SYMMETRY_CHANCE:
        return GrayPlan(symmetries=_square_symmetries(grid, random))
    motions = motions[:2] or random.choices(((TURN,), (MIRROR,), (FLIP,), (MIRROR, FLIP)), (8, 1, 1, 2))[0]
    symmetries = []
    orbit = 1
    for motion in motions:
        images = images_under(grid, (motion,))
        orbit *= 2
        has_axis = any(cell == image for cell, image in images.values())
        must_swap = grid.all.bit_count() // 2 % orbit
        symmetries.append(GraySymmetry(images, not has_axis and bool(must_swap or random.random() < 0.3)))
    return GrayPlan(symmetries=tuple(symmetries))


def _square_symmetries(grid: BitGrid, random: Random) -> tuple[GraySymmetry, ...]:
    """Swap the colours at each quarter turn, or keep them across a diagonal."""
    if random.random() < 0.6:
        return GraySymmetry(images_under(grid, (QUARTER_TURN,)), True), GraySymmetry(
            images_under(grid, (TURN,)), False
        )
    return (GraySymmetry(images_under(grid, (random.choice(DIAGONALS),)), False),)


def striped(grid: BitGrid, random: Random) -> GrayPlan:
    """Colour rows, columns, diagonals or chevrons in bands."""
    lines = random.choice(_line_families(grid))
    return _balanced(grid, lambda: _bands(lines, random))


def tiled(grid: BitGrid, random: Random) -> GrayPlan:
    """Colour blocks by turns, as on a chessboard."""
    rows, columns, *_ = _line_families(grid)
    return _balanced(grid, lambda: _bands(rows, random) ^ _bands(columns, random))


def mosaic(grid: BitGrid, random: Random) -> GrayPlan:
    """Colour blocks by turns, and then give some of them the other colour, often symmetrically."""
    rows, columns, *_ = _line_families(grid)
    turn = GraySymmetry(images_under(grid, (TURN,)), False)
    is_symmetric = random.random() < SYMMETRIC_MOSAIC_CHANCE

    def draw() -> int:
        across, down = (_even_bands(lines, random) for lines in (rows, columns))
        gray = sum(across[::2]) ^ sum(down[random.getrandbits(1) :: 2])
        for block in (row & column for row in across for column in down):
            if random.random() < ODD_BLOCK_CHANCE / (1 + is_symmetric):
                gray ^= block | turn.image(block, 0)[0] * is_symmetric
        return gray

    return _balanced(grid, draw)


def framed(grid: BitGrid, random: Random) -> GrayPlan:
    """Give the rim one colour, and perhaps the ring inside it the other."""
    if min(grid.width, grid.height) < SMALLEST_FRAMED_SIDE:
        return GrayPlan()
    rim = rim_of(grid, grid.all)
    inner = rim_of(grid, grid.all ^ rim) * random.getrandbits(1)
    white, gray = random.sample((rim, inner), 2)
    return GrayPlan(white, gray)


def pictured(grid: BitGrid, random: Random) -> GrayPlan:
    """Put a gray picture with a white outline in the middle, and leave the rest open."""
    pictures = list(_placed_pictures(grid).values())
    return GrayPlan(grid.border(gray := random.choice(pictures)), gray) if pictures else GrayPlan()


def pattern_traits(grid: BitGrid, gray: int) -> Iterator[Message]:
    """Name the patterns that the gray makes, with the most striking first."""
    for name, picture in _placed_pictures(grid).items():
        if gray & grid.grow(picture) == picture:
            yield Message("trait.picture", name=name)
    families = _line_families(grid)
    if any(all(line & gray in (0, line) for line in lines) for lines in families):
        yield Message("trait.stripes")
    rows = {gray >> row * grid.stride & families[0][0] for row in range(grid.height)}
    if len(rows) == 2 and sum(rows) == families[0][0]:
        yield Message("trait.tiles")
    if (rim := rim_of(grid, grid.all)) & gray in (0, rim):
        yield Message("trait.frame")
    if all(_share_of_cuts(gray, lines) <= MOST_CUTS_IN_MOSAIC for lines in families[:2]):
        yield Message("trait.mosaic")
    for motion in (TURN, MIRROR, FLIP, *DIAGONALS * (grid.width == grid.height)):
        if GraySymmetry(images_under(grid, (motion,)), False).image(0, gray)[1] in (gray, grid.all ^ gray):
            yield Message("trait.symmetric-gray")


def _share_of_cuts(gray: int, lines: list[int]) -> float:
    """Give the share of the rows, or columns, that are coloured unlike the one before."""
    colourings = [(gray & line) // (line & -line) for line in lines]
    return sum(first != second for first, second in pairwise(colourings)) / max(1, len(lines) - 1)


def _balanced(grid: BitGrid, draw: Callable[[], int]) -> GrayPlan:
    """Draw sets of gray cells until one is half of the board."""
    for _ in range(BALANCING_TRIES):
        if 2 * (gray := draw()).bit_count() == grid.all.bit_count():
            return GrayPlan(grid.all ^ gray, gray)
    return GrayPlan()


def _bands(lines: list[int], random: Random) -> int:
    """Return the cells of every other band of a few lines."""
    gray, start, is_gray = 0, -random.getrandbits(1), random.getrandbits(1)
    while start < len(lines):
        (width,) = random.choices((1, 2, 3), (1, 5, 2))
        gray |= sum(lines[max(0, start) : start + width]) * is_gray
        start, is_gray = start + width, 1 - is_gray
    return gray


def _even_bands(lines: list[int], random: Random) -> list[int]:
    """Join the lines into bands, whose widths are the same from either end."""
    cuts = [0]
    while (cut := cuts[-1] + random.choices((1, 2, 3), (2, 6, 3))[0]) <= len(lines) // 2:
        cuts.append(cut)
    ends = sorted({*cuts, *(len(lines) - cut for cut in cuts)})
    if len(ends) - 2 > MOST_CUTS_IN_MOSAIC * (len(lines) - 1):
        return _even_bands(lines, random)
    return [sum(lines[start:end]) for start, end in pairwise(ends)]


@lru_cache(maxsize=32)
def _line_families(grid: BitGrid) -> list[list[int]]:
    """Divide the board into rows, into columns, into diagonals both ways, and into chevrons."""
    middle = (grid.width - 1) / 2
    numberings: list[Callable[[int, int], int]] = [
        lambda row, _: row,
        lambda _, column: column,
        lambda row, column: row + column,
        lambda row, column: row - column,
        lambda row, column: row + int(abs(column - middle)),
    ]
    families = []
    for number in numberings:
        lines: dict[int, int] = {}
        for cell in range(grid.width * grid.height):
            line = number(*divmod(cell, grid.width))
            lines[line] = lines.get(line, 0) | grid.bit(cell)
        families.append([lines[line] for line in sorted(lines)])
    return families


@lru_cache(maxsize=32)
def _placed_pictures(grid: BitGrid) -> dict[str, int]:
    """Centre each picture that fits on the board with its outline."""
    placed = {}
    for name, drawing in PICTURES.items():
        rows = drawing.split()
        top, left = (grid.height - len(rows)) // 2, (grid.width - len(rows[0])) // 2
        if top > 0 and left > 0:
            placed[name] = grid.bits(
                (top + row) * grid.width + left + column
                for row, signs in enumerate(rows)
                for column, sign in enumerate(signs)
                if sign == "#"
            )
    return placed
