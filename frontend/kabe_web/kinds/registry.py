"""The registry of each kind's controls."""

from __future__ import annotations

from kabe_web.kinds.double_choco.controls import DoubleChocoControls
from kabe_web.kinds.nurikabe.controls import NurikabeControls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from kabe_web.board.controls import Controls


CONTROLS: Mapping[str, type[Controls]] = {"nurikabe": NurikabeControls, "double-choco": DoubleChocoControls}
