"""Finding the last position of a game in which every mark was right."""

from __future__ import annotations

from kabe_rules.model.board import UNDECIDED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kabe_rules.model.board import Board
    from kabe_rules.model.game import Game


class WayBack:
    """How many `moves` ago the board was last sound, and the one `move` that brings that board back.

    It is a move rather than a run of undos, since the next mark would drop those from the history for good.
    Avoiding the present mistakes would not do: an earlier position may hold one that was mended since.
    """

    def __init__(self, game: Game, solution: Board) -> None:
        right = solution.marks
        wrong = {slot for slot, mark in enumerate(game.board.marks) if mark not in (UNDECIDED, right[slot])}
        earlier: dict[int, int] = {}
        self.moves = 0
        while wrong and self.moves < game.moves_played:
            self.moves += 1
            for slot, mark in game.history[game.moves_played - self.moves].backward:
                earlier[slot] = mark
                if mark in (UNDECIDED, right[slot]):
                    wrong.discard(slot)
                else:
                    wrong.add(slot)
        self.move = list(earlier.items())
