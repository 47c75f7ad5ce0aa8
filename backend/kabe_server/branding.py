"""An owner's name and look for a site, and how the settings that give them are read."""

import re
from pathlib import Path
from typing import NamedTuple

from kabe_rules import KabeError
from kabe_rules.text.message import Message

LONGEST_NAME = 40
LARGEST_LOGO = 512 * 1024
LOGO_STARTS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpg", b"RIFF": "webp"}
LINK = re.compile(r"(?P<label>[^=]+?)\s*=\s*(?P<address>(https?://|mailto:|/)[^\s\0-\x1f]+)", re.IGNORECASE)
LIGHT_PAGE, DARK_PAGE = (0xF5, 0xF0, 0xE6), (0x27, 0x25, 0x22)
"""These are the backgrounds on which the accent is hardest to read, in each theme of the page."""
LEAST_CONTRAST = 5
"""WCAG asks 4.5 for text, and the rest allows for the accent's own wash behind it."""

Colour = tuple[int, ...]


class Logo(NamedTuple):
    suffix: str
    content: bytes


class Link(NamedTuple):
    label: str
    address: str


class Accent(NamedTuple):
    """The accent in the page's two themes, as CSS colours."""

    light: str
    dark: str


class Branding(NamedTuple):
    """What the page's build needs of the settings. The texts are an owner's, and never markup."""

    site_name: str = "Kabe"
    logo: Logo | None = None
    accent: Accent | None = None
    about: str = ""
    footer_links: tuple[Link, ...] = ()


def read_name(text: str) -> str:
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise KabeError(Message("setting.rule.name", most=LONGEST_NAME))
    return name


def read_about(text: str) -> str:
    r"""Read text in which `\n` breaks a line too, since many ways to set a variable allow only one."""
    lines = [" ".join(line.split()) for line in text.replace("\\n", "\n").splitlines()]
    if not "".join(lines).isprintable():
        raise KabeError(Message("setting.rule.text"))
    return "\n".join(filter(None, lines))


def read_logo(path: str) -> Logo:
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(LARGEST_LOGO + 1)
    except OSError as error:
        raise KabeError(Message("setting.rule.readable", reason=error.strerror)) from None
    suffix = next((suffix for start, suffix in LOGO_STARTS.items() if content.startswith(start)), None)
    suffix = suffix or ("svg" if b"<svg" in content[:4096] else None)
    if not suffix or len(content) > LARGEST_LOGO:
        raise KabeError(Message("setting.rule.logo", most=LARGEST_LOGO // 1024))
    return Logo(suffix, content)


def read_links(text: str) -> tuple[Link, ...]:
    matches = [LINK.fullmatch(part.strip()) for part in re.split(r"[|\n]", text) if part.strip()]
    links = tuple(Link(match["label"], match["address"]) for match in matches if match)
    if len(links) < len(matches) or not all("".join(link).isprintable() for link in links):
        raise KabeError(Message("setting.rule.links"))
    return links


def read_accent(text: str) -> Accent:
    """Read a colour such as `#1a6b5c`, and darken or lighten it as far as each theme needs to be legible."""
    digits = text.removeprefix("#")
    if not re.fullmatch(r"([0-9a-f]{3}){1,2}", digits, re.IGNORECASE | re.ASCII):
        raise KabeError(Message("setting.rule.colour"))
    colour = tuple(bytes.fromhex(digits if len(digits) == 6 else "".join(digit * 2 for digit in digits)))
    return Accent(_legible(colour, LIGHT_PAGE, 0), _legible(colour, DARK_PAGE, 255))


def contrast(first: Colour, second: Colour) -> float:
    """Give the contrast ratio of two colours, as WCAG defines it."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def _legible(colour: Colour, background: Colour, towards: int) -> str:
    mixtures = (tuple(round(part + (towards - part) * step / 50) for part in colour) for step in range(51))
    return "#" + bytes(next(each for each in mixtures if contrast(each, background) >= LEAST_CONTRAST)).hex()


def _luminance(colour: Colour) -> float:
    shares = [part / 255 for part in colour]
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
