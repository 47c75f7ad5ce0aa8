import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import SHORT_VISITS, Tab, find_chromium, launch
from tests.live_server import LiveServer


@pytest.fixture(scope="package")
def browser():
    if find_chromium() is None:
        pytest.skip("the browser tests need Chromium on PATH, and there is none")
    with sync_playwright() as playwright:
        yield launch(playwright, SHORT_VISITS)


@pytest.fixture(scope="package")
def server(browser):
    with LiveServer(time_limit=60) as live:  # Its one worker may be busy with a course when a hint is due.
        yield live


@pytest.fixture
def visit(browser, server):
    """`visit(address, **context_options)` opens the page in a fresh profile. No tab may log an error."""
    tabs = []

    def open_tab(address="", beside=None, script=None, url=None, expected_errors=(), **options):
        options = {"viewport": {"width": 1280, "height": 800}, "service_workers": "block", **options}
        context = beside.page.context if beside else browser.new_context(**options)
        if script:
            context.add_init_script(script)
        tabs.append(Tab(context.new_page(), url or server.url + "/"))
        tabs[-1].expected_errors = expected_errors
        return tabs[-1].open(address)

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [error for tab in tabs for error in tab.errors] == []
