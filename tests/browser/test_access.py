"""How the page looks and reads: axe-core, grayscale, zoom, and its first paint."""

import io
from itertools import combinations

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from kabe_rules import CLEARED, Board, formats, read
from kabe_web.model import addresses
from kabe_web.registry.tabs import TABS
from tests.browser.driver import PHONE, middle_of, play_address

NOTE_SHIFTS = """window.shifted = 0;
new PerformanceObserver((list) => list.getEntries().forEach((shift) => (shifted += shift.value)))
  .observe({type: "layout-shift", buffered: true})"""


def violations(tab):
    found = Axe().run(tab.page).response["violations"]
    return [(violation["id"], node["html"]) for violation in found for node in violation["nodes"]]


def gray_screen(tab):
    return Image.open(io.BytesIO(tab.page.screenshot())).convert("L")


@pytest.mark.parametrize(
    ("kind", "options"),
    [("nurikabe", {"color_scheme": "light"}), ("double-choco", {"color_scheme": "dark", **PHONE})],
)
def test_axe_finds_no_violation_on_any_tab(visit, kind, options):
    tab = visit(f"#/{kind}/0", **options)
    assert violations(tab) == []
    tab.go(play_address("3x2:2**.***")).press("t", "a", "a")
    if options.get("is_mobile"):
        tab.act("menu")
    tab("#entry").fill("2x2:")
    tab("#open").click()
    expect(tab("#entry-error")).not_to_be_empty()
    assert violations(tab) == []
    tab.press("Escape")
    for dialog in ("keys", "share"):
        tab.act(dialog)
        assert violations(tab) == [], dialog
        tab.press("Escape")
    tab.go(f"#/{kind}/0")
    # The many pictures of two tabs stay in the page, and would slow every later check.
    for name in sorted(TABS, key=lambda name: name in ("rules", "puzzles")):
        tab.go(f"#/{name}")
        if name == "puzzles":
            expect(tab("#cards .card").first).to_be_visible()
        assert violations(tab) == [], name
        assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name


def test_the_theme_follows_the_system_until_one_is_chosen(visit):
    tab = visit(color_scheme="dark")
    dark, light = "rgb(27, 26, 24)", "rgb(245, 240, 230)"
    expect(tab("body")).to_have_css("background-color", dark)
    tab.act("theme")
    tab.page.route("**/app.*.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    tab.page.reload()
    expect(tab("body")).to_have_css("background-color", light)
    expect(tab(".waiting")).to_be_visible()


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_nothing_jumps_and_the_board_is_in_view(visit, options):
    tab = visit(play_address("3x2:2e"), script=NOTE_SHIFTS, **options)
    tab.page.screenshot()
    assert tab.page.evaluate("shifted") < 0.005
    expect(tab("#grid")).to_be_in_viewport(ratio=1)
    expect(tab("#undo")).to_be_in_viewport(ratio=1)
    places = [tab(part).bounding_box() for part in ("#grid", "#undo", "#entry")]
    tab.press("a", "a", "t")
    tab.drag((1.5, 0.5), (1.5, 1.5), (2.5, 1.5), (2.5, 0.5))
    assert (tab.status, [tab(part).bounding_box() for part in ("#grid", "#undo", "#entry")]) == (
        "invalid",
        places,
    )


@pytest.mark.parametrize("zoom", [0.67, 0.9, 1.1])
def test_joined_marks_and_grid_lines_show_in_every_row_at_any_zoom(visit, zoom):
    puzzle = read("2x40:" + "b" * 40 + ":" + "0" * 40)
    joins = range(puzzle.slot_count)
    address = addresses.with_marks(formats.play_address(puzzle), Board([CLEARED] * puzzle.slot_count))
    tab = visit(
        address, device_scale_factor=zoom, viewport={"width": int(1280 / zoom), "height": int(800 / zoom)}
    )
    screen = gray_screen(tab)

    def ink_down(x, y):
        """Dark pixels in a short upright run."""
        return sum(screen.getpixel((int(x * zoom), int(y * zoom) + step)) < 200 for step in range(-2, 3))

    stitches = tab.pixels(*[(0.92, middle_of(puzzle, slot)[1]) for slot in joins[:40]])
    lines = tab.pixels(*[(0.25, row) for row in range(1, 40)])
    assert {ink_down(*point) for point in stitches} == {ink_down(*point) for point in lines} == {1}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_state_has_its_own_look_in_grayscale(visit, theme):
    tab = visit(play_address("7x3:g.g.g:00.00.00"), color_scheme=theme)
    tab.act("assist", 2)

    def assert_distinct(places):
        screen = gray_screen(tab)
        corners = {name: tab.pixels((x, y))[0] for name, (x, y) in places.items()}
        looks = {name: screen.crop((x + 8, y + 8, x + 88, y + 88)) for name, (x, y) in corners.items()}
        for first, second in combinations(looks, 2):
            changed = ImageChops.difference(looks[first], looks[second]).point(lambda step: int(step > 35))
            assert ImageStat.Stat(changed).sum[0] > 40, (first, second)

    tab.go(play_address("7x3:a*c*1.**d*.**a_a_a")).press("t")
    tab.click(3.5, 0.5)
    tab.click(3.5, 1.5, "right")
    marks = {"black": (5, 0), "white": (3, 2), "blank": (2, 0), "trial black": (3, 0), "trial white": (3, 1)}
    assert_distinct({**marks, "error": (0, 1)})

    tab.go(play_address("6x3:f.f.f:80.0c.04"))
    tab.drag((0, 1), (2, 1), (2, 0))
    tab.drag((0, 2), (1, 2), (1, 3))
    assert_distinct({"white": (3, 1), "gray": (4, 1), "finished": (0, 0), "error": (0, 2)})
    tab.drag((3, 1), (3, 2))
    tab.press("t")
    tab.drag((2, 1), (2, 2))
    assert_distinct({"wall": (2.5, 1), "trial wall": (1.5, 1), "no wall": (0.5, 1)})
