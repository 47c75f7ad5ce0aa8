"""The drafts that this browser has stored, and the list that shows them."""

from __future__ import annotations

from browser import window

from kabe_rules.text.message import Message
from kabe_web.board.shapes import picture
from kabe_web.features.editor.draft_record import VERSION, read_record
from kabe_web.model.phrases import size_name
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.features.editor.draft_record import DraftRecord
    from kabe_web.platform.storage import Storage


class SavedDrafts:
    """Each draft has a record of its own, so that two browser tabs cannot overwrite each other's."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._has_warned = False

    def names(self, kind: str) -> list[str]:
        """Return the names of a kind's drafts, the newest first."""
        return self._storage.names(f"draft:{kind}/")[::-1]

    def new_name(self, kind: str) -> str:
        return f"draft:{kind}/{int(window.Date.now())}"

    def load(self, kind: str, name: str) -> DraftRecord | None:
        """Return None if there is no such draft, or if it is damaged."""
        return read_record(self._storage.load_up_to(name, VERSION)[1], kind)

    def all_of(self, kind: str) -> list[tuple[str, DraftRecord]]:
        """Return the name and the record of each draft that can be read, the newest first."""
        stored = [(name, self.load(kind, name)) for name in self.names(kind)]
        return [(name, record) for name, record in stored if record is not None]

    def save(self, name: str, record: DraftRecord) -> None:
        if not self._storage.save(name, record.to_value(), VERSION) and not self._has_warned:
            self._has_warned = True
            dom.toast(Message("page.editor.unsaved"))

    def shows_solution(self, name: str) -> bool:
        return self._storage.load(f"hide-solution:{name}") is not True

    def show_solution(self, name: str, is_shown: bool) -> None:
        """Remember the choice for this draft alone, since it may be a copy of an unsolved game."""
        if is_shown:
            self._storage.remove(f"hide-solution:{name}")
        else:
            self._storage.save(f"hide-solution:{name}", True)


def draft_card(name: str, record: DraftRecord, is_open: bool) -> str:
    """Return the markup of a list item that opens a draft."""
    puzzle = record.puzzle
    title = f'<span class="card-name">{dom.escape(record.title)}</span> ' if record.title else ""
    size = dom.escape(size_name(puzzle))
    numbers = dom.escape(Message("page.editor.card-numbers", count=len(puzzle.clue_cells)))
    return (
        f'<li><button class="card" data-action="draft-open" data-arg="{dom.escape(name)}" '
        f'aria-pressed="{str(is_open).lower()}"><span class="thumbnail">{picture(puzzle)}</span>{title}'
        f'<span class="card-facts">{size}<span class="unseen">{numbers}</span></span></button></li>'
    )
