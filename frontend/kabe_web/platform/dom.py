"""Small helpers over the DOM."""

from __future__ import annotations

from browser import aio, document, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine
    from typing import Any

TOAST_SECONDS = 6

_toast_timer = 0


def element(name: str) -> Any:
    """The element with this id."""
    return document[name]


def select(selector: str) -> list[Any]:
    return list(document.select(selector))


def closest(node: Any, selector: str) -> Any:
    """The node or its nearest ancestor that matches, or None."""
    try:
        return node.closest(selector)
    except (KeyError, AttributeError):
        return None


def escape(value: object) -> str:
    """Text that stays text inside markup or a quoted attribute."""
    return str(value).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def sentence(error: Exception | str) -> str:
    """An error's message, with a capital and a full stop."""
    return f"{str(error)[:1].upper()}{str(error)[1:]}".removesuffix(".") + "."


def set_text(name: str, text: str) -> None:
    """Leaves the same text alone, which a live region would otherwise announce again."""
    node = element(name)
    if node.textContent != text:
        node.textContent = text


def press(action: str, argument: object) -> None:
    """Among the buttons of an action, show the one with this `data-arg` as chosen."""
    for button in select(f'[data-action="{action}"]'):
        chosen = button.getAttribute("data-arg") == str(argument)
        button.setAttribute("aria-pressed", "true" if chosen else "false")


def enable(name: str, enabled: bool) -> None:
    """Unlike `disabled`, this lets a button keep the focus. Its action is not run."""
    element(name).setAttribute("aria-disabled", "false" if enabled else "true")


def later(task: Callable[[], object], seconds: float = 0) -> int:
    """Run the task once the browser is free. `window.clearTimeout` takes the result."""
    return int(window.setTimeout(task, seconds * 1000))


def run(task: Coroutine[Any, Any, None]) -> None:
    aio.run(task)


def toast(message: str) -> None:
    """A passing notice, which screen readers announce."""
    global _toast_timer
    window.clearTimeout(_toast_timer)
    set_text("toast", message)
    _toast_timer = later(lambda: set_text("toast", ""), TOAST_SECONDS + len(message) / 40)
