"""Views of a large board that hold only what has changed since a technique last looked."""

from collections.abc import Sequence
from typing import Any

from kabe_engine.logic.technique import Position, Technique


class ChangedViews:
    """Remembers where each technique last looked, along one path."""

    def __init__(self, techniques: Sequence[Technique[Any]]) -> None:
        self._techniques = techniques
        self._undecided_then: dict[str, int] = {}
        self._position: Position | None = None
        self._tier_views: dict[int, Position] = {}

    def forget(self) -> None:
        """Have every technique look at the whole board next."""
        self._undecided_then.clear()
        self._tier_views.clear()

    def next_for(self, technique: Technique[Any], position: Position) -> Position:
        """Narrow the position to the marks that are new to the technique, and note that it has seen them."""
        view = self.for_tier(technique.tier, position)
        before = self._undecided_then.get(technique.id)
        self._undecided_then[technique.id] = position.undecided
        return view if before is None else view.narrowed(before ^ position.undecided)

    def for_tier(self, tier: int, position: Position) -> Position:
        """Narrow the position to the marks that are new to any technique of a tier.

        Narrowing takes a pass over the whole board, so a tier's techniques share one.
        """
        if position is not self._position:
            self._position, self._tier_views = position, {}
        if tier not in self._tier_views:
            ids = [technique.id for technique in self._techniques if technique.tier == tier]
            if all(id in self._undecided_then for id in ids):
                oldest = max(self._undecided_then[id] for id in ids)  # each set holds all the later ones
                self._tier_views[tier] = position.narrowed(oldest ^ position.undecided)
            else:
                self._tier_views[tier] = position
        return self._tier_views[tier]
