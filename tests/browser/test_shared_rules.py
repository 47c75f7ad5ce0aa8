"""Brython differs from CPython in quiet ways, so the rules' own cases run in both."""

import json
import random
from pathlib import Path

from kabe_engine.teaching.guide import guide
from kabe_rules import KINDS, Board
from kabe_rules.drawing import crop, steps
from kabe_server.export.site.modules import Module
from kabe_web.model.session import fingerprint
from tests.browser import boards, outcomes
from tests.browser.driver import play_address
from tests.rules.cases import CHECK_CASES, ERROR_CASES, FORMAT_CASES

RUN_CASES = """
from browser import window
from javascript import JSON
window.answer = JSON.stringify([outcome(*case) for case in JSON.parse(window.cases)])
"""
DRAW = """
from kabe_rules import read
from kabe_rules.drawing.steps import StepPictures
from kabe_rules.formats.svg import render_diagram
def outcome(example):
    puzzle = read(example["puzzle"])
    step = StepPictures(puzzle, puzzle.board_from_dict(example["board"]), example["step"])
    frames = [(frame.annotations, frame.text) for case in step.all_cases() for frame in case.frames]
    return [render_diagram(puzzle, step.board, *each) for each in [(step.annotations, ""), *frames]]
"""
TRICKS = """
def tricks():
    grown, pair, seen = [1], [1, 2], []
    for item in grown:
        if item < 4:
            grown.append(item + 1)
    pair[1], pair[0] = pair
    first, *rest = (1, 2, 3)
    def unpack(items):
        a, b = items
    def assign(items, index):
        items[index] = 0
    class Box:
        size = "of the class"
        def __init__(self):
            self.size = "own"
        @property
        def twice(self):
            return self.size * 2
    class Short(list):
        def __len__(self):
            return 0
        def append(self, item):
            return "refused"
    for slip in (
        lambda: unpack([1]), lambda: (1,)[1], lambda: assign((1,), 0), lambda: assign([], 0),
        lambda: Box().weight, lambda: (1,).append(2), lambda: [].append(), lambda: len([], []),
        lambda: 1 // 0, lambda: 1 % 0,
    ):
        try:
            slip()
        except Exception as error:
            seen.append(type(error).__name__)
    paused = enumerate({"a": 1, "b": 2, "c": 3}.items(), 5)
    for item in paused:
        break
    seen.append(str([item, next(paused), list(paused), list(paused), [n for n in {1: 2}.values()]]))
    numbers = (-7, 0, 3, 7, 2**53 - 1, 2**60)
    return [
        [grown, pair, rest, seen, (1, 2)[-1], [1, 2][True], not [], not (0,)],
        [Box.size, Box().size, Box().twice, len(Short([1])), Short().append(1), [].append(1)],
        [f"{a // b} {a % b} {a < b} {a == b} {a != b}" for a in numbers for b in numbers if b],
        [[1] == [1], [1] != [1], [1] == (1,), [1] == [1.0], [1] < [1], [1] == [2], [[1]] == [[1]]],
        [str(), str(True), str(2.0), str(None), str("a"), str(b"a", "ascii")],
    ]
"""


def random_cases():
    rng = random.Random(0)
    for pattern in [*boards.PATTERNS.values()] * 15:
        puzzle, solution = pattern(10, 6)
        slips = rng.choice([0, 0.05, 0.3])
        board = Board([rng.randrange(3) if rng.random() < slips else mark for mark in solution.marks])
        yield puzzle.to_dict(), None, puzzle.board_to_dict(board)


def run_in_page(tab, source):
    return json.loads(tab.page.evaluate("s => { __BRYTHON__.runPythonSource(s); return answer }", source))


def test_the_rules_give_the_same_results_in_chromium(visit):
    cases = [(text, None, marks) for _, text, marks, *_ in CHECK_CASES]
    cases += [(text, kind, None) for _, text, kind, *_ in FORMAT_CASES + ERROR_CASES]
    cases += random_cases()
    tab = visit(play_address("2../.../..."))  # A grid has the page fetch every reader.
    tab.page.evaluate("text => window.cases = text", json.dumps(cases))
    found = run_in_page(tab, Path(outcomes.__file__).read_text("utf-8") + RUN_CASES)
    for case, in_chromium in zip(cases, found, strict=True):
        assert in_chromium == outcomes.outcome(*case), case

    puzzle, _ = boards.double_choco(10, 6)
    assert tab.go(play_address(outcomes.write(puzzle, "descriptor"))).python(
        "session.fingerprint"
    ) == fingerprint(puzzle)


def test_steps_are_drawn_the_same_in_chromium(visit):
    here = {}
    exec(DRAW, here)
    examples = [example for kind in KINDS for example in guide(kind)]
    tab = visit(play_address("3x2:2e"))
    for module in (crop, steps):  # The bundle has only the modules that the page imports.
        add = "([name, source]) => { __BRYTHON__.VFS[name] ??= ['.py', source, []] }"
        source = Module(module.__name__, Path(module.__file__).read_text("utf-8"), False).lean_source()
        tab.page.evaluate(add, [module.__name__, source])
    tab.page.evaluate("text => window.cases = text", json.dumps([[example] for example in examples]))
    assert run_in_page(tab, DRAW + RUN_CASES) == [here["outcome"](example) for example in examples]


def test_the_patches_to_brython_keep_pythons_meaning(visit):
    here = {}
    exec(TRICKS, here)
    report = (
        "from browser import window\nfrom javascript import JSON\nwindow.answer = JSON.stringify(tricks())"
    )
    assert run_in_page(visit(play_address("3x2:2e")), TRICKS + report) == here["tricks"]()
