"""Turning plain text into paragraphs in the book's styles."""

import unicodedata
from functools import partial
from itertools import groupby
from typing import NamedTuple
from xml.sax.saxutils import escape

from reportlab.lib.enums import TA_CENTER, TA_LEFT, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph

from kabe_rules.text.message import Message, rendered
from kabe_server.export.book.fonts import (
    ITALIC,
    SANS,
    SANS_BOLD,
    SERIF,
    SERIF_BOLD,
    Face,
    font_name,
    has_glyph,
    japanese_font_name,
)

LEFT, CENTRE, RIGHT = TA_LEFT, TA_CENTER, TA_RIGHT


class Style(NamedTuple):
    """A face with its sizes in points. Nothing in a large-print book's text is smaller than 16."""

    face: Face
    size: float
    large_size: float
    leading: float = 1.35


TITLE = Style(SERIF_BOLD, 32, 36, 1.15)
HEADING = Style(SERIF_BOLD, 21, 26, 1.2)
SUBHEADING = Style(SERIF_BOLD, 13.5, 20)
SUBTITLE = Style(ITALIC, 14, 20)
BODY = Style(SERIF, 10.5, 16, 1.42)
SMALL = Style(SERIF, 9, 16)
CREDIT = Style(ITALIC, 8.5, 16, 1.2)
NUMBER = Style(SERIF_BOLD, 19, 24, 1.15)
LABEL = Style(SANS, 9, 16, 1.25)
STRONG_LABEL = Style(SANS_BOLD, 9.5, 16, 1.25)


class Typesetter:
    """Sets the text of one book.

    A Japanese font is made for just the characters in use, which only a first layout can tell. So the
    typesetter notes them, and `load_fonts` says whether the book must be laid out again.
    """

    def __init__(self, language: str, is_large: bool) -> None:
        self.language = language
        self.is_large = is_large
        self._wanted: dict[str, set[str]] = {}
        self._loaded: dict[str, str] = {}

    def line_height(self, style: Style) -> float:
        return self.size(style) * style.leading

    def size(self, style: Style) -> float:
        return style.large_size if self.is_large else style.size

    def paragraph(self, words: Message | str, style: Style, width: float, align: int = LEFT) -> Paragraph:
        """Set plain text to this width. Markup in it is printed as it stands."""
        text = unicodedata.normalize("NFC", " ".join(rendered(words, self.language).split()))
        runs = [(fits, "".join(run)) for fits, run in groupby(text, partial(has_glyph, style.face))]
        markup = "".join(escape(run) if fits else self._japanese(run, style.face) for fits, run in runs)
        japanese_length = sum(len(run) for fits, run in runs if not fits)
        is_japanese = 3 * japanese_length > len(text)
        settings = ParagraphStyle(
            "",
            fontName=font_name(style.face),
            fontSize=self.size(style),
            leading=self.line_height(style) * (1.12 if japanese_length else 1),
            alignment=align,
            wordWrap="CJK" if is_japanese else None,
            # A Japanese full stop may hang past the end of its line.
            rightIndent=self.size(style) * (is_japanese and align == LEFT),
        )
        paragraph = Paragraph(markup, settings)
        paragraph.wrap(width, 0)
        return paragraph

    def load_fonts(self) -> bool:
        """Make fonts for the Japanese characters met so far, and tell whether any of those was new."""
        before = self._loaded
        self._loaded = {
            name: japanese_font_name(name, "".join(sorted(wanted))) for name, wanted in self._wanted.items()
        }
        return self._loaded != before

    def _japanese(self, run: str, face: Face) -> str:
        self._wanted.setdefault(face.japanese, set()).update(run)
        return f'<font name="{self._loaded.get(face.japanese) or font_name(face)}">{escape(run)}</font>'
