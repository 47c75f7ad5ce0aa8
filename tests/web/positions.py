"""Puzzles and positions for the tests of hints and walkthroughs."""

from kabe_engine.teaching.guide import guide
from kabe_rules import read
from kabe_web.features.explanation.proof import ProofStyle

STYLE = ProofStyle("en", 2)
PUZZLES = {
    "nurikabe": "7x7:1c3b.a5a7c.g.f2.g.g.d2a2",
    "double-choco": "6x6:b2c.f.a4d.b31a1.f.a1d:0c.0c.cc.fc.38.20",
}
NO_SOLUTION = "2x2:22.b"
SEVERAL_SOLUTIONS = "3x3:d2d"


def what_if(kind):
    """A puzzle, a board on which the next step is a what-if, and that step."""
    return example_of(kind, "what-if")


def example_of(kind, technique):
    """The guide's puzzle, board and step for a technique."""
    example = next(example for example in guide(kind) if example["step"]["technique"] == technique)
    puzzle = read(example["puzzle"])
    return puzzle, puzzle.board_from_dict(example["board"]), example["step"]


def grouped_what_if(kind):
    """A puzzle, and a reply of `/explain` whose second step has both parts and a proof."""
    puzzle, board, step = what_if(kind)
    words = {"technique": "follow-up", "name": "Routine moves", "text": "So far.", "because": [], "named": []}
    opening = {**words, "marks": puzzle.board_to_dict(board), "parts": [], "chain": []}
    supposed = step["chain"][0]
    parts = [
        {**words, "filled": supposed["cleared"], "cleared": supposed["filled"]},
        {**words, "filled": [], "cleared": []},
    ]
    return puzzle, {"status": "multiple", "steps": [opening, {**step, "parts": parts}]}


def nested_proof(kind):
    """A puzzle, a board and a long step whose one case splits into five. It proves nothing."""
    puzzle, board, step = what_if(kind)
    (case,) = step["proof"]["cases"]
    outer = {**case, "links": [], "breaks": None, "split": case["breaks"], "cases": [case] * 5}
    return puzzle, board, {**step, "proof": {**step["proof"], "long": True, "cases": [outer]}}
