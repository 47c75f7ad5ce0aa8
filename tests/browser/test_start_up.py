"""Starting in browsers that are unlike the usual one, and saying so when the page cannot start."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Tab
from tests.browser.replies import refuse

REPLIES_COME_TOGETHER = """
const realFetch = fetch;
let batch;
const nextBatch = () => (batch ??= new Promise((go) => setTimeout(() => go((batch = undefined)), 150)));
window.fetch = async (...request) => {
  const reply = await realFetch(...request), text = await reply.text();
  await nextBatch();
  reply.text = () => nextBatch().then(() => text);
  return reply;
};
"""
TWO_COROUTINES = """
from browser import aio, window
shared = window.Promise.resolve(0)
async def own_name(name):
    await shared
    if name:
        copy = name
    window.names = window.names + copy
window.names = ""
aio.run(own_name("a"))
aio.run(own_name("b"))
"""
FAULTS = {
    "a script does not arrive": ("**/brython.*.js", ""),
    "Python fails as it loads": (None, "delete window.ResizeObserver"),
    "Python fails after an await": (None, "history.replaceState = () => { throw new Error('refused') }"),
}


def test_the_puzzles_tab_opens_when_its_replies_settle_in_one_task(visit):
    """Safari's engine delivers them so."""
    tab = visit("#/puzzles/nurikabe", script=REPLIES_COME_TOGETHER)
    for holder in ("#cards", "#demos"):
        expect(tab(f"{holder} .card").first).to_be_visible()


def test_coroutines_that_resume_together_keep_their_own_variables(visit):
    tab = visit("#/nurikabe/0")
    tab.page.evaluate("s => { __BRYTHON__.runPythonSource(s) }", TWO_COROUTINES)
    tab.page.wait_for_function("() => names.length === 2")
    assert tab.page.evaluate("names") == "ab"


@pytest.mark.parametrize("language", ["C", "en-US@posix"])
def test_a_language_that_intl_refuses_does_not_stop_the_page(visit, language):
    script = f"Object.defineProperty(Navigator.prototype, 'language', {{get: () => '{language}'}})"
    tab = visit("#/record/nurikabe", script=script)
    expect(tab("#days a").first).to_be_visible()
    expect(tab("#start-failed")).to_be_hidden()


@pytest.mark.parametrize(("lost", "script"), FAULTS.values(), ids=FAULTS)
def test_a_failed_start_says_so(browser, server, lost, script):
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(script)
        if lost:
            context.route(lost, lambda route: route.abort())
        tab = Tab(context.new_page(), server.url)
        tab.page.goto(server.url + "/#/play")
        expect(tab("#start-failed")).to_be_visible()
        expect(tab(".waiting p")).to_be_hidden()


def test_a_feature_is_fetched_on_first_use_and_again_after_a_failure(visit):
    tab = visit("#/nurikabe/0")
    assert tab('script[src*="editor"]').count() == 0
    refuse(tab, "**/editor.*.js")
    tab.press("e")
    expect(tab("#toast")).to_contain_text("could not be fetched")
    tab.press("e")
    expect(tab("#tab-make")).to_be_visible()
