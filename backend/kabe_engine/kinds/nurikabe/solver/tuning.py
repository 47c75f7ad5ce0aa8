"""The thresholds that choose among the solver's methods. They change its speed, never its verdict."""

from dataclasses import dataclass

from kabe_engine.core.deadline import Deadline


@dataclass(frozen=True)
class Tuning:
    tabled_size: int = 5
    """Islands up to this size have their shapes listed from the start."""
    list_at_once: int = 20
    """An island that seems to have no more shapes than this has them listed as soon as it is looked at."""
    list_when_stuck: int = 200
    """The same, once nothing else follows."""
    list_for_sat: int = 300
    """The same, before encoding. Each listed shape is a variable."""
    patience: int = 20_000
    """The work that looking ahead may do in a row without deciding a cell."""
    branching_work: int = 10_000
    """The work that depth-first search may do before SAT takes over."""
    walk_sweeps: int = 400
    """The flips that the random walk tries in one turn, for each cell that can flip."""
    walk_steps: int = 2_000_000
    """The most that it tries in one turn."""
    conflicts: int = 3_000
    """The conflicts that SAT may meet in its first turn. Later turns are longer."""
    first_turns: int = 2
    """The turns of the walk and SAT before every frontier cell is tried and the rest is encoded anew."""
    wide_patience: int = 1_000_000
    """As `patience`, for trying every frontier cell."""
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
    """The same, where sea is scarce."""
    scarce_sea: float = 0.35
    """The share of the board below which it is."""
    labels: int = 16
    """With more `?` islands than this, all of them share one owner variable in each cell."""
    waste_share: float = 0.25
    """Waste is counted if at most this share of the places that could be waste may be."""
    thin_sea: float = 1.5
    """The sea is counted line by line if it has at most this many cells for each row and column."""


TUNED = Tuning()


class Effort:
    """Counts work, in units of roughly a microsecond, so that no choice depends on the clock."""

    __slots__ = ("deadline", "spent")

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.spent = 0

    def spend(self, work: int) -> None:
        self.spent += work
        self.deadline.check()
