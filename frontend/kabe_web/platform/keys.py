"""Giving each key press one name, such as "T", "?", "Space", "Shift+ArrowUp" or "Ctrl+Shift+Z"."""

from __future__ import annotations


def key_name(key: str, code: str = "", ctrl: bool = False, shift: bool = False, alt: bool = False) -> str:
    """Name the press of a keyboard event with this `key` and `code`. Command counts as `ctrl`."""
    if not key.isascii() and code.startswith(("Key", "Digit")):
        key = code[-1]  # other alphabets keep the shortcuts at the same places
    name = "Space" if key == " " else key.upper() if len(key) == 1 else key
    # Shift is already part of a digit or a sign, on whichever layout needs it.
    shifted = shift and (len(name) > 1 or name.isalpha())
    return ("Ctrl+" if ctrl else "") + ("Alt+" if alt else "") + ("Shift+" if shifted else "") + name
