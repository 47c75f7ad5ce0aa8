"""Placing things on pages. Each thing has a `width` and a `height`, and `y` runs down from the top."""

from collections.abc import Iterable
from typing import NamedTuple

from reportlab.platypus import Flowable, Paragraph

from kabe_rules.text.message import Message
from kabe_server.export.book.page_format import PageFormat
from kabe_server.export.book.typesetter import CENTRE, LEFT, RIGHT, Style, Typesetter

SHARE_TO_LEFT = {LEFT: 0, CENTRE: 0.5, RIGHT: 1}


class Box(Flowable):  # type: ignore[misc]
    """Things that stay together. A box grows downwards to hold what is put into it."""

    def __init__(self, width: float, height: float = 0) -> None:
        super().__init__()
        self.width, self.height = width, height
        self.placed: list[tuple[Flowable, float, float]] = []

    def put(self, thing: Flowable, x: float, y: float) -> "Box":
        self.placed.append((thing, x, y))
        self.height = max(self.height, y + thing.height)
        return self

    def append(self, thing: Flowable, space: float = 0, align: int = LEFT) -> "Box":
        """Put the thing below all the others, with so much space above it."""
        return self.put(thing, (self.width - thing.width) * SHARE_TO_LEFT[align], self.height + space)

    def draw(self) -> None:
        for thing, x, y in self.placed:
            thing.drawOn(self.canv, x, self.height - y - thing.height)


class Page(NamedTuple):
    """A page's contents, and the words beside its number. With None for those, it shows no number."""

    box: Box
    footer: Message | str | None


class Pager:
    """Fills pages from top to bottom."""

    def __init__(self, page_format: PageFormat, typesetter: Typesetter) -> None:
        self.width, self.height = page_format.width, page_format.height
        self.typesetter = typesetter
        self.pages: list[Page] = []

    @property
    def box(self) -> Box:
        return self.pages[-1].box

    @property
    def room(self) -> float:
        """This much height is left on the page."""
        return float(self.height - self.box.height)

    def new_page(self, footer: Message | str | None) -> None:
        self.pages.append(Page(Box(self.width), footer))

    def new_right_page(self, footer: Message | str | None) -> None:
        if len(self.pages) % 2:
            self.new_page(None)
        self.new_page(footer)

    def add(self, thing: Flowable, space: float = 0, align: int = LEFT) -> None:
        """Add the thing, on a new page if it does not fit. Only a paragraph is broken between pages."""
        while (self.box.placed and space + thing.height > self.room) or thing.height > self.height:
            first, thing = _broken(thing, self.room - space)
            if first:
                self.box.append(first, space, align)
            elif not self.box.placed:
                break
            self.new_page(self.pages[-1].footer)
            space = 0
        self.box.append(thing, space, align)

    def add_in_parts(self, box: Box, space: float) -> None:
        """Add a box whole, or if no page could hold it, the things in it one below the other."""
        if box.height <= self.height:
            self.add(box, space)
            return
        for thing, _, _ in box.placed:
            (self.add_in_parts if isinstance(thing, Box) else self.add)(thing, space / 4)

    def write(self, words: Message | str, style: Style, space: float = 0, align: int = LEFT) -> None:
        """Add a paragraph as wide as the page, unless there are no words."""
        if words:
            self.add(self.typesetter.paragraph(words, style, self.width, align), space)

    def write_all(self, paragraphs: Iterable[Message | str], style: Style, align: int = LEFT) -> None:
        for words in paragraphs:
            self.write(words, style, 0.6 * self.typesetter.line_height(style), align)


def _broken(thing: Flowable, room: float) -> tuple[Flowable | None, Flowable]:
    """Break a paragraph into a part that fits the room, and the rest. Anything else is all rest."""
    if not isinstance(thing, Paragraph):
        return None, thing
    *first, rest = thing.split(thing.width, room) or [thing]
    for part in (*first, rest):
        part.wrap(thing.width, 0)  # Even a failed split forgets its lines.
    return (first[0] if first else None), rest
