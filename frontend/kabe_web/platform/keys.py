"""One name for each key press: "T", "?", "Space", "Shift+ArrowUp", "Ctrl+Shift+Z"."""

from __future__ import annotations


def key_name(key: str, code: str = "", ctrl: bool = False, shift: bool = False, alt: bool = False) -> str:
    """`key` and `code` are the keyboard event's. Command counts as `ctrl`."""
    if not key.isascii() and code.startswith(("Key", "Digit")):
        key = code[-1]  # other alphabets keep the shortcuts at the same places
    name = "Space" if key == " " else key.upper() if len(key) == 1 else key
    # Shift is already part of a digit or a sign, on whichever layout needs it.
    shifted = shift and (len(name) > 1 or name.isalpha())
    return ("Ctrl+" if ctrl else "") + ("Alt+" if alt else "") + ("Shift+" if shifted else "") + name
