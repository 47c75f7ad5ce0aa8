"""The drafts that were deleted during this visit, which Undo brings back."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from kabe_web.features.editor.draft import Draft


class Deletions:
    """Undo takes a deletion back in its turn: after the open draft's later edits, and before its earlier."""

    def __init__(self, drafts: Mapping[str, Draft]) -> None:
        self._drafts = drafts
        self._deleted: list[tuple[str, dict[str, int]]] = []
        """Each deleted draft's name, with the number of edits that every draft had at that time."""

    def add(self, name: str) -> None:
        self._deleted.append((name, {each: draft.edit_count for each, draft in self._drafts.items()}))

    def is_due(self, open_name: str) -> bool:
        """Whether Undo should now bring a draft back, rather than change the open one."""
        if not self._deleted:
            return False
        return self._drafts[open_name].edit_count <= self._deleted[-1][1].get(open_name, 0)

    def take_last(self) -> str:
        """Return the name of the draft that was deleted last, and forget that it was."""
        return self._deleted.pop()[0]
