"""The links to the course: Home's suggestions, and the way back from a lesson's puzzle."""

from __future__ import annotations

from kabe_rules.kinds.registry import KINDS
from kabe_web import events
from kabe_web.features.progress.outline import load_outline
from kabe_web.features.progress.suggestion import suggestion
from kabe_web.platform import dom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_web.app import App


class CourseLinks:
    """Once made, this keeps the links right on every screen that is shown."""

    def __init__(self, app: App) -> None:
        self._app = app
        app.events.on(events.TAB_SHOWN, self._show)
        self._show()

    def _show(self) -> None:
        storage, kind = self._app.storage, self._app.state.kind
        for each in KINDS:
            words, address = suggestion(storage, each)
            dom.element(f"suggested-{each}").href = address
            dom.set_text(f"suggested-{each}-words", words)
        is_of_lesson = self._app.session.address in [lesson.puzzle for lesson in load_outline(storage, kind)]
        for link in dom.select(".to-course"):
            link.hidden = not is_of_lesson
