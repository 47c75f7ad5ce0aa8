"""A player with no browser: real controls, gestures and game, and a camera that shows a cell as 72 pixels."""

from kabe_rules import parse
from kabe_rules.model.game import Game
from kabe_web.board.camera import Camera
from kabe_web.board.controls import LEFT
from kabe_web.board.gestures import Gestures, StrokeHandler
from kabe_web.kinds.registry import CONTROLS


class FakePlayer(StrokeHandler):
    def __init__(self, text, pen=0, view=2000):
        parsed = parse(text)
        self.puzzle = parsed.puzzle
        self.game = Game(parsed.puzzle, parsed.board)
        self.controls = CONTROLS[self.puzzle.kind](self.puzzle)
        self.pen = pen
        self.shown = []
        self.camera = Camera()
        self.camera.resize(view, view, 1)
        self.camera.frame(self.puzzle.width, self.puzzle.height)
        self.gestures = Gestures(self.camera, self)

    def begin_stroke(self, x, y, button):
        return self.controls.press(x, y, button, self.pen, self.game.board.marks)

    def show_stroke(self, marks):
        self.shown.append(dict(marks))

    def finish_stroke(self, marks):
        self.game.play(list(marks.items()))

    def pixel(self, x, y):
        return self.camera.left + x * self.camera.cell, self.camera.top + y * self.camera.cell

    def drag(self, first, *rest, button=LEFT):
        """Places are in cells. With only one, this is a click."""
        self.gestures.down(1, *self.pixel(*first), button)
        for place in rest:
            self.gestures.move(1, [self.pixel(*place)])
        self.gestures.up(1)
        return self.rows

    def keys(self, *names):
        for name in names:
            self.game.play(self.controls.key(name, self.game.board.marks))
        return self.rows

    @property
    def spoken(self):
        return str(self.controls.describe_cursor(self.game.board.marks))

    @property
    def rows(self):
        """The board's tables of marks: rows parted by spaces, and tables by a bar."""
        tables = self.puzzle.board_to_dict(self.game.board)
        return " | ".join(" ".join(rows) for name, rows in tables.items() if name != "rooms")
