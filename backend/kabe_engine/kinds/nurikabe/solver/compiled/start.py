"""Making the state of a board."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from kabe_engine.kinds.nurikabe.solver.compiled.arrays import Flags, Stack, filled
from kabe_engine.kinds.nurikabe.solver.compiled.state import LAND, SEA, State

CLOSED: Final = -1


def start_state(width: i64, given: tuple[int, ...], marks: tuple[int, ...], most_links: i64) -> State | None:
    """Make a state that is not settled yet, or return None if the islands' reaches are too large.

    The given clues and the marks are those of `kabe_rules`, row by row.
    """
    cell: i64
    clues = vec[i64]([clue for clue in given])  # noqa: C416 (mypyc compiles this better than a conversion)
    height, stride = len(clues) // width, width + 1
    sides = vec[i64]([-stride, -1, 1, stride])
    indices = vec[i64]([cell + cell // width + stride + 1 for cell in range(len(clues))])
    clued = vec[i64]([cell for cell in range(len(clues)) if clues[cell]])
    open_to = filled((height + 2) * stride + 1, CLOSED)
    for cell in range(len(clues)):
        if marks[cell] != SEA:
            open_to[indices[cell]] = 0
    for cell in clued:
        index = indices[cell]
        _reserve(open_to, index, index)
        for step in sides:
            _reserve(open_to, index + step, index)

    reaches, seen = Stack(min(most_links, len(clued) * len(clues)) + len(clues)), Flags(len(open_to))
    ends = filled(len(clued) + 1, 0)
    for island in range(1, len(clued) + 1):
        cell = clued[island - 1]
        _add_reach(reaches, seen, open_to, sides, indices[cell], clues[cell])
        ends[island] = reaches.length
        if reaches.length > most_links:
            return None

    state = State(width, height, len(clued), reaches.length)
    for island in range(1, len(clued) + 1):
        cell = clued[island - 1]
        state.clue[island], state.size[island] = indices[cell], clues[cell]
        state.links_start[island] = state.links.length
        for place in range(ends[island - 1], ends[island]):
            state.link(island, reaches.items[place])
        state.set_land(indices[cell])
        state.claim(indices[cell], island)
    for cell in range(len(clues)):
        if marks[cell] == LAND:
            state.set_land(indices[cell])
        if marks[cell] == SEA or not state.reachers[indices[cell]]:
            state.set_sea(indices[cell])
    return state


def _reserve(open_to: vec[i64], cell: i64, clue: i64) -> None:
    """Keep a cell for the clue that touches it, or close it if another one does too."""
    open_to[cell] = i64(CLOSED) if open_to[cell] else clue


def _add_reach(reaches: Stack, seen: Flags, open_to: vec[i64], sides: vec[i64], clue: i64, size: i64) -> None:
    """Add the cells that an island could get to. `open_to` has the only clue that may take a cell, or 0."""
    seen.clear()
    seen.add(clue)
    done = reaches.length
    reaches.push(clue)
    steps = size - 1 if size > 0 else len(open_to)
    while steps and done < reaches.length:
        steps -= 1
        layer_end = reaches.length
        for place in range(done, layer_end):
            cell = reaches.items[place]
            for step in sides:
                side = cell + step
                if open_to[side] in (0, clue) and not seen.has(side):
                    seen.add(side)
                    reaches.push(side)
        done = layer_end
