"""The player's solves, as their saved games tell them, and the times that sum them up."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS
from kabe_web.model.saved_games import amount, items_of
from kabe_web.model.session import LONGEST_GAME, MOST_HINTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Solve:
    """The first solve of one puzzle. A size that is not known is (0, 0), and such a level is ''."""

    def __init__(self, name: str, record: dict[str, Any]) -> None:
        self.name = name
        size = items_of(record.get("size"), int)
        self.size = (size[0], size[1]) if len(size) == 2 else (0, 0)
        self.level: str = record["level"] if record.get("level") in LEVELS else ""
        self.seconds = int(amount(record.get("result"), LONGEST_GAME))
        self.hints = int(amount(record.get("result_hints"), MOST_HINTS))
        self.is_copied = record.get("result_copied") is True


class Group:
    """The solves of one size and level. The times leave out those that rested on copied marks."""

    def __init__(self, solves: list[Solve], size: tuple[int, int], level: str) -> None:
        alike = [solve for solve in solves if solve.size == size and solve.level == level]
        times = sorted([solve.seconds for solve in alike if not solve.is_copied])
        self.size = size
        self.level = level
        self.count = len(alike)
        self.best = times[0] if times else None
        self.median = (times[(len(times) - 1) // 2] + times[len(times) // 2]) / 2 if times else None


def groups(solves: list[Solve]) -> list[Group]:
    """Return the groups from small to large and from easy to hard, with what is not known last."""
    order = [*LEVELS, ""]
    keys = {(solve.size[0], solve.size[1], solve.level) for solve in solves}
    ordered = sorted(keys, key=lambda key: (not key[0], key[0] * key[1], key[0], order.index(key[2])))
    return [Group(solves, (width, height), level) for width, height, level in ordered]
