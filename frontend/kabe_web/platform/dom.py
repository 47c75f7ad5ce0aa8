"""Small helpers over the DOM. This is where a message becomes words, in the page's language."""

from __future__ import annotations

from browser import aio, document, window

from kabe_rules.text.message import rendered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine
    from typing import Any

    from kabe_rules.text.message import Message


LANGUAGE: str = document.documentElement.lang
"""The language that `static/early.js` chose. The page has the messages of this language only."""
SITE_NAME: str = document.documentElement.getAttribute("data-name")
ROOT: str = document.documentElement.getAttribute("data-root")
"""The way from this page to the site's top folder. It is empty but in the page that other sites frame."""
IS_EMBEDDED = bool(ROOT)
TOAST_SECONDS = 6


def element(name: str) -> Any:
    """Return the element with this id."""
    return document[name]


def select(selector: str) -> list[Any]:
    return list(document.select(selector))


def closest(node: Any, selector: str) -> Any:
    """Return the node or its nearest ancestor that matches, or else None."""
    try:
        return node.closest(selector)
    except (KeyError, AttributeError):
        return None


def text(value: object) -> str:
    """Return the words of a message, or any other value as it stands."""
    return rendered(value, LANGUAGE)


def escape(value: object) -> str:
    """Return `text(value)` in a form that stays text inside markup or a quoted attribute."""
    return text(value).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def set_text(name: str, content: Message | str) -> None:
    """Set an element's text. The same text is left alone, or a live region would announce it again."""
    node, words = element(name), text(content)
    if node.textContent != words:
        node.textContent = words


def set_flag(name: str, attribute: str, is_on: bool) -> None:
    """Set an ARIA attribute of an element to "true" or "false"."""
    element(name).setAttribute(attribute, "true" if is_on else "false")


def press(action: str, argument: object) -> None:
    """Among the buttons of an action, show the one with this `data-arg` as chosen."""
    for button in select(f'[data-action="{action}"]'):
        chosen = button.getAttribute("data-arg") == str(argument)
        button.setAttribute("aria-pressed", "true" if chosen else "false")


def enable(name: str, enabled: bool) -> None:
    """Enable or disable a button's action. Unlike `disabled`, this lets the button keep the focus."""
    element(name).setAttribute("aria-disabled", "false" if enabled else "true")


def later(task: Callable[[], object], seconds: float = 0) -> int:
    """Run the task once the browser is free. `window.clearTimeout` takes the result."""
    return int(window.setTimeout(task, seconds * 1000))


def run(task: Coroutine[Any, Any, None]) -> None:
    """Start a coroutine without waiting for it."""
    aio.run(task)


def toast(message: Message | str) -> None:
    """Show a notice for as long as it takes to read. Screen readers announce it."""
    node, words = element("toast"), text(message)
    window.clearTimeout(node.getAttribute("data-timer"))
    set_text("toast", words)
    node.setAttribute("data-timer", later(lambda: set_text("toast", ""), TOAST_SECONDS + len(words) / 40))
