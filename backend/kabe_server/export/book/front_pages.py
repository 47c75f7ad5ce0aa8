"""The pages that hold only words: the title, the copyright, the contents and each chapter's opening."""

from collections.abc import Sequence

from reportlab.lib.units import mm

from kabe_rules import LEVELS
from kabe_rules.kinds.registry import kind_name
from kabe_rules.text.message import Message
from kabe_server.export.book.content import BookSettings, Chapter
from kabe_server.export.book.layout import Box, Pager
from kabe_server.export.book.pictures import LevelMarks, Rule
from kabe_server.export.book.puzzle_pages import GAP, answer_picture, cell_within
from kabe_server.export.book.step_pages import worked_example
from kabe_server.export.book.typesetter import (
    BODY,
    CENTRE,
    HEADING,
    LABEL,
    RIGHT,
    SMALL,
    SUBHEADING,
    SUBTITLE,
    TITLE,
)

MOST_SIZES_NAMED = 3


def paragraphs(text: str) -> list[str]:
    """Split a user's text at its blank lines."""
    return "\n".join(line.strip() for line in text.splitlines()).split("\n\n")


def add_title_page(pager: Pager, settings: BookSettings, kinds: Sequence[str]) -> None:
    pager.new_page(None)
    styles = (TITLE, HEADING, SUBHEADING, BODY)
    titles = [pager.typesetter.paragraph(settings.title, style, pager.width, CENTRE) for style in styles]
    fitting = (title for title in titles if title.height <= 0.45 * pager.height)
    pager.add(next(fitting, titles[-1]), 0.14 * pager.height, CENTRE)
    pager.write(settings.subtitle, SUBTITLE, GAP / 2, CENTRE)
    names = Box(pager.width)
    for words, style in ((settings.author, SUBHEADING), (settings.publisher, LABEL)):
        names.append(pager.typesetter.paragraph(words, style, pager.width, CENTRE), GAP / 3)
    side = min(0.62 * pager.width / len(kinds), pager.room - names.height - 4 * GAP, 55 * mm)
    if side > 20 * mm:
        boards = Box(len(kinds) * (side + GAP) - GAP, side)
        for index, kind in enumerate(kinds):
            puzzle, _, solution = worked_example(kind)
            picture = answer_picture(puzzle, solution, cell_within(puzzle, side, side))
            boards.put(
                picture, index * (side + GAP) + (side - picture.width) / 2, (side - picture.height) / 2
            )
        pager.add(boards, 0.36 * (pager.room - names.height - side), CENTRE)
    pager.add(names, max(pager.room - names.height - GAP, 0))


def add_copyright_page(pager: Pager, settings: BookSettings, has_credits: bool) -> None:
    owner = " ".join(str(part) for part in (settings.year, settings.author or settings.publisher) if part)
    notice = [Message("book.copyright.notice", owner=owner)] if owner else []
    lines: list[Message | str] = [
        settings.title,
        *(paragraphs(settings.copyright) if settings.copyright else notice),
        *([Message("book.copyright.credits")] if has_credits else []),
        settings.publisher and Message("book.copyright.publisher", publisher=settings.publisher),
        settings.isbn and Message("book.copyright.isbn", isbn=settings.isbn),
        Message("book.copyright.colophon"),
    ]
    set_lines = [pager.typesetter.paragraph(line, SMALL, pager.width) for line in lines if line]
    pager.new_page(None)
    pager.box.height = max(pager.height - sum(line.height + GAP / 3 for line in set_lines) - 1, 0)
    for line in set_lines:
        pager.add(line, GAP / 3)


def add_contents(pager: Pager, contents: Sequence[tuple[Message | str, int]]) -> None:
    pager.new_right_page(None)
    pager.write(Message("book.contents"), HEADING, 0.08 * pager.height)
    pager.box.height += GAP
    typesetter = pager.typesetter
    for title, page_number in contents:
        row = Box(pager.width).put(typesetter.paragraph(title, BODY, pager.width - 2 * GAP), 0, 0)
        row.put(typesetter.paragraph(str(page_number), BODY, pager.width, RIGHT), 0, 0)
        pager.add(row.append(Rule(pager.width, 0.75), GAP / 4), GAP / 3)


def add_chapter_opening(pager: Pager, chapter: Chapter, number: int, first_puzzle: int) -> None:
    """Fill the page that has just been begun with the chapter's title, and what it holds."""
    sizes = sorted({(item.puzzle.width, item.puzzle.height) for item in chapter.puzzles})
    named = [Message("book.size", width=width, height=height) for width, height in sizes]
    summary = Message(
        "book.chapter.summary",
        first=first_puzzle,
        last=first_puzzle + len(chapter.puzzles) - 1,
        count=len(chapter.puzzles),
        sizes=named if len(named) <= MOST_SIZES_NAMED else [Message("book.many-sizes")],
    )
    pager.write(Message("book.chapter.number", number=number), LABEL, 0.26 * pager.height, CENTRE)
    pager.write(chapter_title(chapter), HEADING, GAP / 2, CENTRE)
    hardest = max((item.level for item in chapter.puzzles), key=LEVELS.index)
    pager.add(LevelMarks(hardest, pager.typesetter.size(LABEL) * 0.8), GAP, CENTRE)
    pager.write(summary, LABEL, GAP, CENTRE)
    pager.box.height += GAP
    pager.write_all(paragraphs(chapter.text), BODY, CENTRE)


def chapter_title(chapter: Chapter) -> Message | str:
    kinds = list(dict.fromkeys(item.puzzle.kind for item in chapter.puzzles))
    levels = {item.level for item in chapter.puzzles}
    if chapter.title or len(levels) > 1:
        return chapter.title or kind_names(kinds)
    return Message(
        "book.chapter.title", kinds=kind_names(kinds), level=Message("book.level", level=levels.pop())
    )


def kind_names(kinds: Sequence[str]) -> Message:
    return Message("book.kinds", kinds=[kind_name(kind) for kind in kinds])
