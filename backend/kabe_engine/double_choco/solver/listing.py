from collections.abc import Container

from kabe_engine.double_choco.solver.frame import frame_of
from kabe_engine.double_choco.solver.layout import Layout, Room


def list_rooms(layout: Layout, cell: int, within: Container[int], largest: int, budget: int, deadline) -> list[Room] | None:
    numbers = layout.numbers
    number = numbers[cell]
    sizes = range(number, min(number, largest) + 1) if number else range(1, largest + 1)
    own = layout.reach([cell], within, sizes)
    across = layout.across
    other = layout.reach({o for c in own for o in across[c]}, within, sizes)
    smallest, largest = sizes.start, min(sizes.stop - 1, len(own), len(other))
    if largest < smallest:
        return []
    both = own + other
    if len(both) > budget:
        return None
    width = layout.grid.width
    columns = [c % width for c in both]
    top, left = min(both) // width, min(columns)
    side = max(max(both) // width - top, max(columns) - left) + 1
    frame = frame_of(side + side % 2, width)
    corner = top * width + left
    copies = {c: frame.copies[c - corner] for c in other}
    target = sum(copies.values())
    bit_of = {c: 1 << i for i, c in enumerate(own)}
    steps = {}
    alike = layout.alike
    for c, bit in bit_of.items():
        position = frame.position[c - corner]
        near = contact = 0
        for o in alike[c]:
            near |= bit_of.get(o, 0)
        for o in across[c]:
            contact |= copies.get(o, 0)
        steps[bit] = (target >> position, (c,), (position,), near, contact)
    cell_at = frame.cell_at
    rooms = []
    stack = [((), (), 1, 1, -1, 0, len(own) - smallest)]
    while stack:
        cells, positions, untried, seen, placements, contacts, spare = stack.pop()
        size = len(cells) + 1
        while untried and spare >= 0:
            bit = untried & -untried
            untried ^= bit
            spare -= 1
            fits, c, position, near, contact = steps[bit]
            fits &= placements
            if not fits:
                continue
            budget -= 1
            half = cells + c
            spots = positions + position
            contact |= contacts
            if size < largest:
                stack.append((half, spots, untried | near & ~seen, seen | near, fits, contact, spare + 1))
            if size >= smallest and contact:
                touching = 0
                for spot in spots:
                    touching |= contact >> spot
                touching &= fits
                images = set()
                while touching:
                    p = touching.bit_length() - 1
                    touching ^= 1 << p
                    images.add(tuple(sorted([corner + cell_at[p + spot] for spot in spots])))
                for image in images:
                    rooms.append(half + image)
                budget -= len(images)
        if budget < 0:
            return None
    if not number:
        numbered = {c for c in both if numbers[c]}
        if numbered:
            rooms = [r for r in rooms if all(2 * numbers[c] == len(r) for c in numbered.intersection(r))]
    if layout.ties:
        rooms = [r for r in rooms if layout.keeps_marks(r)]
    return rooms
