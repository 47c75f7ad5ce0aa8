"""The released JSON shapes, as patterns that a later reply must still fit.

In a pattern, a dict allows further keys, a type allows any value of that type, a tuple lists
alternatives, `Each` is a list of like items, and anything else must be equal. Types stand wherever the
value may change: in sentences, steps, levels and scores.
"""


class Each:
    """A list with at least `least` items, which all fit one pattern."""

    def __init__(self, pattern, least=1):
        self.pattern = pattern
        self.least = least


def misfits(value, pattern, place="reply"):
    """A line for each place at which the value does not fit."""
    if isinstance(pattern, dict) and isinstance(value, dict):
        for key, inner in pattern.items():
            yield from (
                misfits(value[key], inner, f"{place}.{key}") if key in value else [f"{place} lacks {key}"]
            )
    elif isinstance(pattern, Each) and isinstance(value, list) and len(value) >= pattern.least:
        for index, item in enumerate(value):
            yield from misfits(item, pattern.pattern, f"{place}[{index}]")
    elif isinstance(pattern, tuple):
        if all(any(misfits(value, option)) for option in pattern):
            yield f"{place} is {value!r}, which fits none of {pattern!r}"
    elif not (type(value) is pattern if isinstance(pattern, type) else value == pattern):
        yield f"{place} is {value!r}, not {pattern!r}"


def assert_fits(value, pattern):
    found = list(misfits(value, pattern))
    assert not found, "\n".join(found)


KINDS = ("nurikabe", "double-choco")
LEVELS = ("beginner", "easy", "medium", "hard", "expert")
NUMBER = (int, float)
CELLS = Each(Each(int, 2), 0)
BOARD = ({"cells": Each(str)}, {"right": Each(str), "down": Each(str)})
PUZZLE = {"kind": KINDS, "width": int, "height": int, "clues": Each(Each((int, "?", None)))}
REASON = {"technique": str, "name": str, "tier": int, "text": str, "because": CELLS}
BRIEF_STEP = {**REASON, "filled": Each(int, 0), "cleared": Each(int, 0)}
STEP = {**REASON, "marks": BOARD, "parts": Each(BRIEF_STEP, 0), "chain": Each(BRIEF_STEP, 0)}
ENTRY = {"kind": KINDS, "code": str, "level": LEVELS, "score": NUMBER, "demo": bool, "puzzle": PUZZLE}
EXPLANATION = {"status": "unique", "steps": Each(STEP)}
GRADE = {"status": "unique", "level": LEVELS, "score": NUMBER, "techniques": dict}
GENERATED = {"puzzle": PUZZLE, "level": "beginner", "score": NUMBER, "seed": int}

NURIKABE = {"kind": "nurikabe", "width": 3, "height": 2, "clues": [[2, None, None], [None, None, None]]}
CHOCO = {
    "kind": "double-choco",
    "width": 2,
    "height": 2,
    "clues": [[1, None], [None, None]],
    "gray": [[0, 1], [0, 1]],
}
SOLUTIONS = {
    "nurikabe": {"cells": ["..#", "###"]},
    "double-choco": {"right": [".", "."], "down": ["##"], "rooms": [[0, 0], [1, 1]]},
}
SEVERAL_SOLUTIONS = "3x3:d2d"
SHARED_MARKS = {"cells": ["#-#", "-.-", "#-#"]}
POOL = {"cells": [".##", "-##"]}
POOL_REPORT = {
    "status": "invalid",
    "errors": Each({"code": "pool", "message": str, "cells": [[0, 1], [0, 2], [1, 1], [1, 2]]}),
    "unfinished": list,
    "finished": list,
}
TEXTS = {
    "descriptor": "3x2:2b.c",
    "puzzlink": "https://puzz.link/p?nurikabe/3/2/2k",
    "pzprv3": "pzprv3\nnurikabe\n2\n3\n2 . . \n. . . \n",
    "text": "2 . .\n. . .\n",
}
"""NURIKABE in each format but JSON."""


def solving(puzzle):
    """What `/solve` says of NURIKABE or CHOCO."""
    nothing_else = {"other_solution": None, "certain": None, "seconds": NUMBER}
    return {"status": "unique", "solution": SOLUTIONS[puzzle["kind"]], "puzzle": puzzle, **nothing_else}
