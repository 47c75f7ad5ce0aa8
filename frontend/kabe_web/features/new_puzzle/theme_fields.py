"""The dialog's fields for a theme: numbers, symmetry, a technique, and what to keep of a draft."""

from __future__ import annotations

from kabe_rules.kinds.registry import LEVELS
from kabe_rules.text.message import Message
from kabe_web.features.explanation.technique_options import technique_options
from kabe_web.features.new_puzzle.theme import draft_theme, has_flags, has_open_clues, typed_values
from kabe_web.platform import api, dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_rules.model.puzzle import Puzzle


class ThemeFields:
    """Numbers and a technique last until the page closes, or until the dialog is opened for another use."""

    def __init__(self) -> None:
        self.symmetry = "none"
        self.draft: Puzzle | None = None
        """The draft to finish, or None for a new puzzle."""
        self._keeps = {"positions": False, "flags": False}
        self._kind = ""
        """The kind whose techniques are offered."""

    def open(self, draft: Puzzle | None, symmetry: str) -> None:
        if (draft is None) != (self.draft is None):
            dom.element("new-values").value = dom.element("new-technique").value = ""
        self.draft, self.symmetry = draft, symmetry
        dom.element("new-dialog").toggleAttribute("data-draft", draft is not None)
        if draft is not None:
            self._keeps = {"positions": has_open_clues(draft), "flags": has_flags(draft)}
            dom.element("new-keep-positions").hidden = not draft.clue_cells
            dom.element("new-keep-flags").hidden = not has_flags(draft)
        is_set = symmetry != "none" or dom.element("new-values").value or dom.element("new-technique").value
        dom.element("new-theme").open = bool(is_set)

    def toggle_keeping(self, name: str) -> None:
        self._keeps[name] = not self._keeps[name]

    def theme(self) -> dict[str, Any]:
        """Return the theme in the API's shape, which is empty if nothing is asked. Raises BadField."""
        parts = {
            "values": typed_values(dom.element("new-values").value),
            "symmetry": "" if self.symmetry == "none" else self.symmetry,
            "technique": dom.element("new-technique").value,
        }
        keeps = self._keeps
        kept = {} if self.draft is None else draft_theme(self.draft, keeps["positions"], keeps["flags"])
        return {**kept, **{name: value for name, value in parts.items() if value}}

    def promise(self) -> Message:
        if self.draft is None:
            return Message("page.new-puzzle.promise")
        drops = has_open_clues(self.draft) and not self._keeps["positions"]
        return Message("page.new-puzzle.draft-promise", drops_open_clues=drops)

    def show(self, kind: str) -> None:
        for name, is_kept in self._keeps.items():
            dom.set_flag(f"new-keep-{name}", "aria-checked", is_kept)
        if kind != self._kind:
            self._kind = kind
            _offer([])
            dom.run(self._list_techniques(kind))

    async def _list_techniques(self, kind: str) -> None:
        try:
            guide = (await api.get_cached(f"techniques/{kind}"))["techniques"]
        except api.ApiError:
            self._kind = ""  # The next change asks again.
            return
        if kind == self._kind:
            _offer([each for each in guide if each["tier"] <= len(LEVELS)])


def _offer(techniques: list[dict[str, Any]]) -> None:
    dom.element("new-technique").innerHTML = technique_options(
        Message("page.new-puzzle.any-technique"), techniques
    )
