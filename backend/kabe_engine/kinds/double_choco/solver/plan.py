"""The attempts to make on an area, in order.

Most areas have one solution and few candidates, or very many solutions. For the second sort, an
attempt that allows only simple rooms finds two of them quickly. If it finds none that proves nothing,
so the plan goes on to attempts that allow every room, and ends by giving them ever more work.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, takewhile

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.double_choco.solver.area_search import AreaSearch, Stage
from kabe_engine.kinds.double_choco.solver.attempt import Attempt, Marks, OutOfWork
from kabe_engine.kinds.double_choco.solver.candidates import Candidates, Contradiction
from kabe_engine.kinds.double_choco.solver.deduction import deduce, split_areas
from kabe_engine.kinds.double_choco.solver.formula import Formula
from kabe_engine.kinds.double_choco.solver.motion_attempts import MotionAttempts
from kabe_engine.kinds.double_choco.solver.puzzle_tables import PuzzleTables, Room
from kabe_engine.kinds.double_choco.solver.sector_tiling import SectorTiling
from kabe_engine.kinds.double_choco.solver.tiling import Tiling

LARGE_AREA = 400
"""An area of more cells is tiled sector by sector."""
FIRST_CAPS = (0, 1, 2, 3, 4)
"""The first attempts suppose, in turn, that a half without a number has at most this many cells."""
LATER_CAPS = (5, 6)
TRIAL_BUDGETS = (200, 2_000, 6_000)
"""The budgets for listing a cell under a cap."""
MIDDLE_BUDGETS = (1_600,)
"""The budgets for listing between the first caps and the later ones."""
DEEPER_BUDGETS = (5_000, 10_000, 20_000, 40_000, 80_000)
"""The budget for listing before each of the first turns."""
MAX_FORMULA_ROOMS_PER_CELL = 50
PIECE_BUDGETS = (100, 400)
PIECE_WORK = 16_000
"""The plan for a piece ends before its first stage that is longer than this."""
TRIAL_WORK = 1_000
MIRROR_WORK = 16_000
TURN_WORK = 4_000
"""The work of a complete attempt's first turn. Each later turn is twice as long."""
RETRIED = 3
"""How many of the latest incomplete attempts get further turns."""


class Plan:
    """A plan chooses the attempts on one area, and builds each only when its turn comes."""

    def __init__(self, tables: PuzzleTables, candidates: Candidates, deadline: Deadline) -> None:
        self._tables = tables
        self._candidates = candidates
        self._deadline = deadline
        self._is_large = len(candidates.holding) > LARGE_AREA
        self._motions = MotionAttempts(tables, candidates, deadline)
        self._placed: dict[int, Room] = {}
        self._incomplete: deque[Stage] = deque(maxlen=RETRIED)

    def stages(self) -> Iterator[Stage]:
        """Yield stages without end. Raises Contradiction if listing shows that the area has no tiling."""
        yield from self._with_small_rooms(FIRST_CAPS)
        yield from self._motions.with_few_pairings(MIRROR_WORK)
        self._list_more(self._candidates, MIDDLE_BUDGETS)
        yield from self._with_small_rooms(LATER_CAPS)
        listed = self._candidates
        if listed.open:
            listed = listed.part(listed.holding)
            yield from self._with_every_motion(listed)
        yield from self._with_every_room(listed)

    def _with_small_rooms(self, caps: Iterable[int]) -> Iterator[Stage]:
        """Suppose that rooms without a number are small. That makes them few enough to list."""
        for cap in caps if self._candidates.open or self._is_large else ():
            try:
                trial = self._capped(cap)
            except Contradiction:
                continue
            if trial.open:
                return
            if self._is_large:
                yield by_sectors(self._tables, self._deadline, trial, self._placed)
            else:
                self._incomplete.append(Stage(self._tiling(trial), TRIAL_WORK, False))
                yield self._incomplete[-1]

    def _with_every_motion(self, listed: Candidates) -> Iterator[Stage]:
        """Until `listed` has no open cell, take turns at listing and at attempts with every pairing.

        Pairings grow with the square of the fields, so they are not sought until a turn is about as long as
        that takes.
        """
        work_to_build = sum(map(len, self._tables.fields(self._candidates.open).values())) // 4
        for turn in count():
            self._list_more(listed, DEEPER_BUDGETS[turn : turn + 1])
            if not listed.open:
                return
            if work_to_build <= TURN_WORK << turn:
                yield from self._motions.with_every_pairing(TURN_WORK << turn)
            else:
                yield from self._motions.with_few_pairings(MIRROR_WORK << turn)
            yield from self._turn(turn, [])

    def _with_every_room(self, listed: Candidates) -> Iterator[Stage]:
        """Take turns at the complete attempts, once every cell is listed.

        Exact cover is far quicker among many candidates. SAT, which learns from its failures, is quicker
        among many cells.
        """
        attempts: list[Attempt] = []
        if self._is_large:
            yield by_sectors(self._tables, self._deadline, listed, self._placed)
        else:
            attempts.append(self._tiling(listed))
            yield from self._turn(0, attempts)
        if self._is_large or len(listed.rooms) <= MAX_FORMULA_ROOMS_PER_CELL * len(listed.holding):
            attempts.append(Formula(self._tables, listed, self._deadline))
        for turn in count(1):
            yield from self._turn(turn, attempts)

    def _turn(self, turn: int, complete: list[Attempt]) -> Iterator[Stage]:
        """Give a turn to each complete attempt, and then to the latest incomplete ones."""
        yield from [Stage(attempt, TURN_WORK << turn, True) for attempt in complete]
        yield from [stage._replace(work=stage.work << turn) for stage in self._incomplete]

    def _list_more(self, candidates: Candidates, budgets: Sequence[int]) -> None:
        if candidates.open:
            deduce(self._tables, candidates, budgets, self._deadline)
            split_areas(self._tables, candidates)

    def _capped(self, cap: int) -> Candidates:
        """List the candidates as if no half without a number had over `cap` cells. Raises Contradiction."""
        tables = self._tables
        numbered = {cell for cell in self._candidates.holding if tables.numbers[cell]}
        trial = self._candidates.only(lambda room: len(room) <= 2 * cap or not numbered.isdisjoint(room))
        trial.prune(self._deadline)
        deduce(tables, trial, TRIAL_BUDGETS, self._deadline, cap)
        split_areas(tables, trial)
        return trial

    def _tiling(self, candidates: Candidates) -> Tiling:
        return Tiling(self._tables, candidates.rooms.values(), candidates.holding, self._deadline)


def by_sectors(tables: PuzzleTables, deadline: Deadline, area: Candidates, placed: dict[int, Room]) -> Stage:
    """Make a stage that goes on from the placed rooms, and varies a tiling one piece at a time."""

    def retile(cells: set[int], unlike: Marks) -> list[Room] | None:
        return tile_piece(tables, deadline, area.within(cells), unlike)

    return Stage(SectorTiling(tables, area, placed, retile), TRIAL_WORK, False)


def tile_piece(
    tables: PuzzleTables, deadline: Deadline, piece: Candidates, unlike: Marks | None = None
) -> list[Room] | None:
    """Tile a piece of an area by the first stages of a plan of its own. Finding nothing proves nothing."""
    if len(piece.holding) <= LARGE_AREA:
        with suppress(Contradiction, OutOfWork):
            piece.prune(deadline)
            deduce(tables, piece, PIECE_BUDGETS, deadline)
            stages = takewhile(lambda stage: stage.work <= PIECE_WORK, Plan(tables, piece, deadline).stages())
            return AreaSearch(stages, deadline).find(unlike)
    return None
