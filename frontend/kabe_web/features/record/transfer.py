"""Exporting all of the player's data as one file, and importing such a file."""

from __future__ import annotations

from javascript import JSON

from kabe_rules.model.errors import BadField, KabeError
from kabe_rules.text.message import Message
from kabe_web.features.record.player_data import Merge, file_of, is_record, records_in
from kabe_web.model.phrases import sentences
from kabe_web.platform import dates, dom, files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kabe_web.app import App


LARGEST_FILE = 32 << 20
"""This is several times what a browser lets a site store."""


class DataTransfer:
    """Every record is included, whatever its name, so that a new feature needs no change here."""

    def __init__(self, app: App) -> None:
        self._app = app
        dom.element("data-file").bind("change", self._file_chosen)

    def export(self) -> None:
        name = f"kabe-{dates.date_of(int(dates.days_now()))}.json"
        files.download(name, files.text_blob(JSON.stringify(file_of(self._records())), "application/json"))
        _report(Message("page.record.exported", name=name))

    def choose_file(self) -> None:
        dom.element("data-file").value = ""  # Otherwise, choosing the same file again would go unnoticed.
        dom.element("data-file").click()

    async def import_file(self, file: Any) -> None:
        app = self._app
        try:
            imported = records_in(_decoded(await files.read_text(file, LARGEST_FILE)))
        except KabeError as error:
            _report(Message("page.record.refused", cause=error.cause), is_error=True)
            return
        merge = Merge(self._records(), imported)
        unsaved = [
            n for n, record in merge.changes.items() if not app.storage.save_text(n, JSON.stringify(record))
        ]
        games = len([name for name in merge.changes if name.startswith("game:")])
        parts = [
            Message("page.record.imported", games=games)
            if merge.changes
            else Message("page.record.nothing-new")
        ]
        if merge.games_kept:
            parts.append(Message("page.record.games-kept", games=merge.games_kept))
        if unsaved:
            parts.append(Message("page.record.unsaved", records=len(unsaved)))
        _report(sentences(parts), is_error=bool(unsaved))
        app.game.reread_storage()
        if app.state.tab in app.tabs:
            app.tabs[app.state.tab](app)

    def _file_chosen(self, event: Any) -> None:
        if event.target.files.length:
            self._app.run(self.import_file(event.target.files.item(0)))

    def _records(self) -> dict[str, dict[str, Any]]:
        """Return every record but those that are too damaged for the page to read."""
        storage, records = self._app.storage, {}
        for name in storage.names(""):
            try:
                record = _decoded(storage.text_of(name))
            except BadField:
                continue
            if is_record(record):
                records[name] = record
        return records


def _decoded(text: str) -> Any:
    try:
        return JSON.parse(text)
    except Exception:
        raise BadField(Message("page.record.not-json")) from None


def _report(message: Message | str, is_error: bool = False) -> None:
    dom.element("data-status").className = "complaint" if is_error else "note"
    dom.set_text("data-status", message)
