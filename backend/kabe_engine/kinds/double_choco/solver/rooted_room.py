"""Clauses that describe the room of one unlisted cell, its *root*, whatever that room's shape."""

from collections.abc import Iterable, Iterator

from kabe_engine.kinds.double_choco.solver.formula import Formula
from kabe_engine.kinds.double_choco.solver.spaces import Space

MAX_LAYER_CELLS = 20_000
"""Walks are added only if their layers have at most this many cells in all."""


class RootedRoom:
    """The room chooses one space. `member` has a variable for each cell that the room may hold.

    All of them are false if the root is in some other room. With `detours`, the way from the root to any
    cell of its half leads back towards the root at most that many times, which loses solutions.
    """

    def __init__(self, formula: Formula, root: int, spaces: Iterable[Space], detours: int | None) -> None:
        self._formula = formula
        self._root = root
        sat, size = formula.sat, formula.tables.numbers[root]
        chosen = {sat.variable(): space for space in spaces}
        self._half = sat.variables(sorted({cell for space in chosen.values() for cell in space.images}))
        twin = sat.variables(sorted({cell for space in chosen.values() for cell in space.images.values()}))
        self.member = self._half | twin
        if not chosen:
            return
        self._is_used = self.member[root]
        self._add_spaces(chosen)
        self._add_edges()
        if size:
            self._add_count(self._half, size)
            self._add_count(twin, size)
        else:  # a large room leaves few cells that need roots of their own
            sat.prefer([*self.member.values()])
        self._add_walks(size or max(len(space.images) for space in chosen.values()), detours)

    def check(self, true: set[int]) -> Iterator[list[int]]:
        """Yield clauses that cells of the half which are cut off from the root need another beside them."""
        formula, half = self._formula, self._half
        same_colour = formula.tables.same_colour
        done = set(formula.spread(self._root, same_colour, true))
        for start, variable in half.items():
            if variable in true and start not in done:
                stray = formula.spread(start, same_colour, true)
                done.update(stray)
                beside = {other for cell in stray for other in same_colour[cell] if other in half}
                ring = [half[cell] for cell in beside.difference(stray)]
                for cell in stray:
                    yield [-half[cell], *ring]

    def _add_spaces(self, spaces: dict[int, Space]) -> None:
        """Keep the room within its chosen space, and make the twin the half's image."""
        sat, member = self._formula.sat, self.member
        sat.exactly_one([-self._is_used, *spaces])
        allowing: dict[int, list[int]] = {cell: [] for cell in member}
        for chosen, space in spaces.items():
            self._formula.deadline.check()
            for cell, image in space.images.items():
                allowing[cell].append(chosen)
                allowing[image].append(chosen)
                sat.add([-chosen, -member[cell], member[image]])
                sat.add([-chosen, member[cell], -member[image]])
            for ends in zip(*space.contacts, strict=True):
                sat.add([-chosen, *[member[cell] for cell in ends]])
        for cell, variable in member.items():
            sat.add([-variable, *allowing[cell]])
            sat.add([-variable, self._is_used])
            sat.add([-variable, self._formula.unlisted[cell]])

    def _add_edges(self) -> None:
        """Join the members to each other and to nothing else, and make the two halves touch."""
        sat, member = self._formula.sat, self.member
        contacts = []
        for cell, variable in member.items():
            for other, edge in self._formula.joined[cell].items():
                if other not in member:
                    sat.add([-variable, -edge])
                    continue
                sat.add([-variable, -edge, member[other]])
                sat.add([-variable, edge, -member[other]])
                if cell in self._half and other not in self._half:
                    contacts.append(contact := sat.variable())
                    sat.add([-contact, variable])
                    sat.add([-contact, member[other]])
                    sat.add([contact, -variable, -member[other]])
        sat.add([-self._is_used, *contacts])

    def _add_count(self, half: dict[int, int], size: int) -> None:
        """Give the half its size. Spare variables make up the count if the room is not used."""
        sat = self._formula.sat
        spare = [sat.variable() for _ in range(size)]
        for variable in spare:
            sat.add([-self._is_used, -variable])
            sat.add([self._is_used, variable])
        sat.exactly([*half.values(), *spare], size)

    def _add_walks(self, largest: int, detours: int | None) -> None:
        """Make each cell of the half the end of a walk through the half from the root.

        Layer k holds the ends of walks with at most k detours, each of which takes two more steps.
        """
        sat, tables, half = self._formula.sat, self._formula.tables, self._half
        distances = tables.reach([self._root], half)
        most = max(0, largest // 2 - 1)
        most = most if detours is None else min(most, detours)
        if most * len(half) > MAX_LAYER_CELLS:
            return
        layer: dict[int, int] = {}
        for made in range(most + 1):
            self._formula.deadline.check()
            before, layer = layer, {}
            for cell, distance in distances.items():
                spare = largest - 1 - distance - 2 * made
                if spare >= 0:
                    is_last = made == most or spare < 2 or cell == self._root
                    layer[cell] = half[cell] if is_last else sat.variable()
            for cell, end in layer.items():
                ways = [
                    (layer if distances[other] < distances[cell] else before).get(other)
                    for other in tables.same_colour[cell]
                    if other in distances
                ]
                if cell != self._root:
                    self._add_walk_end(end, half[cell], list(filter(None, ways)))

    def _add_walk_end(self, end: int, member: int, ways: list[int]) -> None:
        """Make `end` true just if the cell is a member and one of the ways leads to it."""
        add = self._formula.sat.add
        add([-end, *ways])
        if end != member:
            add([-end, member])
            for way in ways:
                add([-way, -member, end])
