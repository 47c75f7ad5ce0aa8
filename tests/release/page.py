"""All that these tests know of the page's markup and keys. When the page is redesigned, change only this."""

import json
from io import BytesIO

from PIL import Image, ImageStat
from playwright.sync_api import expect

from kabe_rules import parse, read

PATIENCE_MS = 30_000


class Page:
    """One tab, and what a player can do and see in it."""

    def __init__(self, tab, url):
        self._tab = tab
        self.errors = []
        tab.set_default_timeout(PATIENCE_MS)
        tab.on("pageerror", lambda error: self.errors.append(str(error)))
        tab.goto(url)
        tab.wait_for_selector("svg#board[data-status]", state="attached")
        self.go("#/play")  # The bare address is Home, and this one is the game that was last open.

    # These rest on what is promised: addresses, `svg#board` with its `data-status`, and `#grid`.

    @property
    def address(self):
        return self._tab.evaluate("location.hash")

    @property
    def status(self):
        return self._tab.locator("svg#board").get_attribute("data-status")

    def click_slot(self, puzzle, slot):
        grid, cells = self._tab.locator("svg#board #grid"), puzzle.slot_cells(slot)
        box = grid.evaluate("grid => grid.getBoundingClientRect().toJSON()")
        across = sum(cell % puzzle.width + 0.5 for cell in cells) / len(cells) / puzzle.width
        down = sum(cell // puzzle.width + 0.5 for cell in cells) / len(cells) / puzzle.height
        self._tab.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])

    def is_dark(self):
        return ImageStat.Stat(Image.open(BytesIO(self._tab.screenshot())).convert("L")).median[0] < 100

    # The rest follows today's page.

    def go(self, address):
        """Change the address, and wait until the page has followed, which it shows by setting its title."""
        script = "to => { if (location.hash !== to) [document.title, location.hash] = ['', to] }"
        self._tab.evaluate(script, address)
        self._tab.wait_for_function("() => document.title !== ''")
        return self

    def undo(self):
        self._tab.keyboard.press("Control+z")

    def redo(self):
        self._tab.keyboard.press("Control+y")

    def discard_trial(self):
        self._act("discard")

    def game(self):
        """The open puzzle and its marks, as the page exports them."""
        self._act("share")
        self._tab.wait_for_selector("#share-dialog[open]")
        self._act("share-format", "json")
        if self._tab.locator('[data-action="share-progress"]').is_enabled():
            self._act("share-progress")
        parsed = parse(json.loads(self._read_dialog("#share-text")))
        return parsed.puzzle, parsed.board or parsed.puzzle.start_board()

    def drafts(self, kind):
        self.go(f"#/make/{kind}")
        found = []
        for card in self._tab.locator('[data-action="draft-open"]').all():
            card.dispatch_event("click")
            self._act("draft", "export")
            self._act("share-format", "json")
            found.append(read(json.loads(self._read_dialog("#share-text"))))
        return found

    def own_rating(self):
        """The level and the comment that the player gave the open puzzle."""
        self._act("rate")
        return self._chosen("rate-level"), self._read_dialog("#rate-comment")

    def last_order(self):
        """The width, height and level that the dialog for a new puzzle starts with."""
        self._act("new")
        self._tab.wait_for_selector("#new-dialog[open]")
        level = self._tab.locator('dialog [data-arg^="level:"][aria-pressed="true"]').get_attribute(
            "data-arg"
        )
        width = self._tab.locator("#new-width").input_value()
        return int(width), int(self._read_dialog("#new-height")), level.removeprefix("level:")

    def assist_mode(self):
        return int(self._chosen("assist"))

    def expect_streak(self, days):
        expect(self._tab.locator("#streak-length")).to_have_text(str(days), timeout=PATIENCE_MS)

    def expect_tab(self, name):
        expect(self._tab.locator(f"#tab-{name}")).to_be_visible(timeout=PATIENCE_MS)

    def _act(self, action, argument=None):
        chosen = "" if argument is None else f'[data-arg="{argument}"]'
        button = f'[data-action="{action}"]{chosen}'
        # A real click would first wait for animations to end, which adds up to many seconds.
        self._tab.locator(f"{button}:visible, #menu-dialog {button}").first.dispatch_event("click")

    def _chosen(self, action):
        return self._tab.locator(f'[data-action="{action}"][aria-pressed="true"]').first.get_attribute(
            "data-arg"
        )

    def _read_dialog(self, field):
        """The text in a field of the open dialog, which is then closed."""
        text = self._tab.locator(f"dialog[open] {field}").input_value()
        self._tab.keyboard.press("Escape")
        return text
