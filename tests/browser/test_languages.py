"""Choosing the page's language."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import play_address
from tests.browser.test_opening import enter

JAPANESE = re.compile("[ぁ-ん]")
SETTING = """localStorage['kabe:language'] = '{"version": 1, "value": "%s"}'"""
NOTE_ENGLISH_FRAMES = """
window.englishFrames = 0;
(function look() {
  const menu = document.getElementById("menu");
  if (menu?.checkVisibility() && menu.ariaLabel === "Menu") englishFrames++;
  requestAnimationFrame(look);
})();
"""


def loaded_languages(tab):
    names = tab.page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    return re.findall(r"messages-(\w+)\.", " ".join(names))


@pytest.mark.parametrize(
    ("query", "setting", "locale", "expected"),
    [
        ("?lang=ja", "en", "en-GB", "ja"),
        ("", "en", "ja-JP", "en"),
        ("?lang=constructor", "xx", "ja-JP", "ja"),
        ("", "", "fr-FR", "en"),
    ],
)
def test_the_address_comes_before_the_setting_and_that_before_the_browser(
    visit, query, setting, locale, expected
):
    tab = visit(query + "#/nurikabe/1", script=SETTING % setting, locale=locale)
    expect(tab("html")).to_have_attribute("lang", expected)
    assert loaded_languages(tab) == [expected]


def test_markup_findings_and_the_servers_words_are_japanese_from_the_first_frame(visit):
    tab = visit("?lang=ja" + play_address("3x3:d1d"), script=NOTE_ENGLISH_FRAMES, expected_errors=("404",))
    expect(tab("#menu")).to_have_attribute("aria-label", "メニュー")
    assert tab.page.evaluate("englishFrames") == 0
    enter(tab, "3x2:2d")
    expect(tab("#entry-error")).to_contain_text(JAPANESE)
    enter(tab, "1999-01-01")
    expect(tab("#entry-error")).to_contain_text("デイリー")
    enter(tab, "ダブルチョコ12")
    expect(tab("#title")).to_have_text("ダブルチョコ 12")


def test_the_menu_changes_the_language_for_good_and_keeps_the_game(visit):
    tab = visit("?lang=en" + play_address("3x3:d1d"))
    tab.click(0.5, 0.5)
    tab("#menu").click()
    with tab.page.expect_event("load"):
        tab.page.get_by_role("button", name="日本語").click()
    assert (tab.ready().marks, loaded_languages(tab)) == ("#---.----", ["ja"])
    assert loaded_languages(visit("#/about", beside=tab)) == ["ja"]
