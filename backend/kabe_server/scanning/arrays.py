"""The type of the arrays that pass between the steps of a scan."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
