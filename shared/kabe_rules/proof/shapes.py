"""Listing the shapes into which some cells can grow."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

MOST_PARTIAL_SHAPES = 20_000


class TooManyShapes(Exception):
    """A listing was given up, so it proves nothing."""


def grown_shapes(
    start: set[int],
    exits: Callable[[set[int]], Iterable[int]],
    taken_with: Callable[[int], Iterable[int]],
    is_possible: Callable[[set[int]], bool],
) -> Iterator[set[int]]:
    """Yield `start`, and once each shape that it becomes by taking one exit after another.

    `taken_with` gives an exit together with the cells that must come with it. A shape that is not
    possible is dropped, with all that it could grow into.
    """
    pending: list[tuple[set[int], set[int]]] = [(start, set())]
    for _ in range(MOST_PARTIAL_SHAPES):
        shape, refused = pending.pop()
        yield shape
        for cell in sorted(set(exits(shape)) - shape - refused):
            grown = shape.union(taken_with(cell))
            if not grown & refused and is_possible(grown):
                pending.append((grown, refused))
            # Every shape with this cell grows from the one just made, so the others do without it.
            refused = refused | {cell}
        if not pending:
            return
    raise TooManyShapes
