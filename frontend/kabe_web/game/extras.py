"""Keeping the assist modes and the entry box beside the board where they fit, and in the menu elsewhere."""

from __future__ import annotations

from browser import window

from kabe_web.platform import dom

ROOM_BESIDE = "(width >= 50rem) and (height >= 38rem)"
"""The media query under which `features/play/styles.css` shows `#extras-beside`."""


def keep_extras_in_reach() -> None:
    room = window.matchMedia(ROOM_BESIDE)

    def place(_: object = None) -> None:
        dom.element("extras-beside" if room.matches else "extras-in-menu").appendChild(dom.element("extras"))

    room.addEventListener("change", place)
    if not room.matches:
        place()
