"""Messages that many parts of the page need: the names of levels and sizes, and joined sentences."""

from __future__ import annotations

from kabe_rules.text.message import Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from kabe_rules.model.puzzle import Puzzle


def level_name(level: str) -> Message:
    return Message(f"page.level.{level}")


def size_name(puzzle: Puzzle) -> Message:
    return Message("page.model.size", width=puzzle.width, height=puzzle.height)


def as_sentence(cause: Message | str) -> Message:
    """Give an error's cause a capital letter and a full stop."""
    return Message("page.model.sentence", cause=cause.removesuffix(".") if isinstance(cause, str) else cause)


def sentences(parts: Sequence[Message | str]) -> Message | str:
    """Put whole sentences one after another. Not every language has a space between them."""
    if len(parts) < 2:
        return parts[0] if parts else ""
    return Message("page.model.sentences", first=parts[0], rest=sentences(parts[1:]))
