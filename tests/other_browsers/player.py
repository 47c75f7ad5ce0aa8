"""Using the page with a real pointer and real keys, through either of the drivers."""

from tests.live_server import wait_for

COLLECT_ERRORS = """
window.errors = [];
console.error = (...parts) => errors.push(parts.join(" "));
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""
MIDDLE_OF_FIRST_VISIBLE = """
const found = [...document.querySelectorAll(arguments[0])].find((each) => each.checkVisibility());
if (!found || document.getAnimations().some((each) => each.effect.target.matches("dialog"))) return null;
found.scrollIntoView({block: "nearest"});
const box = found.getBoundingClientRect();
return [Math.round(box.left + box.width / 2), Math.round(box.top + box.height / 2)];
"""
GRID = """
const grid = document.getElementById("grid"), box = grid.getBoundingClientRect();
return [box.left, box.top, 40 * box.width / grid.width.baseVal.value];
"""
MARKS = """
__BRYTHON__.runPythonSource(`
from browser import window
from kabe_web.main import app
window.marks = str(app.session.game.board)`);
return window.marks;
"""


class Player:
    """Places are (x, y) in cells from the board's top left corner, as in `tests.browser.driver`."""

    def __init__(self, driver, url):
        self._driver = driver
        self._url = url
        self.type = driver.type

    def open(self, address):
        self._driver.load("about:blank")  # Otherwise a change after the # would not load the page.
        self._driver.load(f"{self._url}/{address}")
        self._driver.run(COLLECT_ERRORS)

    def reload(self):
        assert self.errors == []
        self._driver.reload()
        self._driver.run(COLLECT_ERRORS)

    @property
    def errors(self):
        return self._driver.run("return window.errors")

    @property
    def address(self):
        return self._driver.run("return location.hash")

    @property
    def marks(self):
        return self._driver.run(MARKS)

    def sees(self, selector):
        """Wait for a visible element, and return its middle."""
        return self.wait(lambda: self._driver.run(MIDDLE_OF_FIRST_VISIBLE, selector), selector)

    def has_marks(self, marks):
        self.sees("svg#board[data-status]")
        self.wait(lambda: self.marks == marks, f"the marks {marks}")

    def press(self, selector):
        self._driver.drag(self.sees(selector))

    def draw(self, *places):
        """Click one place on the board, or drag through several."""
        self.sees("svg#board[data-status]")
        left, top, cell = self._driver.run(GRID)
        self._driver.drag(*[(round(left + x * cell), round(top + y * cell)) for x, y in places])

    def wait(self, condition, what):
        def holds():
            assert self.errors == []
            return condition()

        return wait_for(holds, what)
