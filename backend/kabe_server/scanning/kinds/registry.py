"""The reader of each kind that can be scanned."""

from collections.abc import Callable

from kabe_rules import DoubleChoco, Nurikabe
from kabe_server.scanning.cells import Cells
from kabe_server.scanning.clues import Clues
from kabe_server.scanning.kinds import double_choco, nurikabe
from kabe_server.scanning.readings import Reading

READERS: dict[str, Callable[[Cells, Clues], Reading]] = {
    Nurikabe.kind: nurikabe.read,
    DoubleChoco.kind: double_choco.read,
}
