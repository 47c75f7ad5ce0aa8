from kabe_engine.double_choco.solver.listing import list_rooms


def list_cells(layout, candidates, budget, deadline, largest=10**6):
    numbers, open_cells, alike = layout.numbers, candidates.open, layout.alike
    while True:
        before = len(open_cells)
        skipped = set()
        for cell in sorted(open_cells, key=lambda c: (numbers[c] or 10**7 + len(alike[c]), c)):
            if cell in open_cells and cell not in skipped:
                deadline.check()
                rooms = list_rooms(layout, cell, open_cells, largest, budget, deadline)
                if rooms is not None:
                    candidates.add(cell, rooms)
                    candidates.prune(deadline)
                elif not numbers[cell]:
                    skipped.update(layout.reach([cell], open_cells, range(1, largest)))
        if len(open_cells) in (0, before):
            return
