"""The rooms of all unlisted cells, added to a formula at once. This suits only a few pairings.

Each unlisted cell takes part in exactly one pairing. Joined white cells use the same pairing, and an
edge between two white cells is joined just if its image is. So the two colours are cut into like
halves. That a half is joined to its own image, wherever they touch and nowhere else, depends on long
paths, so only its local part is stated in advance and the rest is checked on each model.
"""

from collections.abc import Iterable, Iterator

from kabe_engine.kinds.double_choco.solver.formula import Formula
from kabe_engine.kinds.double_choco.solver.pairings import Pairing


class OpenRooms:
    """Making this adds the pairings' clauses to the formula. `check` then tests each model."""

    def __init__(self, formula: Formula, pairings: Iterable[Pairing]) -> None:
        self._formula = formula
        tables, unlisted = formula.tables, formula.unlisted
        self._same_colour = {
            cell: [other for other in tables.same_colour[cell] if other in unlisted] for cell in unlisted
        }
        self._other_colour = {
            cell: [other for other in tables.other_colour[cell] if other in unlisted] for cell in unlisted
        }
        self.options: dict[int, dict[int, Pairing]] = {cell: {} for cell in unlisted}
        """For each cell, its pairings, by the variable that says that it uses one."""
        for pairing in pairings:
            formula.deadline.check()
            uses = formula.sat.variables(pairing)
            sources = {gray: white for white, gray in pairing.items()}
            for white, gray in pairing.items():
                self.options[white][uses[white]] = self.options[gray][uses[white]] = pairing
                self._add_likeness(white, pairing, sources, uses)
                self._add_contacts(white, pairing, sources, uses)
        for cell, is_unlisted in unlisted.items():
            formula.sat.exactly_one([-is_unlisted, *self.options[cell]])
        # Large halves seldom fail to touch their images.
        formula.sat.prefer(
            [formula.joined[cell][other] for cell in unlisted for other in self._same_colour[cell]]
        )

    #     a b | c      If the pairing takes a, b and c to A, B and C, then a joins b just if A joins B,
    #     A B | C      and so on.
    def _add_likeness(self, white: int, pairing: Pairing, sources: Pairing, uses: dict[int, int]) -> None:
        """Make the edges round a white cell that uses the pairing match the edges round its image."""
        add, joined, same_colour = self._formula.sat.add, self._formula.joined, self._same_colour
        gray, unused = pairing[white], -uses[white]
        for other in same_colour[white]:
            edge = joined[white][other]
            if pairing.get(other) in same_colour[gray]:
                image = joined[gray][pairing[other]]
                add([unused, -edge, uses[other]])
                add([unused, -edge, image])
                add([unused, edge, -image])
            else:
                add([unused, -edge])
        for other in same_colour[gray]:
            if sources.get(other) not in same_colour[white]:
                add([unused, -joined[gray][other]])

    def _add_contacts(self, white: int, pairing: Pairing, sources: Pairing, uses: dict[int, int]) -> None:
        """Join a cell to its image if they touch, and to no cell of the other colour in another pairing."""
        add, joined = self._formula.sat.add, self._formula.joined
        gray, unused = pairing[white], -uses[white]
        if gray in self._other_colour[white]:
            add([unused, joined[white][gray]])
        contacts = [
            (joined[white][other], sources.get(other)) for other in self._other_colour[white] if other != gray
        ]
        contacts += [(joined[gray][other], other) for other in self._other_colour[gray] if other != white]
        for edge, source in contacts:
            add([unused, -edge, uses[source]] if source in uses else [unused, -edge])

    def check(self, true: set[int]) -> Iterator[list[int]]:
        """Yield clauses against each half of the model that does not make a room with its image."""
        formula = self._formula
        done: set[int] = set()
        for start, is_unlisted in formula.unlisted.items():
            if is_unlisted not in true or start in done:
                continue
            half = formula.spread(start, formula.tables.same_colour, true)
            done.update(half)
            outline = [
                edge for cell in half for other, edge in formula.joined[cell].items() if other not in half
            ]
            if true.isdisjoint(outline):
                yield outline
            elif not formula.tables.gray[start]:
                yield from self._check_edges(half, true)

    def _check_edges(self, half: dict[int, int], true: set[int]) -> Iterator[list[int]]:
        """Yield clauses that a white half's edge is a join just if it leads to the half or to its image."""
        joined = self._formula.joined
        uses = {cell: min(true.intersection(self.options[cell])) for cell in half}
        start = next(iter(half))
        pairing = self.options[start][uses[start]]
        sources = {pairing[cell]: cell for cell in half}
        ways_out = [
            joined[cell][other]
            for cell in half
            for other in self._same_colour[cell]
            if other in pairing and other not in half
        ]
        for cell in half:
            for other, edge in joined[cell].items():
                if edge in true:
                    if other not in half and other not in sources:
                        yield [-uses[cell], -edge, *ways_out]
                elif other in sources:
                    yield [-uses[cell], edge, *self._breaks(cell, sources[other], true)]
                elif other in half and cell < other:
                    yield [edge, *self._breaks(cell, other, true)]

    def _breaks(self, start: int, end: int, true: set[int]) -> Iterator[int]:
        """Yield the literal "this is a wall" for each edge on a shortest way between two cells of a half."""
        before = self._formula.spread(start, self._formula.tables.same_colour, true)
        while end != start:
            yield -self._formula.joined[end][before[end]]
            end = before[end]
