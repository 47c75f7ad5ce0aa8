"""Starts the page. `static/boot.js` imports this module."""

from __future__ import annotations

from browser import window
from javascript import JSON

from kabe_rules.text import catalogue
from kabe_web import events, router
from kabe_web.app import App
from kabe_web.dispatch import Dispatcher
from kabe_web.platform import dom
from kabe_web.registry import tabs

TEMPLATES = JSON.parse(window.kabeMessages)
catalogue.install(dom.LANGUAGE, TEMPLATES)
catalogue.install(catalogue.ENGLISH, TEMPLATES)  # Errors ask for English, which may not have been loaded.
app = App(tabs.TABS, tabs.TAB_FEATURES)


async def _start() -> None:
    try:
        dispatcher = Dispatcher(app)
        window.bind("hashchange", lambda _: app.run(router.follow(app)))
        while not app.state.is_ready:  # The address may change during the first attempt.
            await router.follow(app)
        dispatcher.listen_to_browser()
        app.events.emit(events.STARTED)
    except Exception:
        dom.element("start-failed").hidden = False
        raise


app.run(_start())
