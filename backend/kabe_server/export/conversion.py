"""The reply of `/convert`, which `kabe convert` prints too."""

from typing import Any

from kabe_rules import Board, Puzzle, write


def convert(
    puzzle: Puzzle, to: str, board: Board | None, title: str = "", author: str = ""
) -> dict[str, Any]:
    """Write the puzzle and its marks in the format `to`, beside their JSON objects."""
    return {
        "puzzle": puzzle.to_dict(),
        "board": board and puzzle.board_to_dict(board),
        "title": title or None,
        "author": author or None,
        "text": write(puzzle, to, board, title=title, author=author),
    }
