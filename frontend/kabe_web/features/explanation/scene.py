"""What a panel says at one moment, and what the board shows beside it."""

from __future__ import annotations

from kabe_rules.drawing.annotations import Annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.drawing.steps import CasePictures
    from kabe_rules.model.board import Board
    from kabe_rules.text.message import Message


class CaseCard:
    """A case as a small board. Choosing it turns to the scene at `place` in its proof."""

    def __init__(self, case: CasePictures, board: Board) -> None:
        self.case = case
        self.board = board
        self.place = 0
        self.rank: Message | str = ""
        """Which of how many cases this is, if they are not all shown together."""


class Scene:
    """A title and a text, with annotations for the board. No `board` means the player's own."""

    def __init__(
        self,
        title: Message | str,
        text: Message | str,
        board: Board | None = None,
        annotations: Annotations | None = None,
    ) -> None:
        self.title = title
        self.text = text
        self.board = board
        self.annotations = annotations or Annotations()
        self.caveat: Message | str = ""
        """The warning that a proof is long, or that there is none."""
        self.cards: list[CaseCard] = []
        """The cases to show side by side."""
        self.case: CasePictures | None = None
        """The case that the text is a sentence of."""
        self.is_overview = False
        """Whether the cards are what matters. A phone shows them only then, in the board's place."""
