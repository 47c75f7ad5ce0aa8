"""Playing the page in Chromium as a person does. The benchmark and the screenshots use this too."""

import json
import shutil
from urllib.parse import quote

from playwright.sync_api import expect

from kabe_rules import FILLED

PATIENCE_MS = 30_000
SHORT_VISITS = "--js-flags=--max-opt=1 --min-semi-space-size=64"
"""A test closes its page too soon for V8 to gain by optimizing code, or by collecting garbage often."""
PHONE = {
    "viewport": {"width": 360, "height": 700},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    """The headless shell comes first: it opens no window for each profile, which halves a test's time."""
    return next(
        filter(None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))), None
    )


def launch(playwright, *flags):
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=["--disable-gpu", "--disable-quic", *flags]
    )


def play_address(source):
    return "#/play/" + quote(source, safe="")


class Tab:
    """Places are (x, y) in cells from the board's top left corner: (0.5, 0.5) is the first cell's middle."""

    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.errors = []
        self.expected_errors = ()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)

    def _note(self, message):
        if message.type == "error" and not any(part in message.text for part in self.expected_errors):
            self.errors.append(message.text)

    def __call__(self, selector):
        return self.page.locator(selector)

    def open(self, address=""):
        self.page.goto(self.url + address)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        try:
            self.page.wait_for_selector("#board[data-status]", state="attached")
        finally:
            assert self.errors == []
        return self

    def go(self, address):
        """Change the address without loading the page again, and wait until the app has followed."""
        self.page.evaluate(
            "to => { if (location.hash !== to) [document.title, location.hash] = ['', to] }", address
        )
        self.page.wait_for_function("() => document.title !== ''")
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def act(self, action, argument=None):
        chosen = "" if argument is None else f'[data-arg="{argument}"]'
        self.use(f'[data-action="{action}"]{chosen}')

    def use(self, selector):
        """Click a control, through the menu if that is where it is. The menu is left closed."""
        if not self(f"{selector}:visible").count() and self(f"#menu-dialog {selector}").count():
            self("#menu").click()
        self(f"{selector}:visible").first.click()
        if selector != '[data-action="menu"]' and self("#menu-dialog[open]").count():
            self.press("Escape")

    def python(self, expression):
        """The value of an expression in the page's Python, where `app` and `session` are at hand."""
        source = (
            "from browser import window\nfrom javascript import JSON\nfrom kabe_web.main import app\n"
            f"session = app.session\nwindow.answer = JSON.stringify({expression})"
        )
        return json.loads(
            self.page.evaluate("s => { __BRYTHON__.runPythonSource(s); return answer }", source)
        )

    @property
    def marks(self):
        return self.python("str(session.game.board)")

    @property
    def status(self):
        return self("#board").get_attribute("data-status")

    def pixels(self, *places):
        left, top, cell = self.page.evaluate(
            """() => { const grid = document.getElementById("grid"), box = grid.getBoundingClientRect();
                       return [box.left, box.top, 40 * box.width / grid.width.baseVal.value] }"""
        )
        return [(left + x * cell, top + y * cell) for x, y in places]

    def click(self, x, y, button="left"):
        self.page.mouse.click(*self.pixels((x, y))[0], button=button)

    def drag(self, *places, button="left"):
        first, *rest = self.pixels(*places)
        self.page.mouse.move(*first)
        self.page.mouse.down(button=button)
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up(button=button)

    def touch(self, *fingers):
        """Each finger is a list of places. They land one after the other, move together, and lift."""
        devtools = self.page.context.new_cdp_session(self.page)
        frames = list(zip(*[self.pixels(*finger) for finger in fingers], strict=True))

        def send(phase, points):
            touches = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
            devtools.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": touches})

        for count in range(len(fingers)):
            send("touchStart", frames[0][: count + 1])
        for frame in frames[1:]:
            send("touchMove", frame)
        send("touchEnd", [])
        devtools.detach()

    def fill_in(self, puzzle, solution):
        """Click every black cell or wall of a solution."""
        slots = [slot for slot, mark in enumerate(solution.marks) if mark == FILLED]
        for point in self.pixels(*[middle_of(puzzle, slot) for slot in slots]):
            self.page.mouse.click(*point)


def middle_of(puzzle, slot):
    cells = puzzle.slot_cells(slot)
    x = sum(cell % puzzle.width for cell in cells) / len(cells)
    y = sum(cell // puzzle.width for cell in cells) / len(cells)
    return x + 0.5, y + 0.5
