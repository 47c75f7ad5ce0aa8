"""The thresholds that choose among the solver's methods. They change its speed, never its verdict."""

from dataclasses import dataclass

from kabe_engine.core.deadline import Deadline
from kabe_engine.kinds.nurikabe.solver.compiled import IS_COMPILED


@dataclass(frozen=True)
class Tuning:
    """The solver's thresholds. Tests move them to force each method onto small boards."""

    links_per_cell: int = 0
    """The array search is used if no more islands than this reach the average cell."""
    array_patience: int = 2_000_000
    """The work, in cells looked at, that its trials may do in a row without deciding a cell."""
    guessing_per_clue: int = 250_000
    """The work that its guessing may do for each clue, before the other methods and in each turn."""
    most_guessing: int = 30_000_000
    """The most work that its guessing may do at a time."""
    window_cells: int = 250
    """If its trials leave more undecided cells than this, it also guesses in windows."""
    tabled_size: int = 5
    """Islands up to this size have their shapes listed from the start."""
    list_at_once: int = 20
    """An island that seems to have no more shapes than this has them listed as soon as it is looked at."""
    list_when_stuck: int = 200
    """Once nothing else follows, islands that seem to have up to this many shapes are listed too."""
    list_for_sat: int = 300
    """Before SAT starts, islands with up to this many shapes are listed. Each shape becomes a variable."""
    patience: int = 20_000
    """The work that looking ahead may do in a row without deciding a cell."""
    branching_work: int = 10_000
    """The work that depth-first search may do before SAT takes over."""
    flips_per_cell: int = 400
    """The flips that the local search tries in one turn, for each cell that can flip."""
    most_flips: int = 200_000
    """The most flips that the local search tries in one turn."""
    conflicts: int = 3_000
    """The conflicts that SAT may meet in its first turn. Later turns are longer."""
    many_islands: int = 30
    """With more unfinished islands than this, SAT's turns are longer, as those of guessing are."""
    first_turns: int = 2
    """The turns that local search and SAT take before the wide look-ahead, after which both start afresh."""
    thorough_cells: int = 250
    """After those turns, a dense board with up to this many undecided cells goes to `ThoroughSat`."""
    wide_patience: int = 1_000_000
    """This replaces `patience` in the wide look-ahead, which tries every cell near a decided one."""
    band_cells: int = 2_000
    """A board much larger than this is worked on in bands of about this many cells."""
    band_rows: int = 20
    """The least height of a band."""
    patch_islands: int = 100
    """With over twice this many islands unfinished, solutions are first sought this many at a time."""
    patch_conflicts: int = 30_000
    """The conflicts that SAT may meet in one patch."""
    layer_variables: int = 30_000
    """The most variables that the distance layers of one island may take."""
    layer_depth: int = 70
    """An island that lacks more cells than this gets no distance layers."""
    fat_layer_depth: int = 20
    """This replaces `layer_depth` on a board where sea is scarce."""
    scarce_sea: float = 0.35
    """Sea counts as scarce if it covers less than this share of the board."""
    most_unknown_islands: int = 16
    """With more `?` islands than this, all of them share one owner variable in each cell."""
    waste_share: float = 0.25
    """`counting` limits wasted points only if at most this share of the possible ones is allowed."""
    spare_perimeter: float = 0.45
    """`perimeters` adds its count if it leaves at most this much to spare for each cell of the islands."""
    most_spare_perimeter: int = 60
    """It must also leave no more than this in all, which rules out boards of many small islands."""
    thin_sea: float = 1.5
    """The sea is counted line by line if it has at most this many cells for each row and column."""


PORTABLE = Tuning()
"""These thresholds need nothing compiled, and give the same solutions on every machine."""
WITH_ARRAYS = Tuning(links_per_cell=40, flips_per_cell=4_000, most_flips=2_000_000)
FASTEST = WITH_ARRAYS if IS_COMPILED else PORTABLE


class WorkCounter:
    """Counts the solver's work in units of roughly a microsecond, so that no choice depends on the clock."""

    __slots__ = ("deadline", "spent")

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.spent = 0

    def spend(self, work: int) -> None:
        """Count some work. Raises OutOfTime if the deadline has passed."""
        self.spent += work
        self.deadline.check()
