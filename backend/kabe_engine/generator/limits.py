"""The limits of a style: ranges in which some measures of a draft's look should lie."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

L = TypeVar("L")


class Limit(NamedTuple):
    """The range of one measure, and the faults that each unit outside it counts as."""

    least: float = 0
    most: float = math.inf
    weight: float = 1


Limits = Mapping[Callable[[L], float], Limit]
"""A limit for each of some measures, which are functions of a kind's look."""


def near(value: float, slack: float = 0, weight: float = 1) -> Limit:
    """Return the limit that holds the whole numbers nearest to a value, give or take the slack."""
    return Limit(max(0, round(value - slack)), max(0, round(value + slack)), weight)


def without(limits: Limits[L], *measures: Callable[[L], float]) -> dict[Callable[[L], float], Limit]:
    return {measure: limit for measure, limit in limits.items() if measure not in measures}


def count_faults(limits: Limits[L], look: L) -> int:
    faults = 0.0
    for measure, (least, most, weight) in limits.items():
        value = measure(look)
        if value < least:
            faults += weight * (least - value)
        elif value > most:
            faults += weight * (value - most)
    return int(faults)
