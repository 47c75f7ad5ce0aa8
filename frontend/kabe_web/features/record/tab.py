"""The totals and the table of times on the tab "Your record"."""

from __future__ import annotations

from kabe_rules.text.message import Message
from kabe_web.features.daily.streak_record import StreakRecord
from kabe_web.features.finish.history import complete_old_solves, stored_solves
from kabe_web.model.clock import time_text
from kabe_web.model.phrases import level_name
from kabe_web.model.solves import groups
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App
    from kabe_web.model.solves import Group, Solve


UNKNOWN = "\u2013"


async def show_record(app: App) -> None:
    kind = app.state.kind
    solves = stored_solves(app, kind)
    _show(app, solves)
    if await complete_old_solves(app, kind, solves) and kind == app.state.kind:
        _show(app, stored_solves(app, kind))


def _show(app: App, solves: list[Solve]) -> None:
    streak, kind = app.feature(StreakRecord), app.state.kind
    dom.set_text("record-solved", str(len(solves)))
    dom.set_text("record-unaided", str(len([s for s in solves if not s.hints and not s.is_copied])))
    dom.set_text("record-streak", str(streak.present(kind)))
    dom.set_text("record-longest", str(streak.longest(kind)))
    dom.element("record-empty").hidden = bool(solves)
    dom.element("record-times").hidden = not solves
    dom.element("record-rows").innerHTML = "".join([_row(group) for group in groups(solves)])


def _row(group: Group) -> str:
    width, height = group.size
    size = Message("page.model.size", width=width, height=height) if width else Message("page.record.other")
    times = [UNKNOWN if seconds is None else time_text(seconds) for seconds in (group.best, group.median)]
    cells = [level_name(group.level) if group.level else UNKNOWN, group.count, *times]
    data = "".join([f"<td>{dom.escape(cell)}</td>" for cell in cells])
    return f'<tr><th scope="row">{dom.escape(size)}</th>{data}</tr>'
