"""A page's size and margins. The limits are those of Amazon KDP for paperbacks without bleed."""

import re
from typing import NamedTuple

from reportlab.lib import pagesizes
from reportlab.lib.units import cm, inch, mm

from kabe_rules import BadField
from kabe_rules.text.message import Message
from kabe_rules.text.words import quoted

PAPERS = {"a4": pagesizes.A4, "a5": pagesizes.A5, "b5": pagesizes.B5, "letter": pagesizes.LETTER}
UNITS = {"in": inch, '"': inch, "mm": mm, "cm": cm}
SHORTEST_INCHES, LONGEST_INCHES = 4, 17
FEWEST_PAGES, MOST_PAGES = 24, 828
GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (MOST_PAGES, 0.875))
"""A book of up to so many pages needs an inside margin of at least so many inches."""
ROOM_FOR_A_HAND = 0.3 * inch
"""People write in a puzzle book, so its inside margin is this much wider than the printer asks."""


class Trim(NamedTuple):
    """The size of a finished page, in points."""

    width: float
    height: float


def read_trim(text: str) -> Trim:
    """Read a size such as `6x9in`, `148 x 210 mm` or `A5`. Raises BadField."""
    plain = re.sub(r"\s", "", text.lower()).replace("\N{MULTIPLICATION SIGN}", "x").replace(",", ".")
    if plain in PAPERS:
        return Trim(*PAPERS[plain])
    match = re.fullmatch(r'(\d+(?:\.\d+)?)(in|mm|cm|")?x(\d+(?:\.\d+)?)(in|mm|cm|")', plain)
    if not match:
        raise BadField(Message("book.trim.unknown", value=quoted(text), names=[*PAPERS]))
    trim = Trim(float(match[1]) * UNITS[match[2] or match[4]], float(match[3]) * UNITS[match[4]])
    if not all(SHORTEST_INCHES <= round(side / inch, 2) <= LONGEST_INCHES for side in trim):
        raise BadField(
            Message("book.trim.range", value=quoted(text), least=SHORTEST_INCHES, most=LONGEST_INCHES)
        )
    return trim


class PageFormat(NamedTuple):
    """A trim size with its margins, in points."""

    trim: Trim
    inside: float
    outside: float
    top: float
    bottom: float

    @property
    def width(self) -> float:
        """This is the width between the margins."""
        return self.trim.width - self.inside - self.outside

    @property
    def height(self) -> float:
        return self.trim.height - self.top - self.bottom

    def left(self, page_number: int) -> float:
        """Return a page's left margin. Odd pages lie to the right of the spine."""
        return self.inside if page_number % 2 else self.outside


def page_format(trim: Trim, bound_pages: int | None) -> PageFormat:
    """Choose margins for a book of so many pages, or for loose sheets if that is None."""
    outside = max(0.45 * inch, 0.08 * min(trim))
    inside = outside
    if bound_pages is not None:
        gutter = next((least for pages, least in GUTTERS if bound_pages <= pages), GUTTERS[-1][1]) * inch
        inside = gutter + max(ROOM_FOR_A_HAND, outside - GUTTERS[0][1] * inch + ROOM_FOR_A_HAND / 2)
    return PageFormat(trim, inside, outside, outside + 0.1 * inch, outside + 0.35 * inch)
