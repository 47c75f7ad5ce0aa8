"""The pages that draw steps with their proofs: the rules with a worked example, and the hints."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from reportlab.lib.units import mm

from kabe_engine import Step, explain
from kabe_engine.teaching.course import first_puzzle_with_a_proof
from kabe_rules import Board, Puzzle
from kabe_rules.drawing.steps import CasePictures, StepPictures
from kabe_rules.formats.svg import render_diagram, render_svg
from kabe_rules.text.message import Message
from kabe_server.export.book.layout import Box, Pager
from kabe_server.export.book.pictures import BoardPicture, Rule, size_in_cells
from kabe_server.export.book.puzzle_pages import GAP, SPACE, Numbered, answer_picture, cell_within
from kabe_server.export.book.typesetter import BODY, CENTRE, HEADING, LABEL, SMALL, STRONG_LABEL, SUBHEADING

STEP_CELL = {False: 6.4 * mm, True: 11 * mm}
"""The side of a cell in a step's picture, in ordinary print and in large print."""
SMALLEST_STEP_CELL = 5 * mm
LARGEST_PICTURE = 0.6
"""A step's picture takes at most this share of a page's height, to leave room for its words."""
SHORTEST_LINE = 13
"""Words need a column this many times as wide as their size."""
CARD_GAP = 3 * mm
KEY = ("reason", "conclusion", "supposed", "fault")


class Card(NamedTuple):
    """One picture of a step, with its words."""

    svg: str
    title: Message
    lines: list[Message | str]


@cache
def worked_example(kind: str) -> tuple[Puzzle, tuple[Step, ...], Board]:
    """Return a small puzzle that needs a proof, with its steps and its solution."""
    puzzle = first_puzzle_with_a_proof(kind)
    steps = explain(puzzle).steps
    return puzzle, steps, puzzle.start_board().after([mark for step in steps for mark in step.move])


def add_rules(pager: Pager, kind: str, title: Message) -> None:
    """Add a kind's rules to the page that has just been begun, and then the worked example."""
    puzzle, steps, solution = worked_example(kind)
    typesetter, line = pager.typesetter, pager.typesetter.line_height(BODY)
    pager.write(title, HEADING)
    pager.box.height += line / 2
    aim, *rules = Message(f"rules.{kind}").render(typesetter.language).splitlines()
    pager.write_all([aim], BODY)
    for number, rule in enumerate(rules, 1):
        row = Box(pager.width).put(typesetter.paragraph(f"{number}.", BODY, 2 * line), 0, 0)
        pager.add(
            row.put(typesetter.paragraph(rule, BODY, pager.width - 1.2 * line), 1.2 * line, 0), line / 3
        )
    half = (pager.width - GAP) / 2
    cell = min(cell_within(puzzle, half, pager.height / 2), 1.3 * STEP_CELL[typesetter.is_large])
    pair = Box(pager.width)
    pictures = BoardPicture(render_svg(puzzle), cell), answer_picture(puzzle, solution, cell)
    for x, picture, caption in zip((0, half + GAP), pictures, ("puzzle", "answer"), strict=True):
        words = typesetter.paragraph(Message(f"book.example.{caption}"), LABEL, half, CENTRE)
        pair.put(Box(half).append(picture, align=CENTRE).append(words, SPACE), x, 0)
    pager.add(pair, 1.5 * line)
    opening = Box(pager.width).append(
        typesetter.paragraph(Message("book.example.title"), SUBHEADING, pager.width)
    )
    pager.add(
        opening.append(typesetter.paragraph(Message("book.example.text"), BODY, pager.width), SPACE),
        1.5 * line,
    )
    pager.write(_key(pager), BODY, line / 2)
    board = puzzle.start_board()
    cards: list[Card] = []
    for number, step in enumerate(steps, 1):
        cards += _step_cards(pager, puzzle, board, step, Message("book.step", number=number), is_whole=True)
        board = board.after(step.move)
    _add_cards(pager, cards)


def add_hints(pager: Pager, puzzles: Sequence[Numbered]) -> None:
    """Add each puzzle's first hard step to the page that has just been begun."""
    pager.write(Message("book.hints"), HEADING)
    pager.write_all([Message("book.hints-text"), _key(pager)], BODY)
    _add_cards(
        pager,
        (
            card
            for number, item in puzzles
            if item.hint
            for card in _step_cards(pager, item.puzzle, *item.hint, Message("book.puzzle", number=number))
        ),
    )


def _key(pager: Pager) -> str:
    return " ".join(Message(f"book.key.{role}").render(pager.typesetter.language) for role in KEY)


def _step_cards(
    pager: Pager, puzzle: Puzzle, board: Board, step: Step, label: Message, is_whole: bool = False
) -> Iterator[Card]:
    """Yield a card for the step, and one for each case of its proof. `is_whole` shows all of the board."""
    data = step.to_dict(puzzle, pager.typesetter.language)
    pictures = StepPictures(puzzle, board, data, pager.typesetter.language)
    title = Message("book.step-title", label=label, name=data["name"])
    # A grouped step gives the reason for its first part, and a reader needs one for each other sort.
    reasons = {part.technique: part.message for part in reversed(step.parts)}
    sorts = list(dict.fromkeys(part.technique for part in step.parts))
    lines: list[Message | str] = [data["text"], *(reasons[technique] for technique in sorts[1:])]
    cases = pictures.all_cases()
    if cases and not pictures.split:
        # A what-if's sentence has its supposition and its ending already, so its case needs no card.
        shown = [(cases[0].annotations, title, [*lines, *_lines(cases.pop(0))[1:-1]])]
    else:
        shown = [(pictures.annotations, title, lines)]
    shown += [
        (case.annotations, Message("book.case", label=label, name=case.name), _lines(case)) for case in cases
    ]
    for annotations, heading, words in shown:
        annotations.crop = None if is_whole else annotations.crop
        yield Card(render_diagram(puzzle, board, annotations, ""), heading, words)


def _lines(case: CasePictures) -> list[Message | str]:
    return [
        Message("book.link", label=frame.label, text=frame.text) if frame.label.isdigit() else frame.text
        for frame in case.frames
    ]


def _set_card(pager: Pager, card: Card, width: float) -> Box:
    """Set a card in this width. Its words go beside its picture if there is room, and else below it."""
    typesetter = pager.typesetter
    columns, rows = size_in_cells(card.svg)
    cell = min(STEP_CELL[typesetter.is_large], width / columns, LARGEST_PICTURE * pager.height / rows)
    picture = BoardPicture(card.svg, cell)
    beside = width - picture.width - SPACE
    words = Box(beside if beside > SHORTEST_LINE * typesetter.size(SMALL) else width)
    words.append(typesetter.paragraph(card.title, STRONG_LABEL, words.width))
    for line in card.lines:
        words.append(typesetter.paragraph(line, SMALL, words.width), SPACE / 2)
    if words.width == width:  # A smaller picture is better than one on another page than its words.
        fitting = (pager.height - words.height - CARD_GAP) / rows
        picture = BoardPicture(card.svg, min(cell, fitting) if fitting > SMALLEST_STEP_CELL else cell)
    box = Box(width).append(Rule(width, 0.6)).append(picture, SPACE / 2)
    return box.append(words) if words.width == width else box.put(words, width - beside, 2 * SPACE)


def _add_cards(pager: Pager, cards: Iterable[Card]) -> None:
    """Add the cards in order. Two go side by side where that takes less height and shrinks neither."""
    half, waiting = (pager.width - GAP) / 2, list(cards)[::-1]
    while waiting:
        row, pair = _set_card(pager, waiting[-1], pager.width), waiting[:-3:-1]
        widest = max(size_in_cells(card.svg)[0] for card in pair) * STEP_CELL[pager.typesetter.is_large]
        if len(pair) == 2 and widest <= half:
            both = Box(pager.width).append(_set_card(pager, pair[0], half))
            both.put(_set_card(pager, pair[1], half), half + GAP, 0)
            if both.height < min(
                row.height * 1.5, pager.room - CARD_GAP if row.height < pager.room else pager.height / 2
            ):
                row = both
                waiting.pop()
        waiting.pop()
        pager.add_in_parts(row, CARD_GAP)
