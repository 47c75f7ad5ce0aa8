"""Every tab, with what fills it and the feature that it needs."""

from __future__ import annotations

from kabe_web.model.addresses import HOME, INTRO, MAKE
from kabe_web.registry import loaders

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from kabe_web.app import App


def _fill_rules_tab(app: App) -> None:
    from kabe_web.features.rules.examples import draw_examples
    from kabe_web.features.rules.technique_guide import show_guide

    draw_examples()
    app.run(show_guide(app.state.kind))


def _fill_puzzles_tab(app: App) -> None:
    from kabe_web.features.browse.descriptor_help import explain_descriptor

    explain_descriptor(app.session.puzzle)
    app.run(loaders.catalogue_list(app).show())
    app.on_demand.use("walkthrough", lambda: _list_demos(app))


def _list_demos(app: App) -> None:
    from kabe_web.features.walkthrough.demos import list_demos

    app.run(list_demos(app))


def _fill_record_tab(app: App) -> None:
    from kabe_web.features.record.tab import show_record

    app.run(show_record(app))
    app.run(loaders.archive(app).show())


TABS: Mapping[str, Callable[[App], None]] = {
    HOME: lambda app: loaders.home(app).show(),
    INTRO: lambda app: loaders.introduction(app).start(),
    "record": _fill_record_tab,
    "learn": lambda app: app.run(loaders.learn(app).show()),
    "lesson": lambda app: app.run(loaders.lesson(app).show()),
    "practice": lambda app: loaders.practice(app).show(),
    "rules": _fill_rules_tab,
    "puzzles": _fill_puzzles_tab,
    MAKE: lambda app: loaders.editor(app).resume(),
    "about": lambda app: None,
}
"""The address `#/NAME/KIND` opens a puzzle of that kind, shows `#tab-NAME` and calls the tab's function."""


TAB_FEATURES = {
    INTRO: "introduction",
    "record": "record",
    "learn": "course",
    "lesson": "course",
    "practice": "practice",
    "rules": "rules",
    "puzzles": "browse",
    MAKE: "editor",
}
"""The tabs whose feature must be fetched before they are shown."""
